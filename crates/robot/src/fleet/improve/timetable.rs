//! Who is on each cell, and when.

use crate::fleet::instance::{NONE, Vertex};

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
    track.chunk_by(|a, b| a == b).scan(0, move |tick, same| {
        let first = std::mem::replace(tick, *tick + same.len()) as u32;
        let (last, next) = track
            .get(*tick)
            .map_or((NONE, NONE), |&next| (*tick as u32 - 1, next));
        Some((
            same[0],
            Stay {
                first,
                last,
                robot: robot as u32,
                next,
            },
        ))
    })
}

impl Timetable {
    pub(super) fn new(vertices: usize) -> Self {
        Self {
            stays: vec![Vec::new(); vertices],
        }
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
        stays(0, track).all(|(vertex, stay)| {
            let is_free = self
                .since(vertex, stay.first)
                .first()
                .is_none_or(|other| other.first > stay.last);
            let is_swap = |other: &Stay| (other.last, other.next) == (stay.last, vertex);
            is_free
                && (stay.next == NONE
                    || !self
                        .since(stay.next, stay.last)
                        .first()
                        .is_some_and(is_swap))
        })
    }
}
