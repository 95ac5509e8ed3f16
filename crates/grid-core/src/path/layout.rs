//! The numbers of a map's cells.

use super::steps::STEPS;
use crate::{Pos, Size};

/// Numbers the cells of a map with a solid border, so that no step needs a test for the edge.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub(super) size: Size,
    /// The length of a row, with its border.
    pub(super) stride: usize,
}

impl Layout {
    pub(super) fn new(size: Size) -> Self {
        Self {
            size,
            stride: size.width() + 2,
        }
    }

    /// The number of cells, with the border.
    #[inline]
    pub(super) fn len(self) -> usize {
        (self.size.height() + 2) * self.stride
    }

    #[inline]
    pub(super) fn index(self, cell: Pos) -> Option<usize> {
        self.size
            .contains(cell)
            .then(|| (cell.row as usize + 1) * self.stride + cell.col as usize + 1)
    }

    #[inline]
    pub(super) fn cell(self, index: usize) -> Pos {
        let row = index as u32 / self.stride as u32;
        let col = index as u32 % self.stride as u32;
        Pos::new(row as i32 - 1, col as i32 - 1)
    }

    /// The index that the step with this number leads to.
    #[inline]
    pub(super) fn after(self, index: usize, step: usize) -> usize {
        let offset = STEPS[step];
        index
            .wrapping_add_signed(offset.rows as isize * self.stride as isize + offset.cols as isize)
    }

    /// The index that the step with this number comes from.
    #[inline]
    pub(super) fn before(self, index: usize, step: usize) -> usize {
        self.after(index, (step + 4) % 8)
    }

    /// A cell of the map and the eight around it: the ends of all steps that its weight bears on.
    #[inline]
    pub(super) fn around(self, index: usize) -> impl Iterator<Item = usize> {
        [index - self.stride, index, index + self.stride]
            .into_iter()
            .flat_map(|middle| [middle - 1, middle, middle + 1])
    }

    /// Whether a search's tables are too large for the cache, so that prefetching pays.
    #[inline]
    pub(super) fn is_large(self) -> bool {
        self.len() > 1 << 19
    }
}
