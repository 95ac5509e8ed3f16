//! The problem, as a state space over (cell, heading).

use std::f64::consts::SQRT_2;
use std::fmt;
use std::sync::OnceLock;

use grid_core::{Indexed, Limits, Mask, Meter, Pos, StateSpace, Successors};

use super::frame::AHEAD;
use super::free_space::FreeSpace;
use super::{Footprint, GridPose, MapFrame, VehicleBuilder, Waypoint};
use crate::Reason;

/// One move of a vehicle.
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
        f.pad(["forward", "backward", "left", "right"][*self as usize])
    }
}

/// What moves cost.
#[derive(Clone, Debug)]
pub(super) struct Prices {
    /// In cells, by motion, at a straight and at a diagonal heading.
    pub(super) exact: [[f64; 2]; 4],
    /// The same in whole units.
    whole: [[u64; 2]; 4],
    /// The fewest units that driving the length of a cell costs.
    least: f64,
    may_reverse: bool,
}

impl Prices {
    /// The units in a cell. √2 times as many are a whole number to nine digits.
    const CELL: f64 = 13_860.0;

    pub(super) fn new(turn: f64, reverse: Option<f64>) -> Self {
        let factor = reverse.unwrap_or(1.0);
        let exact = [
            [1.0, SQRT_2],
            [factor, factor * SQRT_2],
            [turn; 2],
            [turn; 2],
        ];
        let unit = Self::CELL * (0.5 / factor).ceil().min(1e4);
        // No move is free, so that a route has no needless ones.
        let whole = exact.map(|costs| costs.map(|cost| ((cost * unit).round() as u64).max(1)));
        let rates = whole[..2]
            .iter()
            .flat_map(|costs| costs.iter().zip([1.0, SQRT_2]));
        let least = rates
            .map(|(&cost, length)| f64::from(cost.min(1 << 31) as u32) / length)
            .fold(unit, f64::min);
        Self {
            exact,
            whole,
            least,
            may_reverse: reverse.is_some(),
        }
    }
}

/// A wheeled robot on a map, with its start and its goal.
///
/// A [`Driver`](super::Driver) solves it, and so does every engine of `grid_core::search`. Costs there are in whole
/// units of at most a ten-thousandth of a cell; [`trajectory`](Vehicle::trajectory) gives them as lengths.
#[derive(Clone, Debug)]
pub struct Vehicle {
    pub(super) map: Mask,
    pub(super) frame: MapFrame,
    /// In cells, with its clearance.
    pub(super) body: Footprint,
    pub(super) start: GridPose,
    pub(super) goal: Pos,
    /// A bit for each heading that is wanted at the goal, and fits there.
    pub(super) goal_headings: u8,
    pub(super) prices: Prices,
    /// Made by the first search, so that a driver's limits cover it.
    pub(super) free_space: OnceLock<FreeSpace>,
}

impl Vehicle {
    /// Starts describing a problem, which needs a start and a goal.
    pub fn builder(map: Mask, footprint: Footprint) -> VehicleBuilder {
        VehicleBuilder::new(map, footprint)
    }

    /// The map.
    #[must_use]
    pub fn map(&self) -> &Mask {
        &self.map
    }

    /// The cell for the turning point to reach.
    #[must_use]
    pub fn goal(&self) -> Pos {
        self.goal
    }

    /// The pose in the map's frame.
    #[must_use]
    pub fn waypoint(&self, pose: GridPose) -> Waypoint {
        let [x, y] = self.frame.centre(pose.cell, self.map.size());
        Waypoint {
            x,
            y,
            heading: 45.0 * f64::from(pose.heading % 8),
        }
    }

    /// The first reason that holds, given that a search has found no route. Time is linear in the map.
    #[must_use]
    pub fn why_no_route(&self) -> Reason {
        if self.goal_headings == 0 {
            Reason::GoalBlocked
        } else {
            Reason::between(&self.map, self.start.cell, self.goal)
        }
    }

    #[inline]
    fn free_space(&self) -> &FreeSpace {
        self.free_space.get_or_init(|| {
            FreeSpace::new(self, Limits::new(), &mut Meter::new(Limits::new()))
                .expect("the map must fit in memory")
        })
    }
}

impl StateSpace for Vehicle {
    type State = GridPose;
    type Move = Motion;

    fn start(&self) -> GridPose {
        self.start
    }

    #[inline]
    fn is_goal(&self, pose: &GridPose) -> bool {
        pose.cell == self.goal && self.goal_headings >> (pose.heading % 8) & 1 == 1
    }

    #[inline]
    fn successors(
        &self,
        &GridPose { cell, heading }: &GridPose,
        next: &mut Successors<Motion, GridPose>,
    ) {
        let FreeSpace { steps, turns, .. } = self.free_space();
        let [now, left, right] =
            [0, 1, 7].map(|eighths| usize::from(heading.wrapping_add(eighths) % 8));
        // A move back, or to the right, sweeps what the move that undoes it does.
        if turns[now].is_open(cell) {
            next.push(
                Motion::Left,
                GridPose {
                    cell,
                    heading: left as u8,
                },
            );
        }
        if turns[right].is_open(cell) {
            next.push(
                Motion::Right,
                GridPose {
                    cell,
                    heading: right as u8,
                },
            );
        }
        if self.prices.may_reverse && steps[now].is_open(cell - AHEAD[now]) {
            next.push(
                Motion::Backward,
                GridPose {
                    cell: cell - AHEAD[now],
                    heading,
                },
            );
        }
        if steps[now].is_open(cell) {
            next.push(
                Motion::Forward,
                GridPose {
                    cell: cell + AHEAD[now],
                    heading,
                },
            );
        }
    }

    #[inline]
    fn cost(&self, from: &GridPose, &motion: &Motion, _: &GridPose) -> u64 {
        self.prices.whole[motion as usize][usize::from(from.heading % 2)]
    }

    #[inline]
    fn estimate(&self, pose: &GridPose) -> u64 {
        let FreeSpace {
            field, turn_bound, ..
        } = self.free_space();
        let Some(cells) = field.cost(pose.cell) else {
            return u64::MAX;
        };
        let turning = turn_bound
            .at(*pose)
            .saturating_mul(self.prices.whole[Motion::Left as usize][0]);
        turning.saturating_add((cells * self.prices.least) as i64 as u64)
    }
}

impl Indexed for Vehicle {
    fn state_count(&self) -> u64 {
        8 * self.map.size().area() as u64
    }

    #[inline]
    fn index(&self, pose: &GridPose) -> u64 {
        let cell = pose.cell.row as u64 * self.map.size().width() as u64 + pose.cell.col as u64;
        8 * cell + u64::from(pose.heading % 8)
    }

    #[inline]
    fn state_at(&self, index: u64) -> GridPose {
        GridPose {
            cell: self.map.size().cell((index / 8) as usize),
            heading: (index % 8) as u8,
        }
    }
}
