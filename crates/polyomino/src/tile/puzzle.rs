//! A board with its pieces.

use std::sync::OnceLock;

use grid_core::{Board, Mask, Orientation, Pos3, Squares, Tessellation};
use itertools::Itertools;

use super::encoding::{Encoding, Motions, UnitCell};
use super::labels::Labels;
use super::pieces::Pieces;
use super::stock::Stock;
use crate::shape::{Freedom, Polyform};

const MAX_CELLS: usize = 1 << 20;

/// Why a board and its pieces make no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The board has more than [`Puzzle::MAX_CELLS`] cells.
    #[error("too large: the limit is {MAX_CELLS} cells")]
    TooLarge,
    /// No piece is left that has the shape of one that lies on the board.
    #[error("no piece is left with the shape of {letter:?}, which is placed at ({})", .at.iter().join(","))]
    NoSuchPiece {
        /// The letter that it is drawn in.
        letter: char,
        /// The row and column of its first cell, after the layer if the grid has layers.
        at: Vec<i32>,
    },
}

/// A board whose open cells are each to be covered exactly once, and the pieces to do it with.
///
/// Pieces may be left over. Pieces that the allowed motions map onto each other are copies of one
/// shape, and swapping two copies makes no new tiling. A board with no open cell has one, empty,
/// tiling.
///
/// [`Tiler`](crate::Tiler) solves it fast. It is also a plain [`StateSpace`](grid_core::StateSpace),
/// whose plans are its tilings.
#[derive(Clone, Debug)]
pub struct Puzzle<G: Tessellation = Squares> {
    pub(super) board: Board<G, bool>,
    pub(super) stock: Stock<G>,
    pub(super) placed: Vec<Placed<G>>,
    pub(super) labels: OnceLock<Labels>,
    pub(crate) encoding: Encoding,
}

/// A piece that lies on the board from the start.
#[derive(Clone, Debug)]
pub(super) struct Placed<G: Tessellation> {
    pub(super) cells: Vec<G::Cell>,
    pub(super) piece: usize,
    pub(super) letter: String,
}

impl Puzzle {
    /// The most cells in a board, on any grid: 2^20.
    pub const MAX_CELLS: usize = MAX_CELLS;

    /// The problem of covering a board of squares with `pieces`, which move as `freedom` allows.
    ///
    /// # Errors
    /// If the board has more than [`Puzzle::MAX_CELLS`] cells.
    #[expect(clippy::needless_pass_by_value, reason = "a puzzle owns its board")]
    pub fn new(board: Mask, pieces: &Pieces, freedom: Freedom) -> Result<Self, PuzzleError> {
        check_size(board.size().area())?;
        Self::on(Board::from_mask(Squares, &board), pieces, freedom)
    }
}

impl<G: Tessellation> Puzzle<G> {
    /// The same as [`new`](Puzzle::new) on any grid. The cells that are `true` are solid.
    ///
    /// # Errors
    /// If the board has more than [`Puzzle::MAX_CELLS`] cells.
    pub fn on(
        board: Board<G, bool>,
        pieces: &Pieces<G>,
        freedom: Freedom,
    ) -> Result<Self, PuzzleError> {
        check_size(board.values().len())?;
        Ok(Self::encode(board, Stock::new(pieces, freedom), Vec::new()))
    }

    /// The puzzle of a board on which some pieces already lie, drawn in letters. `#` is solid, and
    /// all else is open.
    ///
    /// Neighbours with one letter are a piece. It uses up one of the `pieces` of its shape, its
    /// namesake first, and keeps its letter in a [`solution`](Puzzle::solution).
    ///
    /// # Errors
    /// If the board is too large, or no piece is left for one that is on it.
    pub fn from_letters(
        board: &Board<G, char>,
        pieces: &Pieces<G>,
        freedom: Freedom,
    ) -> Result<Self, PuzzleError> {
        check_size(board.values().len())?;
        let mut stock = Stock::new(pieces, freedom);
        let regions = board.equal_values().components();
        let lettered = regions
            .iter()
            .filter(|region| board[region.first()].is_alphabetic());
        let mut waiting = lettered.collect_vec();
        let mut placed = Vec::new();
        for must_be_namesake in [true, false] {
            for region in std::mem::take(&mut waiting) {
                let letter = board[region.first()];
                let name = letter.to_string();
                let shape = Polyform::from_joined(region.cells());
                match stock.take(&shape, must_be_namesake.then_some(&name)) {
                    Some(piece) => placed.push(Placed {
                        cells: region.cells().collect(),
                        piece,
                        letter: name,
                    }),
                    None if must_be_namesake => waiting.push(region),
                    None => {
                        let at = board.numbering().coordinates(region.first());
                        return Err(PuzzleError::NoSuchPiece { letter, at });
                    }
                }
            }
        }
        let solid = board.map(|&mark| mark == '#' || mark.is_alphabetic());
        Ok(Self::encode(solid, stock, placed))
    }

    fn encode(board: Board<G, bool>, stock: Stock<G>, placed: Vec<Placed<G>>) -> Self {
        let open = board
            .iter()
            .filter(|&(_, &solid)| !solid)
            .map(|(cell, _)| G::site(cell));
        let encoding = Encoding::new(UnitCell::of::<G>(), open, &stock.kinds());
        Self {
            board,
            stock,
            placed,
            labels: OnceLock::new(),
            encoding,
        }
    }

    /// Requires every piece to be placed. With an unlimited piece that cannot be done.
    #[must_use]
    pub fn using_all(mut self) -> Self {
        self.encoding.uses_all = true;
        self
    }

    /// The board. The cells of pieces that lie on it from the start are solid.
    #[must_use]
    pub fn board(&self) -> &Board<G, bool> {
        &self.board
    }

    /// The motions that turn a tiling into another with the same pieces.
    pub(super) fn motions(&self) -> Motions {
        if self.stock.freedom == Freedom::OneSided && self.stock.is_own_mirror_image() {
            Motions::new::<G>(Orientation::all::<G>())
        } else {
            Motions::new::<G>(self.stock.freedom.orientations::<G>())
        }
    }

    pub(super) fn address(&self, cell: G::Cell) -> Pos3 {
        self.board.address(cell)
    }
}

fn check_size(cells: usize) -> Result<(), PuzzleError> {
    if cells > MAX_CELLS {
        Err(PuzzleError::TooLarge)
    } else {
        Ok(())
    }
}
