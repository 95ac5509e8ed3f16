//! Where the key of a frontier counts the copies of each kind that can run out.

use super::encoding::Kind;

/// A number in some bits of one word of a key.
#[derive(Clone, Copy)]
pub(crate) struct Counter {
    word: usize,
    shift: u32,
    mask: u64,
}

impl Counter {
    #[inline]
    pub(crate) fn get(self, key: &[u64]) -> usize {
        (key[self.word] >> self.shift & self.mask) as usize
    }

    /// The sum must not be above the kind's copies.
    #[inline]
    pub(crate) fn add(self, key: &mut [u64], copies: usize) {
        key[self.word] += (copies as u64) << self.shift;
    }
}

pub(crate) struct Counters {
    /// `None` for a kind that cannot run out.
    pub(crate) by_kind: Vec<Option<Counter>>,
    /// The words of the whole key.
    pub(crate) width: usize,
}

impl Counters {
    /// Packs the counters into the words from `first_word` on.
    pub(crate) fn new(kinds: &[Kind], first_word: usize) -> Self {
        let mut by_kind = Vec::new();
        let mut bit = 64 * first_word;
        for kind in kinds {
            if !kind.is_scarce {
                by_kind.push(None);
                continue;
            }
            let bits = kind.copies.ilog2() as usize + 1;
            if bit % 64 + bits > 64 {
                bit = bit.next_multiple_of(64);
            }
            by_kind.push(Some(Counter {
                word: bit / 64,
                shift: (bit % 64) as u32,
                mask: (1 << bits) - 1,
            }));
            bit += bits;
        }
        Self {
            by_kind,
            width: bit.div_ceil(64),
        }
    }
}
