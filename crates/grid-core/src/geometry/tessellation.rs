//! The trait that describes a kind of grid.

use std::fmt::Debug;
use std::hash::Hash;

use super::{Pos, Pos3};

/// A way to fill the plane or space with cells, such as [`Squares`](crate::Squares),
/// [`Hexagons`](crate::Hexagons) or [`Cubes`](crate::Cubes).
///
/// Regions, paths, tiling and pictures are written against this trait, so a new grid gets them all.
///
/// | items | say | serve |
/// |---|---|---|
/// | `neighbours`, `distance` | which cells touch | regions, paths |
/// | `ORIGINS`, `TURNS`, `turned`, `mirrored`, `site`, `cell_of` | how a shape moves | tiling, polyforms |
/// | `address`, `cell_at` | which row and column a cell has | [`Board`](crate::Board) |
/// | `outline`, `text_position` | where a cell is drawn | pictures |
///
/// The functions without `self` are the grid's geometry. Those with `self` depend on how it is laid
/// on the page, which the value may say: hexagons have four layouts, most grids only one.
#[doc(alias = "tiling", alias = "topology")]
pub trait Tessellation: Copy + Debug + Default + Eq + Hash + Send + Sync + 'static {
    /// One cell. Shifting two cells alike must keep their order, so that a shape's least cell is
    /// the same one wherever the shape lies.
    type Cell: Copy + Debug + Ord + Hash + Send + Sync + 'static;

    /// 2 for a flat grid, whose addresses all have layer 0, or 3.
    const DIMENSIONS: usize = 2;

    /// One cell of each kind that no shift turns into another: one square, but two triangles.
    const ORIGINS: &'static [Self::Cell];

    /// How many ways a shape can be turned, counting no turn at all: 4 on squares, 24 on cubes.
    const TURNS: usize;

    /// The cells that share an edge with this one, or in space a face, always in the same order.
    #[doc(alias = "neighbors")]
    fn neighbours(cell: Self::Cell) -> impl Iterator<Item = Self::Cell>;

    /// A lower bound on the steps between two cells, which changes by at most 1 with each step.
    ///
    /// It is the heuristic of path searches. The library's grids give the exact number, and the
    /// default of 0 is merely slower.
    #[inline]
    fn distance(_from: Self::Cell, _to: Self::Cell) -> u64 {
        0
    }

    /// Where the cell goes when the whole grid is turned onto itself, about any fixed point.
    ///
    /// `turn` is below [`TURNS`](Self::TURNS), and 0 changes nothing.
    fn turned(cell: Self::Cell, turn: usize) -> Self::Cell;

    /// Where the cell goes when the whole grid is reflected onto itself, in any fixed mirror.
    fn mirrored(cell: Self::Cell) -> Self::Cell;

    /// The cell as one of the [`ORIGINS`](Self::ORIGINS) and a shift from there.
    fn site(cell: Self::Cell) -> Site;

    /// The cell at a site: the inverse of [`site`](Self::site).
    fn cell_of(site: Site) -> Self::Cell;

    /// Where the cell goes under the shift that takes `from` to `to`.
    ///
    /// `None` if no shift of the grid does that, as when two triangles point opposite ways.
    #[doc(alias = "translated")]
    #[inline]
    fn shifted(cell: Self::Cell, from: Self::Cell, to: Self::Cell) -> Option<Self::Cell> {
        let start = Self::site(from);
        let end = Self::site(to);
        if start.origin != end.origin {
            return None;
        }
        let mut site = Self::site(cell);
        site.shift = site.shift + (end.shift - start.shift);
        Some(Self::cell_of(site))
    }

    /// The layer, row and column by which files and people name the cell.
    fn address(self, cell: Self::Cell) -> Pos3;

    /// The cell at an address: the inverse of [`address`](Self::address).
    fn cell_at(self, address: Pos3) -> Self::Cell;

    /// The corners of the cell in the picture of its layer, clockwise. A cell is about 1 across.
    ///
    /// Two neighbours in a layer must both have the ends of their common edge as corners.
    fn outline(self, cell: Self::Cell) -> impl Iterator<Item = Point>;

    /// The line and the character at which the cell stands in the text of its layer.
    ///
    /// By default a row is a line, with a space between cells.
    fn text_position(self, cell: Self::Cell) -> Pos {
        let address = self.address(cell);
        Pos::new(address.row, 2 * address.col)
    }

    /// The middle of the cell in the picture of its layer: the mean of its corners.
    #[doc(alias = "center")]
    fn centre(self, cell: Self::Cell) -> Point {
        let mut sum = Point::default();
        let mut corners = 0.0;
        for corner in self.outline(cell) {
            sum.x += corner.x;
            sum.y += corner.y;
            corners += 1.0;
        }
        Point::new(sum.x / corners, sum.y / corners)
    }

    /// The square of the straight line between two centres, where layers are 1 apart.
    ///
    /// On the library's grids it is a whole number, so that equally near cells compare equal.
    #[doc(alias = "euclidean")]
    fn squared_separation(self, from: Self::Cell, to: Self::Cell) -> f64 {
        let start = self.centre(from);
        let end = self.centre(to);
        let layers = f64::from(self.address(from).layer.abs_diff(self.address(to).layer));
        (end.x - start.x).powi(2) + (end.y - start.y).powi(2) + layers.powi(2)
    }
}

/// A cell of any [`Tessellation`], in coordinates in which shifting a shape is an addition.
///
/// The grid chooses the axes, which need not be at right angles. A flat one leaves the layer 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    /// How many periods of the grid the cell lies from its origin, along each axis.
    pub shift: Pos3,
    /// Which of the grid's [`ORIGINS`](Tessellation::ORIGINS) it is a copy of.
    pub origin: usize,
}

/// A place in a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

impl Point {
    /// The point `x` to the right and `y` down.
    #[inline]
    #[must_use]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }
}

/// One way to lay a shape on any [`Tessellation`]: mirrored or not, and then turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Orientation {
    /// Whether the shape is mirrored first.
    pub mirrored: bool,
    /// Which of the grid's [turns](Tessellation::turned) follows.
    pub turn: usize,
}

impl Orientation {
    /// The grid's turns, beginning with the one that changes nothing.
    pub fn turns<G: Tessellation>() -> impl Iterator<Item = Self> + Clone {
        (0..G::TURNS).map(|turn| Self {
            mirrored: false,
            turn,
        })
    }

    /// The grid's turns, then each of them with a mirroring.
    pub fn all<G: Tessellation>() -> impl Iterator<Item = Self> + Clone {
        let reflections = (0..G::TURNS).map(|turn| Self {
            mirrored: true,
            turn,
        });
        Self::turns::<G>().chain(reflections)
    }

    /// Where a cell goes.
    #[inline]
    pub fn map_cell<G: Tessellation>(self, cell: G::Cell) -> G::Cell {
        let cell = if self.mirrored {
            G::mirrored(cell)
        } else {
            cell
        };
        G::turned(cell, self.turn)
    }
}
