//! Cells of the square grid, and the offsets between them.

use std::fmt;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use super::{Connectivity, Direction};

/// A cell: row 0 is at the top and column 0 on the left. Cells sort in reading order.
///
/// Both parts are signed, so a step off the edge is an ordinary cell that no grid holds.
///
/// ```
/// use grid_core::{Direction, Offset, Pos};
///
/// assert_eq!(Pos::new(0, 2) + Direction::Up, Pos::new(-1, 2));
/// assert_eq!(Pos::new(3, 3) - Pos::new(1, 2), Offset::new(2, 1));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "[i32; 2]", into = "[i32; 2]"))]
#[doc(alias = "point", alias = "coordinate")]
pub struct Pos {
    /// Counted from the top.
    pub row: i32,
    /// Counted from the left.
    pub col: i32,
}

impl Pos {
    /// The top left cell.
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The cell in this row and column.
    #[inline]
    #[must_use]
    pub const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    /// The cells around this one in reading order, whether or not a grid holds them.
    #[inline]
    #[doc(alias = "neighbors")]
    pub fn neighbours(self, connectivity: Connectivity) -> impl Iterator<Item = Self> + Clone {
        connectivity
            .offsets()
            .iter()
            .map(move |&offset| self + offset)
    }

    /// The cells one step in this direction, two steps, and so on; stop it with `take_while`.
    #[inline]
    pub fn ray(self, step: impl Into<Offset>) -> impl Iterator<Item = Self> + Clone {
        let step = step.into();
        std::iter::successors(Some(self + step), move |&cell| Some(cell + step))
    }

    /// The number of steps up, down, left or right to `other`.
    #[inline]
    #[must_use]
    pub fn manhattan(self, other: Self) -> u64 {
        u64::from(self.row.abs_diff(other.row)) + u64::from(self.col.abs_diff(other.col))
    }

    /// The octile distance: the least cost to `other` on an open grid with eight neighbours.
    ///
    /// A diagonal step must cost at least one straight step, and at most two.
    #[inline]
    #[must_use]
    pub fn octile(self, other: Self, straight_cost: u64, diagonal_cost: u64) -> u64 {
        let rows = self.row.abs_diff(other.row);
        let cols = self.col.abs_diff(other.col);
        diagonal_cost * u64::from(rows.min(cols)) + straight_cost * u64::from(rows.abs_diff(cols))
    }
}

/// The displacement from one cell to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Offset {
    /// Rows down; negative is up.
    pub rows: i32,
    /// Columns right; negative is left.
    pub cols: i32,
}

impl Offset {
    /// Stays in place.
    pub const ZERO: Self = Self::new(0, 0);

    /// An offset of `rows` down and `cols` to the right.
    #[inline]
    #[must_use]
    pub const fn new(rows: i32, cols: i32) -> Self {
        Self { rows, cols }
    }
}

impl From<[i32; 2]> for Pos {
    fn from([row, col]: [i32; 2]) -> Self {
        Self { row, col }
    }
}

impl From<Pos> for [i32; 2] {
    fn from(cell: Pos) -> Self {
        [cell.row, cell.col]
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.col)
    }
}

/// As short as `Display`, because states in counterexamples are mostly cells.
impl fmt::Debug for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

macro_rules! steps_by {
    ($($step:ty),*) => {$(
        impl Add<$step> for Pos {
            type Output = Self;
            #[inline]
            fn add(self, step: $step) -> Self {
                let step = Offset::from(step);
                Self::new(self.row + step.rows, self.col + step.cols)
            }
        }

        impl Sub<$step> for Pos {
            type Output = Self;
            #[inline]
            fn sub(self, step: $step) -> Self {
                let step = Offset::from(step);
                Self::new(self.row - step.rows, self.col - step.cols)
            }
        }

        impl AddAssign<$step> for Pos {
            #[inline]
            fn add_assign(&mut self, step: $step) {
                *self = *self + step;
            }
        }

        impl SubAssign<$step> for Pos {
            #[inline]
            fn sub_assign(&mut self, step: $step) {
                *self = *self - step;
            }
        }

        impl Mul<i32> for $step {
            type Output = Offset;
            #[inline]
            fn mul(self, times: i32) -> Offset {
                let step = Offset::from(self);
                Offset::new(step.rows * times, step.cols * times)
            }
        }
    )*};
}

steps_by!(Offset, Direction);

impl Sub for Pos {
    type Output = Offset;
    #[inline]
    fn sub(self, other: Self) -> Offset {
        Offset::new(self.row - other.row, self.col - other.col)
    }
}

impl Add for Offset {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.rows + other.rows, self.cols + other.cols)
    }
}

impl Sub for Offset {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.rows - other.rows, self.cols - other.cols)
    }
}

impl Neg for Offset {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.rows, -self.cols)
    }
}
