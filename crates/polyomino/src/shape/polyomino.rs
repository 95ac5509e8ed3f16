//! What shapes have on squares alone: a text, letters, and turns in linear time.

use std::fmt;
use std::str::FromStr;

use grid_core::regions::Region;
use grid_core::{Mask, Pos, Regions, Size, Squares, Symmetry};
use itertools::Itertools;

use super::freedom::Freedom;
use super::polyform::{Polyform, ShapeError};

/// Squares joined by edges. It is read from rows joined by `/`, and prints so.
///
/// ```
/// use polyomino::{Freedom, Polyomino};
///
/// let s: Polyomino = ".##/##.".parse()?;
/// let z: Polyomino = "##./.##".parse()?;
/// assert_ne!(s.canonical(Freedom::OneSided), z.canonical(Freedom::OneSided));
/// assert_eq!(s.canonical(Freedom::Free), z.canonical(Freedom::Free));
/// # Ok::<(), polyomino::ShapeError>(())
/// ```
pub type Polyomino = Polyform<Squares>;

pub(crate) const PENTOMINOES: [(char, &str); 12] = [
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

/// Up to this many cells, comparing them is quicker than counting them into rows and columns.
const FEW_CELLS: usize = 64;

impl Polyomino {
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
        let letter = letter.to_ascii_uppercase();
        let (_, rows) = PENTOMINOES.iter().find(|&&(known, _)| known == letter)?;
        rows.parse().ok()
    }

    /// Its usual letter, if it is a pentomino.
    #[must_use]
    pub fn letter(&self) -> Option<char> {
        if self.area() != 5 {
            return None;
        }
        let orientations = self.orientations(Freedom::Free);
        let mut letters = PENTOMINOES.iter().map(|&(letter, _)| letter);
        letters.find(|&letter| Self::pentomino(letter).is_some_and(|it| orientations.contains(&it)))
    }

    /// The region must be joined by edges.
    pub(crate) fn of_region(region: Region<'_>) -> Self {
        let bounds = region.bounds();
        let cells = region
            .cells()
            .map(|cell| Pos::ORIGIN + (cell - bounds.corner));
        Self::filling(bounds.size, cells.collect())
    }

    /// The cells must be in reading order, and reach each side of a box of this size.
    fn filling(size: Size, cells: Vec<Pos>) -> Self {
        let sides = [1, size.height() as u32, size.width() as u32];
        Self { sides, cells }
    }

    /// The size of its bounding box.
    #[must_use]
    pub fn size(&self) -> Size {
        let [_, height, width] = self.sides;
        Size::new(height as usize, width as usize)
    }

    /// A turned or flipped copy, in time linear in its cells.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let before = self.size();
        let size = symmetry.map_size(before);
        let mut cells = self
            .cells()
            .map(|cell| symmetry.map_cell(cell, before))
            .collect_vec();
        if cells.len() <= FEW_CELLS {
            cells.sort_unstable();
        } else {
            // A joined shape has no more rows or columns than cells.
            cells = counting_sort(&cells, size.width(), |cell| cell.col);
            cells = counting_sort(&cells, size.height(), |cell| cell.row);
        }
        Self::filling(size, cells)
    }

    /// The canonical form and a motion that gives it, in time linear in its cells.
    pub(crate) fn canonical_by(&self, freedom: Freedom) -> (Self, Symmetry) {
        let size = self.size();
        let height = |symmetry: Symmetry| symmetry.map_size(size).height();
        let symmetries = freedom.symmetries().iter().copied();
        let least_height = symmetries.clone().map(height).min();
        symmetries
            .filter(|&symmetry| Some(height(symmetry)) == least_height)
            .map(|symmetry| (self.transformed(symmetry), symmetry))
            .min()
            .expect("the identity is always allowed")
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
        let mut mask = Mask::new(self.size());
        mask.set_all(self.cells(), true);
        f.pad(&mask.to_string().replace('\n', "/"))
    }
}
