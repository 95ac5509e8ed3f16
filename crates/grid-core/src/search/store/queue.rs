//! A priority queue for any costs, which is a bucket queue where they are small.
//!
//! | a key that lies | waits in |
//! |---|---|
//! | in the current window of 64 keys | a bucket of its own, last in first out |
//! | above it | a radix heap in base 64: by the highest digit in which it differs from the window |
//! | below it, as only an inconsistent heuristic makes one | a binary heap |

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;

use crate::Limit;
use crate::grid::ones;
use crate::limits::memory::Memory;

#[derive(Clone, Debug)]
pub(crate) struct Queue {
    /// The first key of the window.
    base: u64,
    buckets: [Vec<u32>; 64],
    /// A bit for each bucket that is not empty.
    filled: u64,
    /// Emptied buckets, for their memory.
    spare: Vec<Vec<u32>>,
    levels: Vec<Level>,
    /// A bit for each level that is not empty.
    filled_levels: u64,
    spare_slots: Vec<Vec<Entry>>,
    below: BinaryHeap<Below>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    key: u64,
    item: u32,
}

/// The greatest is that of the least key, and then of the highest item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Below {
    key: Reverse<u64>,
    item: u32,
}

/// The keys that first differ from the window in one digit, by the value of that digit.
#[derive(Clone, Debug, Default)]
struct Level {
    slots: Vec<Vec<Entry>>,
    filled: u64,
}

impl Queue {
    pub(crate) fn new() -> Self {
        Self {
            base: 0,
            buckets: [const { Vec::new() }; 64],
            filled: 0,
            spare: Vec::with_capacity(16),
            levels: Vec::new(),
            filled_levels: 0,
            spare_slots: Vec::new(),
            below: BinaryHeap::new(),
        }
    }

    /// Empties it, and keeps its memory.
    pub(crate) fn clear(&mut self) {
        for bucket in ones(take(&mut self.filled)) {
            self.buckets[bucket as usize].clear();
            self.spare.push(take(&mut self.buckets[bucket as usize]));
        }
        for level in ones(take(&mut self.filled_levels)) {
            let level = &mut self.levels[level as usize];
            for digit in ones(take(&mut level.filled)) {
                level.slots[digit as usize].clear();
                self.spare_slots
                    .push(take(&mut level.slots[digit as usize]));
            }
        }
        self.below.clear();
        self.base = 0;
    }

    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    pub(crate) fn push(&mut self, key: u64, item: u32, memory: &mut Memory) -> Result<(), Limit> {
        if key & !63 != self.base {
            return self.push_outside(key, item, memory);
        }
        let bucket = &mut self.buckets[key as usize % 64];
        if bucket.len() == bucket.capacity() {
            Self::make_room(bucket, &mut self.spare, memory)?;
        }
        bucket.push(item);
        self.filled |= 1 << (key % 64);
        Ok(())
    }

    #[inline]
    fn make_room(
        bucket: &mut Vec<u32>,
        spare: &mut Vec<Vec<u32>>,
        memory: &mut Memory,
    ) -> Result<(), Limit> {
        if bucket.is_empty() {
            *bucket = spare.pop().unwrap_or_default();
        }
        memory.reserve(bucket, 1)
    }

    #[inline(never)]
    fn push_outside(&mut self, key: u64, item: u32, memory: &mut Memory) -> Result<(), Limit> {
        if key < self.base {
            if self.below.len() == self.below.capacity() {
                let more = self.below.len().max(8);
                memory.claim(more * size_of::<Below>())?;
                self.below
                    .try_reserve_exact(more)
                    .map_err(|_| Limit::Memory)?;
            }
            self.below.push(Below {
                key: Reverse(key),
                item,
            });
            return Ok(());
        }
        let level = (key ^ self.base).ilog2() as usize / 6 - 1;
        if level >= self.levels.len() {
            self.levels.resize_with(level + 1, Level::default);
        }
        let Level { slots, filled } = &mut self.levels[level];
        let digit = (key >> (6 * level + 6)) as usize % 64;
        if *filled >> digit & 1 == 0 {
            slots.resize_with(slots.len().max(digit + 1), Vec::new);
            slots[digit] = self.spare_slots.pop().unwrap_or_default();
            *filled |= 1 << digit;
            self.filled_levels |= 1 << level;
        }
        memory.push(&mut slots[digit], Entry { key, item })
    }

