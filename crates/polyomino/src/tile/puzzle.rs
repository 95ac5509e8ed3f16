use grid_core::{Grid, Mask, Pos, Rect, Regions, Size};
use hashbrown::HashMap;

use crate::{Freedom, Pieces, Polyomino};

/// Why a board cannot be tiled by this crate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The board has more than [`Puzzle::MAX_CELLS`] cells.
    #[error("too large: the limit is {} cells", Puzzle::MAX_CELLS)]
    TooLarge,
}

/// Why a board that is drawn in letters makes no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LettersError {
    /// It would make none without its letters either.
    #[error(transparent)]
    Board(#[from] PuzzleError),
    /// No piece is left that has the shape of the one with this name, placed at this cell.
    #[error("no piece is left with the shape of {0:?}, which is placed at {1}")]
    NoSuchPiece(char, Pos),
}

/// A board whose open cells are each to be covered exactly once, and the pieces to do it with.
///
/// Pieces may be left over. Pieces that the allowed motions map onto each other are copies of one shape, and
/// swapping two copies makes no new tiling. A board with no open cell has one, empty, tiling.
///
/// [`Tiler`](crate::Tiler) solves it fast. It is also a plain [`StateSpace`](grid_core::StateSpace), whose plans are its tilings.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) board: Mask,
    pub(crate) freedom: Freedom,
    pub(crate) kinds: Vec<Kind>,
    pub(crate) open_cells: usize,
    pub(crate) pieces: Pieces,
    /// By piece: the first one of its shape, and the copies that are not yet on the board.
    pub(crate) shapes: Vec<usize>,
    pub(crate) left: Vec<usize>,
    /// The cells of each piece that is on the board from the start, which it is, and its letter. They are solid in `board`.
    pub(crate) placed: Vec<(Vec<Pos>, usize, String)>,
    uses_all: bool,
}

/// One shape with all its copies.
#[derive(Clone, Debug)]
pub(crate) struct Kind {
    /// The first of them among the pieces as they were given.
    pub(crate) piece: usize,
    pub(crate) forms: Vec<Polyomino>,
    /// No more than the board has room for, and at least one.
    pub(crate) copies: u32,
    /// Whether the copies can run out before the board is full.
    pub(crate) is_scarce: bool,
}

impl Kind {
    pub(crate) fn area(&self) -> usize {
        self.forms[0].area()
    }
}

impl Puzzle {
    /// The most cells in a board: 2^20.
    pub const MAX_CELLS: usize = 1 << 20;

    /// The problem of covering `board` with `pieces`, which move as `freedom` allows.
    ///
    /// # Errors
    /// If the board has more than [`Puzzle::MAX_CELLS`] cells.
    pub fn new(board: Mask, pieces: &Pieces, freedom: Freedom) -> Result<Self, PuzzleError> {
        if board.size().area() > Self::MAX_CELLS {
            return Err(PuzzleError::TooLarge);
        }
        let mut first = HashMap::new();
        let shape = |(piece, (shape, _)): (usize, &(Polyomino, usize))| {
            *first.entry(shape.canonical(freedom)).or_insert(piece)
        };
        let shapes = pieces.entries.iter().enumerate().map(shape).collect();
        let left = pieces.entries.iter().map(|&(_, copies)| copies).collect();
        let (pieces, kinds, placed) = (pieces.clone(), Vec::new(), Vec::new());
        Ok(Self {
            board,
            freedom,
            kinds,
            open_cells: 0,
            pieces,
            shapes,
            left,
            placed,
            uses_all: false,
        }
        .stocked())
    }

    /// The puzzle of a board on which some pieces already lie, drawn in letters. `#` is solid, and all else is open.
    ///
    /// Edge neighbours with one letter are a piece. It uses up one of the `pieces` of its shape, its namesake first,
    /// and keeps its letter in a [`solution`](Puzzle::solution).
    ///
    /// # Errors
    /// If the board is too large, or no piece is left for one that is on it.
    pub fn from_letters(
        board: &Grid<char>,
        pieces: &Pieces,
        freedom: Freedom,
    ) -> Result<Self, LettersError> {
        let mut puzzle = Self::new(
            board.mask(|&mark| mark == '#' || mark.is_alphabetic()),
            pieces,
            freedom,
        )?;
        let mut alike = HashMap::<Polyomino, Vec<usize>>::new();
        for (piece, (shape, _)) in pieces.entries.iter().enumerate() {
            alike
                .entry(shape.canonical(freedom))
                .or_default()
                .push(piece);
        }
        let regions = board.equal_values().components();
        let mut waiting: Vec<_> = regions
            .iter()
            .filter(|region| board[region.first()].is_alphabetic())
            .collect();
        for by_name in [true, false] {
            for region in std::mem::take(&mut waiting) {
                let (letter, shape) = (
                    board[region.first()],
                    Polyomino::of_region(region).canonical(freedom),
                );
                let suits = |&&piece: &&usize| {
                    puzzle.left[piece] > 0 && (!by_name || pieces.name(piece).chars().eq([letter]))
                };
                match alike.get(&shape).into_iter().flatten().find(suits) {
                    Some(&piece) => {
                        puzzle.left[piece] -= usize::from(puzzle.left[piece] != usize::MAX);
                        puzzle
                            .placed
                            .push((region.cells().collect(), piece, letter.into()));
                    }
                    None if by_name => waiting.push(region),
                    None => return Err(LettersError::NoSuchPiece(letter, region.first())),
                }
            }
        }
        Ok(puzzle.stocked())
    }

