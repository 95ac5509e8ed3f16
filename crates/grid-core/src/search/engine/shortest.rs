//! The fast breadth-first search: on one table while its layers are narrow, and then on shards.

use std::hash::Hash;

use super::tree::Tree;
use crate::limits::memory::Memory;
use crate::search::store::{Batch, Label, OneThread, Reached, Shards, StateId, Threads};
use crate::search::{Problem, Report, Search, StateSpace};
use crate::{Limit, Meter};

impl<P: StateSpace + ?Sized> Search<'_, P> {
    /// Finds a plan of the **fewest moves**, by breadth-first search. It is the fast form of
    /// [`bfs`](Search::bfs).
    ///
    /// Time is linear in the moves nearer than the goal, each of which may have the goal tested.
    /// Memory is each state met and 4 to 29 bytes beside it.
    ///
    /// ```
    /// let numbers = grid_core::search::from_fn(1, |&n| [(n + 1, 1), (n * 2, 1)]);
    /// assert_eq!(numbers.goal(|&n| n == 10).shortest().into_plan()?.states(), [1, 2, 4, 5, 10]);
    /// # Ok::<(), grid_core::NoSolution>(())
    /// ```
    #[doc(alias = "bfs", alias = "breadth-first search")]
    pub fn shortest(self) -> Report<P::State, P::Move> {
        self.run(shortest::<P, OneThread>)
    }

    /// [`shortest`](Search::shortest) on the threads of the current rayon pool, with the same plan
    /// however many they are.
    ///
    /// It gains once a layer has some 16,000 states.
    #[cfg(feature = "rayon")]
    pub fn par_shortest(self) -> Report<P::State, P::Move>
    where
        P: Sync,
        P::State: Send + Sync,
    {
        self.run(shortest::<P, crate::search::store::AllThreads>)
    }
}

fn shortest<P: StateSpace + ?Sized, T: Threads<P>>(
    problem: &Problem<'_, P>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<P::State>>, Limit> {
    meter.watch_heap_of::<P::State>();
    let mut tree = Tree::new(problem.roots(), &mut meter.memory)?;
    let is_goal = |state: &P::State| problem.is_goal(state);
    if let Some(goal) = tree.store.items().iter().position(is_goal) {
        return Ok(Some(tree.route(goal)));
    }

    let mut batch = Batch::new();
    // The moves to the layer that is being found.
    let mut distance = 1;
    while tree.frontier_len() < T::WIDE {
        if tree.frontier_len() == 0 {
            return Ok(None);
        }
        meter.prove(distance);
        let goal = tree.grow(is_goal, |store, frontier, recorder| {
            batch.expand(problem, store, frontier, recorder, meter)
        })?;
        if let Some(goal) = goal {
            return Ok(Some(tree.route(goal)));
        }
        distance += 1;
    }

    let mut shards = into_shards(tree, T::workers(), &mut meter.memory)?;
    while shards.begin_layer() > 0 {
        meter.prove(distance);
        if let Some(goal) = shards.expand_layer::<P, T>(problem, meter)? {
            return Ok(Some(route(&shards, goal)));
        }
        distance += 1;
    }
    Ok(None)
}

/// The state from which one was first reached, or `NONE` for a root.
#[derive(Clone)]
struct Parent(StateId);

impl Label for Parent {
    const SEEKS_GOAL: bool = true;

    #[inline]
    fn inherit(&self, parent: StateId) -> Self {
        Self(parent)
    }

    #[inline]
    fn parent(&self) -> StateId {
        self.0
    }
}

/// The tree's frontier becomes the next layer.
fn into_shards<S: Clone + Eq + Hash>(
    tree: Tree<S>,
    workers: usize,
    memory: &mut Memory,
) -> Result<Shards<S, Parent>, Limit> {
    let mut ids = Vec::new();
    memory.reserve(&mut ids, tree.store.len())?;
    let mut shards = Shards::many(workers, memory.free());
    let expanded = tree.expanded;
    for (state, parent) in tree.into_states() {
        if ids.len() == expanded {
            shards.begin_layer();
        }
        let parent = parent.map_or(StateId::NONE, |number| ids[number]);
        ids.push(shards.insert(state, Parent(parent))?);
    }
    Ok(shards)
}

fn route<S: Clone + Eq + Hash>(shards: &Shards<S, Parent>, goal: Reached<S, Parent>) -> Vec<S> {
    let mut route = vec![goal.state];
    let mut id = goal.label.0;
    while id != StateId::NONE {
        route.push(shards.state(id).clone());
        id = shards.label(id).0;
    }
    route.reverse();
    route
}