    /// The least key, or `None` if the queue is empty.
    #[inline]
    pub(crate) fn least(&mut self, memory: &mut Memory) -> Result<Option<u64>, Limit> {
        if let Some(least) = self.below.peek() {
            return Ok(Some(least.key.0));
        }
        if self.filled == 0 && self.filled_levels != 0 {
            self.move_window(memory)?;
        }
        Ok((self.filled != 0).then(|| self.base + u64::from(self.filled.trailing_zeros())))
    }

    /// Takes an item of the key that [`least`](Queue::least) gave, if one is left.
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    pub(crate) fn pop(&mut self, key: u64) -> Option<u32> {
        if key < self.base {
            self.below
                .peek()
                .filter(|least| least.key == Reverse(key))?;
            return self.below.pop().map(|least| least.item);
        }
        let bucket = &mut self.buckets[key as usize % 64];
        let item = bucket.pop()?;
        if bucket.is_empty() {
            self.filled &= !(1 << (key % 64));
            self.spare.push(take(bucket));
        }
        Some(item)
    }

    /// Orders the items of the least key so that those of the highest `rank` are popped first, by a counting sort.
    pub(crate) fn rank(
        &mut self,
        key: u64,
        rank: impl Fn(u32) -> u8,
        memory: &mut Memory,
    ) -> Result<(), Limit> {
        let bucket = &mut self.buckets[key as usize % 64];
        if key < self.base || bucket.len() < 2 {
            return Ok(());
        } else if bucket.len() < 128 {
            bucket.sort_by_key(|&item| rank(item));
            return Ok(());
        }
        let mut places = [0; 257];
        let mut sorted = memory.zeros(bucket.len())?;
        for &item in &*bucket {
            places[usize::from(rank(item)) + 1] += 1;
        }
        for rank in 0..256 {
            places[rank + 1] += places[rank];
        }
        for &item in &*bucket {
            let place = &mut places[usize::from(rank(item))];
            sorted[*place] = item;
            *place += 1;
        }
        memory.release(std::mem::replace(bucket, sorted));
        Ok(())
    }

    /// The item that will be popped after this many others of this key, for loading ahead.
    #[inline]
    pub(crate) fn ahead(&self, key: u64, others: usize) -> Option<u32> {
        self.buckets[key as usize % 64]
            .iter()
            .nth_back(others)
            .copied()
    }

    /// Moves the window to the least key, and spreads that key's slot over the buckets and the lower levels.
    #[inline(never)]
    fn move_window(&mut self, memory: &mut Memory) -> Result<(), Limit> {
        let level = self.filled_levels.trailing_zeros() as usize;
        let Level { slots, filled } = &mut self.levels[level];
        let mut waiting = take(&mut slots[filled.trailing_zeros() as usize]);
        *filled &= *filled - 1;
        if *filled == 0 {
            self.filled_levels &= !(1 << level);
        }
        let least_key = waiting.iter().map(|entry| entry.key).min();
        self.base = least_key.unwrap_or(self.base) & !63;
        for entry in waiting.drain(..) {
            self.push(entry.key, entry.item, memory)?;
        }
        // Only small ones are kept, since any slot may be the next to take one.
        if waiting.capacity() <= 1024 {
            self.spare_slots.push(waiting);
        } else {
            memory.release(waiting);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_binary_heap() {
        let mut rng = fastrand::Rng::with_seed(1);
        let memory = &mut Memory::new(usize::MAX);
        for bits in [1, 6, 9, 30, 64] {
            let mut queue = Queue::new();
            let mut heap = BinaryHeap::new();
            let mut keys = Vec::new();
            for _ in 0..4000 {
                if rng.bool() {
                    let key = rng.u64(..) >> (64 - bits);
                    queue.push(key, keys.len() as u32, memory).unwrap();
                    keys.push(key);
                    heap.push(Reverse(key));
                } else {
                    let least = queue.least(memory).unwrap();
                    assert_eq!(least, heap.pop().map(|key| key.0));
                    assert_eq!(
                        least
                            .and_then(|key| queue.pop(key))
                            .map(|item| keys[item as usize]),
                        least
                    );
                }
            }
        }
    }
}
