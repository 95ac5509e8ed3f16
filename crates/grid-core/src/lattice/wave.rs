//! The breadth-first search itself: one depth at a time, 64 places at a time, frontier tiles only.

use std::array::from_fn;

use wide::u64x2;

use super::clearance::{Cache, Clearance};
use super::flows::{self, Target};
use super::tile::{Tiling, step_near};
use super::{Lattice, Place};
use crate::limits::zeros;
use crate::{Limit, Meter};

/// Whether the lattice has two modes and no rule shifts by more than one cell, as with a 2×1 robot.
pub(super) fn is_near<N>(lattice: &Lattice<N>) -> bool {
    lattice.modes.len() == 2
        && lattice.rules.iter().all(|rule| rule.shift.rows.abs().max(rule.shift.cols.abs()) <= 1)
}

/// `NEAR` selects a faster step, for a lattice that [`is_near`].
pub(super) struct Wave<const NEAR: bool> {
    pub(super) tiling: Tiling,
    targets: Vec<Target>,
    cache: Cache,
    field: Field<NEAR>,
    tiles: Vec<u32>,
    frontier: Vec<u64>,
}

/// Every place reached, and those that wait for the next depth.
struct Field<const NEAR: bool> {
    modes: usize,
    /// Tiles are stored this much later than their numbers, so that every tile's neighbours exist.
    margin: usize,
    /// For each tile: the places reached by mode, then the places waiting by mode.
    words: Vec<u64>,
    /// The tiles that wait are its first `length`.
    queue: Vec<u32>,
    length: usize,
}

impl<const NEAR: bool> Field<NEAR> {
    #[inline]
    fn modes(&self) -> usize {
        if NEAR { 2 } else { self.modes }
    }

    /// Lends the field for adding up to so many tiles.
    #[inline]
    fn open(&mut self, tiles: usize) -> Landing<'_> {
        if self.queue.len() < self.length + tiles {
            self.queue.resize(2 * (self.length + tiles), 0);
        }
        Landing {
            modes: self.modes(),
            margin: self.margin,
            words: &mut self.words,
            queue: &mut self.queue,
            length: self.length,
        }
    }
}

/// A field as plain slices, which stay in registers. Its `length` must be written back.
struct Landing<'a> {
    modes: usize,
    margin: usize,
    words: &'a mut [u64],
    queue: &'a mut [u32],
    length: usize,
}

impl Landing<'_> {
    /// Adds places of one mode.
    #[inline]
    fn land(&mut self, tile: usize, mode: usize, arriving: u64) {
        let (reached, waiting) =
            self.words[2 * self.modes * (tile + self.margin)..][..2 * self.modes].split_at_mut(self.modes);
        let new = arriving & !reached[mode];
        if new != 0 {
            self.queue[self.length] = tile as u32;
            self.length += usize::from(waiting.iter().all(|&word| word == 0));
            reached[mode] |= new;
            waiting[mode] |= new;
        }
    }

    /// Adds places of both of two modes. Whether any is new is too random to branch on.
    #[inline]
    fn land_pair(&mut self, tile: usize, arriving: u64x2) {
        let words =
            &mut self.words.as_chunks_mut::<2>().0.as_chunks_mut::<2>().0[tile.wrapping_add(self.margin)];
        let [reached, waiting] = words.map(u64x2::new);
        let new = arriving & !reached;
        *words = [(reached | arriving).to_array(), (waiting | new).to_array()];
        self.queue[self.length] = tile as u32;
        self.length += usize::from(any(new)) & usize::from(!any(waiting));
    }
}

impl<const NEAR: bool> Wave<NEAR> {
    /// The starts must fit.
    pub(super) fn new<N>(lattice: &Lattice<N>, starts: &[Place]) -> Result<Self, Limit> {
        let (tiling, modes) = (Tiling::of(lattice.map.size()), lattice.modes.len());
        let (lanes, targets) = if NEAR {
            let lane = |rule: &super::Rule<N>| {
                ((3 * rule.shift.rows + rule.shift.cols + 4) as usize * 2 + rule.from.index()) * 2
                    + rule.to.index()
            };
            (lattice.rules.iter().map(lane).collect(), Vec::new())
        } else {
            flows::compile(lattice, tiling)
        };
        let lane_count = lanes.iter().map(|lane| lane + 1).fold(if NEAR { 36 } else { 0 }, usize::max);
        let margin = if NEAR { tiling.size.width() + 1 } else { 0 };
        let stored = tiling.size.area() + 2 * margin;
        let words = zeros(stored.saturating_mul(2 * modes))?;
        let mut field = Field { modes, margin, words, queue: Vec::new(), length: 0 };
        let mut landing = field.open(starts.len());
        for start in starts {
            let (tile, bit) = tiling.locate(start.cell);
            landing.land(tile, start.mode.index(), bit);
        }
        field.length = landing.length;
        let cache = Cache::new(Clearance::new(lattice, tiling)?, lanes, lane_count)?;
        Ok(Self { tiling, targets, cache, field, tiles: Vec::new(), frontier: Vec::new() })
    }

