//! The share of a beam's layer that one thread expands and scores.

use std::borrow::Borrow;
use std::hash::Hash;

use crate::search::engine::guides::beats;
use crate::search::store::{Store, hash};
use crate::search::{Problem, StateSpace, Successors};

pub(super) struct Node<S> {
    pub(super) state: S,
    pub(super) cost: u64,
    pub(super) parent: u32,
}

impl<S> Borrow<S> for Node<S> {
    #[inline]
    fn borrow(&self) -> &S {
        &self.state
    }
}

/// A successor that may get a place in the next layer.
pub(super) struct Candidate<S> {
    /// It is taken out when it gets one.
    pub(super) node: Option<Node<S>>,
    pub(super) hash: u32,
    pub(super) rank: u64,
    /// Its cost plus estimate.
    pub(super) total: u64,
}

/// The expansion of a stretch of a layer.
#[repr(align(128))]
pub(super) struct Task<S> {
    /// Those that are yet to be looked up, each with its hash.
    successors: Vec<(u32, Node<S>)>,
    pub(super) candidates: Vec<Candidate<S>>,
    /// The cheapest that it met.
    pub(super) goal: Option<Node<S>>,
    /// Whether it met a goal whose cost does not fit in 64 bits.
    pub(super) has_overflowed: bool,
}

impl<S: Clone + Eq + Hash> Task<S> {
    pub(super) fn new() -> Self {
        Self {
            successors: Vec::new(),
            candidates: Vec::new(),
            goal: None,
            has_overflowed: false,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.candidates.capacity() * size_of::<Candidate<S>>()
    }

    /// Lists all successors first and looks them up afterwards, so that the cache misses overlap.
    pub(super) fn expand<P: StateSpace<State = S> + ?Sized>(
        &mut self,
        problem: &Problem<'_, P>,
        store: &Store<S, Node<S>>,
        numbers: &[u32],
        to_beat: Option<u64>,
    ) {
        /// The states whose successors are looked up together.
        const GROUP: usize = 16;

        self.candidates.clear();
        self.goal = None;
        self.has_overflowed = false;
        let mut next = Successors::with_room();
        let mut successors = std::mem::take(&mut self.successors);
        for group in numbers.chunks(GROUP) {
            for &parent in group {
                let from = &store.items()[parent as usize];
                let grandparent = store.items().get(from.parent as usize);
                for successor in next.with_costs(problem.puzzle, &from.state) {
                    let state = problem.canonical(successor.state);
                    if grandparent.is_some_and(|node| node.state == state) {
                        continue;
                    }
                    let hash = hash(&state);
                    store.prefetch(hash);
                    let cost = from.cost.saturating_add(successor.cost);
                    successors.push((
                        hash,
                        Node {
                            state,
                            cost,
                            parent,
                        },
                    ));
                }
            }
            for (hash, node) in successors.drain(..) {
                let known = store.probe(hash, &node.state).ok();
                if known.is_none_or(|number| node.cost < store.items()[number].cost) {
                    self.consider(problem, node, hash, to_beat);
                }
            }
        }
        self.successors = successors;
    }

    #[inline]
    fn consider<P: StateSpace<State = S> + ?Sized>(
        &mut self,
        problem: &Problem<'_, P>,
        node: Node<S>,
        hash: u32,
        to_beat: Option<u64>,
    ) {
        let Some(estimate) = problem.estimate(&node.state) else {
            return;
        };
        let total = node.cost.saturating_add(estimate);
        if !beats(total, to_beat) {
            return;
        }
        if !problem.is_goal(&node.state) {
            let score = problem.score(&node.state, estimate);
            self.candidates.push(Candidate {
                rank: node.cost.saturating_add(score),
                node: Some(node),
                hash,
                total,
            });
        } else if node.cost == u64::MAX {
            self.has_overflowed = true;
        } else if beats(node.cost, self.goal.as_ref().map(|goal| goal.cost)) {
            self.goal = Some(node);
        }
    }
}

/// Runs each task with its index, on all threads if there are several tasks.
pub(super) fn for_each_task<T: Send>(tasks: &mut [T], run: impl Fn(usize, &mut T) + Sync) {
    #[cfg(feature = "rayon")]
    if tasks.len() > 1 {
        use rayon::prelude::*;
        let tasks = tasks.par_iter_mut().enumerate();
        tasks.for_each(|(index, task)| run(index, task));
        return;
    }
    for (index, task) in tasks.iter_mut().enumerate() {
        run(index, task);
    }
}
