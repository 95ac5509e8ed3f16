//! Up to eight rearrangements of the bits of a few words, all made at once.
//!
//! A rearrangement of a whole is the OR of the rearrangements of its parts. So the words are cut into bytes, and a
//! table has, for each byte and each of its 256 values, all eight images side by side:
//!
//! ```text
//! byte 0  ##......  ->  table[0][0b00000011]  =  image 0 | image 1 | ... | image 7
//! byte 1  ..#.....  ->  table[1][0b00000100]  =  image 0 | image 1 | ... | image 7
//!                                                ---------------------------------  OR
//! ```
//!
//! That table grows with the square of the words. Beyond four, each set bit is looked up alone.

/// The most rearrangements in one table: the symmetries of a square.
pub(super) const IMAGES: usize = 8;
const MOST_WORDS_BY_BYTE: usize = 4;

/// The images of some words, on cache lines of their own.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Images<const WORDS: usize>(pub(super) [[u64; WORDS]; IMAGES]);

impl<const WORDS: usize> Images<WORDS> {
    const EMPTY: Self = Self([[0; WORDS]; IMAGES]);

    #[inline]
    fn add(&mut self, other: &Self) {
        let words = self.0.as_flattened_mut();
        for (word, more) in words.iter_mut().zip(other.0.as_flattened()) {
            *word |= more;
        }
    }
}

/// The tables of a [`Symmetries`](crate::Symmetries) of `Cells` or of a `SmallGrid`.
#[derive(Clone, Debug)]
pub struct BitPermutations<const WORDS: usize> {
    /// For each bit, where each rearrangement takes it.
    targets: Vec<[u32; IMAGES]>,
    /// For each byte of each word, the images of each of its values. It is empty where there are many words.
    by_byte: Vec<[Images<WORDS>; 256]>,
}

impl<const WORDS: usize> BitPermutations<WORDS> {
    /// Each rearrangement is given as where it takes each bit. The images beyond them are copies of the words.
    pub(super) fn new(rearrangements: &[Vec<usize>]) -> Self {
        let mut targets: Vec<_> = (0..64 * WORDS as u32).map(|bit| [bit; IMAGES]).collect();
        for (image, rearrangement) in rearrangements.iter().enumerate() {
            for (bit, &target) in rearrangement.iter().enumerate() {
                targets[bit][image] = target as u32;
            }
        }
        let mut permutations = Self {
            targets,
            by_byte: Vec::new(),
        };
        if WORDS <= MOST_WORDS_BY_BYTE {
            let tables = (0..8 * WORDS).map(|byte| permutations.table_of(byte));
            permutations.by_byte = tables.collect();
        }
        permutations
    }

    fn table_of(&self, byte: usize) -> [Images<WORDS>; 256] {
        std::array::from_fn(|value| {
            let mut words = [0; WORDS];
            words[byte / 8] = (value as u64) << (8 * (byte % 8));
            self.images_bit_by_bit(words)
        })
    }

    #[inline]
    pub(super) fn images(&self, words: [u64; WORDS]) -> Images<WORDS> {
        if WORDS > MOST_WORDS_BY_BYTE {
            return self.images_bit_by_bit(words);
        }
        let mut images = Images::EMPTY;
        for (byte, table) in self.by_byte[..8 * WORDS].iter().enumerate() {
            let value = words[byte / 8].to_le_bytes()[byte % 8];
            images.add(&table[usize::from(value)]);
        }
        images
    }

    fn images_bit_by_bit(&self, words: [u64; WORDS]) -> Images<WORDS> {
        let mut images = Images::EMPTY;
        for (index, mut word) in words.into_iter().enumerate() {
            while word != 0 {
                let bit = 64 * index + word.trailing_zeros() as usize;
                word &= word - 1;
                for (image, target) in images.0.iter_mut().zip(self.targets[bit]) {
                    image[target as usize / 64] |= 1 << (target % 64);
                }
            }
        }
        images
    }
}
