//! The wave for two modes and shifts of at most one cell, as with a 2×1 robot.
//!
//! Both modes go side by side in one vector, and all nine shifts are made at once with constant masks. A maze has
//! tens of thousands of depths with a handful of tiles each, so a depth is a single pass over its tiles.

use std::array::from_fn;
use std::mem::{swap, take};

use wide::u64x2;

use super::clearance::{Cache, Clearance};
use super::front::{Front, Visit};
use super::tile::{TileGrid, table};
use crate::lattice::{Lattice, Place, Rule};
use crate::limits::memory::zeros;
use crate::{Limit, Meter};

/// Tiles between two looks at the limits: as many as a [`BitCount`] can take.
const BATCH: usize = 31;

pub(super) fn suits<N>(lattice: &Lattice<N>) -> bool {
    lattice.modes.len() == 2
        && lattice
            .rules
            .iter()
            .all(|rule| rule.shift.rows.abs().max(rule.shift.cols.abs()) <= 1)
}

/// Clearances are kept by shift in reading order of a 3×3 block, then by mode before, then by mode after.
fn lane<N>(rule: &Rule<N>) -> usize {
    ((3 * rule.shift.rows + rule.shift.cols + 4) as usize * 2 + rule.from.index()) * 2
        + rule.to.index()
}

/// A tile's places that wait at an even depth, those that wait at an odd one, and all that were reached.
type Words = [[u64; 2]; 3];
const REACHED: usize = 2;

/// Where the moves of one depth end.
struct Landing<'a> {
    visited: &'a mut [Words],
    /// Which of a tile's words the next depth waits in.
    parity: usize,
    /// The tiles that wait are its first `length`.
    queue: &'a mut [u32],
    length: usize,
}

impl Landing<'_> {
    #[inline]
    fn land(&mut self, stored: usize, arriving: u64x2) {
        let words = &mut self.visited[stored];
        let (reached, waiting) = (
            u64x2::new(words[REACHED]),
            u64x2::new(words[self.parity & 1]),
        );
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
        for side in [1, 3, 5, 7] {
            if any(landed[side] & !u64x2::new(self.visited[around(side)][REACHED])) {
                self.land(around(side), landed[side]);
            }
        }
        if any(landed[0] | landed[2] | landed[6] | landed[8]) {
            for corner in [0, 2, 6, 8] {
                self.land(around(corner), landed[corner]);
            }
        }
        self.land(stored, landed[4]);
    }
}

pub(super) fn spread<N, B>(
    lattice: &Lattice<N>,
    starts: &[Place],
    meter: &mut Meter<'_>,
    visitor: &mut impl Visit<B>,
) -> Result<Option<B>, Limit> {
    if lattice
        .rules
        .iter()
        .any(|rule| rule.shift.rows * rule.shift.cols == 1)
    {
        run::<N, B, true>(lattice, starts, meter, visitor)
    } else {
        run::<N, B, false>(lattice, starts, meter, visitor)
    }
}

