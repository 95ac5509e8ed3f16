//! The robots on their map.

use std::sync::OnceLock;

use grid_core::{Mask, Pos};
use hashbrown::HashMap;

use super::instance::Instance;

/// Why a fleet cannot be posed. Robots are numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FleetError {
    /// This robot's `start` or `goal` is off the map.
    #[error("the {1} {2} of robot {0} is off the map")]
    OffMap(usize, &'static str, Pos),
    /// This robot's `start` or `goal` is solid.
    #[error("the {1} {2} of robot {0} is solid")]
    Solid(usize, &'static str, Pos),
    /// These two robots have the same `start` or `goal`.
    #[error("robots {0} and {1} have the same {2} {3}")]
    Shared(usize, usize, &'static str, Pos),
    /// These robots times these open cells are above [`Fleet::MAX_ROBOT_CELLS`].
    #[error("too large: {0} robots times {1} open cells is above the limit of {most}", most = Fleet::MAX_ROBOT_CELLS)]
    TooLarge(usize, usize),
}

/// Robots on a map, each with its start and its goal.
///
/// A [`Planner`](super::Planner) solves it. It is also a plain [`StateSpace`](grid_core::StateSpace), which suits up
/// to about five robots.
#[derive(Clone, Debug)]
#[doc(alias = "mapf", alias = "multi-agent")]
pub struct Fleet {
    map: Mask,
    trips: Vec<(Pos, Pos)>,
    /// Made by the first search, so that a planner's limits cover it.
    pub(super) instance: OnceLock<Instance>,
}

impl Fleet {
    /// The limit on robots times open cells. A search keeps 4 bytes for each.
    pub const MAX_ROBOT_CELLS: usize = 1 << 28;

    /// One robot for each start and goal. [`scenarios`](grid_core::path::scenarios) reads them from a Moving AI file.
    ///
    /// # Errors
    /// If an end is solid or off the map, two starts or two goals are equal, or the fleet is too large.
    pub fn new(map: Mask, trips: impl IntoIterator<Item = (Pos, Pos)>) -> Result<Self, FleetError> {
        let trips: Vec<(Pos, Pos)> = trips.into_iter().collect();
        if trips.len().saturating_mul(map.count_open()) > Self::MAX_ROBOT_CELLS {
            return Err(FleetError::TooLarge(trips.len(), map.count_open()));
        }
        let mut taken = HashMap::new();
        for (robot, &(start, goal)) in trips.iter().enumerate() {
            for (end, cell) in [("start", start), ("goal", goal)] {
                if map.get(cell).ok_or(FleetError::OffMap(robot, end, cell))? {
                    return Err(FleetError::Solid(robot, end, cell));
                }
                if let Some(other) = taken.insert((end, cell), robot) {
                    return Err(FleetError::Shared(other, robot, end, cell));
                }
            }
        }
        Ok(Self {
            map,
            trips,
            instance: OnceLock::new(),
        })
    }

    /// The map.
    #[must_use]
    pub fn map(&self) -> &Mask {
        &self.map
    }

    /// Each robot's start and goal.
    #[must_use]
    pub fn trips(&self) -> &[(Pos, Pos)] {
        &self.trips
    }
}