    /// Requires every piece to be placed. With an unlimited piece that cannot be done.
    #[must_use]
    pub fn using_all(self) -> Self {
        Self {
            uses_all: true,
            ..self
        }
    }

    /// The board. The cells of pieces that lie on it from the start are solid.
    #[must_use]
    pub fn board(&self) -> &Mask {
        &self.board
    }

    /// A proof that there is no tiling, if counting cells gives one: by area, by a region's area, or by a colouring.
    #[must_use]
    pub fn refutation(&self) -> Option<crate::NoTiling> {
        super::refute::by_counting(self).err()
    }

    /// The same pieces, none of them required, on another board.
    pub(crate) fn on(&self, board: Mask) -> Self {
        let (pieces, shapes, left) = (self.pieces.clone(), self.shapes.clone(), self.left.clone());
        let (freedom, kinds, placed) = (self.freedom, Vec::new(), Vec::new());
        Self {
            board,
            freedom,
            kinds,
            open_cells: 0,
            pieces,
            shapes,
            left,
            placed,
            uses_all: false,
        }
        .stocked()
    }

    /// The same, with one more piece: this many single cells, which are kept apart from any that were given.
    pub(crate) fn with_gaps(&self, gaps: usize) -> Self {
        let cell = Polyomino::within(
            Rect::new(Pos::ORIGIN, Size::new(1, 1)),
            [Pos::ORIGIN].into_iter(),
        );
        let mut puzzle = self.on(self.board.clone());
        puzzle.pieces = puzzle.pieces.with(cell, gaps);
        puzzle.shapes.push(self.shapes.len());
        puzzle.left.push(gaps);
        puzzle.stocked()
    }

    /// Merges the pieces that are left into kinds.
    fn stocked(mut self) -> Self {
        (self.open_cells, self.kinds) = (self.board.count_open(), Vec::new());
        let mut numbers = HashMap::new();
        for (piece, ((shape, _), &copies)) in self.pieces.entries.iter().zip(&self.left).enumerate()
        {
            let room = self.open_cells / shape.area();
            if room.min(copies) > 0 {
                let number = *numbers.entry(self.shapes[piece]).or_insert_with(|| {
                    self.kinds.push(Kind {
                        piece,
                        forms: shape.orientations(self.freedom),
                        copies: 0,
                        is_scarce: true,
                    });
                    self.kinds.len() - 1
                });
                let copies = copies
                    .saturating_add(self.kinds[number].copies as usize)
                    .min(room);
                (self.kinds[number].copies, self.kinds[number].is_scarce) =
                    (copies as u32, copies < room);
            }
        }
        self
    }

    /// The area of all pieces that are not on the board.
    pub(crate) fn stock_area(&self) -> u128 {
        self.pieces
            .entries
            .iter()
            .zip(&self.left)
            .map(|((shape, _), &left)| shape.area() as u128 * left as u128)
            .sum()
    }

    /// That area, if all of it must be placed.
    pub(crate) fn required_area(&self) -> Option<u128> {
        self.uses_all.then(|| self.stock_area())
    }

    /// The proof that the pieces have too many cells or too few, in words.
    pub(crate) fn wrong_area(&self) -> crate::NoTiling {
        crate::NoTiling::Area(if self.left.contains(&usize::MAX) {
            "every piece must be placed, but one is unlimited".into()
        } else {
            format!(
                "the board has {} cells and the pieces {}",
                self.open_cells,
                self.stock_area()
            )
        })
    }

    pub(crate) fn repeats(&self) -> bool {
        self.kinds.iter().any(|kind| kind.copies > 1)
    }
}
