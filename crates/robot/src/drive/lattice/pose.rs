//! The states and moves of the lattice.

use std::f64::consts::FRAC_PI_4;
use std::fmt;

use grid_core::{Offset, Pos, Size};

use crate::drive::frame::{cell_at, centre_of};
use crate::drive::geometry::TOLERANCE;
use crate::drive::leg::Pose;

/// The step ahead at each heading.
pub(super) const AHEAD: [Offset; 8] = [
    Offset::new(0, 1),
    Offset::new(-1, 1),
    Offset::new(-1, 0),
    Offset::new(-1, -1),
    Offset::new(0, -1),
    Offset::new(1, -1),
    Offset::new(1, 0),
    Offset::new(1, 1),
];

/// A state of the lattice: the cell of the turning point, and the heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct GridPose {
    /// Where the turning point stands.
    pub cell: Pos,
    /// From 0 to 7: eighths of a turn counterclockwise from x.
    pub heading: u8,
}

impl GridPose {
    pub(super) fn new(cell: Pos, heading: u8) -> Self {
        Self { cell, heading }
    }

    pub(in crate::drive) fn nearest(pose: Pose, size: Size) -> Self {
        let eighths = (pose.heading / FRAC_PI_4).round().rem_euclid(8.0);
        Self::new(cell_at(pose.point + TOLERANCE, size), eighths as u8)
    }

    pub(in crate::drive) fn exact(self, size: Size) -> Pose {
        let heading = f64::from(self.heading) * FRAC_PI_4;
        Pose::new(centre_of(self.cell, size), heading)
    }
}

/// The cell to reach, and the headings that are wanted and fit there.
#[derive(Clone, Debug)]
pub(super) struct Goal {
    pub(super) cell: Pos,
    pub(super) headings: Vec<u8>,
}

/// One move on the lattice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Motion {
    /// One cell along the heading.
    Forward,
    /// One cell against it.
    Backward,
    /// 45° counterclockwise.
    Left,
    /// 45° clockwise.
    Right,
}

impl fmt::Display for Motion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Forward => "forward",
            Self::Backward => "backward",
            Self::Left => "left",
            Self::Right => "right",
        })
    }
}
