//! The problem as the algorithms see it: numbered cells, and each robot's distance from each.

use grid_core::path::Terrain;
use grid_core::{Connectivity, Limit, Meter, Pos};

use super::Fleet;

/// The number of an open cell.
pub(super) type Vertex = u32;

/// No vertex, robot, distance or tick.
pub(super) const NONE: u32 = u32::MAX;

/// A robot's vertex at each tick up to its last arrival, after which it stays.
pub(super) type Track = std::sync::Arc<[Vertex]>;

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

/// The track without the waits at its end.
pub(super) fn trimmed(vertices: &[Vertex]) -> Track {
    let waits = vertices
        .iter()
        .rev()
        .take_while(|&vertex| Some(vertex) == vertices.last())
        .count();
    vertices[..=vertices.len() - waits].into()
}

#[derive(Clone, Debug)]
pub(super) struct Instance {
    /// By vertex, in reading order.
    pub(super) cells: Vec<Pos>,
    /// By vertex: itself and its neighbours, and how many those are.
    moves: Vec<([Vertex; 5], u8)>,
    pub(super) starts: Vec<Vertex>,
    pub(super) goals: Vec<Vertex>,
    /// By robot and vertex: the fewest steps to its goal.
    pub(super) distances: Vec<Vec<u32>>,
}

impl Instance {
    pub(super) fn new(fleet: &Fleet, meter: &mut Meter<'_>) -> Result<Self, Limit> {
        let (map, trips) = (fleet.map(), fleet.trips());
        meter.hold((4 * trips.len() + 64) * map.count_open() + 32 * map.size().area())?;
        let cells: Vec<Pos> = map.open_cells().collect();
        let mut vertices = map.map(|_| NONE);
        for (vertex, &cell) in (0..).zip(&cells) {
            vertices[cell] = vertex;
        }
        let mut moves = Vec::with_capacity(cells.len());
        for &cell in &cells {
            let (mut targets, mut count) = ([vertices[cell]; 5], 1);
            for (_, &near) in vertices
                .neighbours(cell, Connectivity::Four)
                .filter(|(_, near)| **near != NONE)
            {
                targets[count] = near;
                count += 1;
            }
            moves.push((targets, count as u8));
        }
        let (starts, goals) = trips
            .iter()
            .map(|&(start, goal)| (vertices[start], vertices[goal]))
            .unzip();

        let (terrain, mut distances) = (Terrain::new(map), Vec::new());
        let table = |&(_, goal): &(Pos, Pos)| -> Result<Vec<u32>, Limit> {
            let field = terrain.finder().field([goal])?;
            Ok(cells
                .iter()
                .map(|&cell| field.cost(cell).map_or(NONE, |steps| steps as u32))
                .collect())
        };
        for batch in trips.chunks(((1 << 19) / cells.len().max(1)).max(2)) {
            meter.tick(0)?;
            for table in map_all(batch.iter().collect(), table) {
                distances.push(table?);
            }
        }
        Ok(Self {
            cells,
            moves,
            starts,
            goals,
            distances,
        })
    }

    pub(super) fn robots(&self) -> usize {
        self.starts.len()
    }

    /// The vertex itself, and then its neighbours.
    #[inline]
    pub(super) fn moves(&self, vertex: Vertex) -> &[Vertex] {
        let (targets, count) = &self.moves[vertex as usize];
        &targets[..usize::from(*count)]
    }

    #[inline]
    pub(super) fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        &self.moves(vertex)[1..]
    }

    #[inline]
    pub(super) fn distance(&self, robot: usize, vertex: Vertex) -> u32 {
        self.distances[robot][vertex as usize]
    }

    /// What the robot would cost on its own.
    pub(super) fn lone_cost(&self, robot: usize) -> u32 {
        self.distance(robot, self.starts[robot])
    }

    pub(super) fn lower_bound(&self) -> u64 {
        (0..self.robots())
            .map(|robot| u64::from(self.lone_cost(robot)))
            .sum()
    }
}

/// Does a job for each item, on all threads where there are several.
pub(super) fn map_all<T: Send, U: Send>(
    items: Vec<T>,
    job: impl Fn(T) -> U + Send + Sync,
) -> Vec<U> {
    #[cfg(feature = "rayon")]
    if items.len() > 1 {
        use rayon::prelude::*;
        return items.into_par_iter().map(job).collect();
    }
    items.into_iter().map(job).collect()
}
