//! Breadth-first search from both ends.
//!
//! pathfinding's `bfs_bidirectional` goes on until both sides are exhausted, and does not tell when one is.

use super::tree::Tree;
use crate::search::store::Batch;
use crate::search::{Bidirectional, Problem, Report, Search};
use crate::{Limit, Meter};

impl<P: Bidirectional + ?Sized> Search<'_, P> {
    /// Finds a plan of the **fewest moves**, by breadth-first search from both ends.
    ///
    /// It always grows the side with the smaller frontier, and gives up as soon as either side is exhausted.
    /// With `b` moves a state and a plan of `d`, time and memory are about `b^(d/2)` instead of `b^d`.
    ///
    /// ```
    /// # use grid_core::lattice::{Lattice, Place};
    /// # use grid_core::{Mask, Offset, Pos, Search, Size};
    /// # let mut builder = Lattice::builder(Mask::new(Size::new(3, 4)));
    /// # let mode = builder.mode([Offset::ZERO]);
    /// # builder.rule("right", mode, mode, Offset::new(0, 1), []);
    /// # builder.rule("down", mode, mode, Offset::new(1, 0), []);
    /// # let puzzle = builder.build(Place::new(Pos::ORIGIN, mode), [Place::new(Pos::new(2, 3), mode)])?;
    /// // `puzzle` is a piece that steps right or down, across 3×4 cells.
    /// assert_eq!(Search::new(&puzzle).bidirectional().into_plan()?.len(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "bfs_bidirectional", alias = "meet in the middle")]
    pub fn bidirectional(self) -> Report<P::State, P::Move> {
        if self.has_own_goal() {
            return self.shortest();
        }
        self.run(bidirectional)
    }
}

fn bidirectional<P: Bidirectional + ?Sized>(
    problem: &Problem<'_, P>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<P::State>>, Limit> {
    meter.watch_heap_of::<P::State>();
    let goals = problem.puzzle.goals().into_iter();
    let mut forward = Tree::new(problem.roots(), &mut meter.memory)?;
    let mut backward = Tree::new(goals.map(|goal| problem.canonical(goal)), &mut meter.memory)?;
    if let Some(root) = problem
        .roots()
        .find(|root| backward.store.find(root).is_some())
    {
        return Ok(Some(vec![root]));
    }

    let mut batch = Batch::new();
    let mut distance = 0;
    while forward.frontier_len() > 0 && backward.frontier_len() > 0 {
        distance += 1;
        meter.prove(distance);
        // On a tie the side that has done less goes on, so that an endless corridor cannot starve the other.
        let effort = |side: &Tree<P::State>| (side.frontier_len(), side.expanded);
        let goes_forward = effort(&forward) <= effort(&backward);
        let (side, other) = if goes_forward {
            (&mut forward, &backward)
        } else {
            (&mut backward, &forward)
        };
        let list_moves = |puzzle: &P, state: &P::State, next: &mut _| {
            if goes_forward {
                puzzle.successors(state, next);
            } else {
                puzzle.predecessors(state, next);
            }
        };
        // A state that the other side knows is on its frontier, or the two would have met before. So
        // the first such state lies on a shortest route.
        let is_known = |state: &P::State| other.store.find(state).is_some();
        let meeting = side.grow(is_known, |store, frontier, recorder| {
            batch.expand_by(list_moves, problem, store, frontier, recorder, meter)
        })?;
        if let Some(number) = meeting {
            let middle = side.store.items()[number].clone();
            return Ok(route_through(&middle, &forward, &backward));
        }
    }
    Ok(None)
}

fn route_through<S: Clone + Eq + std::hash::Hash>(
    middle: &S,
    forward: &Tree<S>,
    backward: &Tree<S>,
) -> Option<Vec<S>> {
    let mut route = forward.route(forward.store.find(middle)?);
    route.extend(backward.ancestors(backward.store.find(middle)?).skip(1));
    Some(route)
}
