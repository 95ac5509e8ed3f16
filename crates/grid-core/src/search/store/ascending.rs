use crate::Limit;
use crate::limits::memory::{Memory, prefetch};

/// Numbers that never fall, at about a byte each. A breadth-first search's parent links are such.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ascending {
    /// The first number of each block.
    bases: Vec<u32>,
    /// How far each number is above its block's base, or `FAR`.
    offsets: Vec<u8>,
    /// The index and value of each number that is too far above, unless it repeats the last such.
    far: Vec<(u32, u32)>,
    base: u32,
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
        if offset == FAR && self.far.last().is_none_or(|&(_, last)| last != number) {
            memory.push(&mut self.far, (self.offsets.len() as u32, number))?;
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
                self.far[self.far.partition_point(|&(at, _)| at as usize <= index) - 1].1 as usize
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
        let (mut packed, mut plain) = (Ascending::default(), vec![0]);
        let memory = &mut Memory::new(usize::MAX);
        packed.push(0, memory).unwrap();
        for index in 0..5000 {
            plain.push(plain[index] + [0, 0, 1, 3, 254, 1000][rng.usize(..6)]);
            packed.push(plain[index + 1], memory).unwrap();
        }
        assert!(
            plain
                .iter()
                .enumerate()
                .all(|(index, &number)| packed.get(index) == number)
        );
    }
}
