//! The wave for any modes and shifts.

use super::clearance::{Cache, Clearance};
use super::flows;
use super::front::{Front, Visit};
use super::tile::{TileGrid, table};
use crate::lattice::{Lattice, Place};
use crate::limits::memory::zeros;
use crate::{Limit, Meter};

/// Every place reached, and those that wait for the next depth.
struct Visited {
    modes: usize,
    /// For each tile: the places reached by mode, then the places waiting by mode.
    words: Vec<u64>,
    /// The tiles that wait are its first `length`.
    queue: Vec<u32>,
    length: usize,
}

impl Visited {
    #[expect(
        clippy::inline_always,
        reason = "as a call it takes a sixth of the search"
    )]
    #[inline(always)]
    fn land(&mut self, tile: usize, mode: usize, arriving: u64) {
        let (reached, waiting) =
            self.words[2 * self.modes * tile..][..2 * self.modes].split_at_mut(self.modes);
        let new = arriving & !reached[mode];
        if new != 0 {
            self.queue[self.length] = tile as u32;
            self.length += usize::from(waiting.iter().all(|&word| word == 0));
            reached[mode] |= new;
            waiting[mode] |= new;
        }
    }

    /// Moves the waiting tiles, and their places by mode, into the two lists.
    fn take_waiting(&mut self, tiles: &mut Vec<u32>, places: &mut Vec<u64>) {
        tiles.clear();
        tiles.extend_from_slice(&self.queue[..std::mem::take(&mut self.length)]);
        places.clear();
        for &tile in &*tiles {
            let waiting = &mut self.words[(2 * tile as usize + 1) * self.modes..][..self.modes];
            places.extend(waiting.iter_mut().map(std::mem::take));
        }
    }
}

pub(super) fn spread<N, B>(
    lattice: &Lattice<N>,
    starts: &[Place],
    meter: &mut Meter<'_>,
    visitor: &mut impl Visit<B>,
) -> Result<Option<B>, Limit> {
    let (tile_grid, modes) = (TileGrid::of(lattice.map.size()), lattice.modes.len());
    let (lanes, targets) = flows::compile(lattice, tile_grid);
    let lane_count = lanes.iter().map(|lane| lane + 1).max().unwrap_or(0);
    let mut cache = Cache::new(Clearance::new(lattice, tile_grid)?, lanes, lane_count)?;
    let words = table(tile_grid.size.area().saturating_mul(2 * modes))?;
    // A tile waits at most once, and `land` writes one past the end.
    let mut visited = Visited {
        modes,
        words,
        queue: zeros(tile_grid.size.area() + 1)?,
        length: 0,
    };
    for start in starts {
        let (tile, bit) = tile_grid.locate(start.cell);
        visited.land(tile, start.mode.index(), bit);
    }
    let (mut tiles, mut frontier, mut depth) = (Vec::new(), Vec::new(), 0);
    while visited.length > 0 {
        visited.take_waiting(&mut tiles, &mut frontier);
        cache.expect_frontier(tiles.len());
        let fronts = || {
            let tiles = tiles.iter().zip(frontier.chunks_exact(modes));
            tiles.map(|(&tile, places)| Front {
                depth,
                tile: tile as usize,
                places,
            })
        };
        if let Some(found) = fronts()
            .try_for_each(|front| visitor.visit(front))
            .break_value()
        {
            return Ok(Some(found));
        }
        for Front { tile, places, .. } in fronts() {
            meter.tick(places.iter().map(|word| u64::from(word.count_ones())).sum())?;
            let clear = cache.get(tile);
            for target in &targets {
                // A legal move ends on the map, so only a target that something arrives at is sure to exist.
                let arriving = target.arriving(places, clear);
                if arriving != 0 {
                    visited.land(
                        tile.wrapping_add_signed(target.tiles),
                        target.mode,
                        arriving,
                    );
                }
            }
        }
        depth += 1;
    }
    Ok(None)
}
