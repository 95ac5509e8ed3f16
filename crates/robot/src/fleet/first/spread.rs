//! Spreads the robots' routes over the floor.
//!
//! Left to their shortest paths, robots meet head on in narrow aisles, and push others off their
//! goals. So each in turn gets the route that is cheapest among the routes of the others, where a
//! step costs more against their flow, and over a goal that is already reached. Routes never wait,
//! and may collide. Since the robots fall behind them, they are spread anew every so many ticks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;

use grid_core::{Limit, Meter};

use super::routes::Routes;
use crate::fleet::floor::{NONE, Vertex};
use crate::fleet::instance::Instance;

/// What a step costs: in itself, for each robot that makes it the other way, and onto a robot that
/// is at its goal.
const STEP_COST: u32 = 16;
const ONCOMING_COST: u32 = 8;
const PARKED_COST: u32 = 140;
/// What the search reckons for each step still to make. It is too high, which keeps it narrow.
const STEP_ESTIMATE: u64 = 20;
/// A route is at most this many steps longer than the shortest.
const MOST_DETOUR: u32 = 16;
/// How often each robot is routed in one spreading.
const ROUNDS: usize = 2;
const LEAST_TICKS_BETWEEN_SPREADINGS: u32 = 20;
/// Spreading ends after so many times, or so many vertices expanded.
const MOST_SPREADINGS: u32 = 40;
const MOST_EXPANSIONS: u64 = 20_000_000;
/// A fleet whose lone distances sum to more is not spread, which would take longer than planning.
const MOST_TOTAL_DISTANCE: u64 = 1_000_000;

/// What the search for one route knows of a vertex.
#[derive(Clone, Copy, Default)]
struct Label {
    /// The number of the search. The rest is stale unless that is the present one.
    search: u32,
    cost: u32,
    tick: u32,
    parent: Vertex,
    is_expanded: bool,
}

/// A vertex in the queue. The fields are in order of their weight, and the least comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    total: u64,
    distance_left: u32,
    vertex: Vertex,
}

pub(super) struct Spreader<'a> {
    instance: &'a Instance,
    /// By robot.
    routes: Vec<Vec<Vertex>>,
    /// By vertex, and by its neighbour's place in the list: the routes that come from there.
    inflows: Vec<[u32; 4]>,
    /// By vertex: the tick from which a robot rests there, or `NONE`.
    parked_from: Vec<u32>,
    labels: Vec<Label>,
    searches: u32,
    queue: BinaryHeap<Reverse<Entry>>,
    period: u32,
    /// The calls of `tick` so far.
    ticks: u32,
    expansions: u64,
}

impl<'a> Spreader<'a> {
    /// Whether there is anything to gain, in reasonable time.
    pub(super) fn suits(instance: &Instance) -> bool {
        instance.robots() > 1 && instance.lower_bound() <= MOST_TOTAL_DISTANCE
    }

    /// What it takes, with the [`Routes`] that it sets.
    pub(super) fn bytes(instance: &Instance) -> usize {
        let steps = instance.lower_bound() as usize + instance.robots() * MOST_DETOUR as usize;
        instance.floor.len() * (size_of::<Label>() + 20) + steps * 12
    }

    pub(super) fn new(instance: &'a Instance) -> Self {
        let vertices = instance.floor.len();
        let mean_distance = instance.lower_bound() / instance.robots() as u64;
        Self {
            instance,
            routes: vec![Vec::new(); instance.robots()],
            inflows: vec![[0; 4]; vertices],
            parked_from: vec![NONE; vertices],
            labels: vec![Label::default(); vertices],
            searches: 0,
            queue: BinaryHeap::new(),
            period: (mean_distance as u32 / 4).max(LEAST_TICKS_BETWEEN_SPREADINGS),
            ticks: 0,
            expansions: 0,
        }
    }

