//! Keeps the clearances of the tiles that were reached lately.

use super::clearance::Clearance;
use super::tile::table;
use crate::Limit;

/// A slot of words for each tile in it. The oldest makes way, so memory follows the frontier and
/// not the map.
pub(super) struct Cache {
    clearance: Clearance,
    /// For each rule, the word of a slot that its clearance is merged into.
    lane_of_rule: Vec<usize>,
    lane_count: usize,
    /// For each tile, where its slot starts in `words`, or 0.
    starts: Vec<u32>,
    /// The tile in each slot.
    owners: Vec<u32>,
    words: Vec<u64>,
    /// How many slots there may be for now, and ever.
    capacity: usize,
    most_slots: usize,
    oldest_slot: usize,
}

impl Cache {
    const MOST_BYTES: usize = 128 << 20;
    /// Where the first slot starts: not at 0, and aligned for vectors.
    const FIRST_WORD: usize = 2;

    pub(super) fn new(
        clearance: Clearance,
        lane_of_rule: Vec<usize>,
        lane_count: usize,
    ) -> Result<Self, Limit> {
        Ok(Self {
            starts: table(clearance.tile_count())?,
            clearance,
            lane_of_rule,
            lane_count,
            owners: Vec::new(),
            words: Vec::new(),
            capacity: 256,
            most_slots: Self::MOST_BYTES / (8 * lane_count + 4),
            oldest_slot: 0,
        })
    }

    /// Allows for a frontier of this many tiles.
    pub(super) fn expect_frontier(&mut self, tiles: usize) {
        self.capacity = self.capacity.max((4 * tiles).min(self.most_slots));
    }

    /// The tile's lanes, and perhaps more words after them.
    #[inline]
    pub(super) fn get(&mut self, tile: usize) -> &[u64] {
        let start = match self.starts[tile] {
            0 => self.fill(tile),
            start => start as usize,
        };
        &self.words[start..]
    }

    /// Computes the tile's lanes, and returns where they start.
    #[inline(never)]
    fn fill(&mut self, tile: usize) -> usize {
        let slot = self.take_slot(tile as u32);
        let start = Self::FIRST_WORD + slot * self.lane_count;
        self.starts[tile] = start as u32;
        let lanes = &mut self.words[start..][..self.lane_count];
        lanes.fill(0);
        self.clearance.compute(tile, &self.lane_of_rule, lanes);
        start
    }

    /// A new slot while there is room, and then the oldest.
    fn take_slot(&mut self, tile: u32) -> usize {
        if self.owners.len() < self.capacity {
            self.owners.push(tile);
            let words = Self::FIRST_WORD + self.owners.len() * self.lane_count;
            self.words.resize(words, 0);
            return self.owners.len() - 1;
        }
        let slot = self.oldest_slot;
        self.oldest_slot += 1;
        if self.oldest_slot == self.capacity {
            self.oldest_slot = 0;
        }
        let evicted = std::mem::replace(&mut self.owners[slot], tile);
        self.starts[evicted as usize] = 0;
        slot
    }
}