/// `FALLING` tells whether any shift is up and left, or down and right. Turning a 2×1 body makes neither.
#[inline(never)]
fn run<N, B, const FALLING: bool>(
    lattice: &Lattice<N>,
    starts: &[Place],
    meter: &mut Meter<'_>,
    visitor: &mut impl Visit<B>,
) -> Result<Option<B>, Limit> {
    let tile_grid = TileGrid::of(lattice.map.size());
    let mut cache = Cache::new(
        Clearance::new(lattice, tile_grid)?,
        lattice.rules.iter().map(lane).collect(),
        36,
    )?;
    // Tiles are stored this much later than their numbers, so that every tile's neighbours exist.
    let (width, margin) = (tile_grid.size.width(), tile_grid.size.width() + 1);
    let mut visited: Vec<Words> = table(tile_grid.size.area() + 2 * margin)?;
    // A tile waits at most once, and `land` writes one past the end.
    let (mut frontier, mut queue) = (
        zeros(tile_grid.size.area() + 1)?,
        zeros(tile_grid.size.area() + 1)?,
    );

    let mut landing = Landing {
        visited: &mut visited,
        parity: 0,
        queue: &mut queue,
        length: 0,
    };
    for start in starts {
        let (tile, bit) = tile_grid.locate(start.cell);
        landing.land(
            tile + margin,
            u64x2::new(from_fn(
                |mode| if mode == start.mode.index() { bit } else { 0 },
            )),
        );
    }
    let mut frontier = frontier.as_mut_slice();
    let mut depth = 0;
    while landing.length > 0 {
        swap(&mut frontier, &mut landing.queue);
        let tiles = &frontier[..take(&mut landing.length)];
        landing.parity = (depth + 1) & 1;
        cache.expect_frontier(tiles.len());
        for batch in tiles.chunks(BATCH) {
            let mut bit_count = BitCount::default();
            for &stored in batch {
                let (stored, tile) = (stored as usize, stored as usize - margin);
                let places = take(&mut landing.visited[stored][depth & 1]);
                if let Some(found) = visitor
                    .visit(Front {
                        depth,
                        tile,
                        places: &places,
                    })
                    .break_value()
                {
                    return Ok(Some(found));
                }
                bit_count.add(u64x2::new(places));
                landing.land_around(stored, width, &step::<FALLING>(places, cache.get(tile)));
            }
            meter.tick(bit_count.total())?;
        }
        depth += 1;
    }
    Ok(None)
}

/// Where the places of a tile get to in one move, by tile in reading order of the 3×3 block around it.
#[inline]
fn step<const FALLING: bool>(places: [u64; 2], clear: &[u64]) -> [u64x2; 9] {
    let (clear, from) = (&clear.as_chunks::<2>().0[..18], places.map(u64x2::splat));
    let moving = |shift: usize| match shift {
        0 | 8 if !FALLING => u64x2::splat(0),
        _ => from[0] & u64x2::new(clear[2 * shift]) | from[1] & u64x2::new(clear[2 * shift + 1]),
    };
    let (first, last) = (
        u64x2::splat(0x0101_0101_0101_0101),
        u64x2::splat(0x8080_8080_8080_8080),
    );
    let sideways = |row: usize| {
        let (left, still, right) = (moving(row), moving(row + 1), moving(row + 2));
        [
            (left & first) << 7_u32,
            (left & !first) >> 1_u32 | still | (right & !last) << 1_u32,
            (right & last) >> 7_u32,
        ]
    };
    let (up, still, down) = (sideways(0), sideways(3), sideways(6));
    let above = |col: usize| up[col] << 56_u32;
    let level = |col: usize| up[col] >> 8_u32 | still[col] | down[col] << 8_u32;
    let below = |col: usize| down[col] >> 56_u32;
    [
        above(0),
        above(1),
        above(2),
        level(0),
        level(1),
        level(2),
        below(0),
        below(1),
        below(2),
    ]
}

/// A count of set bits, kept by byte, since the baseline of x86-64 has no instruction for it.
#[derive(Clone, Copy, Default)]
struct BitCount(u64x2);

impl BitCount {
    #[inline]
    fn add(&mut self, bits: u64x2) {
        let every = |pattern: u8| u64x2::splat(u64::from_le_bytes([pattern; 8]));
        let twos = bits - (bits >> 1_u32 & every(0x55));
        let fours = (twos & every(0x33)) + (twos >> 2_u32 & every(0x33));
        self.0 += (fours + (fours >> 4_u32)) & every(0x0F);
    }

    #[inline]
    fn total(self) -> u64 {
        let even = u64x2::splat(0x00FF_00FF_00FF_00FF);
        let [a, b] = ((self.0 & even) + (self.0 >> 8_u32 & even)).to_array();
        (a + b).wrapping_mul(0x0001_0001_0001_0001) >> 48
    }
}

#[inline]
fn any(pair: u64x2) -> bool {
    let [a, b] = pair.to_array();
    a | b != 0
}
