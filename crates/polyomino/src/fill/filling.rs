//! The answer of `fill`, and its picture.

use grid_core::draw::{Ink, Picture};
use grid_core::{Mask, Offset, Pos, Rect, Size, Symmetry};

/// One piece in one hole.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fit {
    /// The piece's cells and then the hole's, in one allocation, since there may be millions.
    pub(super) cells: Box<[Pos]>,
    pub(super) symmetry: Symmetry,
}

impl Fit {
    /// The piece's cells on the table, in reading order.
    #[must_use]
    pub fn piece(&self) -> &[Pos] {
        &self.cells[..self.cells.len() / 2]
    }

    /// The hole's cells on the board, in reading order.
    #[must_use]
    pub fn hole(&self) -> &[Pos] {
        &self.cells[self.cells.len() / 2..]
    }

    /// A motion that gives the piece the hole's shape.
    #[must_use]
    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }
}

/// What [`fill`](crate::fill) returns.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Filling {
    pub(super) fits: Vec<Fit>,
    pub(super) empty_holes: Leftovers,
    pub(super) spare_pieces: Leftovers,
}

/// Lists of cells, back to back.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Leftovers {
    cells: Vec<Pos>,
    ends: Vec<u32>,
}

impl Leftovers {
    pub(super) fn push(&mut self, cells: impl IntoIterator<Item = Pos>) {
        self.cells.extend(cells);
        self.ends.push(self.cells.len() as u32);
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = &[Pos]> {
        (0..self.ends.len()).map(|index| {
            let start = if index == 0 { 0 } else { self.ends[index - 1] };
            &self.cells[start as usize..self.ends[index] as usize]
        })
    }
}

impl Filling {
    /// The number of board cells covered.
    #[must_use]
    pub fn filled(&self) -> usize {
        self.fits.iter().map(|fit| fit.hole().len()).sum()
    }

    /// Each piece in its hole, in reading order of the holes.
    #[must_use]
    pub fn fits(&self) -> &[Fit] {
        &self.fits
    }

    /// The cells of each hole that no piece is left for.
    #[must_use]
    pub fn empty_holes(&self) -> impl ExactSizeIterator<Item = &[Pos]> {
        self.empty_holes.iter()
    }

    /// The cells of each piece that no hole is left for.
    #[must_use]
    pub fn spare_pieces(&self) -> impl ExactSizeIterator<Item = &[Pos]> {
        self.spare_pieces.iter()
    }

    /// The board with the table beside it, and each piece in the colour and letter of its hole.
    ///
    /// If the two would make too large a picture together, it is the board alone.
    pub fn picture(&self, board: &Mask, table: &Mask) -> Picture<'static> {
        let size = side_by_side(board.size(), table.size()).unwrap_or(board.size());
        let to_table = Offset::new(0, board.size().width() as i32 + 1);
        let table_area = Rect::new(Pos::ORIGIN + to_table, table.size());
        let is_gap = |&cell: &Pos| !board.size().contains(cell) && !table_area.contains(cell);
        let on_table = |&cell: &Pos| cell + to_table;

        let mut picture = Picture::from(Mask::from_fn(size, |cell| board.is_solid(cell)));
        picture.add(size.cells().filter(is_gap), Ink::Gap, "");
        let letters = ('A'..='Z').cycle().map(String::from);
        for (index, (fit, letter)) in self.fits.iter().zip(letters).enumerate() {
            picture.add(fit.hole().iter().copied(), Ink::Piece(index), &letter);
            picture.add(fit.piece().iter().map(on_table), Ink::Piece(index), &letter);
        }
        for piece in self.spare_pieces() {
            picture.add(piece.iter().map(on_table), Ink::Muted, "");
        }
        picture
    }
}

/// The size of two grids with a column between them; `None` if that is large and mostly empty.
fn side_by_side(left: Size, right: Size) -> Option<Size> {
    let height = left.height().max(right.height());
    let size = Size::try_new(height, left.width() + 1 + right.width())?;
    let most_cells = (8 * (left.area() + right.area())).max(1 << 22);
    (size.area() <= most_cells).then_some(size)
}
