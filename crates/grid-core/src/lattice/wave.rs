//! The breadth-first search itself: one depth at a time, 64 places at a time, frontier tiles only.

use std::array::from_fn;

use super::clearance::{Cache, Clearance};
use super::flows::{self, Target};
use super::tile::{Tiling, step_near};
use super::{Lattice, Place};
use crate::limits::zeros;
use crate::{Limit, Meter};

/// The `NEAR` of a wave that takes any lattice.
pub(super) const ANY: usize = 0;

/// The number of modes if no rule shifts by more than one cell, and otherwise `ANY`.
pub(super) fn near_modes<N>(lattice: &Lattice<N>) -> usize {
    let is_near = lattice.rules.iter().all(|rule| rule.shift.rows.abs().max(rule.shift.cols.abs()) <= 1);
    if is_near { lattice.modes.len() } else { ANY }
}

/// `NEAR` is `ANY`, or the lattice's [`near_modes`], which selects a step with constant shifts.
pub(super) struct Wave<const NEAR: usize> {
    pub(super) tiling: Tiling,
    targets: Vec<Target>,
    cache: Cache,
    field: Field<NEAR>,
    tiles: Vec<u32>,
    frontier: Vec<u64>,
}

/// Every place reached, and those that wait for the next depth.
struct Field<const NEAR: usize> {
    modes: usize,
    /// Tiles are stored this much later than their numbers, so that every tile's neighbours exist.
    margin: usize,
    /// For each tile: the places reached by mode, then the places waiting by mode.
    words: Vec<u64>,
    /// The tiles that wait are its first `length`.
    queue: Vec<u32>,
    length: usize,
}

impl<const NEAR: usize> Field<NEAR> {
    #[inline]
    fn modes(&self) -> usize {
        if NEAR == ANY { self.modes } else { NEAR }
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
    /// Adds places in consecutive modes. Whether any is new is too random to branch on.
    #[expect(clippy::inline_always, reason = "the lengths must be constants in the loop")]
    #[inline(always)]
    fn land(&mut self, tile: usize, first_mode: usize, arriving: &[u64]) {
        let start = 2 * self.modes * tile.wrapping_add(self.margin);
        let (reached, waiting) = self.words[start..start + 2 * self.modes].split_at_mut(self.modes);
        let was_waiting = waiting.iter().fold(0, |any, word| any | word);
        let mut any = 0;
        for (mode, bits) in (first_mode..).zip(arriving) {
            let new = bits & !reached[mode];
            reached[mode] |= new;
            waiting[mode] |= new;
            any |= new;
        }
        self.queue[self.length] = tile as u32;
        self.length += usize::from(any != 0) & usize::from(was_waiting == 0);
    }
}

impl<const NEAR: usize> Wave<NEAR> {
    /// The starts must fit.
    pub(super) fn new<N>(lattice: &Lattice<N>, starts: &[Place]) -> Result<Self, Limit> {
        let (tiling, modes) = (Tiling::of(lattice.map.size()), lattice.modes.len());
        let (lanes, targets) = if NEAR == ANY {
            flows::compile(lattice, tiling)
        } else {
            let lane = |rule: &super::Rule<N>| {
                ((3 * rule.shift.rows + rule.shift.cols + 4) as usize * NEAR + rule.from.index()) * NEAR
                    + rule.to.index()
            };
            (lattice.rules.iter().map(lane).collect(), Vec::new())
        };
        let lane_count = lanes.iter().map(|lane| lane + 1).fold(9 * NEAR * NEAR, usize::max);
        let margin = if NEAR == ANY { 0 } else { tiling.size.width() + 1 };
        let stored = tiling.size.area() + 2 * margin;
        let words = zeros(stored.saturating_mul(2 * modes))?;
        let mut field = Field { modes, margin, words, queue: Vec::new(), length: 0 };
        let mut landing = field.open(starts.len());
        for start in starts {
            let (tile, bit) = tiling.locate(start.cell);
            landing.land(tile, start.mode.index(), &[bit]);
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
        let batch = if NEAR == ANY { 4 } else { 64 };
        let (modes, width) = (self.field.modes(), self.tiling.size.width());
        self.cache.expect_frontier(self.tiles.len());
        for (tiles, places) in self.tiles.chunks(batch).zip(self.frontier.chunks(batch * modes)) {
            let places = &places[..tiles.len() * modes];
            meter.tick(places.iter().map(|word| u64::from(word.count_ones())).sum())?;
            let mut landing = self.field.open(tiles.len() * self.targets.len().max(9));
            for (&tile, places) in tiles.iter().zip(places.chunks_exact(modes)) {
                let (tile, clear) = (tile as usize, self.cache.get(tile as usize));
                if NEAR == ANY {
                    move_far(&mut landing, tile, places, clear, &self.targets);
                } else {
                    move_near::<NEAR>(&mut landing, tile, places, clear, width);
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
            landing.land(tile.wrapping_add_signed(target.tiles), target.mode, &[arriving]);
        }
    }
}

#[expect(clippy::inline_always, reason = "the lengths must be constants in the loop")]
#[inline(always)]
fn move_near<const M: usize>(
    landing: &mut Landing<'_>,
    tile: usize,
    places: &[u64],
    clear: &[u64],
    width: usize,
) {
    let clear = &clear[..9 * M * M];
    let moving = |shift: usize, to: usize| {
        (0..M).fold(0, |word, from| word | places[from] & clear[(shift * M + from) * M + to])
    };
    let landed: [[u64; M]; 9] = step_near(&from_fn(|shift| from_fn(|to| moving(shift, to))));
    let any = |indices: [usize; 4]| {
        (0..M).fold(0, |any, mode| indices.iter().fold(any, |any, &index| any | landed[index][mode]))
    };
    let around = |index: usize| (tile + index / 3 * width + index % 3).wrapping_sub(width + 1);
    landing.land(tile, 0, &landed[4]);
    if any([1, 3, 5, 7]) != 0 {
        landing.land(around(1), 0, &landed[1]);
        landing.land(around(3), 0, &landed[3]);
        landing.land(around(5), 0, &landed[5]);
        landing.land(around(7), 0, &landed[7]);
    }
    if any([0, 2, 6, 8]) != 0 {
        landing.land(around(0), 0, &landed[0]);
        landing.land(around(2), 0, &landed[2]);
        landing.land(around(6), 0, &landed[6]);
        landing.land(around(8), 0, &landed[8]);
    }
}
