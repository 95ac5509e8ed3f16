//! One robot's way through time.

use std::sync::Arc;

use super::floor::Vertex;

/// A robot's vertex at each tick up to its last arrival, after which it stays.
pub(super) type Track = Arc<[Vertex]>;

#[inline]
pub(super) fn at(track: &[Vertex], tick: usize) -> Vertex {
    track[tick.min(track.len() - 1)]
}

pub(super) fn cost(track: &[Vertex]) -> u32 {
    track.len() as u32 - 1
}

pub(super) fn total_cost(tracks: &[Track]) -> u64 {
    tracks.iter().map(|track| u64::from(cost(track))).sum()
}

/// The track through these vertices, without the waits at its end.
pub(super) fn trimmed(vertices: impl Iterator<Item = Vertex>) -> Track {
    let mut vertices: Vec<Vertex> = vertices.collect();
    while matches!(vertices[..], [.., before, last] if before == last) {
        vertices.pop();
    }
    vertices.into()
}
