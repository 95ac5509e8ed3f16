//! The board and the pieces as bits.
//!
//! The board is cropped, laid so that its rows are its short side, and given one solid cell after each row.
//! A piece is then the same bits wherever it lies, since one that hangs over an edge hits that column:
//!
//! ```text
//! . . . #        the piece  . o .   with its first cell at place p
//! . . . #                   o o o   is the bits p, p + 3, p + 4, p + 5
//! ```

use grid_core::{Offset, Pos, Rect, Size, Symmetry};
use itertools::Itertools;

use super::{Placement, Puzzle, Tiling};
use crate::Polyomino;

/// One orientation of one kind of piece.
pub(crate) struct Form {
    pub(crate) kind: usize,
    /// The places of its cells, from its first.
    pub(crate) places: Vec<usize>,
    /// Those below 64, as bits.
    pub(crate) near: u64,
    /// The others, as bits from a multiple of 64.
    pub(crate) far: Vec<(usize, u64)>,
}

impl Form {
    /// The places must ascend from 0.
    pub(crate) fn new(kind: usize, places: Vec<usize>) -> Self {
        let words = places.chunk_by(|a, b| a / 64 == b / 64);
        let mut words = words.map(|word| {
            (
                word[0] / 64 * 64,
                word.iter().fold(0, |bits, place| bits | 1 << (place % 64)),
            )
        });
        let near = words.next().map_or(0, |(_, bits)| bits);
        Self {
            kind,
            near,
            far: words.collect(),
            places,
        }
    }

    /// Places from its first cell to just past its last.
    pub(crate) fn span(&self) -> usize {
        self.places[self.places.len() - 1] + 1
    }
}

/// Which of up to 64 forms have room in a window of the board: one lookup for each of its bytes.
pub(crate) struct Sieve {
    tables: Vec<[u64; 256]>,
}

impl Sieve {
    pub(crate) fn new(forms: &[Form]) -> Self {
        let bytes = forms
            .iter()
            .map(|form| form.near.ilog2() / 8 + 1)
            .max()
            .unwrap_or(0);
        let table = |byte: u32| {
            let mut table = [0; 256];
            table[0] = u64::MAX >> (64 - forms.len());
            let clear_of = |bit: u32| {
                forms
                    .iter()
                    .rev()
                    .fold(0, |set, form| set << 1 | !form.near >> (8 * byte + bit) & 1)
            };
            let clear_of: [u64; 8] = std::array::from_fn(|bit| clear_of(bit as u32));
            for taken in 1..256_usize {
                table[taken] =
                    table[taken & (taken - 1)] & clear_of[taken.trailing_zeros() as usize];
            }
            table
        };
        Self {
            tables: (0..bytes).map(table).collect(),
        }
    }

    /// The forms whose `near` bits are all free.
    #[inline]
    pub(crate) fn passes(&self, window: u64) -> u64 {
        self.tables
            .iter()
            .zip(window.to_le_bytes())
            .fold(u64::MAX, |set, (table, byte)| {
                set & table[usize::from(byte)]
            })
    }
}

/// The taken places of a board, with enough taken places after them for any window.
#[derive(Clone)]
pub(crate) struct Board(Vec<u64>);

impl Board {
    #[inline]
    pub(crate) fn window(&self, place: usize) -> u64 {
        let pair = &self.0[place / 64..][..2];
        ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (place % 64)) as u64
    }

    #[inline]
    pub(crate) fn toggle(&mut self, place: usize, bits: u64) {
        let (pair, bits) = (
            &mut self.0[place / 64..][..2],
            u128::from(bits) << (place % 64),
        );
        pair[0] ^= bits as u64;
        pair[1] ^= (bits >> 64) as u64;
    }

    /// Lays the form down, or takes it up again.
    #[inline]
    pub(crate) fn toggle_form(&mut self, place: usize, form: &Form) {
        self.toggle(place, form.near);
        form.far
            .iter()
            .for_each(|&(offset, bits)| self.toggle(place + offset, bits));
    }

    #[inline]
    pub(crate) fn fits_far(&self, place: usize, form: &Form) -> bool {
        form.far
            .iter()
            .all(|&(offset, bits)| self.window(place + offset) & bits == 0)
    }

    pub(crate) fn fits(&self, place: usize, form: &Form) -> bool {
        self.window(place) & form.near == 0 && self.fits_far(place, form)
    }

    /// The first free place from `place` on and before `end`.
    #[inline]
    pub(crate) fn next_free(&self, mut place: usize, end: usize) -> Option<usize> {
        while place < end {
            let free = !self.window(place);
            if free != 0 {
                return Some(place + free.trailing_zeros() as usize);
            }
            place += 64;
        }
        None
    }
}

