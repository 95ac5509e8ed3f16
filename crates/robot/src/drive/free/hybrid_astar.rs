//! Hybrid A*: a search over exact poses, where two states are equal if they share a *bin*, which is
//! a square of the floor and a range of headings.
//!
//! From each pose it drives a short way straight, turns to the next heading on either side, joins a
//! lane that it is nearly on, or finishes with a direct connection.
//!
//! The engine takes equal states to be interchangeable, which two poses of one bin are not. So the
//! first pose to be expanded stands for its bin from then on, and remembers how it was reached.
//!
//! Dolgov, Thrun, Montemerlo and Diebel, *Practical Search Techniques in Path Planning for
//! Autonomous Driving*, 2008.

use std::cell::RefCell;
use std::f64::consts::TAU;
use std::hash::{Hash, Hasher};

use glam::DVec2;
use grid_core::{Limit, Meter, Outcome, Search, StateSpace, Successors};
use hashbrown::HashMap;

use super::heuristic::Heuristic;
use super::lanes::{Lane, LaneId, Lanes};
use super::site::Site;
use crate::drive::leg::{Leg, Pose, Target, merged, wrapped};
use crate::drive::steering::{Connection, Steering};

/// The engine's costs are whole numbers, with this many in the length of a cell.
const UNITS_PER_CELL: f64 = 64.0;
/// No move costs more cells than this, so that no sum overflows.
const MOST_COST: f64 = 1e9;
/// The heuristic knows nothing of turns. Trusting it this much more keeps the search narrow.
const HEURISTIC_WEIGHT: f64 = 1.25;
/// How many of the cheapest direct connections are tested.
const CONNECTIONS_TESTED: usize = 3;
/// What an expanded state takes, here and with its successors in the engine.
const BYTES_PER_EXPANSION: usize = 400;

/// How finely a search tells poses apart.
#[derive(Clone, Copy, Debug)]
pub(super) struct Resolution {
    /// Of a square, in cells.
    pub(super) side: f64,
    pub(super) headings: u16,
}

impl Resolution {
    fn angle(self) -> f64 {
        TAU / f64::from(self.headings)
    }

    /// A straight step is long enough to leave its square.
    fn step(self) -> f64 {
        1.5 * self.side
    }
}

/// Where to drive. It may be the vehicle's own trip, or that trip backwards in time.
pub(super) struct Trip {
    pub(super) start: Pose,
    pub(super) goal: Target,
    pub(super) steering: Steering,
    pub(super) heuristic: Heuristic,
}

/// One search.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    /// Near solid cells.
    pub(super) fine: Resolution,
    /// Where the body can turn freely.
    pub(super) coarse: Resolution,
    pub(super) most_states: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Bin {
    Goal,
    Pose {
        x: i32,
        y: i32,
        heading: u16,
        is_coarse: bool,
        /// A pose that is exactly on a lane must not give way to one that is nearly so.
        lane: Option<LaneId>,
    },
}

#[derive(Clone, Copy)]
struct Node {
    bin: Bin,
    pose: Pose,
    /// The number of the expanded node that it comes from.
    parent: u32,
    arrival: Arrival,
}

#[derive(Clone, Copy)]
enum Arrival {
    Start,
    Leg { length: f64, turn: f64 },
    Connection,
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.bin == other.bin
    }
}

impl Eq for Node {}

impl Hash for Node {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.bin.hash(hasher);
    }
}

/// The node that stands for each expanded bin, numbered in the order of expansion.
struct Expanded {
    nodes: Vec<Node>,
    numbers: HashMap<Bin, u32>,
    /// Watches the memory of these tables.
    meter: Meter<'static>,
    has_memory: bool,
}

struct HybridAstar<'a> {
    site: &'a Site<'a>,
    lanes: &'a Lanes<'a>,
    goal_lane: Option<Lane>,
    trip: &'a Trip,
    pass: Pass,
    expanded: RefCell<Expanded>,
}

