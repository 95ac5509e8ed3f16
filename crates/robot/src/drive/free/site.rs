//! A vehicle's surroundings: whether a leg is free, and what keeping away makes it cost.

use glam::DVec2;
use grid_core::{Limit, Meter};

use super::clearance::Clearance;
use crate::drive::geometry::TOLERANCE;
use crate::drive::leg::{Leg, Pose, Target};
use crate::drive::obstacles::Obstacles;
use crate::drive::outline::Outline;
use crate::drive::steering::{Connection, Steering};
use crate::drive::vehicle::Vehicle;

/// The exact test takes a leg in pieces that turn by at most this many radians.
const MOST_TURN_PER_PIECE: f64 = 0.4;
/// The most points of the outline at which the gap to the solid cells is measured.
const MOST_PROBES: f64 = 256.0;

pub(super) struct Site<'a> {
    pub(super) vehicle: &'a Vehicle,
    pub(super) clearance: Clearance,
    pub(super) obstacles: Obstacles<'a>,
    /// Points around the body's polygon, in order and at most `probe_spacing` apart.
    probes: Vec<DVec2>,
    probe_spacing: f64,
}

impl<'a> Site<'a> {
    pub(super) fn new(vehicle: &'a Vehicle, meter: &mut Meter<'_>) -> Result<Self, Limit> {
        meter.hold(Self::bytes(vehicle))?;
        let body = &vehicle.body;
        let perimeter: f64 = body.edges().map(|edge| edge.from.distance(edge.to)).sum();
        let probe_spacing = (perimeter / MOST_PROBES).max(1.0);
        Ok(Self {
            vehicle,
            clearance: Clearance::new(&vehicle.map, meter)?,
            obstacles: Obstacles::new(&vehicle.map, body),
            probes: probes(body, probe_spacing),
            probe_spacing,
        })
    }

    /// What the clearance and the blocks take.
    pub(super) fn bytes(vehicle: &Vehicle) -> usize {
        Clearance::vertex_count(&vehicle.map).saturating_mul(Clearance::BYTES_PER_VERTEX + 2)
    }

    /// The side of the squares of the coarsest search. A wall, with the band that the turning point
    /// cannot enter, is thicker than two of them, or else they are cells.
    pub(super) fn coarse_side(&self) -> f64 {
        (self.vehicle.body.inradius / 2.0).floor().max(1.0)
    }

    /// Whether a body that fits at the start of the leg can drive it.
    pub(super) fn is_free(&self, leg: Leg) -> bool {
        let body = &self.vehicle.body;
        let length = leg.length.abs();
        if length == 0.0 && body.is_disc() {
            return true;
        }
        if self.clearance.at_most(leg.end().point) < body.inradius - 2.0 * TOLERANCE {
            return false;
        }
        let longest_piece = body.reach().max(2.0);
        let piece = (longest_piece / length).min(MOST_TURN_PER_PIECE / leg.turn.abs());
        let mut done = 0.0;
        while done < 1.0 {
            // The turning point can go this far at any heading.
            let room = self.clearance.at_least(leg.at(done).point) - body.reach();
            if room > length * piece.min(1.0 - done) / 2.0 {
                done += room / length;
                continue;
            }
            let next = (done + piece).min(1.0);
            if !self.obstacles.admits(leg.part(done, next)) {
                return false;
            }
            done = next;
        }
        true
    }

    pub(super) fn are_free(&self, legs: &[Leg]) -> bool {
        legs.iter().all(|&leg| self.is_free(leg))
    }

    /// The cheapest direct connection that is free, among the `most` cheapest.
    pub(super) fn connect(
        &self,
        steering: Steering,
        from: Pose,
        to: Target,
        most: usize,
    ) -> Option<Connection> {
        let mut cheapest = steering.connections(from, to).into_iter().take(most);
        cheapest.find(|connection| self.are_free(&connection.legs))
    }

    /// The cost of the legs, with their penalties.
    pub(super) fn score(&self, steering: Steering, legs: &[Leg]) -> f64 {
        let score = |&leg: &Leg| steering.cost(leg) + self.penalty(leg);
        legs.iter().map(score).sum()
    }

    /// What the leg pays for coming nearer to solid cells than the vehicle should keep away.
    pub(super) fn penalty(&self, leg: Leg) -> f64 {
        let keep_away = self.vehicle.keep_away;
        if keep_away == 0.0 {
            return 0.0;
        }
        let travel = leg.travel(self.vehicle.body.corner_reach);
        let samples = (travel / (keep_away / 4.0).max(0.5)).ceil();
        let spacing = travel / samples;
        let mut penalty = 0.0;
        let mut sample = 0.5;
        while sample < samples {
            let gap = self.gap(leg.at(sample / samples));
            penalty += self.penalty_rate(gap) * spacing;
            sample += ((gap - keep_away) / spacing).floor().max(1.0);
        }
        penalty
    }

    /// The penalty for moving the length of a cell with this gap to the solid cells. It is steep at
    /// first, so that no corner is worth cutting, and goes on rising, so that a door is taken in
    /// its middle.
    pub(super) fn penalty_rate(&self, gap: f64) -> f64 {
        let keep_away = self.vehicle.keep_away;
        let shortfall = keep_away - gap.max(0.0);
        if shortfall <= 0.0 {
            return 0.0;
        }
        let turning = self.vehicle.steering.turn_cost / self.vehicle.body.reach().max(1.0);
        let scale = 8.0 * self.vehicle.steering.forward_cost.max(turning.min(100.0));
        scale * (shortfall.min(1.0) + shortfall / keep_away.max(1.0))
    }

    /// About how far the body is from the solid cells. Beyond the distance to keep away, it may be
    /// farther.
    fn gap(&self, pose: Pose) -> f64 {
        let body = &self.vehicle.body;
        let at_any_heading = self.clearance.at_least(pose.point) - body.reach();
        if at_any_heading > self.vehicle.keep_away {
            return at_any_heading;
        }
        let axes = pose.axes();
        let mut least = f64::INFINITY;
        let mut index = 0;
        while let Some(&probe) = self.probes.get(index) {
            let here = self.clearance.about(axes.to_map(probe));
            least = least.min(here);
            // The probes in between cannot be nearer than the least.
            index += (((here - least) / self.probe_spacing) as usize).max(1);
        }
        least - body.radius
    }
}

fn probes(body: &Outline, spacing: f64) -> Vec<DVec2> {
    let mut probes = Vec::new();
    for edge in body.edges() {
        let count = (edge.from.distance(edge.to) / spacing).ceil().max(1.0);
        for index in 0..count as u32 {
            probes.push(edge.from.lerp(edge.to, f64::from(index) / count));
        }
    }
    probes
}
