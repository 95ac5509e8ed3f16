//! pathfinding's `bfs_bidirectional` goes on until both sides are exhausted, and does not tell when one is.

use std::hash::Hash;
use std::iter::successors;

use super::store::Store;
use super::{Bidirectional, Report, Search, Successors};
use crate::{Limit, Meter};

impl<P: Bidirectional + ?Sized> Search<'_, P> {
    /// Finds a plan of the **fewest moves**, by breadth-first search from both ends.
    ///
    /// It always grows the side with the smaller frontier, and gives up as soon as either side is exhausted.
    /// With `b` moves a state and a plan of `d`, time and memory are about `b^(d/2)` instead of `b^d`.
    pub fn bidirectional(self) -> Report<P::State, P::Move> {
        self.run(|job, meter| {
            if job.goal.is_some() {
                return job.bfs(meter);
            }
            let (mut forward, mut backward) = (Side::new(job.starts.clone()), Side::new(job.puzzle.goals()));
            let mut meeting = job.starts.iter().find(|start| backward.seen.find(start).is_some()).cloned();
            while meeting.is_none() {
                if forward.frontier() == 0 || backward.frontier() == 0 {
                    return Ok(None);
                }
                // On a tie the side that has done less goes on, so that an endless corridor cannot starve the other.
                meeting =
                    if (forward.frontier(), forward.expanded) <= (backward.frontier(), backward.expanded) {
                        forward.grow(&backward, meter, |state, next| job.puzzle.successors(state, next))?
                    } else {
                        backward.grow(&forward, meter, |state, next| job.puzzle.predecessors(state, next))?
                    };
            }
            Ok(meeting.map(|middle| {
                let mut route: Vec<P::State> = forward.way_home(&middle).collect();
                route.reverse();
                route.extend(backward.way_home(&middle).skip(1));
                route
            }))
        })
    }
}

struct Side<S> {
    seen: Store<S>,
    /// A root is its own parent.
    parents: Vec<u32>,
    expanded: usize,
}

impl<S: Clone + Eq + Hash> Side<S> {
    fn new(roots: Vec<S>) -> Self {
        let seen: Store<S> = roots.into_iter().collect();
        Self { parents: (0..seen.len() as u32).collect(), seen, expanded: 0 }
    }

    fn frontier(&self) -> usize {
        self.seen.len() - self.expanded
    }

    /// Expands one whole depth, or up to the first state that the other side knows. That state is on the
    /// other's frontier, or they would have met before, so the route through it is a shortest one.
    fn grow<M>(
        &mut self,
        other: &Self,
        meter: &mut Meter<'_>,
        neighbours: impl Fn(&S, &mut Successors<M, S>),
    ) -> Result<Option<S>, Limit> {
        let mut next = Successors::new();
        for parent in self.expanded..self.seen.len() {
            meter.tick(1)?;
            neighbours(&self.seen.states()[parent], &mut next);
            self.expanded += 1;
            self.seen.reserve(next.items.len())?;
            self.parents.try_reserve(next.items.len()).map_err(|_| Limit::Memory)?;
            for (_, state) in next.drain() {
                if let (number, true) = self.seen.insert(state) {
                    self.parents.push(parent as u32);
                    let state = &self.seen.states()[number];
                    if other.seen.find(state).is_some() {
                        return Ok(Some(state.clone()));
                    }
                }
            }
        }
        Ok(None)
    }

    fn way_home(&self, state: &S) -> impl Iterator<Item = S> {
        let parent = |&number: &usize| Some(self.parents[number] as usize).filter(|&parent| parent != number);
        successors(self.seen.find(state), parent).map(|number| self.seen.states()[number].clone())
    }
}
