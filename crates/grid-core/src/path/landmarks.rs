//! Landmarks: tables that bound the cost between any two cells by the triangle inequality.
//!
//! A table holds the cost from every cell to one cell at the map's edge, the landmark `L`. Then
//!
//! ```text
//! cell ------------> goal ------> L        cost(cell, goal) ≥ table[cell] − table[goal]
//! ```
//!
//! and the bound is close when the goal lies on the way to the landmark. It needs only that no step
//! lowers the table by more than it costs. Closing a cell or making it heavier keeps that true, and
//! so does undoing such a change. Where a step becomes cheaper than the table allows, Dijkstra's
//! algorithm lowers the entries that it must, and the table is not used until it is done.
//!
//! Costs are rounded down to whole numbers step by step, so no rounding can break the bound.

use super::changes::Stamp;
use super::graph::Graph;
use super::weights::power_of_two_below;
use crate::grid::ones;
use crate::limits::memory::{prefetch, room_for};
use crate::search::store::Queue;
use crate::{Limit, Mask, Meter, Pos, Regions, Size};

/// The entry of a cell that has no way to the landmark, or too long a one.
pub(super) const FAR: u32 = u32::MAX;

/// A step onto a cell of the usual weight is worth between this and half as much in a table.
const TYPICAL_STEP: f64 = 4096.0;

#[derive(Clone, Debug)]
pub(super) struct Landmark {
    /// By index.
    pub(super) table: Vec<u32>,
    /// It is renewed whenever an entry changes.
    pub(super) revision: Stamp,
    /// The cells whose entries fell, and whose neighbours' may have to.
    lowered: Queue,
    is_settled: bool,
}

impl Landmark {
    /// Whether the table gives true bounds.
    #[inline]
    pub(super) fn is_settled(&self) -> bool {
        self.is_settled
    }

    /// Lowers the entry of each neighbour to what a step onto this cell allows.
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    fn relax(
        &mut self,
        graph: &Graph,
        scale: Scale,
        index: usize,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Limit> {
        let entry = self.table[index];
        let offers =
            [0, 1].map(|step| entry.saturating_add(scale.entry(graph.cost_onto(index, step))));
        let mut winners = 0_u8;
        for step in 0..8 {
            let wins = offers[step % 2] < self.table[graph.layout.after(index, step)];
            winners |= u8::from(wins) << step;
        }
        winners &= graph.moves[index];
        for step in ones(winners.into()) {
            let next = graph.layout.after(index, step as usize);
            let offer = offers[step as usize % 2];
            self.table[next] = offer;
            self.lowered
                .push(scale.bucket(offer), next as u32, &mut meter.memory)?;
        }
        Ok(winners != 0)
    }

    /// Lowers entries until the table is settled, or the meter stops it.
    fn settle(&mut self, graph: &Graph, scale: Scale, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let stride = graph.layout.stride;
        while let Some(bucket) = self.lowered.least(&mut meter.memory)? {
            meter.tick(1)?;
            if let Some(later) = self.lowered.ahead(bucket, 6).map(|later| later as usize) {
                for near in [later - stride, later, later + stride] {
                    prefetch(&self.table[near]);
                }
                prefetch(&graph.weights.values()[later]);
                prefetch(&graph.moves[later]);
            }
            if let Some(index) = self.lowered.pop(bucket).map(|index| index as usize)
                && scale.bucket(self.table[index]) == bucket
            {
                self.relax(graph, scale, index, meter)?;
            }
        }
        self.lowered = Queue::new();
        self.is_settled = true;
        Ok(())
    }
}

/// How a search's costs become a table's entries.
#[derive(Clone, Copy, Debug)]
struct Scale {
    entries_per_cost: f64,
    /// A bucket of the queue is two to this power wide, which is no more than any step.
    bucket_bits: u32,
}

impl Scale {
    fn new(graph: &Graph) -> Self {
        let weight = f64::from(graph.weights.typical());
        let entries_per_weight = power_of_two_below(TYPICAL_STEP / weight);
        let mut scale = Self {
            entries_per_cost: entries_per_weight / graph.lengths().scale(),
            bucket_bits: 0,
        };
        scale.bucket_bits = scale.entry(graph.cheapest_step()).max(1).ilog2();
        scale
    }

