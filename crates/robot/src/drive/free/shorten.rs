//! Makes a route cheaper and plainer, by replacing stretches of it with direct connections.
//!
//! A round walks along the route. At each leg it tries long shortcuts, and then random changes to
//! the next few legs: a shortcut between two points on them, or one by way of a point near a
//! corner, which moves that corner. The random numbers are seeded, so every run gives one route.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use fastrand::Rng;
use glam::DVec2;
use grid_core::{Limit, Meter};

use super::site::Site;
use crate::drive::leg::{Leg, Target, merged};

const MOST_ROUNDS: usize = 40;
/// A leg is left alone after so many rounds without a gain.
const PATIENCE: u8 = 3;
/// The legs that the long shortcuts span.
const LONG_SPANS: [usize; 9] = [128, 64, 32, 16, 12, 8, 6, 4, 3];
/// The most legs that a random change spans.
const SHORT_SPAN: usize = 6;
/// The random changes tried in a round: at most so many at each leg, and about so many in all.
const MOST_TRIES_PER_LEG: usize = 24;
const TRIES_PER_ROUND: usize = 20_000;
/// How many of the cheapest direct connections are tested.
const CONNECTIONS_TESTED: usize = 3;

#[derive(Clone, Copy)]
struct Entry {
    leg: Leg,
    /// Its cost, its penalty and its fee.
    score: f64,
    patience: u8,
}

/// A stretch to replace. It begins on the first leg that is still ahead.
struct Change {
    /// The share of the first leg that is kept.
    kept_before: f64,
    /// The last leg, and the share of it after which it is kept.
    last: usize,
    kept_after: f64,
    via: Option<DVec2>,
}

struct Shortener<'a> {
    site: &'a Site<'a>,
    /// The route is the legs behind, and then those ahead.
    behind: Vec<Entry>,
    ahead: VecDeque<Entry>,
    /// What each leg costs beyond its driving, so that a waypoint must earn its place.
    fee: f64,
    rng: Rng,
}

/// Improves the route in place. At a limit it is still a whole route.
pub(super) fn shorten(
    site: &Site<'_>,
    route: &mut Vec<Leg>,
    meter: &mut Meter<'_>,
) -> Result<(), Limit> {
    let vehicle = site.vehicle;
    let mut shortener = Shortener {
        site,
        behind: Vec::new(),
        ahead: VecDeque::new(),
        fee: 0.02
            * (vehicle.body.reach() + vehicle.keep_away).max(1.0)
            * vehicle.steering.least_rate(),
        rng: Rng::with_seed(1),
    };
    shortener.behind = route.iter().map(|&leg| shortener.entry(leg)).collect();
    let result = shortener.run(meter);
    let entries = shortener.behind.iter().chain(&shortener.ahead);
    *route = merged(entries.map(|entry| entry.leg));
    result
}

