//! The walk over a whole space.

use std::hash::Hash;
use std::ops::Range;

use super::exploration::Edge;
use super::store::Store;
use super::{Exploration, Job, Search, StateSpace, Successors};
use crate::{Limit, Meter, Stats};

impl<P: StateSpace + ?Sized> Search<'_, P> {
    /// Walks every reachable state, through goals too, and keeps the moves between them for analysis.
    ///
    /// Time and memory are linear in the states and moves.
    ///
    /// # Errors
    /// The limit that stopped the walk.
    pub fn explore(self) -> Result<Exploration<P::State, P::Move>, Limit> {
        let (job, mut meter) = self.begin();
        let mut edges = Vec::new();
        let layers = walk(&job, &mut meter, |from, step, to| {
            edges.try_reserve(1).map_err(|_| Limit::Memory)?;
            edges.push(Edge { from: from as u32, to: to as u32, step });
            Ok(())
        })?;
        let goals = (0..layers.len()).filter(|&number| job.is_goal(&layers.states()[number])).collect();
        Exploration::new(layers, edges, goals)
    }

    /// Like [`explore`](Search::explore), but keeps only the states: each one's own size and about six bytes.
    ///
    /// # Errors
    /// The limit that stopped the walk.
    pub fn explore_states(self) -> Result<Layers<P::State>, Limit> {
        let (job, mut meter) = self.begin();
        walk(&job, &mut meter, |_, _, _| Ok(()))
    }
}

fn walk<P: StateSpace + ?Sized>(
    job: &Job<'_, P>,
    meter: &mut Meter<'_>,
    mut on_move: impl FnMut(usize, P::Move, usize) -> Result<(), Limit>,
) -> Result<Layers<P::State>, Limit> {
    let mut store: Store<P::State> = job.starts.iter().cloned().collect();
    let mut next = Successors::new();
    let mut ends = Vec::new();
    let mut layer = 0..store.len();
    while !layer.is_empty() {
        ends.push(layer.end);
        for from in layer.clone() {
            meter.tick(1)?;
            job.puzzle.successors(&store.states()[from], &mut next);
            store.reserve(next.items.len())?;
            for (step, state) in next.items.drain(..) {
                on_move(from, step, store.insert(state).0)?;
            }
        }
        layer = layer.end..store.len();
    }
    Ok(Layers { store, ends, stats: meter.stats() })
}

/// Every reachable state, by its depth: the fewest moves from a start.
#[derive(Clone, Debug)]
pub struct Layers<S> {
    pub(super) store: Store<S>,
    ends: Vec<usize>,
    stats: Stats,
}

impl<S> Layers<S> {
    /// Every state, shallowest first.
    #[must_use]
    pub fn states(&self) -> &[S] {
        self.store.states()
    }

    /// The number of states.
    #[must_use]
    pub fn len(&self) -> usize {
        self.store.len()
    }

    /// Whether there was no start.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The states at depth 0, at depth 1, and so on.
    #[must_use]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[S]> + DoubleEndedIterator {
        (0..self.ends.len()).map(|depth| &self.states()[self.range(depth)])
    }

    /// How many states there are at each depth.
    pub fn counts(&self) -> Vec<usize> {
        self.iter().map(<[S]>::len).collect()
    }

    /// The state's depth, or `None` if it is not reachable.
    pub fn depth(&self, state: &S) -> Option<usize>
    where
        S: Eq + Hash,
    {
        self.store.find(state).map(|number| self.depth_of(number))
    }

    /// The work that the walk took.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.stats
    }

    pub(super) fn depth_of(&self, number: usize) -> usize {
        self.ends.partition_point(|&end| end <= number)
    }

    pub(super) fn range(&self, depth: usize) -> Range<usize> {
        depth.checked_sub(1).map_or(0, |above| self.ends[above])..self.ends[depth]
    }
}
