//! Why one robot has no route.

use grid_core::regions::Region;
use grid_core::{Mask, Pos, Regions};

/// Why there is no route: the first of these that holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Reason {
    /// The goal is solid, or a vehicle does not fit there.
    #[error("the goal is blocked")]
    GoalBlocked,
    /// No chain of open edge neighbours joins the start to the goal.
    #[error("the goal is walled off from the start")]
    WalledOff,
    /// The body cannot get through.
    #[error("there is a way, but no room for the body")]
    NoRoom,
    /// A [`Route`](crate::Route) was stored without its reason. No search gives this.
    #[error("there is no route")]
    Unrecorded,
}

impl Reason {
    /// Why not even a single cell can get from one place to the other, if it cannot.
    pub(crate) fn for_one_cell(map: &Mask, start: Pos, goal: Pos) -> Option<Self> {
        if !map.is_open(goal) {
            return Some(Self::GoalBlocked);
        }
        let regions = map.open().components();
        let region = |cell| regions.at(cell).map(Region::index);
        (region(start) != region(goal)).then_some(Self::WalledOff)
    }
}
