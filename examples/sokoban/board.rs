//! What never changes in a level, and what does.

use grid_core::{Cells, Direction, Pos};

/// Where the player and the boxes are.
///
/// Here and everywhere, `WORDS` and `COLS` are the size of a set of cells, which `least_size!` picks
/// to suit the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Position<const WORDS: usize, const COLS: usize> {
    pub(crate) player: Pos,
    pub(crate) boxes: Cells<WORDS, COLS>,
}

impl<const WORDS: usize, const COLS: usize> Position<WORDS, COLS> {
    /// The position after the box on `cell` is pushed. The player follows it onto that cell.
    pub(crate) fn after_push(self, cell: Pos, way: Direction) -> Self {
        Self {
            player: cell,
            boxes: self.boxes.moved(cell, cell + way),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Board<const WORDS: usize, const COLS: usize> {
    /// Every cell inside the walls.
    pub(crate) floor: Cells<WORDS, COLS>,
    pub(crate) goals: Cells<WORDS, COLS>,
    /// The floor less its *dead squares*, such as corners, from which a box never reaches a goal.
    pub(crate) live: Cells<WORDS, COLS>,
}

impl<const WORDS: usize, const COLS: usize> Board<WORDS, COLS> {
    /// The cells that the player can walk to without pushing.
    pub(crate) fn reach(&self, position: &Position<WORDS, COLS>) -> Cells<WORDS, COLS> {
        Cells::from(position.player).flood(self.floor - position.boxes)
    }

    /// The boxes that a player on any cell of `standing` can push this way, but not onto a dead square.
    #[inline]
    pub(crate) fn pushable(
        &self,
        boxes: Cells<WORDS, COLS>,
        standing: Cells<WORDS, COLS>,
        way: Direction,
    ) -> Cells<WORDS, COLS> {
        let has_room_ahead = (self.live - boxes).shifted(way.opposite());
        boxes & standing.shifted(way) & has_room_ahead
    }
}
