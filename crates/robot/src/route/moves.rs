//! Where a body is, and how it moves.

use std::fmt;
use std::hash::{Hash, Hasher};

use grid_core::{Direction, Pos, Symmetry};

/// Where a body is. Two poses of one robot are equal exactly when they cover the same cells.
///
/// [`Robot::cells`](crate::Robot::cells) gives those cells, and [`Robot::pose`](crate::Robot::pose) makes a pose.
/// It means something only to a robot with the same map and body; a search from any other may panic or be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pose {
    pub(crate) corner: Pos,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "below_four"))]
    pub(crate) quarter_turns: u8,
}

#[cfg(feature = "serde")]
fn below_four<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    let turns = serde::Deserialize::deserialize(deserializer)?;
    if turns < 4 {
        Ok(turns)
    } else {
        Err(serde::de::Error::custom("a pose has 0 to 3 quarter turns"))
    }
}

impl Pose {
    /// The top left corner of the body's bounding box.
    #[must_use]
    pub fn corner(self) -> Pos {
        self.corner
    }

    /// The fewest clockwise quarter turns that give the starting body this pose's shape.
    #[must_use]
    pub fn quarter_turns(self) -> u8 {
        self.quarter_turns
    }
}

/// As one word, since hashing is most of what a search does.
impl Hash for Pose {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let row = (self.corner.row as u64) << 32;
        let col = (self.corner.col as u64) << 2;
        hasher.write_u64(row ^ col ^ u64::from(self.quarter_turns));
    }
}

/// One step of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Move {
    /// A slide by one cell.
    Slide(Direction),
    /// A quarter turn about this cell of the map, which the body covers.
    Turn(Turn, Pos),
}

/// The direction of a quarter turn, as seen on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Turn {
    /// What points up comes to point right.
    Clockwise,
    /// What points up comes to point left.
    Counterclockwise,
}

impl Turn {
    pub(crate) fn symmetry(self) -> Symmetry {
        match self {
            Self::Clockwise => Symmetry::CLOCKWISE,
            Self::Counterclockwise => Symmetry::COUNTERCLOCKWISE,
        }
    }
}

impl Move {
    /// The move that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        match self {
            Self::Slide(way) => Self::Slide(way.opposite()),
            Self::Turn(Turn::Clockwise, pivot) => Self::Turn(Turn::Counterclockwise, pivot),
            Self::Turn(Turn::Counterclockwise, pivot) => Self::Turn(Turn::Clockwise, pivot),
        }
    }

    /// This move, given for a body whose corner is at the origin, for one whose corner is at `corner`.
    #[inline]
    pub(crate) fn at(self, corner: Pos) -> Self {
        match self {
            Self::Slide(_) => self,
            Self::Turn(turn, pivot) => Self::Turn(turn, corner + (pivot - Pos::ORIGIN)),
        }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Clockwise => "clockwise",
            Self::Counterclockwise => "counterclockwise",
        })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Slide(way) => write!(f, "slide {way}"),
            Self::Turn(turn, pivot) => write!(f, "turn {turn} about {pivot}"),
        }
    }
}
