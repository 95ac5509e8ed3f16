//! The depth-first search of one iteration, on a stack of its own.

use super::current_route::CurrentRoute;
use super::transpositions::Transpositions;
use crate::search::store::hash;
use crate::search::{Problem, StateSpace, Successors};
use crate::{Limit, Meter};

/// A state within the bound, all below which is yet to be searched.
#[derive(Clone)]
pub(super) struct Subtree<S> {
    /// From a start, without the state itself.
    pub(super) ancestors: Vec<S>,
    pub(super) state: S,
    pub(super) cost: u64,
}

impl<S> Subtree<S> {
    pub(super) fn at_root(state: S) -> Self {
        Self {
            ancestors: Vec::new(),
            state,
            cost: 0,
        }
    }
}

/// How an iteration ended.
pub(super) enum Iteration<S> {
    /// The route to a goal.
    Found(Vec<S>),
    /// No goal lies within the bound. The least cost plus estimate beyond it is the next bound.
    Exhausted { least_beyond: Option<u64> },
}

/// A state that is yet to be expanded.
struct Waiting<S> {
    state: S,
    cost: u64,
    /// How far its cost plus estimate is below the bound.
    slack: u32,
    distance: u32,
}

pub(super) struct DepthFirst<S> {
    route: CurrentRoute<S>,
    table: Transpositions<S>,
    waiting: Vec<Waiting<S>>,
    bound: u64,
    /// The least cost plus estimate that this iteration has met beyond the bound.
    pub(super) least_beyond: Option<u64>,
}

impl<S: Clone + Eq + std::hash::Hash> DepthFirst<S> {
    pub(super) fn new(memory_cap: usize) -> Self {
        Self {
            route: CurrentRoute::new(),
            table: Transpositions::new(memory_cap),
            waiting: Vec::new(),
            bound: 0,
            least_beyond: None,
        }
    }

    pub(super) fn begin_iteration(&mut self, bound: u64) {
        self.bound = bound;
        self.least_beyond = None;
        self.table.begin_iteration();
    }

    /// A whole iteration.
    pub(super) fn iterate<P: StateSpace<State = S> + ?Sized>(
        &mut self,
        problem: &Problem<'_, P>,
        subtrees: Vec<Subtree<S>>,
        bound: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Iteration<S>, Limit> {
        self.begin_iteration(bound);
        for subtree in subtrees {
            if let Some(route) = self.search(problem, subtree, meter, || true)? {
                return Ok(Iteration::Found(route));
            }
        }
        Ok(Iteration::Exhausted {
            least_beyond: self.least_beyond,
        })
    }

    /// Returns the route to the subtree's first goal. It gives up without one when it is no longer wanted.
    pub(super) fn search<P: StateSpace<State = S> + ?Sized>(
        &mut self,
        problem: &Problem<'_, P>,
        subtree: Subtree<S>,
        meter: &mut Meter<'_>,
        is_wanted: impl Fn() -> bool,
    ) -> Result<Option<Vec<S>>, Limit> {
        self.waiting.clear();
        self.waiting.push(Waiting {
            state: subtree.state,
            cost: subtree.cost,
            slack: 0,
            distance: subtree.ancestors.len() as u32,
        });
        for (distance, state) in subtree.ancestors.into_iter().enumerate() {
            let hash = hash(&state);
            self.route.enter(state, hash, distance, &mut meter.memory)?;
        }

        let mut next = Successors::with_room();
        while let Some(node) = self.waiting.pop()
            && is_wanted()
        {
            let distance = node.distance as usize;
            if problem.is_goal(&node.state) {
                if node.cost == u64::MAX {
                    return Err(Limit::Cost);
                }
                return Ok(Some(self.route.ending_in(node.state, distance)));
            }
            meter.tick(1)?;

            let first_child = self.waiting.len();
            problem.puzzle.successors(&node.state, &mut next);
            meter.memory.reserve(&mut self.waiting, next.len())?;
            let has_slack = self.push_children(problem, &node, &mut next);
            let children = self.waiting.len() - first_child;
            if children == 0 {
                continue;
            }
            // A lookup misses the cache, so it is made only where the tree branches.
            let hash = hash(&node.state);
            let memory = &mut meter.memory;
            let is_repeat = children > 1 && !self.table.visit(&node.state, hash, node.cost, memory);
            if is_repeat || !self.route.enter(node.state, hash, distance, memory)? {
                self.waiting.truncate(first_child);
            } else if has_slack {
                // The most promising goes first. Deep in the search all are at the bound.
                self.waiting[first_child..].sort_by_key(|child| child.slack);
            }
        }
        Ok(None)
    }

    /// Pushes the successors that lie within the bound, and tells whether any lies below it.
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    fn push_children<P: StateSpace<State = S> + ?Sized>(
        &mut self,
        problem: &Problem<'_, P>,
        node: &Waiting<S>,
        next: &mut Successors<P::Move, S>,
    ) -> bool {
        let parent = self.route.before(node.distance as usize);
        let mut has_slack = false;
        let price = |step: &P::Move, to: &S| problem.puzzle.cost(&node.state, step, to);
        for successor in next.drain_with_costs(price) {
            let state = problem.canonical(successor.state);
            if parent == Some(&state) {
                continue;
            }
            let Some(estimate) = problem.estimate(&state) else {
                continue;
            };
            let cost = node.cost.saturating_add(successor.cost);
            let total = cost.saturating_add(estimate);
            if total > self.bound {
                self.least_beyond = Some(self.least_beyond.map_or(total, |least| least.min(total)));
                continue;
            }
            has_slack |= total < self.bound;
            self.waiting.push(Waiting {
                state,
                cost,
                slack: (self.bound - total).try_into().unwrap_or(u32::MAX),
                distance: node.distance + 1,
            });
        }
        has_slack
    }
}
