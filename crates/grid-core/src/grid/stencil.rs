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
    /// The least row and column of any offset, and the greatest.
    reach: [Offset; 2],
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
        let (height, width) = (mask.size().height() as i64, mask.size().width() as i64);
        let at = |offset: Offset| {
            (
                i64::from(cell.row) + i64::from(offset.rows),
                i64::from(cell.col) + i64::from(offset.cols),
            )
        };
        let [(top, left), (bottom, right)] = self.reach.map(at);
        if top | left < 0 || bottom >= height || right >= width {
            return self.strips.is_empty();
        }
        self.strips.iter().all(|strip| {
            let (row, col) = at(strip.first);
            mask.bits().word_at((row * width + col) as usize) & strip.bits == 0
        })
    }
}

impl FromIterator<Offset> for Stencil {
    fn from_iter<I: IntoIterator<Item = Offset>>(offsets: I) -> Self {
        let mut offsets: Vec<Offset> = offsets.into_iter().collect();
        offsets.sort_unstable();
        let reach = [i32::min, i32::max].map(|pick| {
            let corner =
                |a: Offset, b: Offset| Offset::new(pick(a.rows, b.rows), pick(a.cols, b.cols));
            offsets.iter().copied().reduce(corner).unwrap_or_default()
        });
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
        Self { strips, reach }
    }
}
