//! The turns and mirror images of a state, by table.

use std::fmt;
use std::ops::Range;

use super::bit_permutations::{BitPermutations, IMAGES};
use super::fields::{Fields, Layout};
use super::{Cells, Places, SmallGrid};
use crate::{Grid, Size, Symmetry};

/// The turns and mirrorings that leave a board as it is, with tables that apply them all to a state at once.
///
/// `State` is a [`Cells`], [`Places`] or [`SmallGrid`]. Keep one in the puzzle, and call it from
/// [`StateSpace::canonical`](crate::StateSpace::canonical).
///
/// ```
/// use grid_core::{Cells, Grid, Pos, Symmetries};
///
/// let board: Grid<char> = "#.#\n...\n...".parse()?;
/// let symmetries = Symmetries::<Cells>::of(&board);
/// let left = Cells::from(Pos::new(2, 0));
/// let right = Cells::from(Pos::new(2, 2));
/// assert_eq!(symmetries.list().len(), 2);
/// assert_eq!(symmetries.canonical(left), symmetries.canonical(right));
/// # Ok::<(), grid_core::text::ParseError>(())
/// ```
#[derive(Clone)]
#[doc(alias = "symmetry reduction", alias = "canonical", alias = "dihedral")]
pub struct Symmetries<State: Tabulated> {
    list: Vec<Symmetry>,
    table: State::Table,
}

impl<State: Tabulated> Symmetries<State> {
    /// The symmetries under which every cell of `board` keeps its value.
    ///
    /// Give each cell a value that tells all that the rules and the goal know of it, such as wall, floor or target.
    ///
    /// # Panics
    /// If the board is larger than the state's `SIZE`.
    #[must_use]
    #[track_caller]
    pub fn of<T: PartialEq>(board: &Grid<T>) -> Self {
        let size = board.size();
        assert!(
            size.height() <= State::SIZE.height() && size.width() <= State::SIZE.width(),
            "the {size} board is larger than the state"
        );
        let keeps_board = |symmetry: &Symmetry| {
            let keeps_cell = |cell| board[symmetry.map_cell(cell, size)] == board[cell];
            symmetry.map_size(size) == size && size.cells().all(keeps_cell)
        };
        let list: Vec<Symmetry> = Symmetry::ALL.into_iter().filter(keeps_board).collect();
        let table = State::table(&list, size);
        Self { list, table }
    }

    /// The symmetries, the identity first.
    #[must_use]
    pub fn list(&self) -> &[Symmetry] {
        &self.list
    }

    /// The state under each symmetry, in the order of the [`list`](Symmetries::list).
    ///
    /// For a state of several parts, zip their images and take the least.
    #[inline]
    pub fn images(&self, state: State) -> impl Iterator<Item = State> + Clone + use<State> {
        let images = state.images(&self.table);
        images.into_iter().take(self.list.len())
    }

    /// The least image of the state, which is the same for all states that these symmetries relate.
    #[inline]
    #[must_use]
    pub fn canonical(&self, state: State) -> State {
        let [first, others @ ..] = state.images(&self.table);
        others.into_iter().fold(first, State::min)
    }
}

impl<const ROWS: usize, const COLS: usize, const WORDS: usize>
    Symmetries<Places<ROWS, COLS, WORDS>>
{
    /// Makes these pieces interchangeable: they are [`sorted`](Places::sorted) in every image. Call it once for each
    /// kind of piece.
    ///
    /// # Panics
    /// If the pieces overlap those of an earlier call, or one is not below [`CAPACITY`](Places::CAPACITY).
    #[must_use]
    #[track_caller]
    pub fn interchangeable(mut self, pieces: Range<usize>) -> Self {
        let capacity = Places::<ROWS, COLS, WORDS>::CAPACITY;
        assert!(pieces.end <= capacity, "there is no such piece");
        let is_apart = |kind: &Range<usize>| kind.end <= pieces.start || pieces.end <= kind.start;
        assert!(self.table.kinds.iter().all(is_apart), "the kinds overlap");
        self.table.kinds.push(pieces);
        self
    }
}

impl<State: Tabulated> fmt::Debug for Symmetries<State> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.list).finish()
    }
}

