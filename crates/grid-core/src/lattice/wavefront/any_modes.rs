//! The wave for any modes and shifts.

use std::ops::ControlFlow;

use super::cache::Cache;
use super::clearance::Clearance;
use super::flows;
use super::front::{Front, Visit};
use super::tile::{TileGrid, table};
use crate::lattice::{Lattice, Place};
use crate::limits::memory::zeros;
use crate::{Limit, Meter};

/// Every place reached, and those that wait for the next layer.
struct Visited {
    modes: usize,
    /// For each tile: the places reached by mode, then the places waiting by mode.
    words: Vec<u64>,
    /// The tiles that wait are its first `length`.
    queue: Vec<u32>,
    length: usize,
}

impl Visited {
    fn new(tiles: usize, modes: usize) -> Result<Self, Limit> {
        Ok(Self {
            modes,
            words: table(tiles.saturating_mul(2 * modes))?,
            // A tile waits at most once, and `land` writes one past the end.
            queue: zeros(tiles + 1)?,
            length: 0,
        })
    }

    #[expect(
        clippy::inline_always,
        reason = "as a call it takes a sixth of the search"
    )]
    #[inline(always)]
    fn land(&mut self, tile: usize, mode: usize, arriving: u64) {
        let words = &mut self.words[2 * self.modes * tile..][..2 * self.modes];
        let (reached, waiting) = words.split_at_mut(self.modes);
        let new = arriving & !reached[mode];
        if new != 0 {
            self.queue[self.length] = tile as u32;
            self.length += usize::from(waiting.iter().all(|&word| word == 0));
            reached[mode] |= new;
            waiting[mode] |= new;
        }
    }

    /// Makes the waiting places the frontier.
    fn take_waiting(&mut self, frontier: &mut Frontier) {
        frontier.tiles.clear();
        frontier.tiles.extend_from_slice(&self.queue[..self.length]);
        self.length = 0;
        frontier.places.clear();
        for &tile in &frontier.tiles {
            let waiting = &mut self.words[(2 * tile as usize + 1) * self.modes..][..self.modes];
            frontier
                .places
                .extend(waiting.iter_mut().map(std::mem::take));
        }
    }
}

/// The places at one distance.
#[derive(Default)]
struct Frontier {
    distance: usize,
    tiles: Vec<u32>,
    /// For each of those tiles, a word for each mode.
    places: Vec<u64>,
}

impl Frontier {
    #[inline]
    fn fronts(&self, modes: usize) -> impl Iterator<Item = Front<'_>> {
        let tiles = self.tiles.iter().zip(self.places.chunks_exact(modes));
        tiles.map(|(&tile, places)| Front {
            distance: self.distance,
            tile: tile as usize,
            places,
        })
    }
}

pub(super) fn spread<N, B>(
    lattice: &Lattice<N>,
    starts: &[Place],
    meter: &mut Meter<'_>,
    visitor: &mut impl Visit<B>,
) -> Result<Option<B>, Limit> {
    let tile_grid = TileGrid::of(lattice.map.size());
    let modes = lattice.footprints.len();
    let flows = flows::compile(lattice, tile_grid);
    let clearance = Clearance::new(lattice, tile_grid)?;
    let mut cache = Cache::new(clearance, flows.lane_of_rule, flows.lane_count)?;
    let mut visited = Visited::new(tile_grid.size.area(), modes)?;
    for start in starts {
        let location = tile_grid.locate(start.cell);
        visited.land(location.tile, start.mode.index(), location.bit);
    }
    let mut frontier = Frontier::default();
    while visited.length > 0 {
        visited.take_waiting(&mut frontier);
        cache.expect_frontier(frontier.tiles.len());
        for front in frontier.fronts(modes) {
            if let ControlFlow::Break(found) = visitor.visit(front) {
                return Ok(Some(found));
            }
        }
        meter.prove(frontier.distance as u64 + 1);
        for Front { tile, places, .. } in frontier.fronts(modes) {
            meter.tick(places.iter().map(|word| u64::from(word.count_ones())).sum())?;
            let clear = cache.get(tile);
            for target in &flows.targets {
                // A legal move ends on the map, so a target is sure to exist only if something arrives.
                let arriving = target.arriving(places, clear);
                if arriving != 0 {
                    let target_tile = tile.wrapping_add_signed(target.tiles);
                    visited.land(target_tile, target.mode, arriving);
                }
            }
        }
        frontier.distance += 1;
    }
    Ok(None)
}
