//! Maps of ROS and Nav2, placed for driving. It needs the feature `ros`.
//!
//! [`grid_io::read::ros`] says which pixels are free, occupied and unknown.
//!
//! ```no_run
//! let scan = robot::ros::RosMap::open("warehouse.yaml")?;
//! println!("{} cells of {} m are free", scan.mask().count_open(), scan.frame.resolution);
//! # Ok::<(), robot::ros::RosError>(())
//! ```

use std::path::{Path, PathBuf};

use grid_core::Mask;
use grid_io::read::ReadError;
pub use grid_io::read::ros::{Metadata, OccupancyGrid};

use crate::drive::MapFrame;

/// The most that a map may be turned, in radians. Less than this is the noise of a quaternion.
const MAX_YAW: f64 = 0.001;

/// Why a ROS map cannot be driven on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RosError {
    /// This YAML file, or its picture, cannot be read.
    #[error("{path}: {1}", path = .0.display())]
    File(PathBuf, ReadError),
    /// The map is turned by this many radians.
    #[error("the yaw of `origin` is {0}, and only a map that is not turned can be driven on")]
    Turned(f64),
}

/// An occupancy grid, and where it lies.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "nav2")]
pub struct RosMap {
    /// Solid where the scan found an obstacle.
    pub occupied: Mask,
    /// Solid where it saw nothing.
    pub unknown: Mask,
    /// The side of a cell in metres, and the place of the bottom left corner.
    pub frame: MapFrame,
}

impl RosMap {
    /// Reads a YAML file and its picture.
    ///
    /// # Errors
    /// If either cannot be read, a field is missing or out of range, or the map is turned.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, RosError> {
        let path = path.as_ref();
        let grid = OccupancyGrid::open(path).map_err(|error| RosError::File(path.into(), error))?;
        grid.try_into()
    }

    /// Open where the cell is known to be free.
    #[must_use]
    pub fn mask(&self) -> Mask {
        &self.occupied | &self.unknown
    }
}

/// Fails if the yaw is beyond 0.001, since a [`MapFrame`] has none.
impl TryFrom<OccupancyGrid> for RosMap {
    type Error = RosError;

    fn try_from(grid: OccupancyGrid) -> Result<Self, RosError> {
        if grid.yaw.abs() > MAX_YAW {
            return Err(RosError::Turned(grid.yaw));
        }
        Ok(Self {
            occupied: grid.occupied,
            unknown: grid.unknown,
            frame: MapFrame::new(grid.resolution, grid.origin),
        })
    }
}
