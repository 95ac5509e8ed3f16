//! The turns and mirror images of a state, by table.

use std::fmt;
use std::ops::Range;

use super::bit_permutations::{BitPermutations, IMAGES};
use super::fields::{Fields, Layout};
use super::{Cells, Places, SmallGrid};
use crate::{Board, Grid, Orientation, Pos, Size, Symmetry, Tessellation};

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
/// assert_eq!(symmetries.count(), 2);
/// assert_eq!(symmetries.canonical(left), symmetries.canonical(right));
/// # Ok::<(), grid_core::text::ParseError>(())
/// ```
#[derive(Clone)]
#[doc(alias = "symmetry reduction", alias = "canonical", alias = "dihedral")]
pub struct Symmetries<State: Tabulated> {
    count: usize,
    /// A table serves eight, which is all that squares have.
    first_table: State::Table,
    other_tables: Vec<State::Table>,
}

/// For each cell that a state can hold, in reading order, the number of the cell that it goes to.
type CellMap = Vec<usize>;

impl<State: Tabulated> Symmetries<State> {
    /// The symmetries under which every cell of a board **of squares** keeps its value. For hexagons
    /// and other grids, see [`of_board`](Symmetries::of_board).
    ///
    /// Give each cell a value that tells all that the rules and the goal know of it, such as wall, floor or target.
    ///
    /// # Panics
    /// If the board is larger than the state's `SIZE`.
    #[must_use]
    #[track_caller]
    pub fn of<T: PartialEq>(board: &Grid<T>) -> Self {
        let size = board.size();
        Self::assert_fits(size);
        let mut maps = Vec::new();
        for symmetry in Symmetry::ALL {
            let keeps_cell = |cell| board[symmetry.map_cell(cell, size)] == board[cell];
            if symmetry.map_size(size) == size && size.cells().all(keeps_cell) {
                let moves = size
                    .cells()
                    .map(|cell| (cell, symmetry.map_cell(cell, size)));
                maps.push(cell_map(State::SIZE, moves));
            }
        }
        Self::of_maps(&maps)
    }

    /// The symmetries of a board of any tessellation, such as the twelve of a hexagon of hexagons.
    ///
    /// Cells with the value `outside` are no part of it, so it may have any outline. A state holds a
    /// cell by its row and column, with any layers one below the other.
    ///
    /// ```
    /// use grid_core::{Board, Cells, Hexagons, Symmetries};
    ///
    /// let flower = Board::from_mask(Hexagons::OddRows, &"#..\n...\n#..".parse()?);
    /// assert_eq!(Symmetries::<Cells>::of_board(&flower, &true).count(), 12);
    /// # Ok::<(), grid_core::text::ParseError>(())
    /// ```
    ///
    /// # Panics
    /// If the board is larger than the state's `SIZE`.
    #[must_use]
    #[track_caller]
    pub fn of_board<G: Tessellation, T: PartialEq>(board: &Board<G, T>, outside: &T) -> Self {
        let stacked = board.size().stacked();
        Self::assert_fits(stacked);
        let cells: Vec<G::Cell> = board.find_all(|value| value != outside).collect();
        let place = |cell| Some(stacked.cell(board.numbering().index(cell)?));
        let mut maps = Vec::new();
        for orientation in Orientation::all::<G>() {
            let Some(images) = images_in_place::<G>(&cells, orientation) else {
                continue;
            };
            let pairs = cells.iter().copied().zip(images);
            if pairs
                .clone()
                .all(|(cell, image)| board.get(cell) == board.get(image))
            {
                let moves = pairs.filter_map(|(cell, image)| place(cell).zip(place(image)));
                maps.push(cell_map(State::SIZE, moves));
            }
        }
        Self::of_maps(&maps)
    }

    #[track_caller]
    fn assert_fits(size: Size) {
        assert!(
            size.height() <= State::SIZE.height() && size.width() <= State::SIZE.width(),
            "the {size} board is larger than the state"
        );
    }

