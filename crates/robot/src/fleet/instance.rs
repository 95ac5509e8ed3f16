//! Robots on one floor, as the algorithms see them.

use grid_core::{Limit, Meter, Pos};

use super::distances::DistanceTable;
use super::floor::{Floor, Vertex};
use super::parallel::map_all;

/// Tables of about this many vertices in all are made between two looks at the limits.
const VERTICES_PER_BATCH: usize = 1 << 20;

/// A robot is a place in its lists.
#[derive(Debug)]
pub(super) struct Instance {
    pub(super) floor: Floor,
    pub(super) starts: Vec<Vertex>,
    pub(super) goals: Vec<Vertex>,
    pub(super) tables: Vec<DistanceTable>,
}

impl Instance {
    /// An instance without its distance tables. The cells must be in reading order.
    pub(super) fn new(cells: Vec<Pos>, trips: &[(Pos, Pos)]) -> Self {
        let floor = Floor::new(cells);
        Self {
            starts: trips
                .iter()
                .map(|&(start, _)| floor.vertex(start))
                .collect(),
            goals: trips.iter().map(|&(_, goal)| floor.vertex(goal)).collect(),
            floor,
            tables: Vec::new(),
        }
    }

    /// Makes each robot's table, and fills it as far as the robot's start.
    pub(super) fn make_tables(&mut self, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let floor = &self.floor;
        let batch = (VERTICES_PER_BATCH / floor.len().max(1)).max(2);
        let mut bytes = 0_usize;
        for (goals, starts) in self.goals.chunks(batch).zip(self.starts.chunks(batch)) {
            meter.tick(0)?;
            let most_bytes = goals.len() * floor.len() * DistanceTable::MOST_BYTES_PER_VERTEX;
            meter.hold(bytes.saturating_add(most_bytes))?;
            let tables = map_all(goals.iter().zip(starts).collect(), |(&goal, &start)| {
                let table = DistanceTable::new(floor, goal);
                table.get(floor, start);
                table
            });
            bytes += tables.iter().map(DistanceTable::bytes).sum::<usize>();
            self.tables.extend(tables);
        }
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        let tables: usize = self.tables.iter().map(DistanceTable::bytes).sum();
        tables + self.floor.len() * Floor::BYTES_PER_VERTEX
    }

    pub(super) fn robots(&self) -> usize {
        self.starts.len()
    }

    /// From the vertex to the robot's goal.
    #[inline]
    pub(super) fn distance(&self, robot: usize, vertex: Vertex) -> u32 {
        self.tables[robot].get(&self.floor, vertex)
    }

    /// What the robot would cost on its own.
    pub(super) fn lone_cost(&self, robot: usize) -> u32 {
        self.distance(robot, self.starts[robot])
    }

    pub(super) fn lower_bound(&self) -> u64 {
        let costs = (0..self.robots()).map(|robot| u64::from(self.lone_cost(robot)));
        costs.sum()
    }
}
