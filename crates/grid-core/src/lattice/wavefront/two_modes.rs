//! The wave for two modes and shifts of at most one cell, as with a 2×1 robot.
//!
//! Both modes go side by side in one vector, and all nine shifts are made at once with constant
//! masks. A maze has tens of thousands of layers with a handful of tiles each, so a layer is a single
//! pass over its tiles.
//!
//! ```text
//! 0 1 2      The nine shifts, and the nine tiles that a move can land in,
//! 3 4 5      are both numbered in reading order.
//! 6 7 8
//! ```

use std::mem::{swap, take};
use std::ops::ControlFlow;

use wide::u64x2;

use super::cache::Cache;
use super::clearance::Clearance;
use super::front::{Front, Visit};
use super::tile::{FIRST_COLUMN, LAST_COLUMN, TileGrid, table};
use crate::lattice::puzzle::{Lattice, Place, Rule};
use crate::limits::memory::zeros;
use crate::{Limit, Meter};

const CORNERS: [usize; 4] = [0, 2, 6, 8];
const SIDES: [usize; 4] = [1, 3, 5, 7];
const MIDDLE: usize = 4;

/// One for each shift, mode before and mode after.
const LANES: usize = 9 * 2 * 2;

/// Tiles between two looks at the limits: as many as a [`BitCount`] can take.
const BATCH: usize = 31;

pub(super) fn suits<N>(lattice: &Lattice<N>) -> bool {
    let is_short = |rule: &Rule<N>| {
        let shift = rule.motion.shift;
        shift.rows.abs() <= 1 && shift.cols.abs() <= 1
    };
    lattice.footprints.len() == 2 && lattice.rules.iter().all(is_short)
}

/// Clearances are kept by shift, then by mode before, then by mode after.
fn lane<N>(rule: &Rule<N>) -> usize {
    let motion = rule.motion;
    let shift = 3 * (motion.shift.rows + 1) + (motion.shift.cols + 1);
    4 * shift as usize + 2 * motion.from.index() + motion.to.index()
}

/// A tile's places that wait at an even distance, those that wait at an odd one, and all that were
/// reached. Each is a word for each mode. As a plain array, a table of them comes zeroed for free.
type Words = [[u64; 2]; 3];
const REACHED: usize = 2;

/// Where the moves of one layer end.
struct Landing<'a> {
    visited: &'a mut [Words],
    /// Which of a tile's words the next layer waits in.
    parity: usize,
    /// The tiles that wait are its first `length`.
    queue: &'a mut [u32],
    length: usize,
}

impl Landing<'_> {
    #[inline]
    fn land(&mut self, stored: usize, arriving: u64x2) {
        let words = &mut self.visited[stored];
        let reached = u64x2::new(words[REACHED]);
        let waiting = u64x2::new(words[self.parity & 1]);
        let new = arriving & !reached;
        words[REACHED] = (reached | arriving).to_array();
        words[self.parity & 1] = (waiting | new).to_array();
        self.queue[self.length] = stored as u32;
        self.length += usize::from(any(new)) & usize::from(!any(waiting));
    }

    /// Adds places to the 3×3 tiles around one, given in reading order.
    #[expect(
        clippy::inline_always,
        reason = "as a call it takes its nine vectors through memory"
    )]
    #[inline(always)]
    fn land_around(&mut self, stored: usize, width: usize, landed: &[u64x2; 9]) {
        let around = |index: usize| stored + index / 3 * width + index % 3 - (width + 1);
        for side in SIDES {
            if any(landed[side] & !u64x2::new(self.visited[around(side)][REACHED])) {
                self.land(around(side), landed[side]);
            }
        }
        if any(landed[0] | landed[2] | landed[6] | landed[8]) {
            for corner in CORNERS {
                self.land(around(corner), landed[corner]);
            }
        }
        self.land(stored, landed[MIDDLE]);
    }
}

pub(super) fn spread<N, B>(
    lattice: &Lattice<N>,
    starts: &[Place],
    meter: &mut Meter<'_>,
    visitor: &mut impl Visit<B>,
) -> Result<Option<B>, Limit> {
    let is_falling = |rule: &Rule<N>| rule.motion.shift.rows * rule.motion.shift.cols == 1;
    if lattice.rules.iter().any(is_falling) {
        run::<N, B, true>(lattice, starts, meter, visitor)
    } else {
        run::<N, B, false>(lattice, starts, meter, visitor)
    }
}

