//! The distance from each vertex to one goal, by a breadth-first search that goes only as far as it
//! has been asked to.
//!
//! A distance exceeds the Manhattan distance by an even number, which is small on most floors. So
//! the table holds half of that, the *detour*, in one byte:
//!
//! ```text
//! G # .      0 # 6      0 # 2
//! . # .      1 # 5      0 # 1
//! . . .      2 3 4      0 0 0
//! floor      distance   detour
//! ```
//!
//! Only a floor with detours too long for that gets a second table, of four bytes a vertex.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU32};
use std::sync::{Mutex, OnceLock, PoisonError};

use grid_core::Pos;

use super::floor::{Floor, NONE, Vertex};

/// A byte is one of these, or 1 more than the detour.
const UNKNOWN: u8 = 0;
const IN_WIDE_TABLE: u8 = u8::MAX;

/// Threads may share it.
#[derive(Debug)]
pub(super) struct DistanceTable {
    goal: Pos,
    detours: Box<[AtomicU8]>,
    wide: OnceLock<Box<[AtomicU32]>>,
    frontier: Mutex<Frontier>,
}

/// The farthest vertices that are known.
#[derive(Debug)]
struct Frontier {
    vertices: Vec<Vertex>,
    distance: u32,
}

impl DistanceTable {
    pub(super) const MOST_BYTES_PER_VERTEX: usize = 5;

    pub(super) fn new(floor: &Floor, goal: Vertex) -> Self {
        let table = Self {
            goal: floor.cell(goal),
            detours: floor.vertices().map(|_| AtomicU8::new(UNKNOWN)).collect(),
            wide: OnceLock::new(),
            frontier: Mutex::new(Frontier {
                vertices: vec![goal],
                distance: 0,
            }),
        };
        table.record(floor, goal, 0);
        table
    }

    pub(super) fn bytes(&self) -> usize {
        let wide = self.wide.get().map_or(0, |wide| size_of_val(&**wide));
        self.detours.len() + wide + size_of::<Self>()
    }

    /// `NONE` where the goal cannot be reached.
    #[inline]
    pub(super) fn get(&self, floor: &Floor, vertex: Vertex) -> u32 {
        match self.detours[vertex as usize].load(Acquire) {
            UNKNOWN | IN_WIDE_TABLE => self.get_slowly(floor, vertex),
            byte => self.manhattan(floor, vertex) + 2 * u32::from(byte - 1),
        }
    }

    #[inline]
    fn manhattan(&self, floor: &Floor, vertex: Vertex) -> u32 {
        let cell = floor.cell(vertex);
        cell.row.abs_diff(self.goal.row) + cell.col.abs_diff(self.goal.col)
    }

    #[inline]
    fn is_known(&self, vertex: Vertex) -> bool {
        self.detours[vertex as usize].load(Acquire) != UNKNOWN
    }

    #[inline(never)]
    fn get_slowly(&self, floor: &Floor, vertex: Vertex) -> u32 {
        if !self.is_known(vertex) {
            self.search_until_known(floor, vertex);
        }
        match (self.detours[vertex as usize].load(Acquire), self.wide.get()) {
            (UNKNOWN, _) => NONE,
            (IN_WIDE_TABLE, Some(wide)) => wide[vertex as usize].load(Relaxed),
            _ => self.get(floor, vertex),
        }
    }

    fn search_until_known(&self, floor: &Floor, wanted: Vertex) {
        let mut frontier = self.frontier.lock().unwrap_or_else(PoisonError::into_inner);
        let mut next = Vec::with_capacity(frontier.vertices.len() + 8);
        while !self.is_known(wanted) && !frontier.vertices.is_empty() {
            let distance = frontier.distance + 1;
            for &from in &frontier.vertices {
                for &to in floor.neighbours(from) {
                    if !self.is_known(to) {
                        self.record(floor, to, distance);
                        next.push(to);
                    }
                }
            }
            std::mem::swap(&mut frontier.vertices, &mut next);
            frontier.distance = distance;
            next.clear();
        }
    }

    #[inline]
    fn record(&self, floor: &Floor, vertex: Vertex, distance: u32) {
        let detour = (distance - self.manhattan(floor, vertex)) / 2;
        let byte = u8::try_from(detour + 1).unwrap_or(IN_WIDE_TABLE);
        if byte == IN_WIDE_TABLE {
            let new_table = || floor.vertices().map(|_| AtomicU32::new(0)).collect();
            self.wide.get_or_init(new_table)[vertex as usize].store(distance, Relaxed);
        }
        self.detours[vertex as usize].store(byte, Release);
    }
}

#[cfg(test)]
mod tests {
    use grid_core::{Mask, Size};

    use super::*;

    #[test]
    fn in_any_order_of_asking_it_agrees_with_a_whole_search() {
        let mut rng = fastrand::Rng::with_seed(1);
        let noise = Mask::from_fn(Size::new(30, 30), |_| rng.f32() < 0.25);
        let serpentine = Mask::from_fn(Size::new(41, 41), |Pos { row, col }| {
            row % 2 == 1 && col != row % 4 / 2 * 40
        });
        for (map, needs_wide_table) in [(noise, false), (serpentine, true)] {
            let floor = Floor::new(map.open_cells().collect());
            let table = DistanceTable::new(&floor, 20);
            let plain = map.distances(floor.cell(20));
            let mut vertices: Vec<Vertex> = floor.vertices().collect();
            rng.shuffle(&mut vertices);
            for vertex in vertices {
                let distance = plain[floor.cell(vertex)].unwrap_or(NONE);
                assert_eq!(table.get(&floor, vertex), distance);
            }
            assert_eq!(table.wide.get().is_some(), needs_wide_table);
        }
    }
}
