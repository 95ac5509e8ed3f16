//! Tests whether a shape fits at a cell.

use super::Mask;
use crate::{Offset, Pos};

/// A set of offsets, prepared to be tried against a [`Mask`] at many cells, up to 64 of a row at once.
///
/// ```
/// use grid_core::{Mask, Offset, Pos, Stencil};
///
/// let mask: Mask = "..#\n...".parse()?;
/// let domino: Stencil = [Offset::ZERO, Offset::new(0, 1)].into_iter().collect();
/// assert!(domino.fits(&mask, Pos::new(1, 1)));
/// assert!(!domino.fits(&mask, Pos::new(0, 1)));
/// # Ok::<(), grid_core::text::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stencil {
    strips: Vec<Strip>,
    /// The least row and column of any offset.
    low: Offset,
    /// The greatest.
    high: Offset,
}

/// Offsets of one row, as bits counted from `first`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Strip {
    first: Offset,
    bits: u64,
}

impl Stencil {
    /// Whether every offset from `cell` leads to an open cell of the mask.
    #[inline]
    #[must_use]
    pub fn fits(&self, mask: &Mask, cell: Pos) -> bool {
        let height = mask.size().height() as i64;
        let width = mask.size().width() as i64;
        let row_at = |offset: Offset| i64::from(cell.row) + i64::from(offset.rows);
        let col_at = |offset: Offset| i64::from(cell.col) + i64::from(offset.cols);
        let is_on_mask = row_at(self.low) >= 0
            && col_at(self.low) >= 0
            && row_at(self.high) < height
            && col_at(self.high) < width;
        if !is_on_mask {
            return self.strips.is_empty();
        }
        self.strips.iter().all(|strip| {
            let index = row_at(strip.first) * width + col_at(strip.first);
            mask.bits().word_at(index as usize) & strip.bits == 0
        })
    }
}

impl FromIterator<Offset> for Stencil {
    fn from_iter<I: IntoIterator<Item = Offset>>(offsets: I) -> Self {
        let mut offsets: Vec<Offset> = offsets.into_iter().collect();
        offsets.sort_unstable();
        let mut low = offsets.first().copied().unwrap_or_default();
        let mut high = low;
        for offset in &offsets {
            low = Offset::new(low.rows.min(offset.rows), low.cols.min(offset.cols));
            high = Offset::new(high.rows.max(offset.rows), high.cols.max(offset.cols));
        }
        let mut strips: Vec<Strip> = Vec::new();
        for offset in offsets {
            match strips.last_mut() {
                Some(strip)
                    if strip.first.rows == offset.rows
                        && offset.cols.abs_diff(strip.first.cols) < 64 =>
                {
                    strip.bits |= 1 << offset.cols.abs_diff(strip.first.cols);
                }
                _ => strips.push(Strip {
                    first: offset,
                    bits: 1,
                }),
            }
        }
        Self { strips, low, high }
    }
}
