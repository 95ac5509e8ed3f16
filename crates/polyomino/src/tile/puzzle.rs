use std::ops::Index;

use grid_core::Mask;
use hashbrown::HashMap;

use crate::{Freedom, Polyomino};

/// The pieces at hand, each with its number of copies. Collecting shapes gives one copy of each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Pieces {
    entries: Vec<(Polyomino, usize)>,
}

impl Pieces {
    /// No pieces.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds so many copies of a shape.
    pub fn with(mut self, shape: Polyomino, copies: usize) -> Self {
        self.entries.push((shape, copies));
        self
    }

    /// Adds any number of copies of a shape.
    pub fn with_unlimited(self, shape: Polyomino) -> Self {
        self.with(shape, usize::MAX)
    }

    /// The number of shapes that were added.
    #[must_use]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether no shape was added.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Each shape as it was added, with its copies; `None` is any number.
    #[must_use]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Polyomino, Option<usize>)> {
        self.entries.iter().map(|(shape, copies)| (shape, (*copies != usize::MAX).then_some(*copies)))
    }
}

/// The shape that was added at this place, as [`Placement::piece`](crate::Placement::piece) gives it. Panics if
/// there are fewer.
impl Index<usize> for Pieces {
    type Output = Polyomino;

    fn index(&self, piece: usize) -> &Polyomino {
        &self.entries[piece].0
    }
}

impl FromIterator<Polyomino> for Pieces {
    fn from_iter<I: IntoIterator<Item = Polyomino>>(shapes: I) -> Self {
        Self { entries: shapes.into_iter().map(|shape| (shape, 1)).collect() }
    }
}

/// Why a board cannot be tiled by this crate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The board has more than [`Puzzle::MAX_CELLS`] cells.
    #[error("too large: the limit is {} cells", Puzzle::MAX_CELLS)]
    TooLarge,
}

/// A board whose open cells are each to be covered exactly once, and the pieces to do it with.
///
/// Pieces may be left over. Pieces that the allowed motions map onto each other are copies of one shape, and
/// swapping two copies makes no new tiling. A board with no open cell has one, empty, tiling.
///
/// [`Tiler`](crate::Tiler) solves it fast. It is also a plain [`StateSpace`](grid_core::StateSpace), whose plans are its tilings.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) board: Mask,
    pub(super) freedom: Freedom,
    pub(super) kinds: Vec<Kind>,
    pub(super) open_cells: usize,
}

/// One shape with all its copies.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    /// The first of them among the pieces as they were given.
    pub(super) piece: usize,
    pub(super) forms: Vec<Polyomino>,
    /// No more than the board has room for, and at least one.
    pub(super) copies: u32,
    /// Whether the copies can run out before the board is full.
    pub(super) is_scarce: bool,
}

impl Kind {
    pub(super) fn area(&self) -> usize {
        self.forms[0].area()
    }
}

impl Puzzle {
    /// The most cells in a board: 2^20.
    pub const MAX_CELLS: usize = 1 << 20;

    /// The problem of covering `board` with `pieces`, which move as `freedom` allows.
    ///
    /// # Errors
    /// If the board has more than [`Puzzle::MAX_CELLS`] cells.
    pub fn new(board: Mask, pieces: &Pieces, freedom: Freedom) -> Result<Self, PuzzleError> {
        if board.size().area() > Self::MAX_CELLS {
            return Err(PuzzleError::TooLarge);
        }
        let open_cells = board.size().area() - board.count_solid();
        let mut numbers = HashMap::new();
        let mut kinds: Vec<Kind> = Vec::new();
        for (piece, (shape, copies)) in pieces.entries.iter().enumerate() {
            let room = open_cells / shape.area();
            if room.min(*copies) > 0 {
                let number = *numbers.entry(shape.canonical(freedom)).or_insert_with(|| {
                    kinds.push(Kind {
                        piece,
                        forms: shape.orientations(freedom),
                        copies: 0,
                        is_scarce: true,
                    });
                    kinds.len() - 1
                });
                let copies = copies.saturating_add(kinds[number].copies as usize).min(room);
                (kinds[number].copies, kinds[number].is_scarce) = (copies as u32, copies < room);
            }
        }
        Ok(Self { board, freedom, kinds, open_cells })
    }

    /// The board.
    #[must_use]
    pub fn board(&self) -> &Mask {
        &self.board
    }
}
