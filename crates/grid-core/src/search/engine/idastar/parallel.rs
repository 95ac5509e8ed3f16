//! An iteration of IDA* on several threads.
//!
//! The top of the tree is cut into subtrees, in an order that does not depend on the threads. Each
//! thread takes the next that is free. The answer is the first goal of the first subtree that has one.

use std::hash::Hash;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::depth_first::{DepthFirst, Iteration, Subtree};
use crate::limits::memory::Memory;
use crate::search::{Problem, StateSpace, Successors};
use crate::{Budget, Limit, Meter};

/// Iterations stay on the calling thread until the search has expanded this many states.
const FIRST_SHARED_STATE: u64 = 1 << 14;
/// Enough that no thread waits long for the last one.
const SUBTREES: usize = 1024;
/// A subtree holds its route, so a long corridor is not followed to its end.
const DEEPEST_CUT: usize = 64;

pub(super) struct Team<S> {
    /// The first works on the calling thread.
    members: Vec<Member<S>>,
}

/// What one thread keeps from iteration to iteration.
#[repr(align(128))]
struct Member<S> {
    search: DepthFirst<S>,
    memory: Memory,
    /// Of the latest iteration.
    states: u64,
    result: Result<Option<Goal<S>>, Limit>,
}

struct Goal<S> {
    subtree: usize,
    route: Vec<S>,
}

/// What the threads of an iteration share.
struct Tasks<S> {
    subtrees: Vec<Subtree<S>>,
    next: AtomicUsize,
    /// No subtree from this one on is needed.
    end: AtomicUsize,
}

impl<S: Clone + Eq + Hash + Send + Sync> Team<S> {
    pub(super) fn new(meter: &Meter<'_>) -> Self {
        let threads = match meter.states_left() {
            Some(_) => 1,
            None => rayon::current_num_threads(),
        };
        // Half is shared out. The rest is for the first, which alone follows a long corridor.
        let cap = meter.memory.cap;
        let share = if cap == usize::MAX {
            cap
        } else {
            cap / 2 / threads
        };
        let new_member = || Member {
            search: DepthFirst::new(share),
            memory: Memory::new(share),
            states: 0,
            result: Ok(None),
        };
        let mut members: Vec<_> = std::iter::repeat_with(new_member).take(threads).collect();
        members[0].memory = Memory::new(share.saturating_add(cap / 2));
        Self { members }
    }

    pub(super) fn iterate<P: StateSpace<State = S> + Sync + ?Sized>(
        &mut self,
        problem: &Problem<'_, P>,
        roots: Vec<Subtree<S>>,
        bound: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Iteration<S>, Limit> {
        let mut beyond = Vec::new();
        let mut subtrees = roots;
        let mut threads = 1;
        if meter.stats().states >= FIRST_SHARED_STATE {
            subtrees = cut(problem, subtrees, bound, &mut beyond, meter)?;
            threads = self.members.len();
        }
        let tasks = Tasks {
            next: AtomicUsize::new(0),
            end: AtomicUsize::new(subtrees.len()),
            subtrees,
        };

        let members = &mut self.members[..threads];
        let (first, others) = members.split_at_mut(1);
        rayon::in_place_scope(|scope| {
            for member in others.iter_mut() {
                let budget = Budget::new().limits(meter.remaining());
                let tasks = &tasks;
                scope.spawn(move |_| member.work(problem, tasks, bound, budget));
            }
            first[0].work(problem, &tasks, bound, Budget::new().within(meter));
        });
        meter.count(others.iter().map(|member| member.states).sum());

        let mut goals = Vec::new();
        for member in members {
            goals.extend(std::mem::replace(&mut member.result, Ok(None))?);
            beyond.extend(member.search.least_beyond());
        }
        Ok(match goals.into_iter().min_by_key(|goal| goal.subtree) {
            Some(goal) => Iteration::Found(goal.route),
            None => Iteration::Exhausted {
                least_beyond: beyond.into_iter().min(),
            },
        })
    }
}

impl<S: Clone + Eq + Hash> Member<S> {
    fn work<P: StateSpace<State = S> + ?Sized>(
        &mut self,
        problem: &Problem<'_, P>,
        tasks: &Tasks<S>,
        bound: u64,
        budget: Budget<'_>,
    ) {
        let mut meter = budget.start();
        meter.memory = self.memory;
        self.search.begin_iteration(bound);
        self.result = self.take_tasks(problem, tasks, &mut meter);
        if self.result.is_err() {
            tasks.end.store(0, Ordering::Relaxed);
        }
        self.memory = meter.memory;
        self.states = meter.stats().states;
    }

    fn take_tasks<P: StateSpace<State = S> + ?Sized>(
        &mut self,
        problem: &Problem<'_, P>,
        tasks: &Tasks<S>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Goal<S>>, Limit> {
        loop {
            let index = tasks.next.fetch_add(1, Ordering::Relaxed);
            let is_wanted = || index < tasks.end.load(Ordering::Relaxed);
            if !is_wanted() {
                return Ok(None);
            }
            let subtree = tasks.subtrees[index].clone();
            if let Some(route) = self.search.search(problem, subtree, meter, is_wanted)? {
                tasks.end.fetch_min(index, Ordering::Relaxed);
                return Ok(Some(Goal {
                    subtree: index,
                    route,
                }));
            }
        }
    }
}

/// Replaces the subtrees by their children, level by level, until there are enough or one is a goal.
///
/// The cost plus estimate of each child that lies beyond the bound is added to `beyond`.
fn cut<P: StateSpace + ?Sized>(
    problem: &Problem<'_, P>,
    mut subtrees: Vec<Subtree<P::State>>,
    bound: u64,
    beyond: &mut Vec<u64>,
    meter: &mut Meter<'_>,
) -> Result<Vec<Subtree<P::State>>, Limit> {
    let mut next = Successors::new();
    for _ in 0..DEEPEST_CUT {
        let has_goal = subtrees.iter().any(|it| problem.is_goal(&it.state));
        if has_goal || subtrees.len() >= SUBTREES {
            break;
        }
        for parent in std::mem::take(&mut subtrees) {
            meter.tick(1)?;
            let mut ancestors = parent.ancestors;
            ancestors.push(parent.state.clone());
            for successor in next.with_costs(problem.puzzle, &parent.state) {
                let state = problem.canonical(successor.state);
                let cost = parent.cost.saturating_add(successor.cost);
                match problem.estimate(&state).map(|it| cost.saturating_add(it)) {
                    _ if ancestors.contains(&state) => {}
                    Some(total) if total <= bound => subtrees.push(Subtree {
                        ancestors: ancestors.clone(),
                        state,
                        cost,
                    }),
                    total => beyond.extend(total),
                }
            }
        }
    }
    Ok(subtrees)
}
