//! Directions and neighbourhoods on squares.

use std::fmt;

use super::Offset;

/// One of the four directions to an edge neighbour, as seen on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from column 0.
    Right,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
}

impl Direction {
    /// All four, clockwise from `Up`.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// One step in this direction.
    #[inline]
    #[must_use]
    pub const fn offset(self) -> Offset {
        const STEPS: [Offset; 4] = [
            Offset::new(-1, 0),
            Offset::new(0, 1),
            Offset::new(1, 0),
            Offset::new(0, -1),
        ];
        STEPS[self as usize]
    }

    /// The direction of an arrow, `^>v<`, or of a letter in either case, `URDL`.
    #[must_use]
    pub const fn from_char(mark: char) -> Option<Self> {
        match mark.to_ascii_uppercase() {
            '^' | 'U' => Some(Self::Up),
            '>' | 'R' => Some(Self::Right),
            'V' | 'D' => Some(Self::Down),
            '<' | 'L' => Some(Self::Left),
            _ => None,
        }
    }

    /// The opposite direction.
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// A quarter turn to the right.
    #[must_use]
    pub const fn clockwise(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// A quarter turn to the left.
    #[must_use]
    pub const fn counterclockwise(self) -> Self {
        Self::ALL[(self as usize + 3) % 4]
    }
}

impl From<Direction> for Offset {
    #[inline]
    fn from(direction: Direction) -> Self {
        direction.offset()
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Up => "up",
            Self::Right => "right",
            Self::Down => "down",
            Self::Left => "left",
        })
    }
}

/// Which cells count as neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Connectivity {
    /// Cells that share an edge.
    #[default]
    Four,
    /// Cells that share an edge or a corner.
    Eight,
}

impl Connectivity {
    /// The steps to the neighbours, in reading order.
    #[inline]
    #[must_use]
    pub const fn offsets(self) -> &'static [Offset] {
        const FOUR: [Offset; 4] = [
            Offset::new(-1, 0),
            Offset::new(0, -1),
            Offset::new(0, 1),
            Offset::new(1, 0),
        ];
        const EIGHT: [Offset; 8] = [
            Offset::new(-1, -1),
            Offset::new(-1, 0),
            Offset::new(-1, 1),
            Offset::new(0, -1),
            Offset::new(0, 1),
            Offset::new(1, -1),
            Offset::new(1, 0),
            Offset::new(1, 1),
        ];
        match self {
            Self::Four => &FOUR,
            Self::Eight => &EIGHT,
        }
    }
}