pub(crate) struct Encoding<'a> {
    pub(crate) puzzle: &'a Puzzle,
    bounds: Rect,
    /// From the cropped board to the encoding.
    laid: Symmetry,
    size: Size,
    pub(crate) stride: usize,
    /// One past the last place.
    pub(crate) end: usize,
    pub(crate) board: Board,
    /// By kind. Those that are higher or wider than the board are left out.
    pub(crate) forms: Vec<Form>,
    /// The places of a window whose neighbours are all in it or before it; none if a single cell is a piece.
    pocket_places: u64,
}

impl<'a> Encoding<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle) -> Self {
        let bounds = Rect::around(puzzle.board.open_cells()).unwrap_or_default();
        let laid = if bounds.size.width() > bounds.size.height() {
            Symmetry::new(3, true)
        } else {
            Symmetry::IDENTITY
        };
        let size = laid.map_size(bounds.size);
        let (stride, end) = (size.width() + 1, size.height() * (size.width() + 1));
        let mut forms = Vec::new();
        // Compact, flat forms leave the smoothest frontier, so trying them first finds a tiling soonest.
        let slack = |shape: &Polyomino| {
            (
                shape.size().area() - shape.area(),
                shape.size().height().min(shape.size().width()),
            )
        };
        for (number, kind) in puzzle
            .kinds
            .iter()
            .enumerate()
            .sorted_by_key(|(_, kind)| slack(&kind.forms[0]))
        {
            let shapes = kind
                .forms
                .iter()
                .map(|form| form.transformed(laid))
                .sorted_by_key(|shape| shape.size().height());
            for shape in shapes.filter(|shape| {
                shape.size().height() <= size.height() && shape.size().width() <= size.width()
            }) {
                let places = shape
                    .anchored(Pos::ORIGIN)
                    .map(|cell| (cell.row * stride as i32 + cell.col) as usize);
                forms.push(Form::new(number, places.collect()));
            }
        }
        // No form, and no window of a frontier, is longer than the board.
        let has_monomino = puzzle.kinds.iter().any(|kind| kind.area() == 1);
        let pocket_places = if has_monomino || stride >= 64 {
            0
        } else {
            u64::MAX >> stride
        };
        let board = Board(vec![u64::MAX; 2 * end / 64 + 4]);
        let mut encoding = Self {
            puzzle,
            bounds,
            laid,
            size,
            stride,
            end,
            board,
            forms,
            pocket_places,
        };
        for cell in puzzle.board.open_cells() {
            let place =
                encoding.place(laid.map_cell(Pos::ORIGIN + (cell - bounds.corner), bounds.size));
            encoding.board.toggle(place, 1);
        }
        encoding
    }

    fn place(&self, cell: Pos) -> usize {
        cell.row as usize * self.stride + cell.col as usize
    }

    fn cell(&self, place: usize) -> Pos {
        Pos::ORIGIN + Offset::new((place / self.stride) as i32, (place % self.stride) as i32)
    }

    pub(crate) fn open_places(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(self.board.next_free(0, self.end), |place| {
            self.board.next_free(place + 1, self.end)
        })
    }

    /// Whether the window shows a free cell with no free neighbour. Everything before it must be taken.
    #[inline]
    pub(crate) fn has_pocket(&self, window: u64) -> bool {
        let (free, stride) = (!window, self.stride as u32);
        free & !(free << 1 | free >> 1 | free.wrapping_shl(stride) | free.wrapping_shr(stride))
            & self.pocket_places
            != 0
    }

    /// Where a symmetry of the board takes an open place.
    pub(crate) fn image(&self, place: usize, symmetry: Symmetry) -> usize {
        self.place(symmetry.map_cell(self.cell(place), self.size))
    }

    /// The allowed motions that map the open cells onto themselves, the identity first.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        let keeps_open = |symmetry| {
            self.open_places()
                .all(|place| self.board.window(self.image(place, symmetry)) & 1 == 0)
        };
        let allowed = self.puzzle.freedom.symmetries().iter().copied();
        allowed
            .filter(|&symmetry| symmetry.map_size(self.size) == self.size && keeps_open(symmetry))
            .collect()
    }

    /// The forms of these numbers at these places.
    pub(crate) fn tiling(&self, laid: impl Iterator<Item = (usize, usize)>) -> Tiling {
        laid.map(|(place, form)| self.placement(place, &self.forms[form]))
            .collect()
    }

    /// The form at this place, on the board as the user drew it.
    fn placement(&self, place: usize, form: &Form) -> Placement {
        let drawn = |offset| {
            self.bounds.corner
                + (self
                    .laid
                    .inverse()
                    .map_cell(self.cell(place + offset), self.size)
                    - Pos::ORIGIN)
        };
        Placement {
            cells: form.places.iter().map(drawn).sorted_unstable().collect(),
            piece: self.puzzle.kinds[form.kind].piece,
        }
    }
}
