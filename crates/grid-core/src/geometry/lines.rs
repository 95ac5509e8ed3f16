//! Lines and discs of cells.

use super::Pos;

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
    /// The cells of Bresenham's line from this cell to the other, both included: one for each row or each column.
    ///
    /// ```
    /// use grid_core::Pos;
    ///
    /// let line: Vec<Pos> = Pos::ORIGIN.line_to(Pos::new(1, 3)).collect();
    /// assert_eq!(line, [[0, 0], [0, 1], [1, 2], [1, 3]].map(Pos::from));
    /// ```
    #[doc(alias = "bresenham")]
    pub fn line_to(self, other: Self) -> impl Iterator<Item = Self> + Clone {
        let steps = i128::from(
            self.row
                .abs_diff(other.row)
                .max(self.col.abs_diff(other.col)),
        );
        let along = move |from: i32, to: i32, step: i128| {
            let (from, to) = (i128::from(from), i128::from(to));
            (from + (2 * (to - from) * step + steps).div_euclid(2 * steps.max(1))) as i32
        };
        (0..=steps).map(move |step| {
            Self::new(
                along(self.row, other.row, step),
                along(self.col, other.col, step),
            )
        })
    }

    /// Every cell that the segment between the two centres touches, even at a corner, column by column.
    pub(crate) fn touched_towards(self, other: Self) -> impl Iterator<Item = Self> {
        let (left, right) = if self.col <= other.col {
            (self, other)
        } else {
            (other, self)
        };
        let (rise, run) = (
            i64::from(right.row - left.row),
            i64::from(right.col - left.col),
        );
        (0..=run).flat_map(move |col| {
            // The rows at which it enters and leaves the column, in units of 1 / (2 * run).
            let ends = if run == 0 {
                [0, 2 * rise]
            } else {
                [(2 * col - 1).max(0), (2 * col + 1).min(2 * run)].map(|x| x * rise)
            };
            let (low, high, half) = (ends[0].min(ends[1]), ends[0].max(ends[1]), run.max(1));
            let rows = (low + half - 1).div_euclid(2 * half)..=(high + half).div_euclid(2 * half);
            rows.map(move |row| Self::new(left.row + row as i32, left.col + col as i32))
        })
    }

    /// The cells at most this far away, this one included, in reading order.
    ///
    /// ```
    /// use grid_core::{Metric, Pos};
    ///
    /// let counts = [Metric::Manhattan, Metric::Euclidean, Metric::Chebyshev].map(|it| Pos::ORIGIN.within(3, it).count());
    /// assert_eq!(counts, [25, 29, 49]);
    /// ```
    #[doc(alias = "radius", alias = "range")]
    pub fn within(self, distance: u16, metric: Metric) -> impl Iterator<Item = Self> + Clone {
        let far = i32::from(distance);
        (-far..=far).flat_map(move |rows| {
            let reach = match metric {
                Metric::Manhattan => far - rows.abs(),
                Metric::Chebyshev => far,
                Metric::Euclidean => {
                    (i64::from(far).pow(2) - i64::from(rows).pow(2)).isqrt() as i32
                }
            };
            (-reach..=reach).map(move |cols| self + super::Offset::new(rows, cols))
        })
    }
}