    /// The first map is the identity.
    fn of_maps(maps: &[CellMap]) -> Self {
        let (first, others) = maps.split_at(maps.len().min(IMAGES));
        Self {
            count: maps.len(),
            first_table: State::table(first),
            other_tables: others.chunks(IMAGES).map(State::table).collect(),
        }
    }

    /// How many there are, with the one that changes nothing.
    #[must_use]
    pub fn count(&self) -> usize {
        self.count
    }

    /// The state under each symmetry, always in the same order and beginning with itself.
    ///
    /// For a state of several parts, zip their images and take the least.
    #[inline]
    pub fn images(&self, state: State) -> impl Iterator<Item = State> + Clone {
        let first = state.images(&self.first_table);
        let tables = self.other_tables.iter();
        let others = tables.flat_map(move |table| state.images(table));
        first.into_iter().chain(others).take(self.count)
    }

    /// The least image of the state, which is the same for all states that these symmetries relate.
    #[inline]
    #[must_use]
    pub fn canonical(&self, state: State) -> State {
        let [first, others @ ..] = state.images(&self.first_table);
        let mut least = others.into_iter().fold(first, State::min);
        for table in &self.other_tables {
            least = state.images(table).into_iter().fold(least, State::min);
        }
        least
    }
}

/// Where each cell goes if all are turned, and then shifted so that the least is where it was.
fn images_in_place<G: Tessellation>(
    cells: &[G::Cell],
    orientation: Orientation,
) -> Option<Vec<G::Cell>> {
    let turned = cells.iter().map(|&cell| orientation.map_cell::<G>(cell));
    let (Some(from), Some(&to)) = (turned.clone().min(), cells.iter().min()) else {
        return Some(Vec::new());
    };
    turned.map(|cell| G::shifted(cell, from, to)).collect()
}

/// The map of `whole` that makes these moves, and leaves all other cells in place.
fn cell_map(whole: Size, moves: impl Iterator<Item = (Pos, Pos)>) -> CellMap {
    let number = |cell| whole.index(cell).expect("the board fits the state");
    let mut map: CellMap = (0..whole.area()).collect();
    for (from, to) in moves {
        map[number(from)] = number(to);
    }
    map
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
        assert!(
            self.first_table.kinds.iter().all(is_apart),
            "the kinds overlap"
        );
        for table in self.other_tables.iter_mut().chain([&mut self.first_table]) {
            table.kinds.push(pieces.clone());
        }
        self
    }
}

impl<State: Tabulated> fmt::Debug for Symmetries<State> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Symmetries")
            .field("count", &self.count)
            .finish_non_exhaustive()
    }
}

/// A small type whose symmetries can be put in a table. It cannot be named outside, so only those three have it.
pub trait Tabulated: Copy + Ord {
    /// The cells that the type can hold.
    const SIZE: Size;
    /// What is computed beforehand.
    type Table: Clone;

    /// The table for up to eight symmetries, each given as the number of the cell that each cell goes to.
    fn table(maps: &[Vec<usize>]) -> Self::Table;

    /// The image under each symmetry of the table, and then copies of the first.
    fn images(self, table: &Self::Table) -> [Self; IMAGES];
}

/// For a type with a field for each cell, a symmetry only moves bits.
fn bit_table<const WORDS: usize>(maps: &[CellMap], layout: Layout) -> BitPermutations<WORDS> {
    let mut rearrangements = Vec::new();
    for map in maps {
        let mut targets: Vec<usize> = (0..64 * WORDS).collect();
        for (from, &to) in map.iter().enumerate() {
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

    fn table(maps: &[CellMap]) -> Self::Table {
        bit_table(maps, Layout::new(1))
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

    fn table(maps: &[CellMap]) -> Self::Table {
        bit_table(maps, Self::LAYOUT)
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

    fn table(maps: &[CellMap]) -> PlaceImages {
        let fields_under = |map: &CellMap| {
            let on_board = map.iter().map(|&cell| cell as u32 + 1);
            std::iter::once(0).chain(on_board).collect()
        };
        PlaceImages {
            fields: maps.iter().map(fields_under).collect(),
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
