//! Numbers for the places of some pieces. Each piece is a digit, the first being the lowest, and the board's cells are
//! the digit's values:
//!
//! ```text
//! 0 1 2      . . B
//! 3 4 5      . A .      pieces A and B:  4 + 2 × 6 = 16
//! ```
//!
//! Numbers at which two pieces would share a cell go unused. In return a number is a plain sum, with one lookup for
//! each piece, and moving the first piece changes it little, which keeps a table's lookups in one cache line.

use itertools::Itertools;

use super::Ranking;
use crate::state::fields::{Fields, Location};
use crate::{Places, Pos};

/// Numbers the ways to put some of the pieces on a board's cells. The other pieces are ignored, and are off the board
/// in [`unrank`](Ranking::unrank).
#[derive(Clone, Debug)]
pub struct Placements<const ROWS: usize, const COLS: usize, const WORDS: usize = 1> {
    digits: Vec<Digit>,
    /// The field of a piece on each cell of the board.
    fields: Vec<u64>,
    count: u64,
}

#[derive(Clone, Debug)]
struct Digit {
    piece: usize,
    location: Location,
    /// For each value of the piece's field, what it adds to the number.
    terms: Box<[u64]>,
}

impl<const ROWS: usize, const COLS: usize, const WORDS: usize> Placements<ROWS, COLS, WORDS> {
    /// `None` if a cell or a piece is given twice or does not fit the type, or the ways are too many for a `u64`.
    #[must_use]
    pub fn of(board: impl IntoIterator<Item = Pos>, pieces: &[usize]) -> Option<Self> {
        let size = Places::<ROWS, COLS, WORDS>::SIZE;
        let capacity = Places::<ROWS, COLS, WORDS>::CAPACITY;
        let board = board.into_iter().collect_vec();
        let cells_fit = board.iter().all(|&cell| size.contains(cell));
        let pieces_fit = pieces.iter().all(|&piece| piece < capacity);
        if !(cells_fit && pieces_fit && board.iter().all_unique() && pieces.iter().all_unique()) {
            return None;
        }

        let fields = board.into_iter().map(Places::<ROWS, COLS, WORDS>::field_of);
        let fields = fields.collect_vec();
        let count = (fields.len() as u64).checked_pow(pieces.len() as u32)?;
        let mut digits = Vec::new();
        let mut weight = 1;
        for &piece in pieces {
            // A piece that is off the board takes the number past the count.
            let mut terms = vec![count; size.area() + 1];
            for (value, &field) in (0..).zip(&fields) {
                terms[field as usize] = value * weight;
            }
            digits.push(Digit {
                piece,
                location: Fields::<WORDS>::locate(Places::<ROWS, COLS, WORDS>::LAYOUT, piece),
                terms: terms.into(),
            });
            weight *= fields.len() as u64;
        }
        Some(Self {
            digits,
            fields,
            count,
        })
    }

    /// Each piece that counts, with what each value of its field adds to the number.
    pub(super) fn terms(&self) -> impl Iterator<Item = (usize, &[u64])> {
        self.digits
            .iter()
            .map(|digit| (digit.piece, &digit.terms[..]))
    }
}

impl<const ROWS: usize, const COLS: usize, const WORDS: usize> Ranking
    for Placements<ROWS, COLS, WORDS>
{
    type State = Places<ROWS, COLS, WORDS>;

    fn count(&self) -> u64 {
        self.count
    }

    #[inline]
    fn rank(&self, places: &Self::State) -> u64 {
        let mut rank = 0;
        for digit in &self.digits {
            let field = places.0.get_at(Self::State::LAYOUT, digit.location);
            rank += digit.terms[field as usize];
        }
        rank
    }

    #[inline]
    fn unrank(&self, mut rank: u64) -> Self::State {
        let base = self.fields.len() as u64;
        let mut places = Self::State::EMPTY;
        for digit in &self.digits {
            let field = self.fields[(rank % base) as usize];
            places.0.toggle_at(digit.location, field);
            rank /= base;
        }
        places
    }
}
