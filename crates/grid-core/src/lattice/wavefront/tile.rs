//! The bit tricks: 8×8 cells in one `u64`, bit `8 · row + col`.
//!
//! A shift cuts a tile into at most four parts, which land in neighbouring tiles. Each part is a mask and a rotation:
//!
//! ```text
//!   shifted 1 down, 2 right        a a a a a a b b        a stays in the tile
//!                                  a a a a a a b b        b goes to the tile on the right
//!                                  . . .                  c goes to the tile below
//!                                  c c c c c c d d        d goes below and to the right
//! ```

use itertools::iproduct;

use crate::limits::memory::zeros;
use crate::{Limit, Mask, Offset, Pos, Size};

/// The cells of a tile that a shift takes to one other tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    /// How many tiles away they land.
    pub(super) tiles: Offset,
    /// The cells before the shift.
    pub(super) mask: u64,
    pub(super) rotation: u32,
}

pub(super) fn parts(shift: Offset) -> impl Iterator<Item = Part> {
    let (down, right) = (shift.rows & 7, shift.cols & 7);
    let staying_rows = u64::MAX >> (8 * down);
    let staying_cols = 0x0101_0101_0101_0101 * (0xFF >> right);
    let (rows, cols) = (
        [(0, staying_rows), (1, !staying_rows)],
        [(0, staying_cols), (1, !staying_cols)],
    );
    iproduct!(rows, cols)
        .filter(|((_, rows), (_, cols))| rows & cols != 0)
        .map(move |((below, rows), (beside, cols))| Part {
            tiles: Offset::new((shift.rows >> 3) + below, (shift.cols >> 3) + beside),
            mask: rows & cols,
            rotation: (8 * down + right - 8 * beside).rem_euclid(64) as u32,
        })
}

/// How a map is cut into tiles, which are numbered in reading order.
#[derive(Clone, Copy, Debug)]
pub(super) struct TileGrid {
    pub(super) size: Size,
}

impl TileGrid {
    pub(super) fn of(map: Size) -> Self {
        Self {
            size: Size::new(map.height().div_ceil(8), map.width().div_ceil(8)),
        }
    }

    /// The tile of a cell on the map, and the cell's bit.
    #[inline]
    pub(super) fn locate(self, cell: Pos) -> (usize, u64) {
        let (row, col) = (cell.row as usize, cell.col as usize);
        (
            row / 8 * self.size.width() + col / 8,
            1 << (row % 8 * 8 + col % 8),
        )
    }

    #[inline]
    pub(super) fn cell(self, tile: usize, bit: u32) -> Pos {
        let tile = self.size.cell(tile);
        Pos::new(tile.row * 8 + bit as i32 / 8, tile.col * 8 + bit as i32 % 8)
    }

    /// What to add to a tile's number to move by this many tiles, if that stays on the map.
    pub(super) fn stride(self, tiles: Offset) -> isize {
        (tiles.rows as isize)
            .wrapping_mul(self.size.width() as isize)
            .wrapping_add(tiles.cols as isize)
    }

    /// The open cells of each tile; cells past the edge are solid.
    pub(super) fn open_cells(self, mask: &Mask) -> Result<Vec<u64>, Limit> {
        let mut tiles: Vec<u64> = zeros(self.size.area())?;
        for (band, tiles) in tiles.chunks_mut(self.size.width().max(1)).enumerate() {
            for (stretch, tiles) in tiles.chunks_mut(8).enumerate() {
                let mut words = [0; 8];
                for (word, row) in words.iter_mut().zip(8 * band..mask.size().height()) {
                    *word = mask.row_word(row, 64 * stretch, false);
                }
                for (index, tile) in tiles.iter_mut().enumerate() {
                    *tile = u64::from_le_bytes(words.map(|word| (word >> (8 * index)) as u8));
                }
            }
        }
        Ok(tiles)
    }
}

/// A table of zeros that is read before it is written. An untouched page would then fault twice, so a small table
/// is written at once.
pub(super) fn table<T: Clone + Default>(length: usize) -> Result<Vec<T>, Limit> {
    let mut table = zeros(length)?;
    if size_of_val(table.as_slice()) <= 1 << 20 {
        std::hint::black_box(&mut table).fill(T::default());
    }
    Ok(table)
}
