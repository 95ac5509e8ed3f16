use grid_core::regions::Region;
use grid_core::{Mask, Pos, Regions};

/// Why there is no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Reason {
    /// The goal is solid, or a vehicle does not fit there.
    #[error("the goal is solid")]
    GoalBlocked,
    /// No chain of open edge neighbours joins the start to the goal.
    #[error("the goal is walled off from the start")]
    WalledOff,
    /// The body cannot get through.
    #[error("there is a way, but no room for the body")]
    NoRoom,
}

impl Reason {
    /// The first reason that holds for a body that cannot get from one cell to the other.
    pub(crate) fn between(map: &Mask, start: Pos, goal: Pos) -> Self {
        let regions = map.open().components();
        match [start, goal].map(|cell| regions.at(cell).map(Region::index)) {
            [_, None] => Self::GoalBlocked,
            [start, goal] if start == goal => Self::NoRoom,
            _ => Self::WalledOff,
        }
    }
}
