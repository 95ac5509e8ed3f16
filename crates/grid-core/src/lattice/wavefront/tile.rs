//! The bit tricks: 8×8 cells in one `u64`, bit `8 · row + col`.
//!
//! A shift cuts a tile into at most four parts, which land in neighbouring tiles. Each part is a
//! mask and a rotation:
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

pub(super) const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
pub(super) const LAST_COLUMN: u64 = 0x8080_8080_8080_8080;

/// The cells of a tile that a shift takes to one other tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    /// How many tiles away they land.
    pub(super) tiles: Offset,
    /// The cells before the shift.
    pub(super) mask: u64,
    pub(super) rotation: u32,
}

impl Part {
    /// Those of the cells that are in this part, as they lie in the tile where they land.
    #[inline]
    pub(super) fn shifted(self, cells: u64) -> u64 {
        (cells & self.mask).rotate_left(self.rotation)
    }
}

/// The parts into which a shift cuts a tile, but for empty ones.
pub(super) fn parts(shift: Offset) -> impl Iterator<Item = Part> {
    let part = move |(below, beside)| part_of(shift, below, beside);
    iproduct!([false, true], [false, true])
        .map(part)
        .filter(|part| part.mask != 0)
}

/// The part that spills into the tile below or does not, and into the one on the right or does not.
fn part_of(shift: Offset, below: bool, beside: bool) -> Part {
    let down = shift.rows.rem_euclid(8);
    let right = shift.cols.rem_euclid(8);
    let staying_rows = u64::MAX >> (8 * down);
    let staying_cols = FIRST_COLUMN * (0xFF >> right);
    let rows = if below { !staying_rows } else { staying_rows };
    let cols = if beside { !staying_cols } else { staying_cols };
    let whole_tiles = Offset::new(shift.rows.div_euclid(8), shift.cols.div_euclid(8));
    Part {
        tiles: whole_tiles + Offset::new(below.into(), beside.into()),
        mask: rows & cols,
        rotation: (8 * down + right - 8 * i32::from(beside)).rem_euclid(64) as u32,
    }
}

/// Where a cell of the map is kept.
#[derive(Clone, Copy)]
pub(super) struct Location {
    pub(super) tile: usize,
    /// A word with the cell's bit alone.
    pub(super) bit: u64,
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

    /// The cell must be on the map.
    #[inline]
    pub(super) fn locate(self, cell: Pos) -> Location {
        let row = cell.row as usize;
        let col = cell.col as usize;
        Location {
            tile: row / 8 * self.size.width() + col / 8,
            bit: 1 << (row % 8 * 8 + col % 8),
        }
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
        for (tile_row, row_of_tiles) in tiles.chunks_mut(self.size.width().max(1)).enumerate() {
            // A word of each of eight rows holds a byte for each of eight tiles.
            for (stretch, eight_tiles) in row_of_tiles.chunks_mut(8).enumerate() {
                let mut words = [0; 8];
                for (word, row) in words.iter_mut().zip(8 * tile_row..mask.size().height()) {
                    *word = mask.row_word(row, 64 * stretch, false);
                }
                for (byte, tile) in eight_tiles.iter_mut().enumerate() {
                    *tile = u64::from_le_bytes(words.map(|word| (word >> (8 * byte)) as u8));
                }
            }
        }
        Ok(tiles)
    }
}

/// A table of zeros that is read before it is written. An untouched page would then fault twice, so
/// a small table is written at once.
pub(super) fn table<T: Clone + Default>(length: usize) -> Result<Vec<T>, Limit> {
    let mut table = zeros(length)?;
    if size_of_val(table.as_slice()) <= 1 << 20 {
        std::hint::black_box(&mut table).fill(T::default());
    }
    Ok(table)
}