    #[inline]
    fn entry(self, cost: f64) -> u32 {
        (cost * self.entries_per_cost) as u32
    }

    #[inline]
    fn bucket(self, entry: u32) -> u64 {
        u64::from(entry >> self.bucket_bits)
    }
}

/// The landmarks of one graph, which each method must be given.
#[derive(Clone, Debug)]
pub(super) struct Landmarks {
    pub(super) all: Vec<Landmark>,
    scale: Scale,
}

impl Landmarks {
    /// Landmarks whose tables are yet to be [settled](Self::settle).
    pub(super) fn new(
        graph: &Graph,
        map: &Mask,
        count: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let mut all = Vec::new();
        for cell in places(map, count) {
            let Some(index) = graph.layout.index(cell) else {
                continue;
            };
            meter.tick(0)?;
            meter.memory.claim(graph.layout.len() * size_of::<u32>())?;
            room_for::<u32>(graph.layout.len())?;
            let mut landmark = Landmark {
                table: vec![FAR; graph.layout.len()],
                revision: Stamp::unique(),
                lowered: Queue::new(),
                is_settled: false,
            };
            landmark.table[index] = 0;
            landmark.lowered.push(0, index as u32, &mut meter.memory)?;
            all.push(landmark);
        }
        Ok(Self {
            all,
            scale: Scale::new(graph),
        })
    }

    /// What a difference of 1 between two entries is worth in a search.
    #[inline]
    pub(super) fn cost_per_entry(&self) -> f64 {
        self.scale.entries_per_cost.recip()
    }

    /// Unsettles the tables that no longer hold, now that this cell is open or lighter.
    pub(super) fn cheapen(
        &mut self,
        graph: &Graph,
        index: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        for landmark in &mut self.all {
            for near in graph.layout.around(index) {
                if graph.weights.is_open(near) && landmark.relax(graph, self.scale, near, meter)? {
                    landmark.is_settled = false;
                    landmark.revision = Stamp::unique();
                }
            }
        }
        Ok(())
    }

    /// Works on the unsettled tables until they are done, or the meter stops it.
    pub(super) fn settle(&mut self, graph: &Graph, meter: &mut Meter<'_>) -> Result<(), Limit> {
        for landmark in &mut self.all {
            if !landmark.is_settled {
                landmark.settle(graph, self.scale, meter)?;
            }
        }
        Ok(())
    }
}

/// Open cells near points that are evenly spread around the map, in regions that are not small.
fn places(map: &Mask, count: usize) -> Vec<Pos> {
    let regions = map.open().components();
    let largest = regions
        .iter()
        .map(|region| region.area())
        .max()
        .unwrap_or(0);
    let mut outline = Vec::new();
    for region in regions.iter().filter(|region| region.area() > largest / 8) {
        let is_on_outline = |cell: &Pos| {
            cell.neighbours(crate::Connectivity::Four)
                .any(|near| !map.is_open(near))
        };
        outline.extend(region.cells().filter(is_on_outline));
    }

    let mut places = Vec::new();
    for number in 0..count {
        let point = on_the_edge(map.size(), number, count);
        let nearest = outline.iter().min_by_key(|cell| cell.octile(point, 5, 7));
        places.extend(nearest.filter(|cell| !places.contains(*cell)));
    }
    places
}

/// The point that is `number / count` of the way round the map, clockwise from its top left corner.
fn on_the_edge(size: Size, number: usize, count: usize) -> Pos {
    let height = size.height() as u64;
    let width = size.width() as u64;
    let along = 2 * (height + width) * number as u64 / count as u64;
    let rightwards = along.min(width);
    let downwards = along.saturating_sub(width).min(height);
    let leftwards = along.saturating_sub(width + height).min(width);
    let upwards = along.saturating_sub(2 * width + height);
    Pos::new(
        (downwards - upwards) as i32,
        (rightwards - leftwards) as i32,
    )
}
