//! A board with weights.

use std::fmt;

use crate::path::scratch::Pool;
use crate::path::weights::{Weights, stored};
use crate::{Board, Direction, Numbering, Squares, Tessellation, ThinWalls};

/// A board of any [`Tessellation`] with the cost of stepping onto each cell, or a maze of thin walls.
///
/// Weights are those of a [`Terrain`](crate::path::Terrain), which is faster on plain squares. It
/// takes 4 bytes a cell, and a query up to 17 more. Any number of threads may query it at once.
///
/// ```
/// use grid_core::path::BoardTerrain;
/// use grid_core::{Board, Grid, Hexagons, Pos};
///
/// let map: Grid<char> = ".~.\n...".parse()?;
/// let board = Board::from_grid(Hexagons::OddRows, map);
/// let terrain = BoardTerrain::weighted(&board, |&mark| Some(if mark == '~' { 5 } else { 1 }));
/// let [from, to] = [0, 2].map(|col| Hexagons::OddRows.to_axial(Pos::new(0, col)));
/// assert_eq!(terrain.path(from, to)?.cost(), 3.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[doc(alias = "hex", alias = "voxel", alias = "maze")]
pub struct BoardTerrain<G> {
    numbering: Numbering<G>,
    pub(super) weights: Weights,
    walls: Option<ThinWalls>,
    pub(super) pool: Pool,
}

impl BoardTerrain<Squares> {
    /// The cells between thin walls, at a cost of 1 each.
    #[must_use]
    pub fn between(walls: ThinWalls) -> Self {
        let mut terrain = Self::from_fn(Numbering::new(Squares, walls.size()), |_| Some(1));
        terrain.walls = Some(walls);
        terrain
    }

    /// Its thin walls, if it was made of some, to open and close doors in.
    pub fn walls_mut(&mut self) -> Option<&mut ThinWalls> {
        self.walls.as_mut()
    }
}

impl<G: Tessellation> BoardTerrain<G> {
    /// The open cells of a board, at a cost of 1 each.
    #[must_use]
    pub fn new(solid: &Board<G, bool>) -> Self {
        Self::weighted(solid, |&is_solid| (!is_solid).then_some(1))
    }

    /// The cells of any board. `weight` gives the cost of stepping onto one; `None` makes it solid.
    pub fn weighted<T, W: Into<f64>>(
        board: &Board<G, T>,
        mut weight: impl FnMut(&T) -> Option<W>,
    ) -> Self {
        let weights = board.values().iter().map(|value| stored(weight(value)));
        Self::of(board.numbering(), weights.collect())
    }

    /// The weights that a function gives, called in reading order.
    pub fn from_fn<W: Into<f64>>(
        numbering: Numbering<G>,
        mut weight: impl FnMut(G::Cell) -> Option<W>,
    ) -> Self {
        let mut weights = Vec::with_capacity(numbering.len());
        weights.extend(numbering.cells().map(|cell| stored(weight(cell))));
        Self::of(numbering, weights)
    }

    fn of(numbering: Numbering<G>, weights: Vec<f32>) -> Self {
        Self {
            numbering,
            weights: Weights::new(weights),
            walls: None,
            pool: Pool::default(),
        }
    }

    /// Its cells.
    #[inline]
    pub fn numbering(&self) -> Numbering<G> {
        self.numbering
    }

    /// The cost of stepping onto the cell; `None` if it is solid or off the board.
    #[inline]
    pub fn weight(&self, cell: G::Cell) -> Option<f64> {
        self.weights.get(self.numbering.index(cell)?)
    }

    /// Changes the cost of stepping onto a cell; `None` makes it solid.
    ///
    /// # Panics
    /// If the cell is off the board.
    #[track_caller]
    pub fn set(&mut self, cell: G::Cell, weight: Option<f64>) {
        let Some(index) = self.numbering.index(cell) else {
            panic!(
                "the cell {cell:?} is off the {} board",
                self.numbering.size()
            );
        };
        self.weights.set(index, stored(weight));
    }

    /// The index of a cell that is on the board and open.
    #[inline]
    pub(super) fn open_index(&self, cell: G::Cell) -> Option<usize> {
        let index = self.numbering.index(cell)?;
        self.weights.is_open(index).then_some(index)
    }

    /// Whether a thin wall parts two neighbours.
    #[inline]
    pub(super) fn has_wall(&self, from: G::Cell, to: G::Cell) -> bool {
        let Some(walls) = &self.walls else {
            return false;
        };
        let from = self.numbering.tessellation().address(from).flat();
        let to = self.numbering.tessellation().address(to).flat();
        let is_the_wall = |side| from + side == to && walls.has_wall(from, side);
        Direction::ALL.into_iter().any(is_the_wall)
    }
}

impl<G: Tessellation> fmt::Debug for BoardTerrain<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoardTerrain")
            .field("numbering", &self.numbering)
            .finish_non_exhaustive()
    }
}
