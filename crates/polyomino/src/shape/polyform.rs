//! A shape on any grid.

use std::cmp::Ordering;
use std::fmt;

use grid_core::petgraph::unionfind::UnionFind;
use grid_core::text::ParseError;
use grid_core::{Orientation, Site, Tessellation};
use itertools::Itertools;

use super::bounds::Bounds;
use super::freedom::Freedom;

const LARGEST_BOX: usize = 1 << 30;

/// Cells of a grid that are joined by edges, or in space by faces, wherever they lie.
///
/// On squares it is a [`Polyomino`](crate::Polyomino), on hexagons a polyhex, on cubes a polycube.
/// Two are equal if one slides onto the other; compare [`canonical`](Polyform::canonical) forms to
/// allow more. Time and memory follow its cells, not its bounding box.
#[derive(Clone, PartialEq, Eq, Hash)]
#[doc(alias = "polyhex", alias = "polycube", alias = "polyiamond")]
pub struct Polyform<G: Tessellation> {
    /// The layers, rows and columns of the box around its sites, whose corner is the origin.
    pub(super) sides: [u32; 3],
    /// In ascending order.
    pub(super) cells: Vec<G::Cell>,
}

/// Why cells are not a [`Polyform`].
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

impl<G: Tessellation> Polyform<G> {
    /// The shape that these cells form.
    ///
    /// # Errors
    /// If there are none, or they are not joined.
    pub fn new(cells: impl IntoIterator<Item = G::Cell>) -> Result<Self, ShapeError> {
        let cells = cells.into_iter().sorted().dedup().collect_vec();
        if cells.is_empty() {
            return Err(ShapeError::Empty);
        }
        if bounds::<G>(&cells).volume() > LARGEST_BOX {
            return Err(ShapeError::TooLarge);
        }
        let shape = Self::from_joined(cells);
        if shape.is_joined() {
            Ok(shape)
        } else {
            Err(ShapeError::Disconnected)
        }
    }

    /// The cells must be joined and all different, and may come in any order.
    pub(crate) fn from_joined(cells: impl IntoIterator<Item = G::Cell>) -> Self {
        let mut cells = cells.into_iter().collect_vec();
        cells.sort_unstable();
        let bounds = bounds::<G>(&cells);
        for cell in &mut cells {
            let mut site = G::site(*cell);
            site.shift = site.shift - bounds.corner;
            *cell = G::cell_of(site);
        }
        Self {
            sides: bounds.sides.map(|side| side as u32),
            cells,
        }
    }

    fn is_joined(&self) -> bool {
        let mut sets = UnionFind::new(self.area());
        let mut regions = self.area();
        for (index, cell) in self.cells().enumerate() {
            for neighbour in G::neighbours(cell) {
                if let Ok(other) = self.cells.binary_search(&neighbour)
                    && sets.union(index, other)
                {
                    regions -= 1;
                }
            }
        }
        regions == 1
    }

    /// Its cells in ascending order, with its bounding box at the origin.
    #[must_use]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = G::Cell> + Clone {
        self.cells.iter().copied()
    }

    /// The number of its cells.
    #[must_use]
    pub fn area(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn sites(&self) -> Vec<Site> {
        self.cells().map(G::site).sorted_unstable().collect()
    }

    /// A turned or mirrored copy.
    #[must_use]
    pub fn oriented(&self, orientation: Orientation) -> Self {
        Self::from_joined(self.cells().map(|cell| orientation.map_cell::<G>(cell)))
    }

    pub(crate) fn mirrored(&self) -> Self {
        Self::from_joined(self.cells().map(G::mirrored))
    }

    fn images(&self, freedom: Freedom) -> impl Iterator<Item = Self> {
        freedom
            .orientations::<G>()
            .map(|orientation| self.oriented(orientation))
    }

    /// The one form that all shapes share which these motions map onto each other: the least.
    #[must_use]
    pub fn canonical(&self, freedom: Freedom) -> Self {
        self.images(freedom).skip(1).fold(self.clone(), Self::min)
    }

    pub(crate) fn is_canonical(&self, freedom: Freedom) -> bool {
        self.images(freedom).skip(1).all(|image| image >= *self)
    }

    /// The different shapes that these motions give it, itself first.
    #[must_use]
    pub fn orientations(&self, freedom: Freedom) -> Vec<Self> {
        let mut shapes = Vec::new();
        for image in self.images(freedom) {
            if !shapes.contains(&image) {
                shapes.push(image);
            }
        }
        shapes
    }
}

fn bounds<G: Tessellation>(cells: &[G::Cell]) -> Bounds {
    Bounds::around(cells.iter().map(|&cell| G::site(cell).shift))
}

/// By layers, by height, by width, and then by the cells.
impl<G: Tessellation> Ord for Polyform<G> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.sides
            .cmp(&other.sides)
            .then_with(|| self.cells.cmp(&other.cells))
    }
}

impl<G: Tessellation> PartialOrd for Polyform<G> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<G: Tessellation> fmt::Debug for Polyform<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Polyform{:?}", self.cells)
    }
}
