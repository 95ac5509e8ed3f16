//! The rules: a tile next to the blank slides into it.

use grid_core::{Direction, Size, StateSpace, Successors};

use crate::heuristic::Heuristic;
use crate::tray::{BLANK, Tray};

pub(crate) struct Tiles {
    pub(crate) size: Size,
    pub(crate) goal: Tray,
    pub(crate) heuristic: Heuristic,
}

impl StateSpace for Tiles {
    type State = Tray;
    /// The way that the blank goes.
    type Move = Direction;

    /// One set of tables serves any number of trays, so each search is given its own start.
    fn start(&self) -> Tray {
        self.goal
    }

    fn is_goal(&self, tray: &Tray) -> bool {
        *tray == self.goal
    }

    fn successors(&self, tray: &Tray, next: &mut Successors<Direction, Tray>) {
        let blank = tray.get(BLANK);
        for way in Direction::ALL {
            if self.size.contains(blank + way) {
                next.push(way, tray.swapped(blank, blank + way));
            }
        }
    }

    fn estimate(&self, tray: &Tray) -> u64 {
        self.heuristic.fewest_moves(tray)
    }
}
