//! How a player makes a move on a page.

use crate::{Direction, Offset, Pos};

/// How a player makes one move by pointing: which cells it is taken from and where they go, or one press.
///
/// The player may drag a cell to its place, swipe it that way, or tap the piece and then the place.
/// The default gesture points at nothing, and its move gets a button.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Gesture {
    pub(super) drags: Vec<Drag>,
    pub(super) press: Option<Pos>,
    pub(super) arrow: Option<Direction>,
}

/// A cell by which a piece can be held, and where the move takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Drag {
    pub(super) from: Pos,
    pub(super) to: Pos,
}

impl Gesture {
    /// A piece of one cell goes to another cell.
    pub fn drag(from: Pos, to: Pos) -> Self {
        Self::carry([(from, to)])
    }

    /// A piece on these cells is shifted as a whole.
    pub fn slide(cells: impl IntoIterator<Item = Pos>, offset: Offset) -> Self {
        Self::carry(cells.into_iter().map(|cell| (cell, cell + offset)))
    }

    /// A piece turns or rolls: each pair is a cell of the piece, and where that cell goes.
    pub fn carry(pairs: impl IntoIterator<Item = (Pos, Pos)>) -> Self {
        let drags = pairs.into_iter().map(|(from, to)| Drag { from, to });
        Self {
            drags: drags.collect(),
            ..Self::default()
        }
    }

    /// One tap on a cell.
    pub fn press(cell: Pos) -> Self {
        Self {
            press: Some(cell),
            ..Self::default()
        }
    }

    /// The move can also be made by this arrow, on the keyboard or on the page.
    ///
    /// It is the way that the piece goes. No two moves from one state should have the same arrow.
    pub fn with_arrow(mut self, arrow: Direction) -> Self {
        self.arrow = Some(arrow);
        self
    }
}