    /// Tells where the robots are after one more tick, or at first at their starts. When that is
    /// due, it sets their routes from there.
    pub(super) fn tick(
        &mut self,
        now: &[Vertex],
        routes: &mut Routes<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let is_due = self.ticks.is_multiple_of(self.period)
            && self.ticks / self.period < MOST_SPREADINGS
            && self.expansions < MOST_EXPANSIONS;
        self.ticks = self.ticks.saturating_add(1);
        if !is_due {
            return Ok(());
        }
        for (robot, &vertex) in now.iter().enumerate() {
            self.replace_route(robot, Vec::new());
            self.parked_from[self.instance.goals[robot] as usize] =
                self.instance.distance(robot, vertex);
        }
        for _ in 0..ROUNDS {
            for (robot, &vertex) in now.iter().enumerate() {
                meter.tick(0)?;
                self.reroute(robot, vertex);
            }
        }
        for (robot, route) in self.routes.iter().enumerate() {
            routes.set(robot, route);
        }
        Ok(())
    }

    fn reroute(&mut self, robot: usize, start: Vertex) {
        let goal = self.instance.goals[robot] as usize;
        self.replace_route(robot, Vec::new());
        self.parked_from[goal] = NONE;
        let route = self.cheapest_route(robot, start);
        self.parked_from[goal] = route.len() as u32;
        self.replace_route(robot, route);
    }

    fn replace_route(&mut self, robot: usize, route: Vec<Vertex>) {
        let old_route = std::mem::replace(&mut self.routes[robot], route);
        for (route, change) in [(&old_route, -1), (&self.routes[robot], 1)] {
            for step in route.windows(2) {
                let neighbours = self.instance.floor.neighbours(step[1]);
                let side = neighbours.iter().take_while(|&&it| it != step[0]).count();
                let inflow = &mut self.inflows[step[1] as usize][side];
                *inflow = inflow.saturating_add_signed(change);
            }
        }
    }

    /// Weighted A*. The route is empty in the rare case that its first choices leave no way within
    /// the allowed length.
    fn cheapest_route(&mut self, robot: usize, start: Vertex) -> Vec<Vertex> {
        let goal = self.instance.goals[robot];
        let shortest = self.instance.distance(robot, start);
        self.searches += 1;
        self.queue.clear();
        let label = Label {
            search: self.searches,
            parent: NONE,
            ..Label::default()
        };
        self.enqueue(start, label, shortest);
        while let Some(Reverse(Entry { vertex, .. })) = self.queue.pop() {
            if vertex == goal {
                let parent = |&it: &Vertex| (it != start).then(|| self.labels[it as usize].parent);
                let mut route: Vec<Vertex> = successors(Some(goal), parent).collect();
                route.reverse();
                return route;
            }
            if !self.labels[vertex as usize].is_expanded {
                self.expand(robot, vertex, shortest + MOST_DETOUR);
            }
        }
        Vec::new()
    }

    fn expand(&mut self, robot: usize, from: Vertex, longest: u32) {
        self.expansions += 1;
        self.labels[from as usize].is_expanded = true;
        let here = self.labels[from as usize];
        let oncoming = self.inflows[from as usize];
        for (&to, oncoming) in self.instance.floor.neighbours(from).iter().zip(oncoming) {
            let is_parked_on = self.parked_from[to as usize] <= here.tick;
            let step = STEP_COST + ONCOMING_COST * oncoming + PARKED_COST * u32::from(is_parked_on);
            let label = Label {
                search: self.searches,
                cost: here.cost.saturating_add(step),
                tick: here.tick + 1,
                parent: from,
                is_expanded: false,
            };
            let old = self.labels[to as usize];
            if old.search == self.searches && (old.is_expanded || old.cost <= label.cost) {
                continue;
            }
            let distance_left = self.instance.distance(robot, to);
            if label.tick + distance_left <= longest {
                self.enqueue(to, label, distance_left);
            }
        }
    }

    fn enqueue(&mut self, vertex: Vertex, label: Label, distance_left: u32) {
        self.labels[vertex as usize] = label;
        self.queue.push(Reverse(Entry {
            total: u64::from(label.cost) + STEP_ESTIMATE * u64::from(distance_left),
            distance_left,
            vertex,
        }));
    }
}
