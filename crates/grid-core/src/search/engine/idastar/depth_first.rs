//! The depth-first search of one iteration, on a stack of its own.

use std::hint::select_unpredictable;

use super::current_route::CurrentRoute;
use super::transpositions::Transpositions;
use crate::search::store::{hash, push_if};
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

/// A successor that is yet to be estimated.
struct Child<S> {
    state: S,
    cost: u64,
}

pub(super) struct DepthFirst<S> {
    route: CurrentRoute<S>,
    table: Transpositions<S>,
    waiting: Vec<Waiting<S>>,
    children: Vec<Child<S>>,
    bound: u64,
    /// The highest bound under which this iteration would have expanded no further state. It is one
    /// less than `least_beyond`, so that `u64::MAX` can stand for none and a minimum needs no branch.
    idle_bound: u64,
}

impl<S: Clone + Eq + std::hash::Hash> DepthFirst<S> {
    pub(super) fn new(memory_cap: usize) -> Self {
        Self {
            route: CurrentRoute::new(),
            table: Transpositions::new(memory_cap),
            waiting: Vec::new(),
            children: Vec::new(),
            bound: 0,
            idle_bound: u64::MAX,
        }
    }

    /// The least cost plus estimate that this iteration has met beyond the bound.
    pub(super) fn least_beyond(&self) -> Option<u64> {
        self.idle_bound.checked_add(1)
    }

    pub(super) fn begin_iteration(&mut self, bound: u64) {
        self.bound = bound;
        self.idle_bound = u64::MAX;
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
            least_beyond: self.least_beyond(),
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
            let hash = hash(&node.state);
            if self.table.has_covered(&node.state, hash, node.cost) {
                continue;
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
            // The table keeps only states where the tree branches, which saves most for its size.
            let memory = &mut meter.memory;
            if children > 1 {
                self.table.note(&node.state, hash, node.cost, memory);
            }
            if !self.route.enter(node.state, hash, distance, memory)? {
                self.waiting.truncate(first_child);
            } else if has_slack {
                // The most promising goes first. Deep in the search all are at the bound.
                self.waiting[first_child..].sort_by_key(|child| child.slack);
            }
        }
        Ok(None)
    }

    /// Pushes the successors that lie within the bound, and tells whether any lies below it.
    ///
    /// Which they are cannot be predicted, so no branch depends on it.
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    fn push_children<P: StateSpace<State = S> + ?Sized>(
        &mut self,
        problem: &Problem<'_, P>,
        node: &Waiting<S>,
        next: &mut Successors<P::Move, S>,
    ) -> bool {
        let parent = self.route.before(node.distance as usize);
        let price = |step: &P::Move, to: &S| problem.puzzle.cost(&node.state, step, to);
        for successor in next.drain_with_costs(price) {
            let child = Child {
                state: problem.canonical(successor.state),
                cost: node.cost.saturating_add(successor.cost),
            };
            let leads_back = parent == Some(&child.state);
            push_if(&mut self.children, child, !leads_back);
        }

        let mut has_slack = false;
        for Child { state, cost } in self.children.drain(..) {
            // The child's entry in the table loads while its estimate is made.
            self.table.prefetch(hash(&state));
            let Some(estimate) = problem.estimate(&state) else {
                continue;
            };
            let total = cost.saturating_add(estimate);
            let is_within = total <= self.bound;
            // Each of the two subtractions below wraps only where its result is thrown away.
            let idle_bound = select_unpredictable(is_within, u64::MAX, total.wrapping_sub(1));
            self.idle_bound = self.idle_bound.min(idle_bound);
            has_slack |= total < self.bound;
            let child = Waiting {
                state,
                cost,
                slack: self.bound.wrapping_sub(total).min(u32::MAX.into()) as u32,
                distance: node.distance + 1,
            };
            push_if(&mut self.waiting, child, is_within);
        }
        has_slack
    }
}
