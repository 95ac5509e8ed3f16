//! Memoisation for the depth-first searches: the frontiers that they have met.

use grid_core::Meter;

use super::counters::Counters;
use super::encoding::{Bitboard, Encoding};
use super::table::Table;

const MOST_BYTES: usize = 256 << 20;
/// What a search may keep with each frontier.
const BYTES_PER_VALUE: usize = 6;

/// A set of frontiers, numbered as they are inserted. It starts again when it is full, or when
/// memory runs short, which costs only time.
pub(crate) struct Memo {
    table: Table,
    /// The first free place, the windows from there on, and the copies left.
    key: Vec<u64>,
    windows: usize,
    counters: Counters,
    /// What the search holds besides.
    other_bytes: usize,
}

/// A partly covered board. No piece reaches further past the first free place than the longest
/// form, so the board is untouched beyond that.
#[derive(Clone, Copy)]
pub(crate) struct Frontier<'a> {
    pub(crate) board: &'a Bitboard,
    pub(crate) first_free: usize,
    /// By kind.
    pub(crate) copies_left: &'a [usize],
}

impl Memo {
    pub(crate) fn new(encoding: &Encoding, other_bytes: usize) -> Self {
        let windows = encoding.windows();
        let counters = Counters::new(&encoding.kinds, 1 + windows);
        Self {
            table: Table::new(counters.width),
            key: vec![0; counters.width],
            windows,
            counters,
            other_bytes,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.table.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.len() * (self.table.bytes_per_key() + BYTES_PER_VALUE)
    }

    pub(crate) fn contains(&mut self, frontier: Frontier<'_>) -> bool {
        if self.len() == 0 {
            return false;
        }
        self.write_key(frontier);
        self.table.contains(&self.key)
    }

    /// The frontier's number.
    pub(crate) fn insert(&mut self, frontier: Frontier<'_>, meter: &mut Meter<'_>) -> usize {
        let bytes = self.bytes();
        if bytes > MOST_BYTES || meter.hold(self.other_bytes + bytes).is_err() {
            self.table = Table::new(self.key.len());
        }
        self.write_key(frontier);
        self.table.insert(&self.key)
    }

    fn write_key(&mut self, frontier: Frontier<'_>) {
        self.key[0] = frontier.first_free as u64;
        for window in 0..self.windows {
            self.key[1 + window] = frontier.board.window(frontier.first_free + 64 * window);
        }
        for word in &mut self.key[1 + self.windows..] {
            *word = 0;
        }
        for (counter, &left) in self.counters.by_kind.iter().zip(frontier.copies_left) {
            if let Some(counter) = counter {
                counter.add(&mut self.key, left);
            }
        }
    }
}
