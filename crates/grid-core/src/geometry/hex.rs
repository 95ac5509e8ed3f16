//! Hexagons in axial coordinates, in which a step is the same sum wherever it is taken.
//!
//! ```text
//!       (0,-1)  (1,-1)
//!   (-1,0)  (0,0)  (1,0)        each cell as (q,r)
//!       (-1,1)  (0,1)
//! ```

use std::fmt;
use std::ops::{Add, AddAssign, Mul, Neg, Sub};

/// A hexagon in axial coordinates. Cells add and subtract as vectors, and sort by `r`, then `q`.
///
/// [`Hexagons`](crate::Hexagons) converts to and from the rows and columns of a map.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "axial")]
pub struct Hex {
    /// Steps down and to the right.
    pub r: i32,
    /// Steps to the right.
    pub q: i32,
}

impl Hex {
    /// The cell in row 0 and column 0 of every layout.
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The cell with these axial coordinates.
    #[inline]
    #[must_use]
    pub const fn new(q: i32, r: i32) -> Self {
        Self { r, q }
    }

    /// The third of its cube coordinates, which add up to 0.
    #[inline]
    #[must_use]
    pub const fn s(self) -> i32 {
        -self.q - self.r
    }

    /// The six cells around it, in the order of [`HexDirection::ALL`].
    #[inline]
    #[doc(alias = "neighbors")]
    pub fn neighbours(self) -> impl Iterator<Item = Self> + Clone {
        STEPS.iter().map(move |&step| self + step)
    }

    /// The number of steps to `other`.
    #[inline]
    #[must_use]
    pub fn distance(self, other: Self) -> u64 {
        let q = i64::from(other.q) - i64::from(self.q);
        let r = i64::from(other.r) - i64::from(self.r);
        q.abs().max(r.abs()).max((q + r).abs()) as u64
    }

    /// Turned clockwise about the origin by this many sixths of a full turn.
    #[inline]
    #[must_use]
    #[doc(alias = "rotated")]
    pub const fn turned(self, sixths: usize) -> Self {
        let Self { q, r } = self;
        let s = self.s();
        match sixths % 6 {
            0 => self,
            1 => Self::new(-r, -s),
            2 => Self::new(s, q),
            3 => Self::new(-q, -r),
            4 => Self::new(r, s),
            _ => Self::new(-s, -q),
        }
    }

    /// Reflected through the origin's centre line, so that left and right change places.
    #[inline]
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self::new(self.s(), self.r)
    }

    /// The cells one step in this direction, two steps, and so on; stop it with `take_while`.
    pub fn ray(self, direction: HexDirection) -> impl Iterator<Item = Self> + Clone {
        (1..).map(move |steps| self + direction * steps)
    }

    /// The cells exactly this many steps away, clockwise from the one straight up and to the left.
    pub fn ring(self, distance: u16) -> impl Iterator<Item = Self> + Clone {
        let side_length = i32::from(distance);
        let cells = (6 * side_length).max(1);
        (0..cells).map(move |index| {
            // The first side runs from the upper left corner to the right; the others are turned copies.
            let side = index / side_length.max(1);
            let along = index % side_length.max(1);
            self + Self::new(along, -side_length).turned(side as usize)
        })
    }

    /// The cells at most this many steps away, this one included, in sorted order.
    #[doc(alias = "radius", alias = "range")]
    pub fn within(self, distance: u16) -> impl Iterator<Item = Self> + Clone {
        let reach = i32::from(distance);
        (-reach..=reach).flat_map(move |r| {
            let first = -reach - r.min(0);
            let last = reach - r.max(0);
            (first..=last).map(move |q| self + Self::new(q, r))
        })
    }

    /// The cells under the straight line from this cell to the other, both included, each a
    /// neighbour of the one before. The line back has the same cells.
    pub fn line_to(self, other: Self) -> impl Iterator<Item = Self> + Clone {
        let steps = self.distance(other);
        (0..=steps).map(move |step| self.nearest_between(other, step, steps.max(1)))
    }

    /// The cell that holds the point `step / steps` of the way to `other`.
    fn nearest_between(self, other: Self, step: u64, steps: u64) -> Self {
        let round = |from: i128, to: i128, nudge: i128| {
            // In eighths of a step, so that a nudge moves a point off a border and no further.
            let unit = 8 * i128::from(steps);
            let exact = from * unit + (to - from) * 8 * i128::from(step) + nudge;
            let whole = (exact + unit / 2).div_euclid(unit);
            Rounded {
                whole,
                error: (exact - whole * unit).abs(),
            }
        };
        let s_of = |cell: Self| -i128::from(cell.q) - i128::from(cell.r);
        let q = round(self.q.into(), other.q.into(), 1);
        let r = round(self.r.into(), other.r.into(), 2);
        let s = round(s_of(self), s_of(other), -3);
        // The coordinate that was rounded furthest follows from the other two.
        if q.error > r.error && q.error > s.error {
            Self::new((-r.whole - s.whole) as i32, r.whole as i32)
        } else if r.error > s.error {
            Self::new(q.whole as i32, (-q.whole - s.whole) as i32)
        } else {
            Self::new(q.whole as i32, r.whole as i32)
        }
    }
}

