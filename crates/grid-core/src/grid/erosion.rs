//! Where a shape fits, 64 cells at a time and one run of its rows at a time.
//!
//! ```text
//! mask      . . . # . . . .
//! smeared   . # # # . . . .    solid where one of three cells from here on is
//! ```
//!
//! A run of three cells fits where the smeared mask is open, and the shape fits where all its runs do.

use itertools::Itertools;

use super::{Bits, Mask};
use crate::Offset;

impl Mask {
    /// Open just where the shape fits: where every cell at one of these offsets is on the mask and open.
    ///
    /// Time is O(cells × runs / 64), where a run is a stretch of the shape's cells in one row.
    ///
    /// ```
    /// use grid_core::{Mask, Offset};
    ///
    /// let mask: Mask = "..#..\n.....".parse()?;
    /// assert_eq!(mask.eroded([Offset::ZERO, Offset::new(0, 1)]).to_string(), ".##.#\n....#");
    /// # Ok::<(), grid_core::text::ParseError>(())
    /// ```
    #[must_use]
    #[doc(
        alias = "erode",
        alias = "dilate",
        alias = "inflate",
        alias = "configuration space"
    )]
    pub fn eroded(&self, shape: impl IntoIterator<Item = Offset>) -> Self {
        let size = self.size();
        let (height, width) = (size.height() as i64, size.width() as i64);
        let cells = shape
            .into_iter()
            .map(|offset| (i64::from(offset.rows), i64::from(offset.cols)));
        // Each is its length, row and first column.
        let mut runs: Vec<[i64; 3]> = Vec::new();
        // The cells from which the whole shape lies on the mask.
        let (mut rows, mut cols) = (0..height, 0..width);
        for (row, col) in cells.sorted_unstable().dedup() {
            rows = rows.start.max(-row)..rows.end.min(height - row);
            cols = cols.start.max(-col)..cols.end.min(width - col);
            match runs.last_mut() {
                Some(run) if (run[1], run[2] + run[0]) == (row, col) => run[0] += 1,
                _ => runs.push([1, row, col]),
            }
        }
        if rows.is_empty() || cols.is_empty() {
            return !&Self::new(size);
        }
        runs.sort_unstable();

        let (mut blocked, mut smeared, mut span) =
            (Bits::zeros(size.area()), self.bits().clone(), 1);
        for [length, row, col] in runs {
            while span < length {
                let more = span.min(length - span);
                smeared.or_shifted(&smeared.clone(), more as isize);
                span += more;
            }
            blocked.or_shifted(&smeared, (row * width + col) as isize);
        }
        let mut covered = 0;
        for row in rows {
            blocked.fill(covered..(row * width + cols.start) as usize);
            covered = (row * width + cols.end) as usize;
        }
        blocked.fill(covered..size.area());
        Self::from_bits(size, blocked)
    }
}
