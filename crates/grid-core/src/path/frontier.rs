//! A bucket queue for real-valued priorities.
//!
//! A bucket holds the priorities of one interval, in no order. In Dijkstra's algorithm that is
//! harmless if the interval is no wider than the cheapest step. In A* a cell may be expanded too
//! early, and again when a cheaper way to it is found; if that grows common, the buckets narrow.

use super::weights::power_of_two_below;
use crate::Limit;
use crate::limits::memory::Memory;
use crate::search::store::Queue;

/// From this number to twice as much, `f64`s are 1 apart.
const WHOLE_FLOATS: f64 = 1.0 / f64::EPSILON;

/// How many times narrower the buckets become at once.
const NARROWING: f64 = 8.0;
const MOST_NARROWINGS: u8 = 12;

/// The cells that wait to be expanded, by index. A cell may wait in several buckets.
#[derive(Clone, Debug)]
pub(super) struct Frontier {
    queue: Queue,
    /// A power of two, near which `f64`s are one bucket apart.
    offset: f64,
    /// Expanding a new cell adds to it, and expanding one again takes more away.
    credit: i64,
    narrowings: u8,
}

impl Default for Frontier {
    fn default() -> Self {
        Self {
            queue: Queue::new(),
            offset: WHOLE_FLOATS,
            credit: Self::FIRST_CREDIT,
            narrowings: 0,
        }
    }
}

impl Frontier {
    const FIRST_CREDIT: i64 = 256;
    /// At most one expansion in about this many is a repeated one.
    const PRICE_OF_A_REPEAT: i64 = 6;

    /// Empties it, and makes its buckets at most this wide.
    #[inline]
    pub(super) fn reset(&mut self, width: f64) {
        self.queue.clear();
        self.offset = power_of_two_below(width) * WHOLE_FLOATS;
        self.credit = Self::FIRST_CREDIT;
        self.narrowings = 0;
    }

    pub(super) fn width(&self) -> f64 {
        self.offset / WHOLE_FLOATS
    }

    /// The number of a priority's bucket.
    ///
    /// The addition rounds to the nearest bucket. Beyond 2^52 buckets each `f64` has its own, so no
    /// priority is too large.
    #[inline]
    pub(super) fn bucket(&self, priority: f64) -> u64 {
        (priority + self.offset).to_bits() - self.offset.to_bits()
    }

    /// No priority in the bucket is less.
    pub(super) fn floor(&self, bucket: u64) -> f64 {
        f64::from_bits(self.offset.to_bits() + bucket.saturating_sub(1)) - self.offset
    }

    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        priority: f64,
        index: usize,
        memory: &mut Memory,
    ) -> Result<(), Limit> {
        self.queue.push(self.bucket(priority), index as u32, memory)
    }

    /// The first bucket that is not empty.
    #[inline]
    pub(super) fn first_bucket(&mut self, memory: &mut Memory) -> Result<Option<u64>, Limit> {
        self.queue.least(memory)
    }

    /// Takes the latest cell of the first bucket.
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    pub(super) fn pop(&mut self, bucket: u64) -> Option<usize> {
        self.queue.pop(bucket).map(|index| index as usize)
    }

    /// Undoes a [`pop`](Self::pop).
    pub(super) fn put_back(
        &mut self,
        bucket: u64,
        index: usize,
        memory: &mut Memory,
    ) -> Result<(), Limit> {
        self.queue.push(bucket, index as u32, memory)
    }

    /// A cell of the bucket that will be taken soon, for prefetching.
    #[inline]
    pub(super) fn upcoming(&self, bucket: u64) -> Option<usize> {
        self.queue.ahead(bucket, 6).map(|index| index as usize)
    }

    #[inline]
    pub(super) fn count_expansion(&mut self, is_repeat: bool) {
        self.credit += 1 - Self::PRICE_OF_A_REPEAT * i64::from(is_repeat);
    }

    /// Whether so many expansions were repeats that the buckets should narrow.
    #[inline]
    pub(super) fn is_too_coarse(&self) -> bool {
        self.credit < 0 && self.narrowings < MOST_NARROWINGS
    }

    /// Narrows the buckets, and hands back the cells, which must be pushed again.
    pub(super) fn narrow(&mut self, memory: &mut Memory) -> Result<Vec<u32>, Limit> {
        let cells = self.drain(memory)?;
        self.offset /= NARROWING;
        self.credit = Self::FIRST_CREDIT;
        self.narrowings += 1;
        Ok(cells)
    }

    /// Takes every cell.
    pub(super) fn drain(&mut self, memory: &mut Memory) -> Result<Vec<u32>, Limit> {
        let mut cells = Vec::new();
        while let Some(bucket) = self.queue.least(memory)? {
            if let Some(index) = self.queue.pop(bucket) {
                memory.push(&mut cells, index)?;
            }
        }
        self.queue.clear();
        Ok(cells)
    }
}
