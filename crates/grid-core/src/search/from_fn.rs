//! A puzzle from one closure.

use std::fmt;
use std::hash::Hash;

use super::{Search, StateSpace, Successors};

/// A puzzle from a start and a closure that lists each successor with its cost. A plan's moves are those costs.
///
/// ```
/// use grid_core::search;
///
/// let jumps = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
/// let knight = |&(x, y): &(i32, i32)| jumps.map(|(dx, dy)| ((x + dx, y + dy), 1));
/// let plan = search::from_fn((1, 1), knight).goal(|&at| at == (4, 6)).astar().into_plan()?;
/// assert_eq!(plan.cost(), 4);
/// # Ok::<(), grid_core::NoSolution>(())
/// ```
pub fn from_fn<S, F, I>(start: S, successors: F) -> FromFn<S, F>
where
    S: Clone + Eq + Hash,
    F: Fn(&S) -> I,
    I: IntoIterator<Item = (S, u64)>,
{
    FromFn { start, successors }
}

/// The puzzle of [`from_fn`]. It has no goal of its own.
#[derive(Clone)]
pub struct FromFn<S, F> {
    start: S,
    successors: F,
}

impl<S: Clone + Eq + Hash, F: Fn(&S) -> I, I: IntoIterator<Item = (S, u64)>> FromFn<S, F> {
    /// Short for `Search::new(&self).goal(is_goal)`.
    pub fn goal<'a>(&'a self, is_goal: impl Fn(&S) -> bool + Send + Sync + 'a) -> Search<'a, Self> {
        Search::new(self).goal(is_goal)
    }
}

impl<S: Clone + Eq + Hash, F: Fn(&S) -> I, I: IntoIterator<Item = (S, u64)>> StateSpace
    for FromFn<S, F>
{
    type State = S;
    type Move = u64;

    fn start(&self) -> S {
        self.start.clone()
    }

    fn is_goal(&self, _: &S) -> bool {
        false
    }

    #[inline]
    fn successors(&self, state: &S, next: &mut Successors<u64, S>) {
        for (to, cost) in (self.successors)(state) {
            next.push(cost, to);
        }
    }

    #[inline]
    fn cost(&self, _: &S, &cost: &u64, _: &S) -> u64 {
        cost
    }
}

impl<S: fmt::Debug, F> fmt::Debug for FromFn<S, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn")
            .field("start", &self.start)
            .finish_non_exhaustive()
    }
}
