//! The board and the pieces as words.
//!
//! A *window* is the 64 places from some place on, with a 1 where the cell is solid or covered. A
//! form has room there if it has no bit in common with the window:
//!
//! ```text
//! window  … 1 0 0 0 1 0 0
//! form    … 0 1 1 1 0 0 1      the first place is the lowest bit
//! ```

/// The numbers of the bits that are set, in ascending order.
#[inline]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then_some(word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// One orientation of one kind of piece.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub(crate) kind: usize,
    /// Which cell of the unit its first cell is.
    pub(crate) origin: usize,
    /// The places of its cells, from its first.
    pub(crate) offsets: Vec<usize>,
    /// Those in the first window.
    pub(crate) near: u64,
    pub(crate) far: Vec<FarCells>,
}

/// The cells of a form that lie in one later window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FarCells {
    /// Of the window, a multiple of 64.
    pub(crate) offset: usize,
    pub(crate) bits: u64,
}

impl Form {
    /// The offsets must ascend from 0.
    pub(crate) fn new(kind: usize, origin: usize, offsets: Vec<usize>) -> Self {
        let mut windows = offsets
            .chunk_by(|a, b| a / 64 == b / 64)
            .map(|cells| FarCells {
                offset: cells[0] / 64 * 64,
                bits: cells.iter().map(|offset| 1 << (offset % 64)).sum(),
            });
        Self {
            kind,
            origin,
            near: windows.next().map_or(0, |first| first.bits),
            far: windows.collect(),
            offsets,
        }
    }

    pub(crate) fn area(&self) -> usize {
        self.offsets.len()
    }

    /// The windows from its first cell to its last.
    pub(crate) fn windows(&self) -> usize {
        self.far.last().map_or(1, |last| last.offset / 64 + 1)
    }

    /// The places of its cells when the first is at `place`.
    pub(crate) fn places(&self, place: usize) -> impl Iterator<Item = usize> + Clone {
        self.offsets.iter().map(move |offset| place + offset)
    }
}

/// Which of up to 64 forms have room in a window: one lookup for each of its bytes.
pub(crate) struct Sieve {
    tables: Vec<[u64; 256]>,
}

impl Sieve {
    pub(crate) fn new(forms: &[Form]) -> Self {
        let mut covering = [0; 64];
        let mut reach = 0;
        for (number, form) in forms.iter().enumerate() {
            for bit in set_bits(form.near) {
                covering[bit] |= 1 << number;
                reach = reach.max(bit + 1);
            }
        }
        let all = u64::MAX >> (64 - forms.len());
        let bytes = covering.chunks(8).take(reach.div_ceil(8));
        Self {
            tables: bytes.map(|covering| Self::table(all, covering)).collect(),
        }
    }

    /// For each value of a byte, the forms that cover none of its set bits.
    fn table(all: u64, covering: &[u64]) -> [u64; 256] {
        let mut table = [all; 256];
        for taken in 1..256_usize {
            let lowest = taken.trailing_zeros() as usize;
            table[taken] = table[taken & (taken - 1)] & !covering[lowest];
        }
        table
    }

    /// The forms whose `near` cells are all free.
    #[inline]
    pub(crate) fn passes(&self, window: u64) -> u64 {
        let mut forms = u64::MAX;
        for (table, byte) in self.tables.iter().zip(window.to_le_bytes()) {
            forms &= table[usize::from(byte)];
        }
        forms
    }
}

/// The taken places of a board.
#[derive(Clone, Debug)]
pub(crate) struct Bitboard {
    words: Vec<u64>,
    end: usize,
}

impl Bitboard {
    /// A board with every place taken. It has as many places again after `end`, since no form is
    /// longer than the board.
    pub(super) fn full(end: usize) -> Self {
        Self {
            words: vec![u64::MAX; 2 * end / 64 + 4],
            end,
        }
    }

    /// One past the last place.
    pub(crate) fn end(&self) -> usize {
        self.end
    }

    #[inline]
    pub(crate) fn window(&self, place: usize) -> u64 {
        let pair = &self.words[place / 64..][..2];
        let both = u128::from(pair[1]) << 64 | u128::from(pair[0]);
        (both >> (place % 64)) as u64
    }

    #[inline]
    pub(crate) fn is_free(&self, place: usize) -> bool {
        self.words[place / 64] >> (place % 64) & 1 == 0
    }

    /// Changes the places of the window at `place` that `bits` names.
    #[inline]
    pub(crate) fn toggle(&mut self, place: usize, bits: u64) {
        let pair = &mut self.words[place / 64..][..2];
        let both = u128::from(bits) << (place % 64);
        pair[0] ^= both as u64;
        pair[1] ^= (both >> 64) as u64;
    }

    /// Lays the form down, or takes it up again.
    #[inline]
    pub(crate) fn toggle_form(&mut self, place: usize, form: &Form) {
        self.toggle(place, form.near);
        for far in &form.far {
            self.toggle(place + far.offset, far.bits);
        }
    }

    #[inline]
    pub(crate) fn has_room_far(&self, place: usize, form: &Form) -> bool {
        let is_clear = |far: &FarCells| self.window(place + far.offset) & far.bits == 0;
        form.far.iter().all(is_clear)
    }

    #[inline]
    pub(super) fn has_room(&self, place: usize, form: &Form) -> bool {
        self.window(place) & form.near == 0 && self.has_room_far(place, form)
    }

    /// The first free place from `place` on.
    #[inline]
    pub(crate) fn next_free(&self, mut place: usize) -> Option<usize> {
        while place < self.end {
            let free = !self.window(place);
            if free != 0 {
                return Some(place + free.trailing_zeros() as usize);
            }
            place += 64;
        }
        None
    }

    pub(crate) fn free_places(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.end).filter(|&place| self.is_free(place))
    }
}

/// Finds *pockets*: free cells with no free neighbour, which no piece of several cells can cover.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pockets {
    /// The places to the neighbours in other rows and layers; 0 where there are fewer than two.
    steps: [u32; 2],
    /// The places of a window whose neighbours are all in it or before it.
    visible: u64,
}

impl Pockets {
    /// For a grid whose neighbours are this many places apart. It finds none if they are too far
    /// apart for a window, or at too many distances.
    pub(super) fn new(distances: &[usize]) -> Self {
        let steps = match distances.strip_prefix(&[1]).unwrap_or(distances) {
            [] => [1, 0],
            &[step] if step < 64 => [step as u32, 0],
            &[near, far] if far < 64 => [near as u32, far as u32],
            _ => return Self::default(),
        };
        Self {
            steps,
            visible: u64::MAX >> steps[0].max(steps[1]),
        }
    }

    /// Whether the window shows a pocket. Every place before it must be taken.
    #[inline]
    pub(crate) fn any_in(self, window: u64) -> bool {
        let free = !window;
        let beside = |step: u32| free.wrapping_shl(step) | free.wrapping_shr(step);
        let mut joined = beside(1) | beside(self.steps[0]);
        if self.steps[1] != 0 {
            joined |= beside(self.steps[1]);
        }
        free & !joined & self.visible != 0
    }
}
