//! Lines and discs of cells.

use std::ops::RangeInclusive;

use super::{Offset, Pos};

/// How the distance between two cells is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Metric {
    /// Rows plus columns, which makes a diamond.
    Manhattan,
    /// The larger of the two, which makes a square.
    Chebyshev,
    /// Euclidean distance, which makes a disc.
    Euclidean,
}

impl Pos {
    /// The cells of Bresenham's line from this cell to the other, both included: one for each row
    /// or each column.
    ///
    /// ```
    /// use grid_core::Pos;
    ///
    /// let line: Vec<Pos> = Pos::ORIGIN.line_to(Pos::new(1, 3)).collect();
    /// assert_eq!(line, [[0, 0], [0, 1], [1, 2], [1, 3]].map(Pos::from));
    /// ```
    #[doc(alias = "bresenham")]
    pub fn line_to(self, other: Self) -> impl Iterator<Item = Self> + Clone {
        let rows = self.row.abs_diff(other.row);
        let cols = self.col.abs_diff(other.col);
        let steps = rows.max(cols);
        (0..=steps).map(move |step| Self {
            row: interpolate(self.row, other.row, step, steps),
            col: interpolate(self.col, other.col, step, steps),
        })
    }

    /// Every cell that the segment between the two centres touches, even at a corner, column by column.
    pub(crate) fn touched_towards(self, other: Self) -> impl Iterator<Item = Self> {
        let left = if self.col <= other.col { self } else { other };
        let right = if self.col <= other.col { other } else { self };
        let segment = right - left;
        (0..=segment.cols).flat_map(move |cols| {
            rows_touched(segment, cols).map(move |rows| left + Offset::new(rows, cols))
        })
    }

    /// The cells at most this far away, this one included, in reading order.
    ///
    /// ```
    /// use grid_core::{Metric, Pos};
    ///
    /// let metrics = [Metric::Manhattan, Metric::Euclidean, Metric::Chebyshev];
    /// let counts = metrics.map(|metric| Pos::ORIGIN.within(3, metric).count());
    /// assert_eq!(counts, [25, 29, 49]);
    /// ```
    #[doc(alias = "radius", alias = "range")]
    pub fn within(self, distance: u16, metric: Metric) -> impl Iterator<Item = Self> + Clone {
        let radius = i32::from(distance);
        (-radius..=radius).flat_map(move |rows| {
            let reach = metric.half_width(radius, rows);
            (-reach..=reach).map(move |cols| self + Offset::new(rows, cols))
        })
    }
}

impl Metric {
    /// How many columns a disc reaches to either side, this many rows from its centre.
    fn half_width(self, radius: i32, rows: i32) -> i32 {
        match self {
            Self::Manhattan => radius - rows.abs(),
            Self::Chebyshev => radius,
            Self::Euclidean => (i64::from(radius).pow(2) - i64::from(rows).pow(2)).isqrt() as i32,
        }
    }
}

/// The whole number nearest to `step / steps` of the way between two others; halves round up.
fn interpolate(from: i32, to: i32, step: u32, steps: u32) -> i32 {
    let from = i128::from(from);
    let span = i128::from(to) - from;
    let steps = i128::from(steps.max(1));
    (from + (2 * span * i128::from(step) + steps).div_euclid(2 * steps)) as i32
}

/// The rows that a segment from the origin, which does not run to the left, touches in one column.
#[inline]
fn rows_touched(segment: Offset, col: i32) -> RangeInclusive<i32> {
    if segment.cols == 0 {
        return segment.rows.min(0)..=segment.rows.max(0);
    }
    let rise = i64::from(segment.rows);
    let run = i64::from(segment.cols);
    let col = i64::from(col);
    // Where it enters and leaves the column, in units of which a row has `2 * run`.
    let entry = (2 * col - 1).max(0) * rise;
    let exit = (2 * col + 1).min(2 * run) * rise;
    let first = (entry.min(exit) + run - 1).div_euclid(2 * run);
    let last = (entry.max(exit) + run).div_euclid(2 * run);
    first as i32..=last as i32
}
