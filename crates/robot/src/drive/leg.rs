//! Exact poses, and the legs that a route is made of.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

/// A length or an angle below this is rounding error.
pub(super) const NEGLIGIBLE: f64 = 1e-10;

/// The same direction, as an angle from -π to π.
pub(super) fn wrapped(angle: f64) -> f64 {
    (angle + PI).rem_euclid(TAU) - PI
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pose {
    pub(super) point: DVec2,
    /// In radians, counterclockwise from x.
    pub(super) heading: f64,
}

impl Pose {
    pub(super) fn new(point: DVec2, heading: f64) -> Self {
        Self { point, heading }
    }

    /// The unit vector of the heading.
    pub(super) fn ahead(self) -> DVec2 {
        DVec2::from_angle(self.heading)
    }

    /// The same point, facing the other way.
    pub(super) fn flipped(self) -> Self {
        Self::new(self.point, self.heading + PI)
    }

    pub(super) fn axes(self) -> Axes {
        Axes {
            origin: self.point,
            ahead: self.ahead(),
        }
    }
}

/// A frame with x ahead and y to the left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axes {
    pub(super) origin: DVec2,
    pub(super) ahead: DVec2,
}

impl Axes {
    pub(super) fn to_map(self, local: DVec2) -> DVec2 {
        self.origin + self.ahead.rotate(local)
    }

    pub(super) fn to_local(self, point: DVec2) -> DVec2 {
        let offset = point - self.origin;
        DVec2::new(self.ahead.dot(offset), self.ahead.perp_dot(offset))
    }
}

/// Where to drive to. Without a heading, any will do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub(super) point: DVec2,
    pub(super) heading: Option<f64>,
}

impl Target {
    pub(super) fn at(point: DVec2) -> Self {
        Self {
            point,
            heading: None,
        }
    }

    pub(super) fn pose(self) -> Option<Pose> {
        Some(Pose::new(self.point, self.heading?))
    }
}

impl From<Pose> for Target {
    fn from(pose: Pose) -> Self {
        Self {
            point: pose.point,
            heading: Some(pose.heading),
        }
    }
}

/// Driving with the wheels held still: a straight run, an arc, or a turn on the spot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub(super) from: Pose,
    /// Negative backwards.
    pub(super) length: f64,
    /// What it adds to the heading.
    pub(super) turn: f64,
}

impl Leg {
    pub(super) fn new(from: Pose, length: f64, turn: f64) -> Self {
        Self { from, length, turn }
    }

    /// The leg that joins two consecutive waypoints.
    pub(super) fn between(from: Pose, to: Pose) -> Self {
        let turn = wrapped(to.heading - from.heading);
        let chord = DVec2::from_angle(from.heading + turn / 2.0).dot(to.point - from.point);
        Self::new(from, chord / chord_per_length(turn), turn)
    }

    /// The pose after this share of it.
    pub(super) fn at(self, share: f64) -> Pose {
        let turn = self.turn * share;
        let chord = self.length * share * chord_per_length(turn);
        let shift = DVec2::from_angle(self.from.heading + turn / 2.0) * chord;
        Pose::new(self.from.point + shift, self.from.heading + turn)
    }

    pub(super) fn end(self) -> Pose {
        self.at(1.0)
    }

    /// The stretch between these two shares of it.
    pub(super) fn part(self, first: f64, last: f64) -> Self {
        let share = last - first;
        Self::new(self.at(first), self.length * share, self.turn * share)
    }

    /// The leg that undoes it.
    pub(super) fn reversed(self) -> Self {
        Self::new(self.end(), -self.length, -self.turn)
    }

    pub(super) fn is_negligible(self) -> bool {
        self.length.abs() < NEGLIGIBLE && self.turn.abs() < NEGLIGIBLE
    }

    /// No point within `reach` of the turning point moves farther than this.
    pub(super) fn travel(self, reach: f64) -> f64 {
        self.length.abs() + self.turn.abs() * reach
    }

    /// Whether the two lie on one line or one circle, or turn on one spot.
    fn is_in_line_with(self, next: Self) -> bool {
        if self.length == 0.0 || next.length == 0.0 {
            return self.length == 0.0 && next.length == 0.0;
        }
        let turn_if_in_line = self.turn / self.length * next.length;
        (turn_if_in_line - next.turn).abs() < NEGLIGIBLE
    }
}

/// The chord of an arc that turns by this angle, as a share of its length.
pub(super) fn chord_per_length(turn: f64) -> f64 {
    if turn == 0.0 {
        1.0
    } else {
        (turn / 2.0).sin() / (turn / 2.0)
    }
}

/// The same route in the fewest legs. Where it goes to and fro, it sweeps less.
pub(super) fn merged(legs: impl IntoIterator<Item = Leg>) -> Vec<Leg> {
    let mut route: Vec<Leg> = Vec::new();
    for mut leg in legs.into_iter().filter(|leg| !leg.is_negligible()) {
        if let Some(last) = route.pop_if(|last| last.is_in_line_with(leg)) {
            leg = Leg::new(last.from, last.length + leg.length, last.turn + leg.turn);
        }
        if !leg.is_negligible() {
            route.push(leg);
        }
    }
    route
}
