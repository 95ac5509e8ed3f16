//! A route in the map's frame.

use glam::DVec2;
use itertools::Itertools;

use super::leg::{Leg, Pose};

/// A pose in the map's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Waypoint {
    /// To the right.
    pub x: f64,
    /// Up.
    pub y: f64,
    /// In degrees counterclockwise from x, from 0 up to 360.
    pub heading: f64,
}

impl Waypoint {
    pub(super) fn new([x, y]: [f64; 2], radians: f64) -> Self {
        // Rounding gives back the whole degrees that radians cannot hold.
        let degrees = (radians.to_degrees().rem_euclid(360.0) * 1e9).round() / 1e9;
        // What would be printed as 360 is 0.
        let heading = if degrees >= 359.999_999_5 {
            0.0
        } else {
            degrees.abs()
        };
        Self { x, y, heading }
    }

    fn pose(&self) -> Pose {
        Pose::new(DVec2::new(self.x, self.y), self.heading.to_radians())
    }
}

/// A route in the map's frame, from a [`Driver`](super::Driver).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Trajectory {
    pub(super) cost: f64,
    pub(super) length: f64,
    pub(super) waypoints: Vec<Waypoint>,
}

impl Trajectory {
    /// The cost of its driving and turning, as a length.
    #[must_use]
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The distance driven.
    #[must_use]
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The start, then the pose after each straight run, turn on the spot or arc.
    ///
    /// A turn or an arc covers less than 180°, so two waypoints settle what lies between them.
    #[must_use]
    pub fn waypoints(&self) -> &[Waypoint] {
        &self.waypoints
    }

    /// The waypoints, and poses between them that are at most `spacing` apart: a path for a
    /// controller to follow.
    ///
    /// # Panics
    /// If `spacing` is not above 0.
    pub fn poses(&self, spacing: f64) -> impl Iterator<Item = Waypoint> {
        assert!(spacing > 0.0, "the spacing must be above 0");
        let stretches = self.waypoints.iter().tuple_windows();
        let after_start = stretches.flat_map(move |(from, to)| poses_after(*from, *to, spacing));
        let start = self.waypoints.first().copied();
        start.into_iter().chain(after_start)
    }
}

/// The poses after one waypoint, up to and with the next.
fn poses_after(from: Waypoint, to: Waypoint, spacing: f64) -> impl Iterator<Item = Waypoint> {
    let leg = Leg::between(from.pose(), to.pose());
    let parts = (leg.length.abs() / spacing).ceil();
    let between = (1..parts as u32).map(move |part| leg.at(f64::from(part) / parts));
    between
        .map(|pose| Waypoint::new(pose.point.into(), pose.heading))
        .chain([to])
}
