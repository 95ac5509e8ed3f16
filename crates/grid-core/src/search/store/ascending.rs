//! A compact list of numbers that never fall.

use crate::Limit;
use crate::limits::memory::{Memory, prefetch};

/// Numbers that never fall, at about a byte each. A breadth-first search's parent links are such.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ascending {
    /// The first number of each block.
    bases: Vec<u32>,
    /// How far each number is above its block's base, or `FAR`.
    offsets: Vec<u8>,
    /// Each number that is too far above, unless it repeats the last such.
    far: Vec<FarNumber>,
    /// Of the last block.
    base: u32,
}

#[derive(Clone, Copy, Debug)]
struct FarNumber {
    index: u32,
    number: u32,
}

const BLOCK: usize = 32;
const FAR: u8 = u8::MAX;

impl Ascending {
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    pub(crate) fn push(&mut self, number: usize, memory: &mut Memory) -> Result<(), Limit> {
        let number = number as u32;
        if self.offsets.len().is_multiple_of(BLOCK) {
            self.base = number;
            memory.push(&mut self.bases, number)?;
        }
        let offset = (number - self.base).min(FAR.into()) as u8;
        if offset == FAR && self.far.last().is_none_or(|last| last.number != number) {
            let index = self.offsets.len() as u32;
            memory.push(&mut self.far, FarNumber { index, number })?;
        }
        memory.push(&mut self.offsets, offset)
    }

    #[inline]
    pub(crate) fn prefetch(&self, index: usize) {
        prefetch(&self.offsets[index]);
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> usize {
        match self.offsets[index] {
            FAR => {
                let after = self.far.partition_point(|far| far.index as usize <= index);
                self.far[after - 1].number as usize
            }
            offset => self.bases[index / BLOCK] as usize + usize::from(offset),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_vector() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut packed = Ascending::default();
        let mut plain = vec![0];
        let memory = &mut Memory::new(usize::MAX);
        packed.push(0, memory).unwrap();
        for index in 0..5000 {
            plain.push(plain[index] + [0, 0, 1, 3, 254, 1000][rng.usize(..6)]);
            packed.push(plain[index + 1], memory).unwrap();
        }
        for (index, &number) in plain.iter().enumerate() {
            assert_eq!(packed.get(index), number);
        }
    }
}
