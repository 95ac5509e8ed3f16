//! Who is on each cell, and when.

use crate::fleet::floor::{NONE, Vertex};
use crate::fleet::track::Track;

/// One robot on one cell, from the tick `first` to the tick `last`.
#[derive(Clone, Copy)]
pub(super) struct Stay {
    pub(super) first: u32,
    /// `NONE` on its goal.
    pub(super) last: u32,
    pub(super) robot: u32,
    /// Where it goes then.
    pub(super) next: Vertex,
}

#[derive(Clone)]
pub(super) struct Timetable {
    /// By vertex, in order of time.
    stays: Vec<Vec<Stay>>,
}

/// The stays of a track, each with its vertex.
fn stays(robot: usize, track: &[Vertex]) -> impl Iterator<Item = (Vertex, Stay)> {
    let mut end = 0;
    track.chunk_by(|a, b| a == b).map(move |ticks| {
        let first = end as u32;
        end += ticks.len();
        let next = track.get(end).copied();
        let stay = Stay {
            first,
            last: next.map_or(NONE, |_| end as u32 - 1),
            robot: robot as u32,
            next: next.unwrap_or(NONE),
        };
        (ticks[0], stay)
    })
}

impl Timetable {
    pub(super) fn new(vertices: usize, tracks: &[Track]) -> Self {
        let mut lists = vec![Vec::new(); vertices];
        for (robot, track) in tracks.iter().enumerate() {
            for (vertex, stay) in stays(robot, track) {
                lists[vertex as usize].push(stay);
            }
        }
        for list in &mut lists {
            list.sort_unstable_by_key(|stay: &Stay| stay.first);
        }
        Self { stays: lists }
    }

    #[inline]
    pub(super) fn at(&self, vertex: Vertex) -> &[Stay] {
        &self.stays[vertex as usize]
    }

    /// The stays on a vertex that have not ended before this tick.
    #[inline]
    pub(super) fn since(&self, vertex: Vertex, tick: u32) -> &[Stay] {
        let stays = self.at(vertex);
        &stays[stays.partition_point(|stay| stay.last < tick)..]
    }

    pub(super) fn insert(&mut self, robot: usize, track: &[Vertex]) {
        for (vertex, stay) in stays(robot, track) {
            let list = &mut self.stays[vertex as usize];
            list.insert(list.partition_point(|other| other.first < stay.first), stay);
        }
    }

    pub(super) fn remove(&mut self, robot: usize, track: &[Vertex]) {
        for (vertex, stay) in stays(robot, track) {
            let list = &mut self.stays[vertex as usize];
            list.remove(list.partition_point(|other| other.first < stay.first));
        }
    }

    /// Whether the track collides with none in the table.
    pub(super) fn admits(&self, track: &[Vertex]) -> bool {
        stays(0, track).all(|(vertex, stay)| self.admits_stay(vertex, stay))
    }

    fn admits_stay(&self, vertex: Vertex, stay: Stay) -> bool {
        let next_here = self.since(vertex, stay.first).first();
        if next_here.is_some_and(|other| other.first <= stay.last) {
            return false;
        }
        let is_swap = |other: &Stay| other.last == stay.last && other.next == vertex;
        stay.next == NONE
            || !self
                .since(stay.next, stay.last)
                .first()
                .is_some_and(is_swap)
    }
}
