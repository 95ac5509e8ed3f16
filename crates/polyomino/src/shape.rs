use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use grid_core::regions::Region;
use grid_core::text::ParseError;
use grid_core::{Mask, Pos, Rect, Regions, Size, Symmetry};
use itertools::Itertools;

/// Which motions leave a piece the same piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Freedom {
    /// It only slides.
    Fixed,
    /// It also turns.
    OneSided,
    /// It also turns and flips.
    Free,
}

impl Freedom {
    /// The motions that it allows, the identity first.
    #[must_use]
    pub fn symmetries(self) -> &'static [Symmetry] {
        &Symmetry::ALL[..[1, 4, 8][self as usize]]
    }
}

/// Cells joined by edges, wherever they lie. Time and memory follow its cells, not its bounding box.
///
/// Two are equal if one slides onto the other; compare [`canonical`](Polyomino::canonical) forms to allow more.
///
/// ```
/// use polyomino::{Freedom, Polyomino};
///
/// let (s, z): (Polyomino, Polyomino) = (".##/##.".parse()?, "##./.##".parse()?);
/// assert_ne!(s.canonical(Freedom::OneSided), z.canonical(Freedom::OneSided));
/// assert_eq!(s.canonical(Freedom::Free), z.canonical(Freedom::Free));
/// # Ok::<(), polyomino::ShapeError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Polyomino {
    size: Size,
    /// In reading order, with the bounding box at the origin.
    cells: Vec<Pos>,
}

/// By height, then by width, then by the cells in reading order.
impl Ord for Polyomino {
    fn cmp(&self, other: &Self) -> Ordering {
        let sides = |shape: &Self| (shape.size.height(), shape.size.width());
        (sides(self), &self.cells).cmp(&(sides(other), &other.cells))
    }
}

impl PartialOrd for Polyomino {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Why cells are not a [`Polyomino`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The text is not a grid.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// There is no solid cell.
    #[error("the piece has no cells")]
    Empty,
    /// The cells are in several regions.
    #[error("the piece's cells are not all joined by edges")]
    Disconnected,
    /// Its bounding box has more than 2^30 cells.
    #[error("the piece's bounding box has more than 2^30 cells")]
    TooLarge,
}

const PENTOMINOES: [(char, &str); 12] = [
    ('F', ".##/##./.#."),
    ('I', "#####"),
    ('L', "####/#..."),
    ('N', "###./..##"),
    ('P', "###/##."),
    ('T', "###/.#./.#."),
    ('U', "#.#/###"),
    ('V', "#../#../###"),
    ('W', "#../##./.##"),
    ('X', ".#./###/.#."),
    ('Y', "####/.#.."),
    ('Z', "##./.#./.##"),
];

impl Polyomino {
    /// The shape that these cells form.
    ///
    /// # Errors
    /// If there are none, or they are not joined by edges.
    pub fn new(cells: impl IntoIterator<Item = Pos>) -> Result<Self, ShapeError> {
        let cells = cells.into_iter().sorted().dedup().collect_vec();
        if cells.is_empty() {
            return Err(ShapeError::Empty);
        }
        let bounds = Rect::around(cells.iter().copied()).ok_or(ShapeError::TooLarge)?;
        let shape = Self::within(bounds, cells.into_iter());
        if CellList(&shape).reachable_from(shape.cells[0]).len() == shape.area() {
            Ok(shape)
        } else {
            Err(ShapeError::Disconnected)
        }
    }

    /// The shapes of a mask's solid regions, in reading order.
    pub fn all_in(mask: &Mask) -> Vec<Self> {
        mask.solid()
            .components()
            .iter()
            .map(Self::of_region)
            .collect()
    }

