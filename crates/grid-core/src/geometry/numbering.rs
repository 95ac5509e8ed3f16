//! Dense numbers for the cells of a board.

use super::{Pos3, Size3, Tessellation};

/// The cells of a [`Tessellation`] whose addresses lie in a box, numbered from 0 in reading order.
///
/// It is a [`Board`](crate::Board) without the values, and stores nothing for each cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Numbering<G> {
    tessellation: G,
    size: Size3,
}

impl<G: Tessellation> Numbering<G> {
    /// Numbers the cells in a [`Size`](crate::Size) or a [`Size3`].
    ///
    /// # Panics
    /// If the grid is flat, and the size has several layers.
    #[track_caller]
    pub fn new(tessellation: G, size: impl Into<Size3>) -> Self {
        let size = size.into();
        assert!(
            G::DIMENSIONS == 3 || size.layers() <= 1,
            "a flat grid has one layer, not {}",
            size.layers()
        );
        Self { tessellation, size }
    }

    /// The kind of grid, with its layout.
    #[inline]
    pub fn tessellation(self) -> G {
        self.tessellation
    }

    /// The box of addresses.
    #[inline]
    pub fn size(self) -> Size3 {
        self.size
    }

    /// The number of cells.
    #[inline]
    pub fn len(self) -> usize {
        self.size.volume()
    }

    /// Whether there are no cells.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The cell's number, or `None` off the board.
    #[inline]
    pub fn index(self, cell: G::Cell) -> Option<usize> {
        self.size.index(self.tessellation.address(cell))
    }

    /// The cell with this number.
    ///
    /// # Panics
    /// If there is none.
    #[inline]
    pub fn cell(self, index: usize) -> G::Cell {
        let address = if G::DIMENSIONS == 3 {
            self.size.cell(index)
        } else {
            self.size.flat().cell(index).into()
        };
        self.tessellation.cell_at(address)
    }

    /// The cell at a [`Pos`](crate::Pos) or a [`Pos3`], or `None` off the board.
    #[inline]
    pub fn cell_at(self, address: impl Into<Pos3>) -> Option<G::Cell> {
        let address = address.into();
        let is_on_board = self.size.contains(address);
        is_on_board.then(|| self.tessellation.cell_at(address))
    }

    /// Every cell, in the order of their numbers.
    pub fn cells(self) -> impl Iterator<Item = G::Cell> + Clone {
        let addresses = self.size.cells();
        addresses.map(move |address| self.tessellation.cell_at(address))
    }

    /// The numbers of the neighbours, on the board, of the cell with this number.
    ///
    /// # Panics
    /// If there is no such cell.
    #[inline]
    #[doc(alias = "neighbors")]
    pub fn neighbours(self, index: usize) -> impl Iterator<Item = usize> {
        G::neighbours(self.cell(index)).filter_map(move |neighbour| self.index(neighbour))
    }

    /// The cell's address as people write it: `[row, col]`, or in space `[layer, row, col]`.
    pub fn coordinates(self, cell: G::Cell) -> Vec<i32> {
        let Pos3 { layer, row, col } = self.tessellation.address(cell);
        if G::DIMENSIONS == 3 {
            vec![layer, row, col]
        } else {
            vec![row, col]
        }
    }
}
