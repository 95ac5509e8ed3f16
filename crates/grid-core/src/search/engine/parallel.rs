//! Breadth-first search on several threads.
//!
//! The threads expand a stretch of the frontier and drop the successors that are already stored, which only reads
//! the store. The calling thread then stores the rest in order, so every state gets the number that it gets on one.

use std::ops::Range;

use rayon::prelude::*;

use crate::search::explore::layers::{self, Layers};
use crate::search::store::{Arrival, Batch, Store};
use crate::search::{Report, Search, StateSpace, Successors};
use crate::{Limit, Meter};

/// The states that one task expands, and the most in a stretch.
const TASK: usize = 512;
const STRETCH: usize = 64 * TASK;
/// A narrower frontier is not worth waking the threads for.
const NARROW: usize = 4 * TASK;
/// How many lookups are begun ahead.
const AHEAD: usize = 64;

impl<P: StateSpace<State: Send + Sync> + Sync + ?Sized> Search<'_, P> {
    /// [`shortest`](Search::shortest) on the threads of the current rayon pool, with the same plan however many they are.
    ///
    /// The more of the time goes into `successors`, the more it gains. Goals are tested on the calling thread.
    ///
    /// ```
    /// let numbers = grid_core::search::from_fn(1, |&n| [(n + 1, 1), (n * 2, 1)]);
    /// assert_eq!(numbers.goal(|&n| n == 10).par_shortest().into_plan()?.len(), 4);
    /// # Ok::<(), grid_core::search::NoPlan>(())
    /// ```
    pub fn par_shortest(self) -> Report<P::State, P::Move> {
        self.run(|job, meter| {
            let (mut batch, mut tasks) = (Batch::new(), Vec::new());
            job.shortest(meter, |tree, meter, job| {
                let mut frontier = tree.expanded..tree.store.len();
                if frontier.len() < NARROW || !meter.allows(STRETCH as u64) {
                    return tree.grow(
                        &mut batch,
                        meter,
                        |state, next| job.puzzle.successors(state, next),
                        job,
                    );
                }
                expand(job.puzzle, &mut tree.store, &mut frontier, &mut tasks, meter)?;
                tree.expanded = frontier.start;
                let mut arrivals = tasks.iter_mut().flat_map(|task| task.drain(..));
                let mut group = Vec::new();
                while regroup(&tree.store, &mut arrivals, &mut group) {
                    if let Some(goal) = tree.admit(&mut group, &mut meter.memory, job)? {
                        return Ok(Some(goal));
                    }
                }
                Ok(None)
            })
        })
    }

    /// [`explore_states`](Search::explore_states) on the threads of the current rayon pool, in the same order.
    ///
    /// # Errors
    /// The limit that stopped the walk.
    pub fn par_explore_states(self) -> Result<Layers<P::State>, Limit> {
        let (job, mut meter) = self.begin();
        let (mut batch, mut tasks, mut group) = (Batch::new(), Vec::new(), Vec::new());
        let layers = layers::walk(&job.starts, &mut meter, |store, frontier, meter| {
            if frontier.len() < NARROW || !meter.allows(STRETCH as u64) {
                batch.fill(store, frontier, meter, |state, next| job.puzzle.successors(state, next))?;
                layers::admit(store, &mut batch.arrivals);
                return Ok(());
            }
            expand(job.puzzle, store, frontier, &mut tasks, meter)?;
            let mut arrivals = tasks.iter_mut().flat_map(|task| task.drain(..));
            while regroup(store, &mut arrivals, &mut group) {
                layers::admit(store, &mut group);
            }
            Ok(())
        });
        layers.whole()
    }
}

/// Takes a stretch off the front of the frontier, and leaves in `tasks` the successors that are not stored.
fn expand<P: StateSpace<State: Send + Sync> + Sync + ?Sized>(
    puzzle: &P,
    store: &mut Store<P::State>,
    frontier: &mut Range<usize>,
    tasks: &mut Vec<Vec<Arrival<(), P::State>>>,
    meter: &mut Meter<'_>,
) -> Result<(), Limit> {
    let (first, length) = (frontier.start, frontier.len().min(STRETCH));
    meter.tick(length as u64)?;
    frontier.start += length;
    tasks.resize_with(tasks.len().max(length.div_ceil(TASK)), Vec::new);
    let stretch = store.items()[first..first + length].par_chunks(TASK).enumerate();
    stretch.zip(tasks.par_iter_mut()).for_each(|((task, states), new)| {
        let (mut next, mut group, mut found) = (Successors::new(), Vec::new(), std::mem::take(new));
        for (index, state) in states.iter().enumerate() {
            let from = (first + task * TASK + index) as u32;
            group.extend(next.of(puzzle, state).map(|(_, state)| {
                let hash = store.hash(&state);
                store.prefetch(hash);
                Arrival { hash, from, step: (), state }
            }));
            if group.len() >= 2 * AHEAD || index + 1 == states.len() {
                for arrival in &group {
                    store.prefetch_item(arrival.hash);
                }
                found.extend(
                    group.drain(..).filter(|arrival| store.probe(arrival.hash, &arrival.state).is_err()),
                );
            }
        }
        *new = found;
    });
    store.reserve(tasks.iter().map(Vec::len).sum(), &mut meter.memory)
}

/// Moves the next few arrivals into `group` and begins their lookups. Tells whether there were any.
fn regroup<S>(
    store: &Store<S>,
    arrivals: &mut impl Iterator<Item = Arrival<(), S>>,
    group: &mut Vec<Arrival<(), S>>,
) -> bool {
    for arrival in arrivals.take(AHEAD) {
        store.prefetch(arrival.hash);
        group.push(arrival);
    }
    !group.is_empty()
}
