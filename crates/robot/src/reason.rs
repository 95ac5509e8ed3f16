use grid_core::{Regions, StateSpace};

use crate::Robot;

/// Why there is no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Reason {
    /// The goal is solid.
    #[error("the goal is solid")]
    GoalBlocked,
    /// No chain of open edge neighbours joins the start to the goal.
    #[error("the goal is walled off from the start")]
    WalledOff,
    /// The body cannot get through.
    #[error("there is a way, but no room for the body")]
    NoRoom,
}

impl Robot {
    /// The first reason that holds, given that a search has found no route. Time is linear in the map.
    #[must_use]
    pub fn why_no_route(&self) -> Reason {
        let regions = self.map().open().components();
        let region = |cell| regions.at(cell).map(grid_core::regions::Region::index);
        match region(self.goal()) {
            None => Reason::GoalBlocked,
            goal if goal == self.cells(self.start()).next().and_then(region) => Reason::NoRoom,
            _ => Reason::WalledOff,
        }
    }
}