    /// The pentomino with this letter, one of `F I L N P T U V W X Y Z`.
    #[must_use]
    pub fn pentomino(letter: char) -> Option<Self> {
        PENTOMINOES
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&letter))?
            .1
            .parse()
            .ok()
    }

    /// Its usual letter, if it is a pentomino.
    #[must_use]
    pub fn letter(&self) -> Option<char> {
        let own = (self.area() == 5).then(|| self.canonical(Freedom::Free))?;
        let is_own = |&letter: &char| {
            Self::pentomino(letter).is_some_and(|shape| shape.canonical(Freedom::Free) == own)
        };
        PENTOMINOES.iter().map(|&(letter, _)| letter).find(is_own)
    }

    /// The region must be joined by edges.
    pub(crate) fn of_region(region: Region<'_>) -> Self {
        Self::within(region.bounds(), region.cells())
    }

    /// The cells must be joined, in reading order, and have these bounds.
    pub(crate) fn within(bounds: Rect, cells: impl Iterator<Item = Pos>) -> Self {
        Self {
            size: bounds.size,
            cells: cells
                .map(|cell| Pos::ORIGIN + (cell - bounds.corner))
                .collect(),
        }
    }

    /// Its cells in reading order, with its bounding box at the origin.
    #[must_use]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Pos> + Clone {
        self.cells.iter().copied()
    }

    /// The number of its cells.
    #[must_use]
    pub fn area(&self) -> usize {
        self.cells.len()
    }

    /// The size of its bounding box.
    #[must_use]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Its cells when the first of them is at `anchor`.
    pub(crate) fn anchored(&self, anchor: Pos) -> impl Iterator<Item = Pos> + Clone {
        self.cells()
            .map(move |cell| anchor + (cell - self.cells[0]))
    }

    /// A turned or flipped copy, in time linear in its cells.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let size = symmetry.map_size(self.size);
        let mut cells = self
            .cells()
            .map(|cell| symmetry.map_cell(cell, self.size))
            .collect_vec();
        if cells.len() <= 64 {
            cells.sort_unstable();
        } else {
            // A joined shape has no more rows or columns than cells.
            cells = counting_sort(
                &counting_sort(&cells, size.width(), |cell| cell.col),
                size.height(),
                |cell| cell.row,
            );
        }
        Self { size, cells }
    }

    /// The one form that all shapes share which these motions map onto each other; in linear time.
    #[must_use]
    pub fn canonical(&self, freedom: Freedom) -> Self {
        self.canonical_by(freedom).0
    }

    /// The canonical form, and the motion that gives it.
    pub(crate) fn canonical_by(&self, freedom: Freedom) -> (Self, Symmetry) {
        let height = |symmetry: &Symmetry| symmetry.map_size(self.size).height();
        let least = freedom.symmetries().iter().map(height).min();
        let candidates = freedom
            .symmetries()
            .iter()
            .filter(|symmetry| Some(height(symmetry)) == least);
        let forms = candidates.map(|&symmetry| (self.transformed(symmetry), symmetry));
        forms
            .min()
            .unwrap_or_else(|| (self.clone(), Symmetry::IDENTITY))
    }

    /// The different shapes that these motions give it, itself first.
    #[must_use]
    pub fn orientations(&self, freedom: Freedom) -> Vec<Self> {
        freedom
            .symmetries()
            .iter()
            .map(|&symmetry| self.transformed(symmetry))
            .unique()
            .collect()
    }
}

/// Stable, for keys from 0 up to `keys`.
fn counting_sort(cells: &[Pos], keys: usize, key: impl Fn(Pos) -> i32) -> Vec<Pos> {
    let mut next = vec![0; keys + 1];
    for &cell in cells {
        next[key(cell) as usize + 1] += 1;
    }
    for key in 0..keys {
        next[key + 1] += next[key];
    }
    let mut sorted = vec![Pos::ORIGIN; cells.len()];
    for &cell in cells {
        let place = &mut next[key(cell) as usize];
        sorted[*place] = cell;
        *place += 1;
    }
    sorted
}

struct CellList<'a>(&'a Polyomino);

impl Regions for CellList<'_> {
    fn size(&self) -> Size {
        self.0.size
    }

    fn includes(&self, cell: Pos) -> bool {
        self.0.cells.binary_search(&cell).is_ok()
    }
}

/// From rows joined by `/` or by line ends, as in `##/#.`.
impl FromStr for Polyomino {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        Self::new(Mask::from_slashed(text)?.solid_cells())
    }
}

/// As rows joined by `/`.
impl fmt::Display for Polyomino {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(
            &Mask::from_fn(self.size, |cell| CellList(self).includes(cell))
                .to_string()
                .replace('\n', "/"),
        )
    }
}

impl fmt::Debug for Polyomino {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Polyomino({self})")
    }
}

/// As the list of its cells.
#[cfg(feature = "serde")]
impl serde::Serialize for Polyomino {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.cells.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Polyomino {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(Vec::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

/// Reads cells that must form a polyomino, in reading order.
#[cfg(feature = "serde")]
pub(crate) fn joined_cells<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Pos>, D::Error> {
    let cells: Vec<Pos> = serde::Deserialize::deserialize(deserializer)?;
    Polyomino::new(cells.iter().copied()).map_err(serde::de::Error::custom)?;
    if cells.is_sorted_by(|a, b| a < b) {
        Ok(cells)
    } else {
        Err(serde::de::Error::custom(
            "the cells are not in reading order",
        ))
    }
}

/// Refuses lists of cells that overlap.
#[cfg(feature = "serde")]
pub(crate) fn disjoint<'a>(lists: impl Iterator<Item = &'a [Pos]>) -> Result<(), &'static str> {
    if lists.flatten().all_unique() {
        Ok(())
    } else {
        Err("a cell is used twice")
    }
}