/// `FALLING` tells whether any shift is along the falling diagonal: up and left, or down and right.
/// Turning a 2×1 body makes neither.
#[inline(never)]
fn run<N, B, const FALLING: bool>(
    lattice: &Lattice<N>,
    starts: &[Place],
    meter: &mut Meter<'_>,
    visitor: &mut impl Visit<B>,
) -> Result<Option<B>, Limit> {
    let tile_grid = TileGrid::of(lattice.map.size());
    let lane_of_rule = lattice.rules.iter().map(lane).collect();
    let mut cache = Cache::new(Clearance::new(lattice, tile_grid)?, lane_of_rule, LANES)?;
    let tile_count = tile_grid.size.area();
    let width = tile_grid.size.width();
    // Tiles are stored this much later than their numbers, so that every tile's neighbours exist.
    let margin = width + 1;
    let mut visited: Vec<Words> = table(tile_count + 2 * margin)?;
    // A tile waits at most once, and `land` writes one past the end.
    let mut frontier = zeros(tile_count + 1)?;
    let mut queue = zeros(tile_count + 1)?;

    let mut landing = Landing {
        visited: &mut visited,
        parity: 0,
        queue: &mut queue,
        length: 0,
    };
    for start in starts {
        let location = tile_grid.locate(start.cell);
        let mut places = [0; 2];
        places[start.mode.index()] = location.bit;
        landing.land(location.tile + margin, u64x2::new(places));
    }
    let mut frontier = frontier.as_mut_slice();
    let mut distance = 0;
    while landing.length > 0 {
        meter.prove(distance as u64);
        swap(&mut frontier, &mut landing.queue);
        let tiles = &frontier[..take(&mut landing.length)];
        landing.parity = (distance + 1) % 2;
        cache.expect_frontier(tiles.len());
        for batch in tiles.chunks(BATCH) {
            let mut bit_count = BitCount::default();
            for &stored in batch {
                let stored = stored as usize;
                let tile = stored - margin;
                let places = take(&mut landing.visited[stored][distance % 2]);
                let front = Front {
                    distance,
                    tile,
                    places: &places,
                };
                if let ControlFlow::Break(found) = visitor.visit(front) {
                    return Ok(Some(found));
                }
                bit_count.add(u64x2::new(places));
                landing.land_around(stored, width, &step::<FALLING>(places, cache.get(tile)));
            }
            meter.tick(bit_count.total())?;
        }
        distance += 1;
    }
    Ok(None)
}

/// Where the places of a tile get to in one move, in each of the nine tiles.
#[inline]
fn step<const FALLING: bool>(places: [u64; 2], lanes: &[u64]) -> [u64x2; 9] {
    let clear = &lanes.as_chunks::<2>().0[..LANES / 2];
    let from = places.map(u64x2::splat);
    // The cells from which a shift is made, by the mode afterwards.
    let moving = |shift: usize| match shift {
        0 | 8 if !FALLING => u64x2::splat(0),
        _ => {
            (from[0] & u64x2::new(clear[2 * shift])) | (from[1] & u64x2::new(clear[2 * shift + 1]))
        }
    };
    let upwards = shifted_sideways(moving(0), moving(1), moving(2));
    let level = shifted_sideways(moving(3), moving(4), moving(5));
    let downwards = shifted_sideways(moving(6), moving(7), moving(8));
    let above = |col: usize| upwards[col] << 56_u32;
    let beside = |col: usize| (upwards[col] >> 8_u32) | level[col] | (downwards[col] << 8_u32);
    let below = |col: usize| downwards[col] >> 56_u32;
    [
        above(0),
        above(1),
        above(2),
        beside(0),
        beside(1),
        beside(2),
        below(0),
        below(1),
        below(2),
    ]
}

/// Where cells that go left, stay or go right land: in the tile on the left, here, and on the right.
#[inline]
fn shifted_sideways(left: u64x2, staying: u64x2, right: u64x2) -> [u64x2; 3] {
    let first = u64x2::splat(FIRST_COLUMN);
    let last = u64x2::splat(LAST_COLUMN);
    [
        (left & first) << 7_u32,
        ((left & !first) >> 1_u32) | staying | ((right & !last) << 1_u32),
        (right & last) >> 7_u32,
    ]
}

/// A count of set bits, kept by byte, since the baseline of x86-64 has no instruction for it.
#[derive(Clone, Copy, Default)]
struct BitCount(u64x2);

impl BitCount {
    #[inline]
    fn add(&mut self, bits: u64x2) {
        let every = |pattern: u8| u64x2::splat(u64::from_le_bytes([pattern; 8]));
        let twos = bits - ((bits >> 1_u32) & every(0x55));
        let fours = (twos & every(0x33)) + ((twos >> 2_u32) & every(0x33));
        self.0 += (fours + (fours >> 4_u32)) & every(0x0F);
    }

    #[inline]
    fn total(self) -> u64 {
        let even_bytes = u64x2::splat(0x00FF_00FF_00FF_00FF);
        let pairs_of_bytes = (self.0 & even_bytes) + ((self.0 >> 8_u32) & even_bytes);
        let [first, second] = pairs_of_bytes.to_array();
        // The product has the sum of all four 16-bit counts in its top one.
        (first + second).wrapping_mul(0x0001_0001_0001_0001) >> 48
    }
}

#[inline]
fn any(pair: u64x2) -> bool {
    let [first, second] = pair.to_array();
    first | second != 0
}
