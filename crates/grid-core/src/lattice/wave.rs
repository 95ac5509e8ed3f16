//! The breadth-first search itself: one depth at a time, 64 places at a time, frontier tiles only.

use itertools::Itertools;

use super::clearance::{Cache, Clearance};
use super::tile::{Tiling, parts};
use super::{Lattice, Place};
use crate::limits::zeros;
use crate::{Limit, Meter};

/// Moves that differ only in the cells they sweep, so that their clearances can be merged.
struct Motion {
    from: u32,
    rules: Vec<u32>,
}

/// The part of a motion that lands in one word.
struct Flow {
    motion: u32,
    rotation: u32,
    mask: u64,
}

/// A word that a tile's moves can land in, and all that flows there.
struct Target {
    tiles: isize,
    mode: usize,
    flows: Vec<Flow>,
}

pub(super) struct Wave {
    pub(super) tiling: Tiling,
    modes: usize,
    motions: Vec<Motion>,
    targets: Vec<Target>,
    cache: Cache,
    /// By tile and mode: every place reached, and those of them that wait for the next depth.
    words: Vec<[u64; 2]>,
    queued: Vec<bool>,
    waiting: Vec<u32>,
    tiles: Vec<u32>,
    frontier: Vec<u64>,
    moved: Vec<u64>,
}

impl Wave {
    /// The starts must fit.
    pub(super) fn new<N>(lattice: &Lattice<N>, starts: &[Place]) -> Result<Self, Limit> {
        let (tiling, modes) = (Tiling::of(lattice.map.size()), lattice.modes.len());
        let key = |&(_, rule): &(u32, &super::Rule<N>)| (rule.from, rule.to, rule.shift);
        let (mut motions, mut flows) = (Vec::new(), Vec::new());
        for ((from, to, shift), rules) in &(0..).zip(&lattice.rules).sorted_by_key(key).chunk_by(key) {
            let motion = motions.len() as u32;
            motions.push(Motion { from: from.0, rules: rules.map(|(index, _)| index).collect() });
            flows.extend(
                parts(shift).map(|part| {
                    ((part.tiles, to), Flow { motion, rotation: part.rotation, mask: part.mask })
                }),
            );
        }
        flows.sort_by_key(|&(target, _)| target);
        let mut targets = Vec::new();
        for ((tiles, mode), flows) in &flows.into_iter().chunk_by(|&(target, _)| target) {
            targets.push(Target {
                tiles: tiling.stride(tiles),
                mode: mode.index(),
                flows: flows.map(|(_, flow)| flow).collect(),
            });
        }
        let mut wave = Self {
            tiling,
            modes,
            moved: vec![0; motions.len()],
            motions,
            targets,
            cache: Cache::new(Clearance::new(lattice, tiling)?)?,
            words: zeros(tiling.size.area().saturating_mul(modes))?,
            queued: zeros(tiling.size.area())?,
            waiting: Vec::new(),
            tiles: Vec::new(),
            frontier: Vec::new(),
        };
        for start in starts {
            let (tile, bit) = tiling.locate(start.cell);
            let word = &mut wave.words[tile * modes + start.mode.index()];
            *word = word.map(|bits| bits | bit);
            if !std::mem::replace(&mut wave.queued[tile], true) {
                wave.waiting.push(tile as u32);
            }
        }
        Ok(wave)
    }

    /// Makes the waiting places the frontier, and tells whether there are any.
    pub(super) fn next_depth(&mut self) -> bool {
        self.tiles.clear();
        self.frontier.clear();
        std::mem::swap(&mut self.tiles, &mut self.waiting);
        for &tile in &self.tiles {
            self.queued[tile as usize] = false;
            let words = &mut self.words[tile as usize * self.modes..][..self.modes];
            self.frontier.extend(words.iter_mut().map(|[_, waiting]| std::mem::take(waiting)));
        }
        !self.tiles.is_empty()
    }

    /// Each tile of the frontier, with its places by mode.
    pub(super) fn frontier(&self) -> impl Iterator<Item = (usize, &[u64])> {
        self.tiles.iter().map(|&tile| tile as usize).zip(self.frontier.chunks_exact(self.modes))
    }

    /// Makes every move from the frontier.
    pub(super) fn expand(&mut self, meter: &mut Meter<'_>) -> Result<(), Limit> {
        self.cache.expect_frontier(self.tiles.len());
        for (&tile, places) in self.tiles.iter().zip(self.frontier.chunks_exact(self.modes)) {
            meter.tick(places.iter().map(|word| u64::from(word.count_ones())).sum())?;
            let clear = self.cache.get(tile as usize);
            for (moved, motion) in self.moved.iter_mut().zip(&self.motions) {
                *moved = places[motion.from as usize]
                    & motion.rules.iter().fold(0, |word, &rule| word | clear[rule as usize]);
            }
            for target in &self.targets {
                let flow =
                    |flow: &Flow| (self.moved[flow.motion as usize] & flow.mask).rotate_left(flow.rotation);
                let arriving = target.flows.iter().fold(0, |word, each| word | flow(each));
                // A legal move ends on the map, so only a target that something arrives at is sure to exist.
                if arriving != 0 {
                    let tile = (tile as usize).wrapping_add_signed(target.tiles);
                    let [reached, waiting] = &mut self.words[tile * self.modes + target.mode];
                    let new = arriving & !*reached;
                    if new != 0 {
                        *reached |= new;
                        *waiting |= new;
                        if !std::mem::replace(&mut self.queued[tile], true) {
                            self.waiting.push(tile as u32);
                        }
                    }
                }
            }
        }
        Ok(())
    }
}