    /// Makes the waiting places the frontier, and tells whether there are any.
    pub(super) fn next_depth(&mut self) -> bool {
        let (modes, field) = (self.field.modes(), &mut self.field);
        self.tiles.clear();
        self.tiles.extend_from_slice(&field.queue[..std::mem::take(&mut field.length)]);
        self.frontier.resize(self.frontier.len().max(self.tiles.len() * modes), 0);
        for (&tile, places) in self.tiles.iter().zip(self.frontier.chunks_exact_mut(modes)) {
            let stored = tile as usize + field.margin;
            let waiting = &mut field.words[(2 * stored + 1) * modes..][..modes];
            places.copy_from_slice(waiting);
            waiting.fill(0);
        }
        !self.tiles.is_empty()
    }

    /// Each tile of the frontier, with its places by mode.
    #[inline]
    pub(super) fn frontier(&self) -> impl Iterator<Item = (usize, &[u64])> {
        self.tiles.iter().map(|&tile| tile as usize).zip(self.frontier.chunks_exact(self.field.modes()))
    }

    /// Makes every move from the frontier.
    pub(super) fn expand(&mut self, meter: &mut Meter<'_>) -> Result<(), Limit> {
        // The clock must be read often enough even where one tile has thousands of rules.
        let batch = if NEAR { 64 } else { 4 };
        let (modes, width) = (self.field.modes(), self.tiling.size.width());
        self.cache.expect_frontier(self.tiles.len());
        for (tiles, places) in self.tiles.chunks(batch).zip(self.frontier.chunks(batch * modes)) {
            let places = &places[..tiles.len() * modes];
            meter.tick(places.iter().map(|word| u64::from(word.count_ones())).sum())?;
            let mut landing = self.field.open(tiles.len() * self.targets.len().max(9));
            for (&tile, places) in tiles.iter().zip(places.chunks_exact(modes)) {
                let (tile, clear) = (tile as usize, self.cache.get(tile as usize));
                if NEAR {
                    move_near(&mut landing, tile, places, clear, width);
                } else {
                    move_far(&mut landing, tile, places, clear, &self.targets);
                }
            }
            self.field.length = landing.length;
        }
        Ok(())
    }
}

#[inline]
fn move_far(landing: &mut Landing<'_>, tile: usize, places: &[u64], clear: &[u64], targets: &[Target]) {
    for target in targets {
        // A legal move ends on the map, so only a target that something arrives at is sure to exist.
        let arriving = target.arriving(places, clear);
        if arriving != 0 {
            landing.land(tile.wrapping_add_signed(target.tiles), target.mode, arriving);
        }
    }
}

#[inline]
fn move_near(landing: &mut Landing<'_>, tile: usize, places: &[u64], clear: &[u64], width: usize) {
    let (clear, from) = (&clear.as_chunks::<2>().0[..18], [u64x2::splat(places[0]), u64x2::splat(places[1])]);
    let landed = step_near(&from_fn(|shift| {
        from[0] & u64x2::new(clear[2 * shift]) | from[1] & u64x2::new(clear[2 * shift + 1])
    }));
    let around = |index: usize| (tile + index / 3 * width + index % 3).wrapping_sub(width + 1);
    landing.land_pair(tile, landed[4]);
    if any(landed[1] | landed[3] | landed[5] | landed[7]) {
        landing.land_pair(around(1), landed[1]);
        landing.land_pair(around(3), landed[3]);
        landing.land_pair(around(5), landed[5]);
        landing.land_pair(around(7), landed[7]);
    }
    if any(landed[0] | landed[2] | landed[6] | landed[8]) {
        for corner in [0, 2, 6, 8] {
            landing.land_pair(around(corner), landed[corner]);
        }
    }
}

#[inline]
fn any(pair: u64x2) -> bool {
    let [a, b] = pair.to_array();
    a | b != 0
}
