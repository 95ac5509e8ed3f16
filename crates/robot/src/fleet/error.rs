//! Why a fleet cannot be posed, and why it has no schedule.

use grid_core::{Mask, Pos};

/// The limit on robots times open cells.
pub(super) const MAX_ROBOT_CELLS: usize = 1 << 31;

/// Why a fleet cannot be posed. Robots are numbered from 0, and an `end` is `start` or `goal`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are named by the messages")]
pub enum FleetError {
    /// A robot's start or goal is off the map.
    #[error("the {end} {cell} of robot {robot} is off the map")]
    OffMap {
        robot: usize,
        end: &'static str,
        cell: Pos,
    },
    /// A robot's start or goal is solid.
    #[error("the {end} {cell} of robot {robot} is solid")]
    Solid {
        robot: usize,
        end: &'static str,
        cell: Pos,
    },
    /// Two robots have the same start or goal.
    #[error("robots {} and {} have the same {end} {cell}", robots[0], robots[1])]
    Shared {
        robots: [usize; 2],
        end: &'static str,
        cell: Pos,
    },
    /// A robot of a [`LifelongPlanner`](super::LifelongPlanner) cannot reach its new goal.
    #[error("the goal {cell} is walled off from robot {robot}")]
    WalledOff { robot: usize, cell: Pos },
    /// Robots times open cells are above [`Fleet::MAX_ROBOT_CELLS`](super::Fleet::MAX_ROBOT_CELLS).
    #[error(
        "too large: {robots} robots times {open_cells} open cells is above the limit of {MAX_ROBOT_CELLS}"
    )]
    TooLarge { robots: usize, open_cells: usize },
}

impl FleetError {
    pub(super) fn check_size(map: &Mask, robots: usize) -> Result<(), Self> {
        let open_cells = map.count_open();
        if robots.saturating_mul(open_cells) > MAX_ROBOT_CELLS {
            return Err(Self::TooLarge { robots, open_cells });
        }
        Ok(())
    }

    pub(super) fn check_end(
        map: &Mask,
        robot: usize,
        end: &'static str,
        cell: Pos,
    ) -> Result<(), Self> {
        match map.get(cell) {
            None => Err(Self::OffMap { robot, end, cell }),
            Some(true) => Err(Self::Solid { robot, end, cell }),
            Some(false) => Ok(()),
        }
    }
}

/// The proof that there is no schedule. Robots are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Obstruction {
    /// This robot could not reach its goal even alone.
    #[error("the goal of robot {0} is walled off from its start")]
    WalledOff(usize),
    /// This robot would have to get past another in a corridor or on a ring, and there is no room
    /// to do that elsewhere.
    #[error("robot {0} would have to get past another, and has no room to")]
    NoPassing(usize),
    /// A complete search found none.
    #[error("the robots cannot get past each other")]
    Search,
}
