use super::Mask;
use crate::{Offset, Pos};

/// A set of offsets, prepared to be tried against a [`Mask`] at many cells, up to 64 of a row at a time.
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
}

/// Offsets of one row, as bits counted from `first`; the highest is bit `last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Strip {
    first: Offset,
    last: u32,
    bits: u64,
}

impl Stencil {
    /// Whether every offset from `cell` leads to an open cell of the mask.
    #[inline]
    #[must_use]
    pub fn fits(&self, mask: &Mask, cell: Pos) -> bool {
        let (height, width) = (mask.size().height() as i64, mask.size().width() as i64);
        self.strips.iter().all(|strip| {
            let row = i64::from(cell.row) + i64::from(strip.first.rows);
            let col = i64::from(cell.col) + i64::from(strip.first.cols);
            (0..height).contains(&row)
                && col >= 0
                && col + i64::from(strip.last) < width
                && mask.bits().word_at((row * width + col) as usize) & strip.bits == 0
        })
    }
}

impl FromIterator<Offset> for Stencil {
    fn from_iter<I: IntoIterator<Item = Offset>>(offsets: I) -> Self {
        let mut offsets: Vec<Offset> = offsets.into_iter().collect();
        offsets.sort_unstable();
        let mut strips: Vec<Strip> = Vec::new();
        for offset in offsets {
            match strips.last_mut() {
                Some(strip)
                    if strip.first.rows == offset.rows && offset.cols.abs_diff(strip.first.cols) < 64 =>
                {
                    strip.last = offset.cols.abs_diff(strip.first.cols);
                    strip.bits |= 1 << strip.last;
                }
                _ => strips.push(Strip { first: offset, last: 0, bits: 1 }),
            }
        }
        Self { strips }
    }
}
