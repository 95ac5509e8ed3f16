//! Breadth-first search on several threads.
//!
//! The frontier is taken in stretches. While the calling thread stores the successors of one stretch, in order, the
//! pool expands and hashes the next. So every state gets the number that it gets on one thread.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use hashbrown::DefaultHashBuilder;
use rayon::prelude::*;

use crate::search::explore::layers::{self, Layers};
use crate::search::store::{Arrival, Batch, Store, Visitor};
use crate::search::{Report, Search, StateSpace, Successors};
use crate::{Limit, Meter};

/// The states that one task expands, and the most in a stretch.
const TASK: usize = 256;
const STRETCH: usize = 32 * TASK;
/// A narrower frontier is not worth waking the threads for.
const NARROW: usize = 16 * TASK;
/// How many lookups are begun ahead.
const AHEAD: usize = 32;

impl<P: StateSpace<State: Send + Sync> + Sync + ?Sized> Search<'_, P> {
    /// [`shortest`](Search::shortest) on the threads of the current rayon pool, with the same plan however many they are.
    ///
    /// It gains where layers have thousands of states, and most where `successors` is slow. Goals are tested on the
    /// calling thread.
    ///
    /// ```
    /// let numbers = grid_core::search::from_fn(1, |&n| [(n + 1, 1), (n * 2, 1)]);
    /// assert_eq!(numbers.goal(|&n| n == 10).par_shortest().into_plan()?.len(), 4);
    /// # Ok::<(), grid_core::NoSolution>(())
    /// ```
    pub fn par_shortest(self) -> Report<P::State, P::Move> {
        self.run(|problem, meter| {
            let mut pipeline = Pipeline::new(problem.puzzle);
            problem.shortest(meter, |store, frontier, meter, visitor| {
                pipeline.expand(store, frontier, meter, visitor)
            })
        })
    }

    /// [`explore_states`](Search::explore_states) on the threads of the current rayon pool, in the same order.
    ///
    /// ```
    /// use grid_core::{Search, search};
    ///
    /// let clock = search::from_fn(0_u8, |&hour| [((hour + 1) % 12, 1), ((hour + 11) % 12, 1)]);
    /// assert_eq!(Search::new(&clock).par_explore_states()?.len(), 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The limit that stopped the walk.
    pub fn par_explore_states(self) -> Result<Layers<P::State>, Limit> {
        let (problem, mut meter) = self.begin();
        let mut pipeline = Pipeline::new(problem.puzzle);
        layers::walk(&problem.starts, &mut meter, |store, frontier, meter| {
            pipeline.expand(store, frontier, meter, &mut ())
        })
        .whole()
    }
}

/// The successors that each task of a stretch has found.
type Found<S> = Vec<Vec<Arrival<(), S>>>;

struct Pipeline<'a, P: StateSpace + ?Sized> {
    puzzle: &'a P,
    batch: Batch<P::Move, P::State>,
    /// A copy of the stretch, since the store changes while it is expanded.
    stretch: Vec<P::State>,
    found: [Found<P::State>; 2],
}

impl<'a, P: StateSpace<State: Send + Sync> + Sync + ?Sized> Pipeline<'a, P> {
    fn new(puzzle: &'a P) -> Self {
        Self {
            puzzle,
            batch: Batch::new(),
            stretch: Vec::new(),
            found: [Vec::new(), Vec::new()],
        }
    }

    /// As [`Batch::expand`].
    fn expand<V>(
        &mut self,
        store: &mut Store<P::State>,
        mut frontier: Range<usize>,
        meter: &mut Meter<'_>,
        visitor: &mut V,
    ) -> Result<bool, Limit>
    where
        V: Visitor<P::Move, P::State> + Visitor<(), P::State>,
    {
        let (puzzle, hasher) = (self.puzzle, store.hasher().clone());
        if frontier.len() < NARROW || !meter.allows(frontier.len() as u64) {
            return self.batch.expand(
                store,
                frontier,
                meter,
                |state, next| puzzle.successors(state, next),
                visitor,
            );
        }
        loop {
            let (first, length) = (frontier.start, frontier.len().min(STRETCH));
            meter.tick(length as u64)?;
            frontier.start += length;
            self.stretch.clear();
            self.stretch
                .extend_from_slice(&store.items()[first..first + length]);
            let (stretch, [ready, coming]) = (&self.stretch, &mut self.found);
            let ends = rayon::in_place_scope(|scope| {
                scope.spawn(|_| successors(puzzle, &hasher, first, stretch, coming));
                land(ready, store, meter, visitor)
            })?;
            if ends || length == 0 {
                return Ok(ends);
            }
            self.found.swap(0, 1);
        }
    }
}

fn successors<P>(
    puzzle: &P,
    hasher: &DefaultHashBuilder,
    first: usize,
    stretch: &[P::State],
    found: &mut Found<P::State>,
) where
    P: StateSpace<State: Send + Sync> + Sync + ?Sized,
{
    found.resize_with(STRETCH / TASK, Vec::new);
    stretch
        .par_chunks(TASK)
        .zip(found)
        .enumerate()
        .for_each(|(task, (states, found))| {
            // A vector of its own, since the lengths of neighbouring ones share a cache line.
            let (mut next, mut arrivals) = (Successors::with_room(), std::mem::take(found));
            for (from, state) in ((first + task * TASK) as u32..).zip(states) {
                let moves = next.of(puzzle, state);
                arrivals.extend(moves.map(|(_, state)| Arrival {
                    hash: hasher.hash_one(&state),
                    from,
                    step: (),
                    state,
                }));
            }
            *found = arrivals;
        });
}

fn land<S: Eq + Hash>(
    found: &mut Found<S>,
    store: &mut Store<S>,
    meter: &mut Meter<'_>,
    visitor: &mut impl Visitor<(), S>,
) -> Result<bool, Limit> {
    for task in found {
        store.reserve(task.len(), &mut meter.memory)?;
        for arrival in task.iter().take(AHEAD) {
            store.prefetch(arrival.hash);
        }
        let mut arrivals = task.drain(..);
        while let Some(arrival) = arrivals.next() {
            if let Some(later) = arrivals.as_slice().get(AHEAD - 1) {
                store.prefetch(later.hash);
            }
            if arrival.land(store, visitor, &mut meter.memory)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