/// A cube coordinate rounded to a whole number.
struct Rounded {
    whole: i128,
    error: i128,
}

/// As `(q,r)`. For the row and column that a map shows, see [`Hexagons::to_offset`](crate::Hexagons::to_offset).
impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.q, self.r)
    }
}

impl fmt::Debug for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hex(q {}, r {})", self.q, self.r)
    }
}

/// One of the six directions to a neighbour, as seen where the hexagons lie in rows.
///
/// Where they lie in columns, each points a twelfth of a turn further clockwise: `DownRight` is down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum HexDirection {
    /// `q` rises.
    Right,
    /// `r` rises.
    DownRight,
    /// `q` falls and `r` rises.
    DownLeft,
    /// `q` falls.
    Left,
    /// `r` falls.
    UpLeft,
    /// `q` rises and `r` falls.
    UpRight,
}

/// One step in each direction.
const STEPS: [Hex; 6] = [
    Hex::new(1, 0),
    Hex::new(0, 1),
    Hex::new(-1, 1),
    Hex::new(-1, 0),
    Hex::new(0, -1),
    Hex::new(1, -1),
];

impl HexDirection {
    /// All six, clockwise from `Right`.
    pub const ALL: [Self; 6] = [
        Self::Right,
        Self::DownRight,
        Self::DownLeft,
        Self::Left,
        Self::UpLeft,
        Self::UpRight,
    ];

    /// One step in this direction.
    #[inline]
    #[must_use]
    pub const fn offset(self) -> Hex {
        STEPS[self as usize]
    }

    /// The opposite direction.
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 3) % 6]
    }

    /// A sixth of a turn to the right.
    #[must_use]
    pub const fn clockwise(self) -> Self {
        Self::ALL[(self as usize + 1) % 6]
    }

    /// A sixth of a turn to the left.
    #[must_use]
    pub const fn counterclockwise(self) -> Self {
        Self::ALL[(self as usize + 5) % 6]
    }
}

impl fmt::Display for HexDirection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Right => "right",
            Self::DownRight => "down-right",
            Self::DownLeft => "down-left",
            Self::Left => "left",
            Self::UpLeft => "up-left",
            Self::UpRight => "up-right",
        })
    }
}

impl From<HexDirection> for Hex {
    #[inline]
    fn from(direction: HexDirection) -> Self {
        direction.offset()
    }
}

impl<Step: Into<Self>> Add<Step> for Hex {
    type Output = Self;

    #[inline]
    fn add(self, step: Step) -> Self {
        let step = step.into();
        Self::new(self.q + step.q, self.r + step.r)
    }
}

impl<Step: Into<Self>> AddAssign<Step> for Hex {
    #[inline]
    fn add_assign(&mut self, step: Step) {
        *self = *self + step;
    }
}

impl<Step: Into<Self>> Sub<Step> for Hex {
    type Output = Self;

    #[inline]
    fn sub(self, step: Step) -> Self {
        let step = step.into();
        Self::new(self.q - step.q, self.r - step.r)
    }
}

impl Neg for Hex {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.q, -self.r)
    }
}

impl Mul<i32> for Hex {
    type Output = Self;

    #[inline]
    fn mul(self, times: i32) -> Self {
        Self::new(self.q * times, self.r * times)
    }
}

impl Mul<i32> for HexDirection {
    type Output = Hex;

    #[inline]
    fn mul(self, times: i32) -> Hex {
        self.offset() * times
    }
}