/// A route, if this pass finds one. That it finds none proves nothing.
pub(super) fn search(
    site: &Site<'_>,
    lanes: &Lanes<'_>,
    trip: &Trip,
    pass: Pass,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Leg>>, Limit> {
    let space = HybridAstar {
        site,
        lanes,
        goal_lane: trip.goal.pose().map(|goal| lanes.through_goal(goal)),
        trip,
        pass,
        expanded: RefCell::new(Expanded {
            nodes: Vec::new(),
            numbers: HashMap::new(),
            meter: Meter::new(meter.remaining()),
            has_memory: true,
        }),
    };
    let outcome = Search::new(&space).within(meter).astar().outcome;
    let expanded = space.expanded.borrow();
    match outcome {
        Outcome::Solved(plan) => Ok(Some(space.route_to(*plan.end()))),
        Outcome::Stopped(limit) => Err(limit),
        Outcome::Unsolvable if !expanded.has_memory => Err(Limit::Memory),
        Outcome::Unsolvable => Ok(None),
    }
}

impl HybridAstar<'_> {
    fn is_in_the_open(&self, point: DVec2) -> bool {
        let room_to_turn = self.site.vehicle.body.reach() + self.pass.coarse.step();
        self.site.clearance.at_least(point) > room_to_turn + self.trip.steering.turning_radius
    }

    fn resolution(&self, is_coarse: bool) -> Resolution {
        if is_coarse {
            self.pass.coarse
        } else {
            self.pass.fine
        }
    }

    fn bin(&self, pose: Pose, lane: Option<LaneId>) -> Bin {
        let is_coarse = self.is_in_the_open(pose.point);
        let resolution = self.resolution(is_coarse);
        let heading = (pose.heading / resolution.angle()).round() as i64;
        Bin::Pose {
            x: (pose.point.x / resolution.side) as i32,
            y: (pose.point.y / resolution.side) as i32,
            heading: heading.rem_euclid(resolution.headings.into()) as u16,
            is_coarse,
            lane,
        }
    }

    /// The number of the node that stands for this one's bin. `None` if there is no room for more.
    fn number_of(&self, node: &Node) -> Option<u32> {
        let mut expanded = self.expanded.borrow_mut();
        if let Some(&number) = expanded.numbers.get(&node.bin) {
            return Some(number);
        }
        let count = expanded.nodes.len();
        expanded.has_memory &= expanded.meter.hold(count * BYTES_PER_EXPANSION).is_ok();
        if count == self.pass.most_states || !expanded.has_memory {
            return None;
        }
        expanded.nodes.push(*node);
        expanded.numbers.insert(node.bin, count as u32);
        Some(count as u32)
    }

    /// The straight steps, and the tightest turns to the headings on either side.
    fn short_legs(&self, from: Pose, resolution: Resolution) -> impl Iterator<Item = Leg> {
        let steering = self.trip.steering;
        let runs = steering
            .gears()
            .map(move |gear| Leg::new(from, gear * resolution.step(), 0.0));
        let heading = (from.heading / resolution.angle()).round();
        let turns = [1.0, -1.0].map(|side| (heading + side) * resolution.angle() - from.heading);
        let gears_of_turns = if steering.turns_on_the_spot() { 1 } else { 2 };
        let arcs = steering.gears().take(gears_of_turns).flat_map(move |gear| {
            turns.map(|turn| Leg::new(from, gear * steering.turning_radius * turn.abs(), turn))
        });
        runs.chain(arcs)
    }

    /// The poses on the lane to make for, if this one is nearly on it: for each gear, some leads.
    fn entries(&self, from: Pose, lane: &Lane, resolution: Resolution) -> Vec<Pose> {
        let local = lane.axes.to_local(from.point);
        if local.y.abs() > resolution.step() || !(lane.back..=lane.front).contains(&local.x) {
            return Vec::new();
        }
        let skew = wrapped(from.heading - lane.heading).abs();
        if skew > resolution.angle() {
            return Vec::new();
        }
        let steering = self.trip.steering;
        let radius = steering.turning_radius;
        let for_two_arcs = 2.2 * (radius * local.y.abs()).sqrt() + 3.0 * radius * skew;
        let short = resolution.step() + for_two_arcs;
        let long = short + self.site.vehicle.body.reach();
        let leads = steering.gears().flat_map(|it| [it * short, it * long]);
        let sideways = steering.turns_on_the_spot().then_some(0.0);
        let on_lane = |lead: f64| lane.axes.to_map(DVec2::new(local.x + lead, 0.0));
        leads
            .chain(sideways)
            .map(|lead| Pose::new(on_lane(lead), lane.heading))
            .collect()
    }

    /// Whether to try for the goal. From afar, only some of those that may see it do.
    fn may_finish(&self, from: Pose, number: u32, lane: Option<LaneId>) -> bool {
        let distance = from.point.distance(self.trip.goal.point);
        let manoeuvre = self.site.vehicle.body.reach() + self.trip.steering.turning_radius;
        let is_near = distance < 2.0 * manoeuvre + 2.0 * self.pass.coarse.step();
        let may_see = || {
            let around = self.trip.heuristic.at(from.point);
            around.is_some_and(|around| around < 1.1 * distance + manoeuvre)
        };
        is_near || lane == Some(LaneId::Goal) || number.is_multiple_of(8) && may_see()
    }

    fn connect(&self, from: Pose, to: Target) -> Option<Connection> {
        self.site
            .connect(self.trip.steering, from, to, CONNECTIONS_TESTED)
    }

    fn cost_of(&self, legs: &[Leg]) -> u64 {
        let cost = self.site.score(self.trip.steering, legs).min(MOST_COST);
        // No move is free, so that a route has no needless ones.
        (cost * UNITS_PER_CELL) as u64 + 1
    }

    fn route_to(&self, mut node: Node) -> Vec<Leg> {
        let expanded = self.expanded.borrow();
        let mut legs_backwards = Vec::new();
        loop {
            let parent = expanded.nodes[node.parent as usize];
            match node.arrival {
                Arrival::Start => return merged(legs_backwards.into_iter().rev()),
                Arrival::Leg { length, turn } => {
                    legs_backwards.push(Leg::new(parent.pose, length, turn));
                }
                Arrival::Connection => {
                    let is_goal = node.bin == Bin::Goal;
                    let target = if is_goal {
                        self.trip.goal
                    } else {
                        node.pose.into()
                    };
                    let connection = self.connect(parent.pose, target);
                    let legs = connection.expect("the search made this connection").legs;
                    legs_backwards.extend(legs.into_iter().rev());
                }
            }
            node = parent;
        }
    }
}

