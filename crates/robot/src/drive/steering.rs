//! How a vehicle may move, what that costs, and the direct ways between two poses on an empty floor.

use std::f64::consts::{FRAC_PI_2, TAU};

use dubins_paths::f64::{DubinsPath, PosRot};
use dubins_paths::{PathType, SegmentType};
use glam::DVec2;
use reeds_shepp_lib::{self as reeds_shepp, Gear};

use super::geometry::TOLERANCE;
use super::leg::{Leg, NEGLIGIBLE, Pose, Target, chord_per_length, merged, wrapped};

/// All lengths are in cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Steering {
    /// 0 for a vehicle that turns on the spot.
    pub(super) turning_radius: f64,
    /// The cost of driving the length of a cell. It is infinite where that is forbidden.
    pub(super) forward_cost: f64,
    pub(super) backward_cost: f64,
    /// The cost of turning one radian on the spot.
    pub(super) turn_cost: f64,
}

/// A few legs that join two poses.
#[derive(Clone, Debug)]
pub(super) struct Connection {
    pub(super) legs: Vec<Leg>,
    pub(super) cost: f64,
}

/// A leg that has no place yet.
#[derive(Clone, Copy)]
struct Step {
    length: f64,
    turn: f64,
}

/// The steps of a connection.
type Curve = Vec<Step>;

impl Step {
    fn run(length: f64) -> Self {
        Self { length, turn: 0.0 }
    }

    fn turn(turn: f64) -> Self {
        Self { length: 0.0, turn }
    }

    /// The arc with this chord that turns by this angle. One that hardly turns is straight.
    fn arc(chord: f64, turn: f64) -> Self {
        if turn.abs() < NEGLIGIBLE {
            return Self::run(chord);
        }
        let length = chord / chord_per_length(turn);
        Self { length, turn }
    }
}

impl Steering {
    pub(super) fn turns_on_the_spot(self) -> bool {
        self.turning_radius == 0.0
    }

    /// The steering of the same vehicle when time runs backwards.
    pub(super) fn reversed(self) -> Self {
        Self {
            forward_cost: self.backward_cost,
            backward_cost: self.forward_cost,
            ..self
        }
    }

    /// The signs of the lengths that it may drive.
    pub(super) fn gears(self) -> impl Iterator<Item = f64> {
        let forward = self.forward_cost.is_finite().then_some(1.0);
        let backward = self.backward_cost.is_finite().then_some(-1.0);
        forward.into_iter().chain(backward)
    }

    /// The least that driving the length of a cell costs.
    pub(super) fn least_rate(self) -> f64 {
        self.forward_cost.min(self.backward_cost)
    }

    pub(super) fn cost(self, leg: Leg) -> f64 {
        if leg.length > 0.0 {
            self.forward_cost * leg.length
        } else if leg.length < 0.0 {
            self.backward_cost * -leg.length
        } else {
            self.turn_cost * leg.turn.abs()
        }
    }

    /// The direct ways to the target, the cheapest first.
    pub(super) fn connections(self, from: Pose, to: Target) -> Vec<Connection> {
        let curves = if self.turns_on_the_spot() {
            self.turn_run_turn(from, to)
        } else {
            self.arcs(from, to)
        };
        let mut connections: Vec<Connection> = curves
            .iter()
            .filter_map(|curve| self.connection(from, curve, to))
            .collect();
        connections.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        connections
    }

    /// The curve as legs, if the vehicle can drive it and it does arrive.
    fn connection(self, from: Pose, curve: &[Step], to: Target) -> Option<Connection> {
        let mut end = from;
        let mut legs = Vec::with_capacity(curve.len());
        for step in curve {
            let leg = Leg::new(end, step.length, step.turn);
            if leg.is_negligible() {
                continue;
            }
            if leg.length.abs() < self.turning_radius * leg.turn.abs() * (1.0 - TOLERANCE) {
                return None;
            }
            end = leg.end();
            legs.push(leg);
        }
        let legs = merged(legs);
        let cost: f64 = legs.iter().map(|&leg| self.cost(leg)).sum();
        let heading_error = to.heading.map_or(0.0, |it| wrapped(it - end.heading).abs());
        let arrives = end.point.distance(to.point) < TOLERANCE && heading_error < 10.0 * NEGLIGIBLE;
        (arrives && cost.is_finite()).then_some(Connection { legs, cost })
    }

    /// Each turn may also go the long way round.
    fn turn_run_turn(self, from: Pose, to: Target) -> Vec<Curve> {
        let last_turns = |heading: f64| match to.heading {
            Some(wanted) => either_way(wanted - heading),
            None => vec![Step::turn(0.0)],
        };
        let way = to.point - from.point;
        if way.length() < TOLERANCE {
            let turns = last_turns(from.heading);
            return turns.into_iter().map(|turn| vec![turn]).collect();
        }
        let mut curves = Vec::new();
        for gear in self.gears() {
            let heading = (way * gear).to_angle();
            let run = Step::run(way.length() * gear);
            let last_turns = last_turns(heading);
            for first_turn in either_way(heading - from.heading) {
                curves.extend(last_turns.iter().map(|&last| vec![first_turn, run, last]));
            }
        }
        curves
    }

