//! A wheeled robot on its map.

use grid_core::{Mask, Pos};

use super::frame::{MapFrame, cell_at};
use super::geometry::TOLERANCE;
use super::lattice::PoseLattice;
use super::leg::{Leg, Pose, Target};
use super::outline::Outline;
use super::steering::Steering;
use super::trajectory::{Trajectory, Waypoint};

/// A longer turn or arc gets a waypoint on its way, so that its direction is beyond doubt.
const MOST_TURN_BETWEEN_WAYPOINTS: f64 = 179_f64.to_radians();

/// A wheeled robot on a map, with its start and its goal. A [`Driver`](super::Driver) solves it.
#[derive(Clone, Debug)]
pub struct Vehicle {
    pub(super) map: Mask,
    pub(super) frame: MapFrame,
    pub(super) body: Outline,
    pub(super) steering: Steering,
    /// In cells.
    pub(super) keep_away: f64,
    pub(super) start: Pose,
    pub(super) goal: Target,
    /// The places of the start and the goal, free of rounding.
    pub(super) start_place: [f64; 2],
    pub(super) goal_place: [f64; 2],
    pub(super) lattice: Option<PoseLattice>,
}

impl Vehicle {
    /// The map.
    #[must_use]
    pub fn map(&self) -> &Mask {
        &self.map
    }

    /// The state space of a vehicle that keeps to the [`lattice`](super::VehicleBuilder::lattice).
    #[must_use]
    pub fn lattice(&self) -> Option<&PoseLattice> {
        self.lattice.as_ref()
    }

    pub(super) fn start_cell(&self) -> Pos {
        cell_at(self.start.point + TOLERANCE, self.map.size())
    }

    pub(super) fn goal_cell(&self) -> Pos {
        cell_at(self.goal.point + TOLERANCE, self.map.size())
    }

    /// A route from its start to its goal, in the map's frame.
    pub(super) fn trajectory(&self, legs: &[Leg]) -> Trajectory {
        let mut waypoints = vec![Waypoint::new(self.start_place, self.start.heading)];
        let mut cost = 0.0;
        let mut length = 0.0;
        for (index, &leg) in legs.iter().enumerate() {
            let parts = (leg.turn.abs() / MOST_TURN_BETWEEN_WAYPOINTS).ceil();
            for part in 1..parts as u32 {
                waypoints.push(self.waypoint(leg.at(f64::from(part) / parts)));
            }
            waypoints.push(if let Some(next) = legs.get(index + 1) {
                self.waypoint(next.from)
            } else {
                let heading = self.goal.heading.unwrap_or(leg.end().heading);
                Waypoint::new(self.goal_place, heading)
            });
            cost += self.steering.cost(leg);
            length += leg.length.abs();
        }
        Trajectory {
            cost: cost * self.frame.resolution,
            length: length * self.frame.resolution,
            waypoints,
        }
    }

    fn waypoint(&self, pose: Pose) -> Waypoint {
        Waypoint::new(self.frame.place(pose.point), pose.heading)
    }
}