/// A small type whose symmetries can be put in a table. It cannot be named outside, so only those three have it.
pub trait Tabulated: Copy + Ord {
    /// The cells that the type can hold.
    const SIZE: Size;
    /// What is computed beforehand.
    type Table: Clone;

    /// The table for these symmetries of a board.
    fn table(symmetries: &[Symmetry], board: Size) -> Self::Table;

    /// The image under each symmetry of the table, and then copies of the first.
    fn images(self, table: &Self::Table) -> [Self; IMAGES];
}

/// For each cell of `whole` in reading order, the number of the cell that it goes to. Those beyond the board stay.
fn cell_targets(symmetry: Symmetry, board: Size, whole: Size) -> impl Iterator<Item = usize> {
    whole.cells().map(move |cell| {
        let target = if board.contains(cell) {
            symmetry.map_cell(cell, board)
        } else {
            cell
        };
        whole.index(target).expect("the board keeps its place")
    })
}

/// For a type with a field for each cell, a symmetry only moves bits.
fn bit_table<const WORDS: usize>(
    symmetries: &[Symmetry],
    board: Size,
    whole: Size,
    layout: Layout,
) -> BitPermutations<WORDS> {
    let mut rearrangements = Vec::new();
    for &symmetry in symmetries {
        let mut targets: Vec<usize> = (0..64 * WORDS).collect();
        for (from, to) in cell_targets(symmetry, board, whole).enumerate() {
            for bit in 0..layout.bits {
                targets[layout.first_bit(from) + bit] = layout.first_bit(to) + bit;
            }
        }
        rearrangements.push(targets);
    }
    BitPermutations::new(&rearrangements)
}

impl<const WORDS: usize, const COLS: usize> Tabulated for Cells<WORDS, COLS> {
    const SIZE: Size = Self::SIZE;
    type Table = BitPermutations<WORDS>;

    fn table(symmetries: &[Symmetry], board: Size) -> Self::Table {
        bit_table(symmetries, board, Self::SIZE, Layout::new(1))
    }

    #[inline]
    fn images(self, table: &Self::Table) -> [Self; IMAGES] {
        table.images(self.0).0.map(Self)
    }
}

impl<const ROWS: usize, const COLS: usize, const WORDS: usize> Tabulated
    for SmallGrid<ROWS, COLS, WORDS>
{
    const SIZE: Size = Self::SIZE;
    type Table = BitPermutations<WORDS>;

    fn table(symmetries: &[Symmetry], board: Size) -> Self::Table {
        bit_table(symmetries, board, Self::SIZE, Self::LAYOUT)
    }

    #[inline]
    fn images(self, table: &Self::Table) -> [Self; IMAGES] {
        table.images(self.0.0).0.map(|words| Self(Fields(words)))
    }
}

/// The table of a [`Symmetries`] of `Places`.
#[derive(Clone, Debug)]
pub struct PlaceImages {
    /// For each symmetry, what each value of a piece's field becomes.
    fields: Vec<Vec<u32>>,
    /// The pieces that are interchangeable.
    kinds: Vec<Range<usize>>,
}

impl<const ROWS: usize, const COLS: usize, const WORDS: usize> Tabulated
    for Places<ROWS, COLS, WORDS>
{
    const SIZE: Size = Self::SIZE;
    type Table = PlaceImages;

    fn table(symmetries: &[Symmetry], board: Size) -> PlaceImages {
        let fields_under = |&symmetry| {
            let on_board = cell_targets(symmetry, board, Self::SIZE).map(|cell| cell as u32 + 1);
            std::iter::once(0).chain(on_board).collect()
        };
        PlaceImages {
            fields: symmetries.iter().map(fields_under).collect(),
            kinds: Vec::new(),
        }
    }

    #[inline]
    fn images(self, table: &PlaceImages) -> [Self; IMAGES] {
        let mut images = [Self::EMPTY; IMAGES];
        for (image, fields) in images.iter_mut().zip(&table.fields) {
            for piece in 0..self.0.used(Self::LAYOUT) {
                let field = fields[self.0.get(Self::LAYOUT, piece) as usize];
                image.0.toggle(Self::LAYOUT, piece, field.into());
            }
            for kind in &table.kinds {
                *image = image.sorted(kind.clone());
            }
        }
        let first = images[0];
        images[table.fields.len()..].fill(first);
        images
    }
}
