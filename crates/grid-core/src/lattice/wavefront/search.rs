//! The wavefront as an engine.

use std::ops::ControlFlow;

use super::front::{Front, Visit};
use super::history::History;
use super::spread::spread;
use super::tile::TileGrid;
use crate::grid::ones;
use crate::lattice::{Lattice, Mode, Place};
use crate::limits::memory::zeros;
use crate::search::{Problem, Report};
use crate::{Limit, Meter, Plan, Search};

impl<N: Clone> Search<'_, Lattice<N>> {
    /// Finds a plan of the **fewest moves**, by a breadth-first search of 8×8 tiles, one machine word
    /// each.
    ///
    /// Each layer takes the frontier's tiles times the rules. Memory is at most six bits for each cell
    /// and mode if every rule has an inverse that needs the same cells; otherwise every frontier is
    /// kept too, 16 bytes a word.
    ///
    /// ```
    /// use grid_core::lattice::{Lattice, Place};
    /// use grid_core::{Mask, Offset, Pos, Search, Size};
    ///
    /// // A piece that steps right or down, across 3×4 cells.
    /// let mut builder = Lattice::builder(Mask::new(Size::new(3, 4)));
    /// let mode = builder.mode([Offset::ZERO]);
    /// builder.rule("right", mode, mode, Offset::new(0, 1), []);
    /// builder.rule("down", mode, mode, Offset::new(1, 0), []);
    /// let goal = Place::new(Pos::new(2, 3), mode);
    /// let puzzle = builder.build(Place::new(Pos::ORIGIN, mode), [goal])?;
    /// assert_eq!(Search::new(&puzzle).wavefront().into_plan()?.len(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "bit-parallel")]
    pub fn wavefront(self) -> Report<Place, N> {
        self.run_to_plan(wavefront)
    }
}

fn wavefront<N: Clone>(
    problem: &Problem<'_, Lattice<N>>,
    meter: &mut Meter<'_>,
) -> Result<Option<Plan<Place, N>>, Limit> {
    let lattice = problem.puzzle;
    if let Some(&start) = problem.starts.iter().find(|start| problem.is_goal(start)) {
        return Ok(Some(Plan::of_unit_moves(vec![start], Vec::new())));
    }
    let tile_grid = TileGrid::of(lattice.map.size());
    let history = History::new(lattice, tile_grid)?;
    let mut may_have_goal: Vec<bool> = zeros(tile_grid.size.area())?;
    for goal in &lattice.goals {
        may_have_goal[tile_grid.locate(goal.cell).tile] = true;
    }
    if problem.goal.is_some() {
        may_have_goal.fill(true);
    }
    let mut finder = GoalFinder {
        problem,
        tile_grid,
        may_have_goal,
        history,
    };
    let Some(found) = spread(lattice, &problem.starts, meter, &mut finder)? else {
        return Ok(None);
    };
    let Found { goal, distance } = found?;
    finder.history.plan_to(lattice, goal, distance).map(Some)
}

struct Found {
    goal: Place,
    distance: usize,
}

/// Records fronts until one holds a goal.
struct GoalFinder<'a, N: Clone> {
    problem: &'a Problem<'a, Lattice<N>>,
    tile_grid: TileGrid,
    /// By tile.
    may_have_goal: Vec<bool>,
    history: History,
}

impl<N: Clone> GoalFinder<'_, N> {
    #[cold]
    fn goal_in(&self, tile: usize, places: &[u64]) -> Option<Place> {
        for (mode, &cells) in (0..).zip(places) {
            for bit in ones(cells) {
                let place = Place::new(self.tile_grid.cell(tile, bit), Mode(mode));
                if self.problem.is_goal(&place) {
                    return Some(place);
                }
            }
        }
        None
    }
}

impl<N: Clone> Visit<Result<Found, Limit>> for GoalFinder<'_, N> {
    #[expect(
        clippy::inline_always,
        reason = "as a call it takes a sixth of the search"
    )]
    #[inline(always)]
    fn visit(&mut self, front: Front<'_>) -> ControlFlow<Result<Found, Limit>> {
        if self.may_have_goal[front.tile]
            && let Some(goal) = self.goal_in(front.tile, front.places)
        {
            let distance = front.distance;
            return ControlFlow::Break(Ok(Found { goal, distance }));
        }
        match self.history.record(front) {
            Ok(()) => ControlFlow::Continue(()),
            Err(limit) => ControlFlow::Break(Err(limit)),
        }
    }
}
