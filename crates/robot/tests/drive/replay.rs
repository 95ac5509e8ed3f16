//! Plain geometry, which shares nothing with the library's: a body at one moment against one cell.

use grid_core::{Mask, Pos};
use itertools::{Itertools, iproduct};
use robot::drive::{Footprint, Trajectory, Waypoint};

pub(crate) type Point = [f64; 2];

/// A polygon and all that is within `radius` of it.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) corners: Vec<Point>,
    pub(crate) radius: f64,
    /// The same for the library, with `clearance`.
    pub(crate) footprint: Footprint,
    pub(crate) clearance: f64,
}

impl Shape {
    pub(crate) fn rectangle(length: f64, width: f64) -> Self {
        let [x, y] = [length / 2.0, width / 2.0];
        Self {
            corners: vec![[x, y], [-x, y], [-x, -y], [x, -y]],
            radius: 0.0,
            footprint: Footprint::rectangle(length, width),
            clearance: 0.0,
        }
    }

    pub(crate) fn disc(radius: f64) -> Self {
        Self {
            corners: vec![[0.0; 2]],
            radius,
            footprint: Footprint::disc(radius),
            clearance: 0.0,
        }
    }

    /// A polygon that is neither convex nor symmetric, with a clearance.
    pub(crate) fn notched(x: f64, y: f64, clearance: f64) -> Self {
        let corners = vec![
            [x, y],
            [-0.4, y],
            [-0.4, -y],
            [x, -y],
            [x, -y / 2.0],
            [0.1, 0.0],
        ];
        Self {
            footprint: Footprint::polygon(corners.clone()),
            corners,
            radius: clearance,
            clearance,
        }
    }

    /// One of the three kinds, by chance.
    pub(crate) fn random(rng: &mut fastrand::Rng, kind: usize) -> Self {
        let x = 0.2 + 1.9 * rng.f64();
        let y = 0.2 + 1.0 * rng.f64();
        match kind % 3 {
            0 => Self::rectangle(2.0 * x, 2.0 * y),
            1 => Self::disc(y),
            _ => Self::notched(x, y, 0.5 * f64::from(rng.u8(..2)) * rng.f64()),
        }
    }

    pub(crate) fn reach(&self) -> f64 {
        let reaches = self.corners.iter().map(|[x, y]| x.hypot(*y));
        reaches.fold(0.0, f64::max) + self.radius
    }

    pub(crate) fn corners_at(&self, pose: Waypoint) -> Vec<Point> {
        let (sin, cos) = pose.heading.to_radians().sin_cos();
        let place = |&[x, y]: &Point| [pose.x + x * cos - y * sin, pose.y + x * sin + y * cos];
        self.corners.iter().map(place).collect()
    }

    /// Whether it overlaps a solid cell or leaves the map, when it is larger by `margin`.
    pub(crate) fn collides(&self, map: &Mask, pose: Waypoint, margin: f64) -> bool {
        let corners = self.corners_at(pose);
        let reach = self.reach() + margin;
        let around =
            |centre: f64| (centre - reach).floor() as i32..=(centre + reach).floor() as i32;
        iproduct!(around(pose.x), around(pose.y)).any(|(x, y)| {
            let cell = Pos::new(map.size().height() as i32 - 1 - y, x);
            let centre = [f64::from(x) + 0.5, f64::from(y) + 0.5];
            !map.is_open(cell) && distance(&corners, &square(centre)) <= self.radius + margin
        })
    }
}

/// A cell, less the hair that counts as touching.
pub(crate) fn square([x, y]: Point) -> [Point; 4] {
    const HALF: f64 = 0.499_99;
    [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]
        .map(|[dx, dy]| [x + dx * HALF, y + dy * HALF])
}

fn edges(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> + Clone {
    corners.iter().copied().circular_tuple_windows()
}

fn is_left(from: Point, to: Point, point: Point) -> bool {
    (to[0] - from[0]) * (point[1] - from[1]) > (to[1] - from[1]) * (point[0] - from[0])
}

fn encloses(polygon: &[Point], point: Point) -> bool {
    let is_crossed = |&(from, to): &(Point, Point)| {
        (from[1] > point[1]) != (to[1] > point[1]) && is_left(from, to, point) == (to[1] > from[1])
    };
    edges(polygon).filter(is_crossed).count() % 2 == 1
}

fn distance_to_segment([x, y]: Point, from: Point, to: Point) -> f64 {
    let dx = to[0] - from[0];
    let dy = to[1] - from[1];
    let along = ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy).max(1e-30);
    let share = along.clamp(0.0, 1.0);
    (x - from[0] - share * dx).hypot(y - from[1] - share * dy)
}

/// 0 where the two polygons meet.
pub(crate) fn distance(first: &[Point], second: &[Point]) -> f64 {
    if encloses(first, second[0]) || encloses(second, first[0]) {
        return 0.0;
    }
    let mut least = f64::MAX;
    for ((a, b), (c, d)) in iproduct!(edges(first), edges(second)) {
        if is_left(a, b, c) != is_left(a, b, d) && is_left(c, d, a) != is_left(c, d, b) {
            return 0.0;
        }
        least = least
            .min(distance_to_segment(a, c, d))
            .min(distance_to_segment(c, a, b));
    }
    least
}

/// What lies between two waypoints.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    pub(crate) from: Waypoint,
    /// Negative backwards.
    pub(crate) length: f64,
    /// In radians.
    pub(crate) turn: f64,
}

impl Stretch {
    /// # Panics
    /// If the vehicle would slide sideways.
    fn between(from: Waypoint, to: Waypoint) -> Self {
        let turn = ((to.heading - from.heading + 180.0).rem_euclid(360.0) - 180.0).to_radians();
        let (sin, cos) = (from.heading.to_radians() + turn / 2.0).sin_cos();
        let ahead = (to.x - from.x) * cos + (to.y - from.y) * sin;
        let aside = (to.y - from.y) * cos - (to.x - from.x) * sin;
        assert!(aside.abs() < 1e-5, "it slides from {from:?} to {to:?}");
        let length = ahead / chord_per_length(turn);
        Self { from, length, turn }
    }

    /// Poses so close that no point within `reach` moves a twentieth of a cell between two.
    pub(crate) fn moments(self, reach: f64) -> impl Iterator<Item = Waypoint> {
        let count = (20.0 * (self.length.abs() + reach * self.turn.abs()))
            .ceil()
            .max(1.0);
        (0..=count as u32).map(move |moment| {
            let share = f64::from(moment) / count;
            let turn = self.turn * share;
            let chord = self.length * share * chord_per_length(turn);
            let (sin, cos) = (self.from.heading.to_radians() + turn / 2.0).sin_cos();
            Waypoint {
                x: self.from.x + chord * cos,
                y: self.from.y + chord * sin,
                heading: self.from.heading + turn.to_degrees(),
            }
        })
    }
}

fn chord_per_length(turn: f64) -> f64 {
    if turn.abs() < 1e-9 {
        1.0
    } else {
        (turn / 2.0).sin() / (turn / 2.0)
    }
}

pub(crate) fn stretches(trajectory: &Trajectory) -> impl Iterator<Item = Stretch> {
    let pairs = trajectory.waypoints().iter().tuple_windows();
    pairs.map(|(&from, &to)| Stretch::between(from, to))
}