impl StateSpace for HybridAstar<'_> {
    type State = Node;
    /// A move is known by its cost alone.
    type Move = u64;

    fn start(&self) -> Node {
        Node {
            bin: self.bin(self.trip.start, Some(LaneId::Start)),
            pose: self.trip.start,
            parent: 0,
            arrival: Arrival::Start,
        }
    }

    fn is_goal(&self, node: &Node) -> bool {
        node.bin == Bin::Goal
    }

    fn successors(&self, node: &Node, next: &mut Successors<u64, Node>) {
        let Bin::Pose {
            is_coarse, lane, ..
        } = node.bin
        else {
            return;
        };
        let Some(number) = self.number_of(node) else {
            return;
        };
        let expanded = self.expanded.borrow();
        let from = expanded.nodes[number as usize].pose;
        let resolution = self.resolution(is_coarse);
        // Going by the order of expansion gives the same successors when the plan is rebuilt.
        let is_new = |bin: Bin| expanded.numbers.get(&bin).is_none_or(|&it| it > number);
        let child = |bin, pose, arrival| Node {
            bin,
            pose,
            parent: number,
            arrival,
        };

        for leg in self.short_legs(from, resolution) {
            let Leg { length, turn, .. } = leg;
            let end = leg.end();
            let bin = self.bin(end, lane.filter(|_| turn == 0.0));
            if is_new(bin) && self.site.is_free(leg) {
                next.push(
                    self.cost_of(&[leg]),
                    child(bin, end, Arrival::Leg { length, turn }),
                );
            }
        }
        let other_lanes = self.lanes.near(from.point).chain(&self.goal_lane);
        for other in other_lanes.filter(|other| Some(other.id) != lane) {
            for entry in self.entries(from, other, resolution) {
                let bin = self.bin(entry, Some(other.id));
                if is_new(bin)
                    && let Some(connection) = self.connect(from, entry.into())
                {
                    next.push(
                        self.cost_of(&connection.legs),
                        child(bin, entry, Arrival::Connection),
                    );
                }
            }
        }
        if self.may_finish(from, number, lane)
            && let Some(connection) = self.connect(from, self.trip.goal)
        {
            next.push(
                self.cost_of(&connection.legs),
                child(Bin::Goal, from, Arrival::Connection),
            );
        }
    }

    fn cost(&self, _: &Node, &cost: &u64, _: &Node) -> u64 {
        cost
    }

    fn estimate(&self, node: &Node) -> u64 {
        if node.bin == Bin::Goal {
            return 0;
        }
        let rate = self.trip.steering.least_rate() * HEURISTIC_WEIGHT * UNITS_PER_CELL;
        let cells = self.trip.heuristic.at(node.pose.point);
        cells.map_or(u64::MAX, |cells| (cells * rate) as u64)
    }
}