    fn arcs(self, from: Pose, to: Target) -> Vec<Curve> {
        // The empty curve serves a vehicle that is already there.
        let mut curves = vec![Curve::new()];
        if self.forward_cost.is_finite() {
            curves.extend(self.forward_arcs(from, to));
        }
        if self.backward_cost.is_finite() {
            let flipped_target = to.pose().map_or(to, |pose| pose.flipped().into());
            for mut curve in self.forward_arcs(from.flipped(), flipped_target) {
                for step in &mut curve {
                    step.length = -step.length;
                }
                curves.push(curve);
            }
        }
        if let Some(to) = to.pose()
            && self.gears().count() == 2
        {
            curves.extend(self.reeds_shepp(from, to));
        }
        curves
    }

    fn forward_arcs(self, from: Pose, to: Target) -> Vec<Curve> {
        if let Some(to) = to.pose() {
            return self.dubins(from, to).chain([biarc(from, to)]).collect();
        }
        let goal = from.axes().to_local(to.point);
        let one_arc = vec![Step::arc(goal.length(), 2.0 * goal.to_angle())];
        let sides = [1.0, -1.0].into_iter();
        let tight = sides.filter_map(|side| self.arc_then_run(goal, side));
        tight.chain([one_arc]).collect()
    }

    /// The tightest arc to the left (1) or right (-1) until it faces a point of its own frame.
    fn arc_then_run(self, goal: DVec2, side: f64) -> Option<Curve> {
        let radius = self.turning_radius;
        let from_centre = DVec2::new(goal.x, goal.y * side - radius);
        let run_squared = from_centre.length_squared() - radius * radius;
        if run_squared < 0.0 {
            return None;
        }
        let run = run_squared.sqrt();
        let angle = (from_centre.to_angle() + FRAC_PI_2 - run.atan2(radius)).rem_euclid(TAU);
        Some(vec![self.tightest(angle, side), Step::run(run)])
    }

    /// A step of `radii` turning radii that steers fully left (1), fully right (-1) or straight (0).
    fn tightest(self, radii: f64, side: f64) -> Step {
        Step {
            length: radii * self.turning_radius,
            turn: radii * side,
        }
    }

    fn dubins(self, from: Pose, to: Pose) -> impl Iterator<Item = Curve> {
        let convert = |pose: Pose| PosRot::from_floats(pose.point.x, pose.point.y, pose.heading);
        let step = move |(radii, segment)| match segment {
            SegmentType::L => self.tightest(radii, 1.0),
            SegmentType::S => self.tightest(radii, 0.0),
            SegmentType::R => self.tightest(radii, -1.0),
        };
        PathType::ALL.into_iter().filter_map(move |kind| {
            let path = DubinsPath::new(convert(from), convert(to), self.turning_radius, kind);
            let segments = path.ok()?.param.into_iter().zip(kind.to_segment_types());
            Some(segments.map(step).collect())
        })
    }

    fn reeds_shepp(self, from: Pose, to: Pose) -> impl Iterator<Item = Curve> {
        let in_radii = |pose: Pose| reeds_shepp::Pose {
            x: pose.point.x / self.turning_radius,
            y: pose.point.y / self.turning_radius,
            theta_degree: pose.heading.to_degrees(),
        };
        let step = move |element: &reeds_shepp::PathElement| {
            let radii = match element.gear {
                Gear::Forward => element.param,
                Gear::Backwards => -element.param,
            };
            match element.steering {
                reeds_shepp::Steering::Left => self.tightest(radii, 1.0),
                reeds_shepp::Steering::Straight => self.tightest(radii, 0.0),
                reeds_shepp::Steering::Right => self.tightest(radii, -1.0),
            }
        };
        let paths = reeds_shepp::get_all_paths(in_radii(from), in_radii(to));
        paths
            .into_iter()
            .map(move |it| it.iter().map(step).collect())
    }
}

/// The turns on the spot that change a heading by this angle: the short way, and the long.
fn either_way(angle: f64) -> Vec<Step> {
    let short = wrapped(angle);
    if short.abs() < NEGLIGIBLE {
        return vec![Step::turn(0.0)];
    }
    vec![Step::turn(short), Step::turn(short - TAU.copysign(short))]
}

/// Two arcs of equal chords. Where one arc or one run joins the poses, they are its halves.
fn biarc(from: Pose, to: Pose) -> Curve {
    let way = to.point - from.point;
    let leaving = wrapped(from.heading - way.to_angle());
    let arriving = wrapped(to.heading - way.to_angle());
    let joint = -leaving.midpoint(arriving);
    let chord = way.length() / (2.0 * ((leaving - arriving) / 4.0).cos());
    vec![
        Step::arc(chord, joint - leaving),
        Step::arc(chord, arriving - joint),
    ]
}
