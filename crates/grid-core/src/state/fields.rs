//! Small numbers side by side in words: what `Places` and `SmallGrid` are made of.
//!
//! No field straddles two words. With words of 16 bits, for the picture's sake, and fields of 5:
//!
//! ```text
//!              field 2  field 1  field 0
//! word      0    00111    00011    00111
//! lows      0    00001    00001    00001     times a value, it repeats that value in every field
//! highs     0    10000    10000    10000
//! ```
//!
//! All the fields of a word are compared with a value at once. To find 00111:
//!
//! ```text
//! differences = word ^ value × lows      00000  00100  00000     zero where they agree
//! their low bits + 01111                 01111  10011  01111     any low bit carries into the high one
//! ... | differences, inverted, & highs   10000  00000  10000     a flag for each field that agrees
//! ```
//!
//! The flags, shifted down to the low bits and multiplied by `a ^ b`, turn `a` into `b` and `b` into `a`.

use std::hash::{Hash, Hasher};

/// How fields of one width lie in a word. It is always a constant, so its arithmetic is done by the compiler.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// The width of a field.
    pub(super) bits: usize,
    pub(super) per_word: usize,
    /// The largest value of a field.
    pub(super) max: u64,
    /// The lowest bit of each field.
    lows: u64,
}

impl Layout {
    pub(super) const fn new(bits: usize) -> Self {
        let per_word = 64 / bits;
        let mut lows = 0;
        let mut field = 0;
        while field < per_word {
            lows |= 1 << (field * bits);
            field += 1;
        }
        Self {
            bits,
            per_word,
            max: (1 << bits) - 1,
            lows,
        }
    }

    /// The narrowest layout whose fields hold every number up to `max`.
    pub(super) const fn up_to(max: usize) -> Self {
        Self::new((max | 1).ilog2() as usize + 1)
    }

    /// The words that this many fields take; at least one.
    pub(super) const fn words_for(self, fields: usize) -> usize {
        if fields == 0 {
            1
        } else {
            fields.div_ceil(self.per_word)
        }
    }

    /// The number of a field's lowest bit, counted through all words.
    pub(super) const fn first_bit(self, field: usize) -> usize {
        64 * (field / self.per_word) + self.bits * (field % self.per_word)
    }

    /// The highest bit of each field of `word` that holds `value`.
    #[inline]
    fn flags(self, word: u64, value: u64) -> u64 {
        let highs = self.lows << (self.bits - 1);
        let low_bits = highs - self.lows;
        let differences = word ^ (value * self.lows);
        !(((differences & low_bits) + low_bits) | differences) & highs
    }

    /// Like [`flags`](Layout::flags) in fewer steps, but only the lowest flag is sure to be right.
    ///
    /// Taking one from a field that is zero sets its high bit, and borrows from the fields above.
    #[inline]
    fn first_flag(self, word: u64, value: u64) -> u64 {
        let highs = self.lows << (self.bits - 1);
        let differences = word ^ (value * self.lows);
        differences.wrapping_sub(self.lows) & !differences & highs
    }
}

/// Where a field is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Location {
    word: usize,
    shift: usize,
}

/// The words. Every method takes the layout, which the owner derives from its own parameters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fields<const WORDS: usize>(pub(super) [u64; WORDS]);

impl<const WORDS: usize> Fields<WORDS> {
    pub(super) const ZEROS: Self = Self([0; WORDS]);

    #[inline]
    pub(super) fn locate(layout: Layout, field: usize) -> Location {
        let word = if WORDS == 1 {
            0
        } else {
            field / layout.per_word
        };
        Location {
            word,
            shift: (field - word * layout.per_word) * layout.bits,
        }
    }

    #[inline]
    pub(super) fn get(&self, layout: Layout, field: usize) -> u64 {
        self.get_at(layout, Self::locate(layout, field))
    }

    #[inline]
    pub(super) fn get_at(&self, layout: Layout, location: Location) -> u64 {
        (self.0[location.word] >> location.shift) & layout.max
    }

    /// Inverts these bits of one field.
    #[inline]
    pub(super) fn toggle(&mut self, layout: Layout, field: usize, bits: u64) {
        self.toggle_at(Self::locate(layout, field), bits);
    }

    #[inline]
    pub(super) fn toggle_at(&mut self, location: Location, bits: u64) {
        // Touching every word, and not one by its index, lets them all stay in registers.
        for (index, word) in self.0.iter_mut().enumerate() {
            *word ^= u64::from(index == location.word) * (bits << location.shift);
        }
    }

    #[inline]
    pub(super) fn set(&mut self, layout: Layout, field: usize, value: u64) {
        self.toggle(layout, field, self.get(layout, field) ^ value);
    }

    /// The first field that holds `value`.
    #[inline]
    pub(super) fn find(&self, layout: Layout, value: u64) -> Option<usize> {
        for (index, &word) in self.0.iter().enumerate() {
            let flags = layout.first_flag(word, value);
            if flags != 0 {
                let field = flags.trailing_zeros() / layout.bits as u32;
                return Some(index * layout.per_word + field as usize);
            }
        }
        None
    }

    /// Turns every `a` into `b`, and every `b` into `a`.
    #[inline]
    pub(super) fn exchange(&mut self, layout: Layout, a: u64, b: u64) {
        for word in &mut self.0 {
            let flags = layout.flags(*word, a) | layout.flags(*word, b);
            *word ^= (flags >> (layout.bits - 1)) * (a ^ b);
        }
    }

    /// One more than the last field that is not 0.
    #[inline]
    pub(super) fn used(&self, layout: Layout) -> usize {
        let Some(last) = self.0.iter().rposition(|&word| word != 0) else {
            return 0;
        };
        last * layout.per_word + self.0[last].ilog2() as usize / layout.bits + 1
    }
}

/// Word by word, which is quicker than an array's length and bytes.
impl<const WORDS: usize> Hash for Fields<WORDS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for &word in &self.0 {
            hasher.write_u64(word);
        }
    }
}
