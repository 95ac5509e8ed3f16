//! A string of bits, the lowest bit of each word first. Any 64 in a row can be read at once:
//!
//! ```text
//! words      |  0 ........ 63 | 64 ........ 127 |
//! word_at(50)          [ 50 ........ 113 ]
//! ```

use std::ops::Range;

/// Bits past `len` are 0, so equal strings have equal words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bits {
    words: Vec<u64>,
    len: usize,
}

impl Bits {
    pub(crate) fn zeros(len: usize) -> Self {
        Self {
            words: vec![0; len.div_ceil(64)],
            len,
        }
    }

    /// A bit for each value: whether it passes the test.
    pub(crate) fn packed<T>(values: &[T], mut test: impl FnMut(&T) -> bool) -> Self {
        // Multiplying by this gathers the lowest bits of a word's eight bytes in its top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut words = Vec::with_capacity(values.len().div_ceil(64));
        for chunk in values.chunks(64) {
            let mut flags = [0_u8; 64];
            for (flag, value) in flags.iter_mut().zip(chunk) {
                *flag = u8::from(test(value));
            }
            let mut word = 0;
            for (byte, &eight_flags) in flags.as_chunks().0.iter().enumerate() {
                word |= (u64::from_le_bytes(eight_flags).wrapping_mul(GATHER) >> 56) << (8 * byte);
            }
            words.push(word);
        }
        Self {
            words,
            len: values.len(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> bool {
        (self.words[index / 64] >> (index % 64)) & 1 == 1
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize, value: bool) {
        let word = &mut self.words[index / 64];
        let bit = index % 64;
        *word = (*word & !(1 << bit)) | (u64::from(value) << bit);
    }

    #[inline]
    pub(crate) fn push(&mut self, value: bool) {
        self.push_word(u64::from(value), 1);
    }

    /// Appends the lowest `count` bits of `word`, from 1 to 64; the others must be 0.
    #[inline]
    pub(crate) fn push_word(&mut self, word: u64, count: usize) {
        let used = self.len % 64;
        if used == 0 {
            self.words.push(word);
        } else {
            self.words[self.len / 64] |= word << used;
            if used + count > 64 {
                self.words.push(word >> (64 - used));
            }
        }
        self.len += count;
    }

    pub(crate) fn append(&mut self, other: &Self) {
        for (index, &word) in other.words.iter().enumerate() {
            self.push_word(word, (other.len - 64 * index).min(64));
        }
    }

    /// Grows to `len` bits with zeros.
    pub(crate) fn pad_to(&mut self, len: usize) {
        self.len = self.len.max(len);
        self.words.resize(self.len.div_ceil(64), 0);
    }

    /// The 64 bits from `index` on, with zeros past the end.
    #[inline]
    pub(crate) fn word_at(&self, index: usize) -> u64 {
        let word = |at: usize| u128::from(self.words.get(at).copied().unwrap_or(0));
        let two_words = (word(index / 64 + 1) << 64) | word(index / 64);
        (two_words >> (index % 64)) as u64
    }

    /// Combines each word with that of an equally long string.
    pub(crate) fn combine(&mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) {
        for (word, &other) in self.words.iter_mut().zip(&other.words) {
            *word = combine(*word, other);
        }
        self.clear_tail();
    }

    /// Sets each bit for which the bit `shift` places later is set in an equally long string.
    pub(crate) fn or_shifted(&mut self, other: &Self, shift: isize) {
        let words = shift.div_euclid(64);
        let bits = shift.rem_euclid(64);
        self.or_words(other, words, |source| source >> bits);
        if bits > 0 {
            self.or_words(other, words + 1, |source| source << (64 - bits));
        }
        self.clear_tail();
    }

    /// ORs into each word a part of the other string's word that lies `distance` words later.
    fn or_words(&mut self, other: &Self, distance: isize, part: impl Fn(u64) -> u64) {
        let skipped = distance.unsigned_abs().min(self.words.len());
        let first_target = if distance < 0 { skipped } else { 0 };
        let first_source = if distance < 0 { 0 } else { skipped };
        let sources = &other.words[first_source..];
        for (word, &source) in self.words[first_target..].iter_mut().zip(sources) {
            *word |= part(source);
        }
    }

    /// Clears each bit that lies `shift` places after a 0, again and again, unless it is set in `walls`.
    pub(crate) fn spread_zeros(&mut self, shift: isize, walls: &Self) {
        // Ones stand for the zeros meanwhile, so that nothing spreads from beyond the ends.
        self.invert();
        let count = self.words.len();
        for step in 0..count {
            let index = if shift > 0 { step } else { count - 1 - step };
            let free = !walls.words[index];
            let source = 64 * index as isize - shift;
            let arriving = match source {
                0.. => self.word_at(source as usize),
                -63..0 => self.words[0] << -source,
                _ => 0,
            };
            let seeds = self.words[index] | (free & arriving);
            self.words[index] = spread_in_word(seeds, free, shift);
        }
        self.invert();
    }

    pub(crate) fn invert(&mut self) {
        for word in &mut self.words {
            *word = !*word;
        }
        self.clear_tail();
    }

    /// Sets the bits of a range.
    pub(crate) fn fill(&mut self, range: Range<usize>) {
        let mut index = range.start;
        while index < range.end {
            let count = (64 - index % 64).min(range.end - index);
            self.words[index / 64] |= (u64::MAX >> (64 - count)) << (index % 64);
            index += count;
        }
    }

    fn clear_tail(&mut self) {
        if let Some(last) = self.words.last_mut() {
            *last &= u64::MAX >> (self.len.wrapping_neg() % 64);
        }
    }

    pub(crate) fn count_ones(&self) -> usize {
        self.words
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }
}

/// Lets the set bits spread by steps of `shift` over the free ones. The reach doubles in each round.
fn spread_in_word(mut word: u64, mut free: u64, shift: isize) -> u64 {
    let moved = |bits: u64, by: usize| if shift > 0 { bits << by } else { bits >> by };
    let mut reach = shift.unsigned_abs();
    while reach < 64 && word != 0 {
        word |= free & moved(word, reach);
        free &= moved(free, reach);
        reach *= 2;
    }
    word
}

/// The places of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(place)
    })
}
