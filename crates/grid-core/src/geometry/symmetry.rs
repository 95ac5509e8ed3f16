//! The turns and reflections of the square.

use super::{Offset, Pos, Size};

/// One of the eight symmetries of the square: a mirroring left to right or none, then quarter turns
/// clockwise.
///
/// ```text
/// ##.   flipped   .##   then one turn   ..
/// #..   ------>   ..#   ------------>   .#
///                                       ##
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Symmetry {
    flipped: bool,
    quarter_turns: u8,
}

impl Symmetry {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::new(0, false);
    /// A quarter turn clockwise.
    pub const CLOCKWISE: Self = Self::new(1, false);
    /// A quarter turn counterclockwise.
    pub const COUNTERCLOCKWISE: Self = Self::new(3, false);
    /// A mirroring left to right.
    pub const FLIP: Self = Self::new(0, true);
    /// The four turns, the identity first.
    pub const TURNS: [Self; 4] = [
        Self::IDENTITY,
        Self::CLOCKWISE,
        Self::new(2, false),
        Self::COUNTERCLOCKWISE,
    ];
    /// The four turns, then the four with a mirroring.
    pub const ALL: [Self; 8] = [
        Self::new(0, false),
        Self::new(1, false),
        Self::new(2, false),
        Self::new(3, false),
        Self::new(0, true),
        Self::new(1, true),
        Self::new(2, true),
        Self::new(3, true),
    ];

    /// Mirrors left to right if `flipped`, then turns clockwise; four quarter turns are none.
    #[must_use]
    pub const fn new(quarter_turns: u8, flipped: bool) -> Self {
        Self {
            flipped,
            quarter_turns: quarter_turns % 4,
        }
    }

    /// The clockwise quarter turns, from 0 to 3.
    #[must_use]
    pub const fn quarter_turns(self) -> u8 {
        self.quarter_turns
    }

    /// Whether it mirrors before it turns.
    #[must_use]
    pub const fn flipped(self) -> bool {
        self.flipped
    }

    /// This symmetry followed by `next`.
    #[must_use]
    pub const fn then(self, next: Self) -> Self {
        let turns = if next.flipped {
            4 - self.quarter_turns
        } else {
            self.quarter_turns
        };
        Self::new(turns + next.quarter_turns, self.flipped != next.flipped)
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        if self.flipped {
            self
        } else {
            Self::new(4 - self.quarter_turns, false)
        }
    }

    /// Where an offset from the centre of the motion goes.
    #[inline]
    #[must_use]
    pub const fn map_offset(self, offset: Offset) -> Offset {
        let rows = offset.rows;
        let cols = if self.flipped {
            -offset.cols
        } else {
            offset.cols
        };
        match self.quarter_turns {
            0 => Offset::new(rows, cols),
            1 => Offset::new(cols, -rows),
            2 => Offset::new(-rows, -cols),
            _ => Offset::new(-cols, rows),
        }
    }

    /// The size of a grid afterwards.
    #[must_use]
    pub const fn map_size(self, size: Size) -> Size {
        if self.quarter_turns % 2 == 1 {
            Size::new(size.width(), size.height())
        } else {
            size
        }
    }

    /// Where a cell goes when a whole grid of this size is moved.
    #[inline]
    #[must_use]
    pub fn map_cell(self, cell: Pos, size: Size) -> Pos {
        let diagonal = Offset::new(size.height() as i32 - 1, size.width() as i32 - 1);
        let moved_diagonal = self.map_offset(diagonal);
        let moved_origin = Pos::new(-moved_diagonal.rows.min(0), -moved_diagonal.cols.min(0));
        moved_origin + self.map_offset(cell - Pos::ORIGIN)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Symmetry {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct Parts {
            flipped: bool,
            quarter_turns: u8,
        }
        Parts::deserialize(deserializer).map(|parts| Self::new(parts.quarter_turns, parts.flipped))
    }
}
