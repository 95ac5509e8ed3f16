//! Landmarks: tables that bound the cost between any two cells by the triangle inequality.
//!
//! A table holds the cost between every cell and one cell at the map's edge, the landmark. The cost
//! between two cells is at least the difference of their entries, and close to it when one lies on
//! the other's way to the landmark:
//!
//! ```text
//! landmark <------ goal <------------ cell ------> another landmark
//! ```
//!
//! For one table to serve both directions, a step must cost the same either way. So each cell's
//! weight is paid half on entering it and half on leaving it, which changes a path's cost only by
//! half the weights of its ends. What a diagonal step costs more is priced by its lighter cell.
//!
//! The bound needs only that the entries of two neighbours differ by no more than the step between
//! them. Closing a cell or making it heavier keeps that true, and so does undoing such a change.
//! Where a step becomes cheaper than the table allows, Dijkstra's algorithm lowers the entries that
//! it must, and the table is not used until it is done. Steps are rounded down to whole numbers,
//! so no rounding can break the bound.

use wide::{CmpLt, f32x8, i32x8};

use super::changes::Stamp;
use super::graph::Graph;
use super::weights::power_of_two_below;
use crate::grid::ones;
use crate::limits::memory::{prefetch, room_for};
use crate::regions::Region;
use crate::search::store::Queue;
use crate::{Limit, Mask, Meter, Pos, Regions, Size};

/// The entry of a cell that has no way to the landmark, or too long a one.
pub(super) const FAR: i32 = 1 << 30;

/// A step onto a cell of the usual weight is worth between this and half as much in a table.
const TYPICAL_STEP: f64 = 4096.0;

#[derive(Clone, Debug)]
pub(super) struct Landmark {
    /// By index.
    pub(super) table: Vec<i32>,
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
        let neighbours = graph.layout.neighbours(index);
        let table = &mut self.table[..];
        let weights = &graph.weights.values()[..table.len()];
        let steps = scale.steps(weights[index], neighbours.map(|next| weights[next]));
        let offers = steps + i32x8::splat(table[index]);
        let known = i32x8::from(neighbours.map(|next| table[next]));
        let winners = offers.cmp_lt(known).move_mask() as u8 & graph.moves[index];
        let offers = offers.to_array();
        for step in ones(winners.into()).map(|step| step as usize % 8) {
            table[neighbours[step]] = offers[step];
            let bucket = scale.bucket(offers[step]);
            self.lowered
                .push(bucket, neighbours[step] as u32, &mut meter.memory)?;
        }
        Ok(winners != 0)
    }

    /// Lowers entries until the table is settled, or the meter stops it.
    fn settle(&mut self, graph: &Graph, scale: Scale, meter: &mut Meter<'_>) -> Result<(), Limit> {
        while let Some(bucket) = self.lowered.least(&mut meter.memory)? {
            meter.tick(1)?;
            if let Some(later) = self.lowered.ahead(bucket, 6).map(|later| later as usize) {
                for near in graph.layout.column_around(later) {
                    prefetch(&self.table[near]);
                    prefetch(&graph.weights.values()[near]);
                }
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

/// How weights become a table's entries.
#[derive(Clone, Copy, Debug)]
struct Scale {
    entries_per_weight: f32,
    /// A bucket of the queue is two to this power wide, which is about the cheapest step.
    bucket_bits: u32,
}

impl Scale {
    fn new(graph: &Graph) -> Self {
        let typical = f64::from(graph.weights.typical());
        let mut scale = Self {
            entries_per_weight: power_of_two_below(TYPICAL_STEP / typical) as f32,
            bucket_bits: 0,
        };
        let lightest = graph.weights.lightest();
        let cheapest_step = scale.steps(lightest, [lightest; 8]).to_array()[0];
        // A step that was rounded down from a power of two is seldom taken too early.
        scale.bucket_bits = (cheapest_step + 1).ilog2();
        scale
    }

    /// The eight steps between a cell of this weight and neighbours of those.
    #[inline]
    fn steps(self, weight: f32, neighbours: [f32; 8]) -> i32x8 {
        /// It makes up for whatever the sums and products may have rounded up.
        const CAUTION: f32 = 1.0 - 4.0 * f32::EPSILON;
        const EXTRA: f32 = std::f32::consts::SQRT_2 - 1.0;
        const LONGEST: f32 = 1e9;
        let extra_lengths = f32x8::from([0.0, EXTRA, 0.0, EXTRA, 0.0, EXTRA, 0.0, EXTRA]);
        let here = f32x8::splat(weight);
        let there = f32x8::from(neighbours);
        let costs = (here + there) * 0.5 + here.fast_min(there) * extra_lengths;
        let entries = costs * (self.entries_per_weight * CAUTION);
        entries.fast_min(f32x8::splat(LONGEST)).fast_trunc_int()
    }

    #[inline]
    fn bucket(self, entry: i32) -> u64 {
        (entry >> self.bucket_bits) as u64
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
            meter.memory.claim(graph.layout.len() * size_of::<i32>())?;
            room_for::<i32>(graph.layout.len())?;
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

    /// The weight that a difference of 1 between two entries stands for.
    #[inline]
    pub(super) fn weight_per_entry(&self) -> f64 {
        f64::from(self.scale.entries_per_weight).recip()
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
    let largest = regions.iter().map(Region::area).max().unwrap_or(0);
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
