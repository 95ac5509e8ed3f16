//! The steps of the search at any heading, in turn.

use std::f64::consts::TAU;

use grid_core::{Budget, Limit, Mask, Meter, NoSolution, Regions};

use super::clearance::Clearance;
use super::heuristic::Heuristic;
use super::hybrid_astar::{self, Pass, Resolution, Trip};
use super::lanes::Lanes;
use super::proof;
use super::shorten::shorten;
use super::site::Site;
use crate::drive::frame::centre_of;
use crate::drive::geometry::TOLERANCE;
use crate::drive::lattice::{GridPose, PoseLattice};
use crate::drive::leg::{Leg, Pose, Target, merged, wrapped};
use crate::drive::trajectory::Trajectory;
use crate::drive::vehicle::Vehicle;
use crate::reason::Reason;

/// The headings of each pass. From one pass to the next, the side of a square is halved.
const HEADINGS: [u16; 4] = [24, 48, 72, 144];
/// What each pass after the first may expand: with no route in hand, and with a roundabout one.
const STATES_TO_FIND: usize = 400_000;
const STATES_TO_IMPROVE: usize = 50_000;

/// A route from exactly the start to exactly the goal.
pub(in crate::drive) fn route(
    vehicle: &Vehicle,
    meter: &mut Meter<'_>,
) -> Result<Vec<Leg>, NoSolution<Reason, Trajectory>> {
    let site = Site::new(vehicle, meter)?;
    let mut planner = Planner {
        site: &site,
        best: None,
        has_tried_lattice: false,
    };
    match planner.run(meter) {
        Ok(Some(reason)) => Err(NoSolution::Unsolvable(reason)),
        Ok(None) => Ok(planner.best.ok_or(Limit::Resolution)?.legs),
        Err(limit) => Err(NoSolution::Stopped {
            limit,
            best: planner.best.map(|best| vehicle.trajectory(&best.legs)),
            lower_bound: 0,
        }),
    }
}

/// Open at the cells whose centres the largest disc about the turning point can get to.
pub(in crate::drive) fn reachable(vehicle: &Vehicle, meter: &mut Meter<'_>) -> Result<Mask, Limit> {
    meter.hold(Site::bytes(vehicle))?;
    let size = vehicle.map.size();
    let clearance = Clearance::new(&vehicle.map, meter)?;
    // At the centre of a corridor, the interpolation is up to half a cell too low.
    let needed = vehicle.body.inradius - 0.5;
    let mut too_tight = Mask::from_fn(size, |cell| {
        vehicle.map.is_solid(cell) || clearance.about(centre_of(cell, size)) < needed
    });
    too_tight.set(vehicle.start_cell(), false);
    meter.tick(0)?;
    let mut reached = !&Mask::new(size);
    if let Some(region) = too_tight.open().components().at(vehicle.start_cell()) {
        reached.set_all(region.cells(), false);
    }
    Ok(reached)
}

struct Candidate {
    legs: Vec<Leg>,
    /// The cost, with the penalty for not keeping away.
    score: f64,
}

struct Planner<'a> {
    site: &'a Site<'a>,
    best: Option<Candidate>,
    has_tried_lattice: bool,
}

