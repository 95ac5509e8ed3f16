//! A lower bound on the pushes that are left: each box needs a goal of its own, and at least the
//! pushes that would take it there if it were the only box.
//!
//! Those pushes depend on the *side* that the player is on, since a box in a doorway parts the floor:
//!
//! ```text
//! ########
//! #  #   #      With the player on the left, the box can only go right, away from its goal.
//! #. $   #      He must then walk round it and push it back: six pushes, where two would do
//! #@ #   #      from the right.
//! ########
//! ```

use grid_core::search::{self, least_assignment};
use grid_core::{Cells, Direction, Grid, Limit, Meter, Pos, Search, Size};

use crate::board::Position;

/// What `least_assignment` takes for a goal that a box cannot reach.
const UNREACHABLE: u32 = u32::MAX;

/// One of the parts that a lone box cuts the floor into.
struct Side<const WORDS: usize, const COLS: usize> {
    cells: Cells<WORDS, COLS>,
    /// For each goal in reading order, the pushes that take the box there from this side.
    pushes: Vec<u32>,
}

/// A lone box, and the number of the side that the player is on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct LoneBox {
    cell: Pos,
    side: usize,
}

pub(crate) struct PushDistances<const WORDS: usize, const COLS: usize> {
    /// For a box on each cell, its sides.
    sides: Grid<Vec<Side<WORDS, COLS>>>,
}

impl<const WORDS: usize, const COLS: usize> PushDistances<WORDS, COLS> {
    pub(crate) fn fewest_pushes(&self, position: &Position<WORDS, COLS>) -> u64 {
        let mut rows = Vec::with_capacity(position.boxes.len());
        for cell in position.boxes.iter() {
            let side = self.lone_box(cell, position.player).side;
            rows.push(&self.sides[cell][side].pushes[..]);
        }
        least_assignment(&rows)
    }

    /// The cells from which a box can reach some goal.
    pub(crate) fn live_cells(&self) -> Cells<WORDS, COLS> {
        let reaches_a_goal =
            |side: &Side<WORDS, COLS>| side.pushes.iter().any(|&pushes| pushes != UNREACHABLE);
        let live = self
            .sides
            .find_all(|sides| sides.iter().any(reaches_a_goal));
        live.collect()
    }

    /// Plays backwards: a box is *pulled* away from each goal in turn, as far as it will go.
    pub(crate) fn new(
        size: Size,
        floor: Cells<WORDS, COLS>,
        goals: Cells<WORDS, COLS>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let mut distances = Self {
            sides: Grid::from_fn(size, |_| Vec::new()),
        };
        for cell in floor.iter() {
            meter.tick(0)?;
            let mut rest = floor.without(cell);
            while let Some(first) = rest.first() {
                let cells = Cells::from(first).flood(rest);
                let pushes = vec![UNREACHABLE; goals.len()];
                distances.sides[cell].push(Side { cells, pushes });
                rest -= cells;
            }
        }

        for (number, goal) in goals.iter().enumerate() {
            for (lone, pushes) in distances.pull_from(goal, meter)? {
                distances.sides[lone.cell][lone.side].pushes[number] = pushes;
            }
        }
        Ok(distances)
    }

    /// Wherever a box can be pulled to from this goal, with the pulls that it takes.
    fn pull_from(&self, goal: Pos, meter: &mut Meter<'_>) -> Result<Vec<(LoneBox, u32)>, Limit> {
        let on_goal = |side| LoneBox { cell: goal, side };
        let pulling = search::from_fn(on_goal(0), |&lone| self.pulls(lone));
        let starts = (0..self.sides[goal].len()).map(on_goal);
        let costs = Search::new(&pulling).starts(starts).within(meter).costs()?;
        let reached = costs.within(u64::MAX);
        Ok(reached.map(|(&lone, pulls)| (lone, pulls as u32)).collect())
    }

    /// To pull a box, the player stands next to it and steps back. Each pull costs 1.
    fn pulls(&self, lone: LoneBox) -> Vec<(LoneBox, u64)> {
        let walkable = self.sides[lone.cell][lone.side].cells;
        let mut pulls = Vec::new();
        for way in Direction::ALL {
            let beside = lone.cell + way;
            if walkable.contains(beside) && walkable.contains(beside + way) {
                pulls.push((self.lone_box(beside, beside + way), 1));
            }
        }
        pulls
    }

    fn lone_box(&self, cell: Pos, player: Pos) -> LoneBox {
        let mut sides = self.sides[cell].iter();
        let side = sides.position(|side| side.cells.contains(player));
        LoneBox {
            cell,
            side: side.expect("the player is on the floor, and not on the box"),
        }
    }
}
