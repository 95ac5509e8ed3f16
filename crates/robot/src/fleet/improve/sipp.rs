//! Safe interval path planning: A* for one robot among others, over a cell and a gap between two
//! stays there.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;

use super::timetable::Timetable;
use crate::fleet::floor::{NONE, Vertex};
use crate::fleet::instance::Instance;
use crate::fleet::track::Track;

#[derive(Clone, Copy)]
struct Node {
    vertex: Vertex,
    /// The gap is the one before this stay of the vertex.
    gap: u32,
    arrival: u32,
    parent: u32,
}

/// A node in the queue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// In one word, to compare quickly: a lower bound on the cost, then the distance left, then
    /// four bits of chance.
    rank: u64,
    node: u32,
}

/// What one search is asked.
struct Query<'a> {
    instance: &'a Instance,
    table: &'a Timetable,
    robot: usize,
    /// The most that its track may cost.
    most: u32,
    /// From this tick on, no other robot comes to its goal.
    goal_is_free: u32,
}

#[derive(Clone)]
pub(super) struct Sipp {
    nodes: Vec<Node>,
    queue: BinaryHeap<Reverse<Entry>>,
    /// By vertex: where its gaps begin in `earliest`, if this search has met it.
    offsets: Vec<u32>,
    met: Vec<Vertex>,
    earliest: Vec<u32>,
    /// The nodes that all its searches have expanded.
    pub(super) expanded: u64,
}

impl Sipp {
    pub(super) fn new(vertices: usize) -> Self {
        Self {
            nodes: Vec::new(),
            queue: BinaryHeap::new(),
            offsets: vec![NONE; vertices],
            met: Vec::new(),
            earliest: Vec::new(),
            expanded: 0,
        }
    }

    /// A cheapest track that collides with none in the table, if one costs at most `most`.
    pub(super) fn track(
        &mut self,
        instance: &Instance,
        table: &Timetable,
        robot: usize,
        most: u32,
        rng: &mut Rng,
    ) -> Option<Track> {
        let goal = instance.goals[robot];
        let goal_is_free = table.at(goal).last().map_or(0, |stay| stay.last + 1);
        if goal_is_free.max(instance.lone_cost(robot)) > most {
            return None;
        }
        let query = Query {
            instance,
            table,
            robot,
            most,
            goal_is_free,
        };
        self.begin_at(instance.starts[robot]);
        while let Some(Reverse(entry)) = self.queue.pop() {
            let node = self.nodes[entry.node as usize];
            if *self.earliest(table, node.vertex, node.gap) < node.arrival {
                continue;
            }
            let next_stay = table.at(node.vertex).get(node.gap as usize);
            if node.vertex == goal && next_stay.is_none() {
                return Some(self.track_to(entry.node));
            }
            self.expanded += 1;
            let deadline = next_stay.map_or(NONE, |stay| stay.first);
            for &next in instance.floor.neighbours(node.vertex) {
                self.step(&query, entry.node, next, deadline, rng);
            }
        }
        None
    }

    fn begin_at(&mut self, start: Vertex) {
        for vertex in self.met.drain(..) {
            self.offsets[vertex as usize] = NONE;
        }
        self.earliest.clear();
        self.queue.clear();
        self.queue.push(Reverse(Entry { rank: 0, node: 0 }));
        self.nodes.clear();
        self.nodes.push(Node {
            vertex: start,
            gap: 0,
            arrival: 0,
            parent: NONE,
        });
    }

    /// Queues the earliest arrival in each gap of `next` that the robot can get to by `deadline`,
    /// when another comes to where it is.
    #[inline]
    fn step(&mut self, query: &Query<'_>, parent: u32, next: Vertex, deadline: u32, rng: &mut Rng) {
        let from = self.nodes[parent as usize];
        let left = query.instance.distance(query.robot, next);
        let soonest = from.arrival + 1;
        let latest = deadline.min(query.most.saturating_sub(left));
        if soonest > latest {
            return;
        }
        let stays = query.table.at(next);
        for gap in stays.partition_point(|stay| stay.first <= soonest)..=stays.len() {
            let before = stays.get(gap.wrapping_sub(1));
            let opens = before.map_or(0, |stay| stay.last.saturating_add(1));
            let arrival = opens.max(soonest);
            if arrival > latest {
                break;
            }
            let is_swap = arrival == opens && before.is_some_and(|stay| stay.next == from.vertex);
            if is_swap || stays.get(gap).is_some_and(|stay| stay.first <= arrival) {
                continue;
            }
            let earliest = self.earliest(query.table, next, gap as u32);
            if arrival >= *earliest {
                continue;
            }
            *earliest = arrival;
            let bound = (arrival + left).max(query.goal_is_free);
            self.queue.push(Reverse(Entry {
                rank: u64::from(bound) << 32 | u64::from(left) << 4 | rng.u64(..) >> 60,
                node: self.nodes.len() as u32,
            }));
            self.nodes.push(Node {
                vertex: next,
                gap: gap as u32,
                arrival,
                parent,
            });
        }
    }

    /// The earliest arrival that is known in a gap.
    #[inline]
    fn earliest(&mut self, table: &Timetable, vertex: Vertex, gap: u32) -> &mut u32 {
        let offset = &mut self.offsets[vertex as usize];
        if *offset == NONE {
            *offset = self.earliest.len() as u32;
            let gaps = table.at(vertex).len() + 1;
            self.earliest.resize(self.earliest.len() + gaps, NONE);
            self.met.push(vertex);
        }
        &mut self.earliest[(*offset + gap) as usize]
    }

    fn track_to(&self, mut number: u32) -> Track {
        let mut track = vec![0; self.nodes[number as usize].arrival as usize + 1];
        let mut end = track.len();
        while let Some(node) = self.nodes.get(number as usize) {
            track[node.arrival as usize..end].fill(node.vertex);
            end = node.arrival as usize;
            number = node.parent;
        }
        track.into()
    }
}
