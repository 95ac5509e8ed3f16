//! pathfinding's `bfs_bidirectional` goes on until both sides are exhausted, and does not tell when one is.

use std::hash::Hash;

use super::shortest::{Target, Tree};
use crate::search::store::Batch;
use crate::search::{Bidirectional, Report, Search, Successors};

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
        self.run(|problem, meter| {
            meter.watch_heap_of::<P::State>();
            let mut forward = Tree::new(problem.starts.iter().cloned(), &mut meter.memory)?;
            let mut backward = Tree::new(problem.puzzle.goals(), &mut meter.memory)?;
            let (puzzle, batch) = (problem.puzzle, &mut Batch::new());
            let mut meeting = problem
                .starts
                .iter()
                .find(|start| backward.holds(start))
                .cloned();
            while meeting.is_none() && forward.frontier() > 0 && backward.frontier() > 0 {
                // On a tie the side that has done less goes on, so that an endless corridor cannot starve the other.
                let forwards = (forward.frontier(), forward.expanded)
                    <= (backward.frontier(), backward.expanded);
                let (side, other) = if forwards {
                    (&mut forward, &backward)
                } else {
                    (&mut backward, &forward)
                };
                let neighbours = |state: &P::State, next: &mut Successors<P::Move, P::State>| {
                    if forwards {
                        puzzle.successors(state, next)
                    } else {
                        puzzle.predecessors(state, next)
                    }
                };
                let met = side.grow(other, |store, frontier, grower| {
                    batch.expand(store, frontier, meter, neighbours, grower)
                })?;
                meeting = met.map(|number| side.store.items()[number].clone());
            }
            Ok(meeting.and_then(|middle| {
                let mut route: Vec<P::State> =
                    forward.way_home(forward.store.find(&middle)?).collect();
                route.reverse();
                route.extend(backward.way_home(backward.store.find(&middle)?).skip(1));
                Some(route)
            }))
        })
    }
}

/// A state that the other side knows is on its frontier, or the two would have met before. So the first such state
/// lies on a shortest route.
impl<S: Eq + Hash> Target<S> for Tree<S> {
    #[inline]
    fn holds(&self, state: &S) -> bool {
        self.store.find(state).is_some()
    }
}