impl Shortener<'_> {
    fn entry(&self, leg: Leg) -> Entry {
        Entry {
            leg,
            score: self.site.score(self.site.vehicle.steering, &[leg]) + self.fee,
            patience: PATIENCE,
        }
    }

    fn run(&mut self, meter: &mut Meter<'_>) -> Result<(), Limit> {
        for _ in 0..MOST_ROUNDS {
            self.ahead = std::mem::take(&mut self.behind).into();
            let tries = (TRIES_PER_ROUND / self.ahead.len().max(1)).clamp(2, MOST_TRIES_PER_LEG);
            while let Some(first) = self.ahead.front_mut() {
                if first.patience > 0 {
                    first.patience -= 1;
                    meter.tick(1)?;
                    self.improve_first(tries);
                }
                self.behind.extend(self.ahead.pop_front());
            }
        }
        Ok(())
    }

    fn improve_first(&mut self, most_tries: usize) {
        let mut tried = 0;
        for span in LONG_SPANS {
            let span = span.min(self.ahead.len());
            if span == tried || span == 0 {
                continue;
            }
            tried = span;
            self.attempt(&Change {
                kept_before: 0.0,
                last: span - 1,
                kept_after: 1.0,
                via: None,
            });
        }
        for _ in 0..most_tries {
            if let Some(change) = self.random_change() {
                self.attempt(&change);
            }
        }
    }

    fn random_change(&mut self) -> Option<Change> {
        let last = self.rng.choice(1..SHORT_SPAN.min(self.ahead.len()))?;
        let mut change = Change {
            kept_before: 0.0,
            last,
            kept_after: 1.0,
            via: None,
        };
        if self.rng.u8(..3) > 0 {
            let [first, second] = [(); 2].map(|()| self.rng.usize(1..=last));
            let corner = self.ahead[first]
                .leg
                .from
                .point
                .midpoint(self.ahead[second].leg.from.point);
            let farthest = 2.0 * self.site.vehicle.body.reach().max(2.0);
            let distance = farthest * 0.005_f64.powf(self.rng.f64());
            change.via = Some(corner + DVec2::from_angle(TAU * self.rng.f64()) * distance);
        }
        let cuts_in_eight = if change.via.is_some() { 1 } else { 6 };
        if self.rng.u8(..8) < cuts_in_eight {
            change.kept_before = self.rng.f64();
        }
        if self.rng.u8(..8) < cuts_in_eight {
            change.kept_after = self.rng.f64();
        }
        Some(change)
    }

    /// Makes the change if its new legs are free, and it gains.
    fn attempt(&mut self, change: &Change) {
        let steering = self.site.vehicle.steering;
        let head = self.ahead[0].leg.part(0.0, change.kept_before);
        let tail = self.ahead[change.last].leg.part(change.kept_after, 1.0);
        let is_to_goal = change.last + 1 == self.ahead.len() && tail.is_negligible();
        let target = if is_to_goal {
            self.site.vehicle.goal
        } else {
            tail.from.into()
        };

        let mut to_via = Vec::new();
        if let Some(via) = change.via {
            let mut ways = steering
                .connections(head.end(), Target::at(via))
                .into_iter();
            let Some(cheapest) = ways.next() else { return };
            to_via = cheapest.legs;
        }
        let from = to_via.last().unwrap_or(&head).end();

        // The legs on either side are taken in, since they may merge with the new ones.
        let before = self.behind.last().copied();
        let after = self.ahead.get(change.last + 1).copied();
        let replaced = self.ahead.iter().take(change.last + 2).chain(&before);
        let to_beat = replaced.map(|entry| entry.score).sum::<f64>() - self.fee / 8.0;
        for connection in steering
            .connections(from, target)
            .iter()
            .take(CONNECTIONS_TESTED)
        {
            let mut legs: Vec<Leg> = before.iter().map(|entry| entry.leg).collect();
            legs.push(head);
            legs.extend(&to_via);
            legs.extend(&connection.legs);
            legs.push(tail);
            legs.extend(after.map(|entry| entry.leg));
            let legs = merged(legs);
            let without_penalties: f64 = legs.iter().map(|&it| steering.cost(it) + self.fee).sum();
            if without_penalties >= to_beat
                || !self.site.are_free(&to_via)
                || !self.site.are_free(&connection.legs)
            {
                continue;
            }
            let entries: Vec<Entry> = legs.into_iter().map(|leg| self.entry(leg)).collect();
            if entries.iter().map(|entry| entry.score).sum::<f64>() < to_beat {
                self.replace(change.last + 2, entries);
                return;
            }
        }
    }

    /// Puts these in place of the last leg behind and of up to `count` legs ahead.
    fn replace(&mut self, count: usize, entries: Vec<Entry>) {
        self.ahead.drain(..count.min(self.ahead.len()));
        let had_leg_behind = self.behind.pop().is_some();
        for entry in entries.into_iter().rev() {
            self.ahead.push_front(entry);
        }
        if had_leg_behind {
            self.behind.extend(self.ahead.pop_front());
        }
    }
}
