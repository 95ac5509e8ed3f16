//! The numbers of a map's cells.
//!
//! The map has a solid border, so that no step needs a test for the edge. It is stored in upright
//! strips, one after the other, each row by row:
//!
//! ```text
//!  0  1  2  3 | 12 13 14 15      With whole rows, each row that a frontier crosses would be on a
//!  4  5  6  7 | 16 17 18 19      memory page of its own, in each table. On a large map that is
//!  8  9 10 11 | 20 21 22 23      more pages than the processor keeps track of.
//! ```

use std::ops::Range;

use crate::{Pos, Size};

const WIDEST_STRIP: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub(super) size: Size,
    /// A power of two.
    strip_width: usize,
    /// The number of cells in a strip.
    strip_length: usize,
}

impl Layout {
    pub(super) fn new(size: Size) -> Self {
        let strip_width = (size.width() + 2).next_power_of_two().min(WIDEST_STRIP);
        Self {
            size,
            strip_width,
            strip_length: (size.height() + 2) * strip_width,
        }
    }

    /// The length of a row with its border, which fills up the last strip.
    #[inline]
    pub(super) fn padded_width(self) -> usize {
        (self.size.width() + 2 + self.strip_width - 1) & !(self.strip_width - 1)
    }

    /// The number of cells, with the border.
    #[inline]
    pub(super) fn len(self) -> usize {
        (self.size.height() + 2) * self.padded_width()
    }

    #[inline]
    pub(super) fn index(self, cell: Pos) -> Option<usize> {
        self.size.contains(cell).then(|| self.index_inside(cell))
    }

    /// The index of a cell that is known to be on the map.
    #[inline]
    pub(super) fn index_inside(self, cell: Pos) -> usize {
        let row = cell.row as usize + 1;
        let col = cell.col as usize + 1;
        let in_strip = col & (self.strip_width - 1);
        (col / WIDEST_STRIP) * self.strip_length + row * self.strip_width + in_strip
    }

    #[inline]
    pub(super) fn cell(self, index: usize) -> Pos {
        let strip = index as u32 / self.strip_length as u32;
        let within = index as u32 % self.strip_length as u32;
        let row = within >> self.strip_width.trailing_zeros();
        let col = strip * WIDEST_STRIP as u32 + (within & (self.strip_width as u32 - 1));
        Pos::new(row as i32 - 1, col as i32 - 1)
    }

    /// The indices of a row from left to right, strip by strip. Row 0 is that of the border.
    pub(super) fn padded_row(self, row: usize) -> impl Iterator<Item = Range<usize>> {
        let firsts = (row * self.strip_width..self.len()).step_by(self.strip_length);
        firsts.map(move |first| first..first + self.strip_width)
    }

    /// Where each of the [`STEPS`](super::steps::STEPS) leads from a cell of the map.
    #[inline]
    pub(super) fn neighbours(self, index: usize) -> [usize; 8] {
        let row = self.strip_width;
        let last = row - 1;
        let to_next_strip = self.strip_length - last;
        let left = index - if index & last == 0 { to_next_strip } else { 1 };
        let right = index
            + if index & last == last {
                to_next_strip
            } else {
                1
            };
        [
            index - row,
            right - row,
            right,
            right + row,
            index + row,
            left + row,
            left,
            left - row,
        ]
    }

    /// The index that the step with this number comes from.
    #[inline]
    pub(super) fn before(self, index: usize, step: usize) -> usize {
        self.neighbours(index)[(step + 4) % 8]
    }

    /// A cell of the map and the eight around it: the ends of all steps that its weight bears on.
    #[inline]
    pub(super) fn around(self, index: usize) -> impl Iterator<Item = usize> {
        self.neighbours(index).into_iter().chain([index])
    }

    /// The cells above and below one of the map, and itself, which is what prefetching needs.
    #[inline]
    pub(super) fn column_around(self, index: usize) -> [usize; 3] {
        [index - self.strip_width, index, index + self.strip_width]
    }

    /// Whether a search's tables are too large for the cache, so that prefetching pays.
    #[inline]
    pub(super) fn is_large(self) -> bool {
        self.len() > 1 << 17
    }
}
