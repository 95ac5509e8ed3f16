//! Safe interval path planning: A* for one robot among others, over (cell, gap between two stays).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::timetable::Timetable;
use crate::fleet::instance::{Instance, NONE, Track, Vertex};

#[derive(Clone, Copy)]
struct Node {
    vertex: Vertex,
    /// The gap is the one before this stay of the vertex.
    gap: u32,
    arrival: u32,
    parent: u32,
}

#[derive(Clone)]
pub(super) struct Sipp {
    nodes: Vec<Node>,
    /// Nodes by a lower bound on the cost, then by the distance left, then by chance.
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    /// By vertex: where its gaps begin in `earliest`, if this search has met it.
    offsets: Vec<u32>,
    met: Vec<Vertex>,
    earliest: Vec<u32>,
    /// The nodes that all its searches have expanded.
    pub(super) work: u64,
}

impl Sipp {
    pub(super) fn new(vertices: usize) -> Self {
        let (offsets, queue) = (vec![NONE; vertices], BinaryHeap::new());
        Self {
            nodes: Vec::new(),
            queue,
            offsets,
            met: Vec::new(),
            earliest: Vec::new(),
            work: 0,
        }
    }

    /// The earliest arrival that is known in a gap.
    #[inline]
    fn earliest(&mut self, table: &Timetable, vertex: Vertex, gap: u32) -> &mut u32 {
        let offset = &mut self.offsets[vertex as usize];
        if *offset == NONE {
            *offset = self.earliest.len() as u32;
            self.earliest
                .resize(self.earliest.len() + table.at(vertex).len() + 1, NONE);
            self.met.push(vertex);
        }
        &mut self.earliest[(*offset + gap) as usize]
    }

    /// A cheapest track that collides with none in the table, if one costs at most `most`.
    pub(super) fn track(
        &mut self,
        instance: &Instance,
        table: &Timetable,
        robot: usize,
        most: u32,
        rng: &mut fastrand::Rng,
    ) -> Option<Track> {
        for vertex in self.met.drain(..) {
            self.offsets[vertex as usize] = NONE;
        }
        self.earliest.clear();
        self.queue.clear();
        self.nodes.clear();
        let (goal, distances) = (instance.goals[robot], &instance.distances[robot]);
        let goal_is_free = table.at(goal).last().map_or(0, |stay| stay.last + 1);
        if goal_is_free.max(instance.lone_cost(robot)) > most {
            return None;
        }
        self.nodes.push(Node {
            vertex: instance.starts[robot],
            gap: 0,
            arrival: 0,
            parent: NONE,
        });
        self.queue.push(Reverse((0, 0)));
        while let Some(Reverse((_, number))) = self.queue.pop() {
            let Node {
                vertex,
                gap,
                arrival,
                ..
            } = self.nodes[number as usize];
            if *self.earliest(table, vertex, gap) < arrival {
                continue;
            }
            // It must be gone by this tick.
            let deadline = table
                .at(vertex)
                .get(gap as usize)
                .map_or(NONE, |stay| stay.first);
            if vertex == goal && deadline == NONE {
                return Some(self.track_to(number));
            }
            self.work += 1;
            for &next in instance.neighbours(vertex) {
                let left = distances[next as usize];
                let latest = deadline.min(most.saturating_sub(left));
                if arrival >= latest {
                    continue;
                }
                let stays = table.at(next);
                for gap in stays.partition_point(|stay| stay.first <= arrival + 1)..=stays.len() {
                    let before = stays.get(gap.wrapping_sub(1));
                    let opens = before.map_or(0, |stay| stay.last.saturating_add(1));
                    let tick = opens.max(arrival + 1);
                    if tick > latest {
                        break;
                    }
                    let is_swap = tick == opens && before.is_some_and(|stay| stay.next == vertex);
                    if is_swap || stays.get(gap).is_some_and(|stay| stay.first <= tick) {
                        continue;
                    }
                    let earliest = self.earliest(table, next, gap as u32);
                    if tick < *earliest {
                        *earliest = tick;
                        let total = (tick + left).max(goal_is_free);
                        let key = u64::from(total) << 32 | u64::from(left) << 4 | rng.u64(..) >> 60;
                        self.queue.push(Reverse((key, self.nodes.len() as u32)));
                        self.nodes.push(Node {
                            vertex: next,
                            gap: gap as u32,
                            arrival: tick,
                            parent: number,
                        });
                    }
                }
            }
        }
        None
    }

    fn track_to(&self, mut number: u32) -> Track {
        let mut track = vec![0; self.nodes[number as usize].arrival as usize + 1];
        let mut end = track.len();
        while let Some(node) = self.nodes.get(number as usize) {
            track[node.arrival as usize..end].fill(node.vertex);
            (number, end) = (node.parent, node.arrival as usize);
        }
        track.into()
    }
}