impl Planner<'_> {
    /// Leaves the best route that it finds in `best`, or returns the proof that there is none.
    fn run(&mut self, meter: &mut Meter<'_>) -> Result<Option<Reason>, Limit> {
        let site = self.site;
        let vehicle = site.vehicle;
        if proof::is_goal_blocked(site, meter)? {
            return Ok(Some(Reason::GoalBlocked));
        }
        let is_direct_best = self.try_direct(meter)?;
        if self.best.is_none()
            && let Some(reason) = self.refute(meter)?
        {
            return Ok(Some(reason));
        }
        if !is_direct_best {
            self.search(meter)?;
        }
        let straight_line = vehicle.start.point.distance(vehicle.goal.point);
        let least = straight_line * vehicle.steering.least_rate() + TOLERANCE;
        if self.must_match_lattice() && self.best.as_ref().is_none_or(|best| best.score > least) {
            self.try_lattice(meter)?;
        }
        Ok(None)
    }

    fn refute(&self, meter: &mut Meter<'_>) -> Result<Option<Reason>, Limit> {
        let vehicle = self.site.vehicle;
        // A turning point outside the body may pass over solid cells.
        if vehicle.body.inradius > 2.0 * TOLERANCE
            && let Some(reason) =
                Reason::for_one_cell(&vehicle.map, vehicle.start_cell(), vehicle.goal_cell())
        {
            return Ok(Some(reason));
        }
        Ok(proof::is_fenced_off(self.site, meter)?.then_some(Reason::NoRoom))
    }

    /// Keeps the route if it is the best so far.
    fn offer(&mut self, legs: &[Leg]) {
        let score = self.site.score(self.site.vehicle.steering, legs);
        if self.best.as_ref().is_none_or(|best| score <= best.score) {
            let legs = legs.to_vec();
            self.best = Some(Candidate { legs, score });
        }
    }

    fn offer_shortened(&mut self, mut legs: Vec<Leg>, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let result = shorten(self.site, &mut legs, meter);
        self.offer(&legs);
        result
    }

    /// Offers the direct connections that are free. Returns whether the cheapest of all is among
    /// them, without a penalty.
    fn try_direct(&mut self, meter: &mut Meter<'_>) -> Result<bool, Limit> {
        let vehicle = self.site.vehicle;
        let connections = vehicle.steering.connections(vehicle.start, vehicle.goal);
        let Some(cheapest) = connections.first() else {
            return Ok(false);
        };
        // Of those that cost the same but for rounding, the one with the fewest legs.
        let mut free = connections.iter().filter(|it| self.site.are_free(&it.legs));
        let Some(first) = free.next() else {
            return Ok(false);
        };
        let equals = free.take_while(|it| it.cost < first.cost + TOLERANCE);
        let plainest = [first]
            .into_iter()
            .chain(equals)
            .min_by_key(|it| it.legs.len());
        self.offer(&plainest.unwrap_or(first).legs);
        meter.tick(1)?;
        let least = cheapest.cost + 2.0 * TOLERANCE;
        Ok(self.best.as_ref().is_some_and(|best| best.score <= least))
    }

    /// Runs hybrid A* ever more finely, until it has a route.
    fn search(&mut self, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let vehicle = self.site.vehicle;
        let lanes = Lanes::new(self.site);
        let forwards = self.trip(vehicle.start, vehicle.goal, false, meter)?;
        let first_pass = self.pass(0, usize::MAX);
        if let Some(legs) = hybrid_astar::search(self.site, &lanes, &forwards, first_pass, meter)? {
            self.offer_shortened(legs, meter)?;
        }
        if self.best.is_none() && vehicle.steering.turns_on_the_spot() {
            self.try_lattice(meter)?;
        }

        // A tight goal is easier to leave than to enter, so time runs backwards too.
        let mut backwards = None;
        for level in 1..HEADINGS.len() {
            let most_states = match &self.best {
                None => STATES_TO_FIND,
                Some(best) if level == 1 && Self::is_roundabout(best, &forwards) => {
                    STATES_TO_IMPROVE
                }
                Some(_) => break,
            };
            let pass = self.pass(level, most_states);
            let verdict = hybrid_astar::search(self.site, &lanes, &forwards, pass, meter)?;
            if let Some(legs) = verdict {
                self.offer_shortened(legs, meter)?;
                break;
            }
            let Some(goal) = vehicle.goal.pose() else {
                continue;
            };
            let trip = match &backwards {
                Some(trip) => trip,
                None => backwards.insert(self.trip(goal, vehicle.start.into(), true, meter)?),
            };
            if let Some(legs) = hybrid_astar::search(self.site, &lanes, trip, pass, meter)? {
                let legs = legs.into_iter().rev().map(Leg::reversed).collect();
                self.offer_shortened(legs, meter)?;
            }
        }
        Ok(())
    }

    fn trip(
        &self,
        start: Pose,
        goal: Target,
        is_backwards: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Trip, Limit> {
        let steering = self.site.vehicle.steering;
        let heuristic = Heuristic::new(self.site, goal.point, meter)?;
        let trips = if is_backwards { 2 } else { 1 };
        meter.hold(Site::bytes(self.site.vehicle).saturating_add(trips * heuristic.bytes()))?;
        Ok(Trip {
            start,
            goal,
            steering: if is_backwards {
                steering.reversed()
            } else {
                steering
            },
            heuristic,
        })
    }

    fn pass(&self, level: usize, most_states: usize) -> Pass {
        let resolution = |level: usize| Resolution {
            side: self.site.coarse_side() / f64::from(1 << level),
            headings: HEADINGS[level],
        };
        Pass {
            fine: resolution(level),
            coarse: resolution(0),
            most_states,
        }
    }

    /// Whether the route costs so much more than the disc's that it may have missed a tight way.
    fn is_roundabout(route: &Candidate, trip: &Trip) -> bool {
        let steering = trip.steering;
        let full_turn = TAU * steering.turn_cost.max(steering.turning_radius);
        let of_disc = trip.heuristic.at(trip.start.point).unwrap_or(0.0);
        route.score > 1.5 * of_disc + full_turn
    }

    /// Whether the route may cost no more than that of the lattice.
    fn must_match_lattice(&self) -> bool {
        let vehicle = self.site.vehicle;
        let size = vehicle.map.size();
        let is_on_lattice = |pose: Pose| {
            let nearest = GridPose::nearest(pose, size).exact(size);
            // A pose that was written with a few decimals is still meant.
            nearest.point.distance(pose.point) < 1e-3
                && wrapped(nearest.heading - pose.heading).abs() < TOLERANCE
        };
        let goal = Pose::new(vehicle.goal.point, vehicle.goal.heading.unwrap_or(0.0));
        vehicle.steering.turns_on_the_spot()
            && vehicle.keep_away == 0.0
            && is_on_lattice(vehicle.start)
            && is_on_lattice(goal)
    }

    /// Offers the lattice's route, if there is one and the exact ends can be joined to it.
    fn try_lattice(&mut self, meter: &mut Meter<'_>) -> Result<(), Limit> {
        if std::mem::replace(&mut self.has_tried_lattice, true) {
            return Ok(());
        }
        let Vehicle {
            map,
            body,
            steering,
            start,
            goal,
            ..
        } = self.site.vehicle;
        let lattice = PoseLattice::new(map, body, *steering, *start, *goal);
        let found = lattice.cheapest_route(&mut Budget::new().within(meter).start());
        let found = match found {
            // Its route is too dear to count, and so is no rival.
            Err(Limit::Cost) => None,
            other => other?,
        };
        let Some(legs) = found.and_then(|legs| self.with_exact_ends(&merged(legs))) else {
            return Ok(());
        };
        self.offer(&legs);
        self.offer_shortened(legs, meter)
    }

    /// Joins each end to the nearest pose of a route that it has a free connection with.
    fn with_exact_ends(&self, legs: &[Leg]) -> Option<Vec<Leg>> {
        /// How many legs at either end may be left out.
        const MOST_SKIPPED: usize = 4;
        let site = self.site;
        let Vehicle {
            steering,
            start,
            goal,
            ..
        } = *site.vehicle;
        let connect = |from, to| site.connect(steering, from, to, usize::MAX);
        let (first, lead_in) = (0..legs.len().min(MOST_SKIPPED))
            .find_map(|index| Some((index, connect(start, legs[index].from.into())?)))?;
        let (last, lead_out) = (first..legs.len())
            .rev()
            .take(MOST_SKIPPED)
            .find_map(|index| Some((index, connect(legs[index].end(), goal)?)))?;
        Some(merged(
            [&lead_in.legs, &legs[first..=last], &lead_out.legs].concat(),
        ))
    }
}
