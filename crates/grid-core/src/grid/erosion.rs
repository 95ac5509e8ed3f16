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

/// Cells of a shape that lie side by side. Runs sort by length.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    length: i64,
    row: i64,
    first_col: i64,
}

fn runs_of(shape: impl IntoIterator<Item = Offset>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for offset in shape.into_iter().sorted_unstable().dedup() {
        let row = i64::from(offset.rows);
        let col = i64::from(offset.cols);
        match runs.last_mut() {
            Some(run) if run.row == row && run.first_col + run.length == col => run.length += 1,
            _ => runs.push(Run {
                length: 1,
                row,
                first_col: col,
            }),
        }
    }
    runs
}

impl Mask {
    /// Open just where the shape fits: where each of these offsets leads to an open cell of the mask.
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
        let height = size.height() as i64;
        let width = size.width() as i64;
        let mut runs = runs_of(shape);

        // The cells from which the whole shape lies on the mask.
        let mut rows = 0..height;
        let mut cols = 0..width;
        for run in &runs {
            let last_col = run.first_col + run.length - 1;
            rows = rows.start.max(-run.row)..rows.end.min(height - run.row);
            cols = cols.start.max(-run.first_col)..cols.end.min(width - last_col);
        }
        if rows.is_empty() || cols.is_empty() {
            return !&Self::new(size);
        }

        // With the short runs first, the mask is only ever smeared further.
        runs.sort_unstable();
        let mut blocked = Bits::zeros(size.area());
        let mut smeared = self.bits().clone();
        let mut smear_length = 1;
        for run in runs {
            while smear_length < run.length {
                let more = smear_length.min(run.length - smear_length);
                smeared.or_shifted(&smeared.clone(), more as isize);
                smear_length += more;
            }
            blocked.or_shifted(&smeared, (run.row * width + run.first_col) as isize);
        }

        // In reading order, the margin runs from the end of one row to the start of the next.
        let mut margin_start = 0;
        for row in rows {
            blocked.fill(margin_start..(row * width + cols.start) as usize);
            margin_start = (row * width + cols.end) as usize;
        }
        blocked.fill(margin_start..size.area());
        Self::from_bits(size, blocked)
    }
}
