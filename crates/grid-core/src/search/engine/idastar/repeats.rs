//! Measures how many expansions repeat an earlier one of the same iteration.
//!
//! A table that is too small cannot tell, since it has forgotten them. So the hashes of one state in
//! 256 are remembered for much longer.

/// A state is sampled if this many of the high bits of its hash are 0.
const RARITY_BITS: u32 = 8;
const SLOTS: usize = 1 << 15;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Expansion {
    hash: u32,
    iteration: u32,
}

#[derive(Default)]
pub(super) struct RepeatSample {
    /// It is empty until the first question.
    slots: Vec<Expansion>,
    sampled: usize,
    repeated: usize,
}

impl RepeatSample {
    #[inline]
    pub(super) fn note(&mut self, hash: u32, iteration: u32) {
        if hash.leading_zeros() >= RARITY_BITS
            && let Some(slot) = self.slots.get_mut(hash as usize % SLOTS)
        {
            let expansion = Expansion { hash, iteration };
            self.sampled += 1;
            self.repeated += usize::from(*slot == expansion);
            *slot = expansion;
        }
    }

    /// Whether more than this percentage of the expansions since the last question were repeats.
    pub(super) fn exceeds(&mut self, percent: usize) -> bool {
        self.slots.resize(SLOTS, Expansion::default());
        let exceeds = 100 * self.repeated > percent * self.sampled;
        self.sampled = 0;
        self.repeated = 0;
        exceeds
    }
}
