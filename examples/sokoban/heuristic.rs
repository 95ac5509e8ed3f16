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
use grid_core::{Cells, Direction, Grid, Limit, Meter, Pos, Search};

use crate::board::Position;

/// What `least_assignment` takes for a goal that a box cannot reach.
const UNREACHABLE: u32 = u32::MAX;

/// How the boxes are moved: pushed, or pulled where the game is played backwards.
#[derive(Clone, Copy)]
pub(crate) enum Motion {
    Push,
    Pull,
}

/// One of the parts that a lone box cuts the floor into.
struct Side<const WORDS: usize, const COLS: usize> {
    cells: Cells<WORDS, COLS>,
    /// For each goal in reading order, how often the box must be moved to get there from this side.
    to_goals: Vec<u32>,
}

impl<const WORDS: usize, const COLS: usize> Side<WORDS, COLS> {
    fn reaches_a_goal(&self) -> bool {
        self.to_goals.iter().any(|&moves| moves != UNREACHABLE)
    }
}

/// A lone box, and the number of the side that the player is on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct LoneBox {
    cell: Pos,
    side: usize,
}

pub(crate) struct Distances<const WORDS: usize, const COLS: usize> {
    motion: Motion,
    floor: Cells<WORDS, COLS>,
    /// For a box on each cell, its sides.
    sides: Grid<Vec<Side<WORDS, COLS>>>,
}

impl<const WORDS: usize, const COLS: usize> Distances<WORDS, COLS> {
    /// The lower bound, or `u64::MAX` if the boxes cannot all have a goal.
    pub(crate) fn least_total(&self, position: &Position<WORDS, COLS>) -> u64 {
        let mut rows = Vec::with_capacity(position.boxes.len());
        for cell in position.boxes.iter() {
            let side = self.lone_box(cell, position.player).side;
            rows.push(&self.sides[cell][side].to_goals[..]);
        }
        least_assignment(&rows)
    }

    /// The cells from which a box can reach some goal.
    pub(crate) fn live_cells(&self) -> Cells<WORDS, COLS> {
        let is_live = |&cell: &Pos| self.sides[cell].iter().any(Side::reaches_a_goal);
        self.floor.iter().filter(is_live).collect()
    }

    /// Takes a box from each goal in turn, and undoes moves for as long as it gets anywhere new.
    pub(crate) fn new(
        motion: Motion,
        floor: Cells<WORDS, COLS>,
        goals: Cells<WORDS, COLS>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let mut sides = Grid::from_fn(Cells::<WORDS, COLS>::SIZE, |_| Vec::new());
        for cell in floor.iter() {
            meter.tick(0)?;
            let mut rest = floor.without(cell);
            while let Some(first) = rest.first() {
                let cells = Cells::from(first).flood(rest);
                let to_goals = vec![UNREACHABLE; goals.len()];
                sides[cell].push(Side { cells, to_goals });
                rest -= cells;
            }
        }

        let mut distances = Self {
            motion,
            floor,
            sides,
        };
        for (number, goal) in goals.iter().enumerate() {
            for (lone, moves) in distances.away_from(goal, meter)? {
                distances.sides[lone.cell][lone.side].to_goals[number] = moves;
            }
        }
        Ok(distances)
    }

    /// Wherever a box on this goal can have come from, with the moves that it took.
    fn away_from(&self, goal: Pos, meter: &mut Meter<'_>) -> Result<Vec<(LoneBox, u32)>, Limit> {
        let on_goal = |side| LoneBox { cell: goal, side };
        let undoing = search::from_fn(on_goal(0), |&lone| self.one_move_earlier(lone));
        let starts = (0..self.sides[goal].len()).map(on_goal);
        let costs = Search::new(&undoing).starts(starts).within(meter).costs()?;
        let reached = costs.within(u64::MAX);
        Ok(reached.map(|(&lone, moves)| (lone, moves as u32)).collect())
    }

    /// A pull undoes a push, and a push undoes a pull. Each costs 1.
    fn one_move_earlier(&self, lone: LoneBox) -> Vec<(LoneBox, u64)> {
        let walkable = self.sides[lone.cell][lone.side].cells;
        let mut earlier = Vec::new();
        for way in Direction::ALL {
            let beside = lone.cell + way;
            let can_pull = walkable.contains(beside) && walkable.contains(beside + way);
            let can_push = walkable.contains(lone.cell - way) && self.floor.contains(beside);
            match self.motion {
                Motion::Push if can_pull => earlier.push((self.lone_box(beside, beside + way), 1)),
                Motion::Pull if can_push => earlier.push((self.lone_box(beside, lone.cell), 1)),
                _ => {}
            }
        }
        earlier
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
