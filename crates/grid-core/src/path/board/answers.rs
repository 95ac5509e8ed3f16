//! A path and a field on a board.

use std::fmt;

use crate::path::tree::Tree;
use crate::{Board, Numbering, Tessellation};

/// A way from one cell of a [`BoardTerrain`](super::BoardTerrain) to another.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardPath<Cell> {
    pub(super) cells: Vec<Cell>,
    pub(super) cost: f64,
}

impl<Cell: Copy> BoardPath<Cell> {
    /// The sum of the weights of the cells that it steps onto.
    #[must_use]
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// Every cell, from the start to the end.
    #[must_use]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The number of steps.
    #[must_use]
    pub fn len(&self) -> usize {
        self.cells.len() - 1
    }

    /// Whether the start is already a goal.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Its first cell.
    #[must_use]
    pub fn start(&self) -> Cell {
        self.cells[0]
    }

    /// Its last cell.
    #[must_use]
    pub fn end(&self) -> Cell {
        self.cells[self.len()]
    }
}

/// A cell, its parent, and so on to a root, which is its own parent.
pub(super) fn ancestors<G: Tessellation>(
    numbering: Numbering<G>,
    parents: &[u32],
    index: usize,
) -> Vec<G::Cell> {
    let parent = |&index: &usize| Some(parents[index] as usize).filter(|&parent| parent != index);
    let indices = std::iter::successors(Some(index), parent);
    indices.map(|index| numbering.cell(index)).collect()
}

/// The least cost and the next step from every cell of a board to the goals.
///
/// It keeps 13 bytes a cell, and does not follow later changes of the terrain.
#[derive(Clone)]
pub struct BoardField<G> {
    pub(super) numbering: Numbering<G>,
    pub(super) tree: Tree,
    pub(super) parents: Vec<u32>,
}

impl<G: Tessellation> BoardField<G> {
    #[inline]
    fn reached(&self, cell: G::Cell) -> Option<usize> {
        let index = self.numbering.index(cell)?;
        self.tree.is_reached(index).then_some(index)
    }

    /// The least cost from the cell to a goal; `None` if there is no path.
    #[inline]
    pub fn cost(&self, cell: G::Cell) -> Option<f64> {
        Some(self.tree.cost(self.reached(cell)?))
    }

    /// The cost from every cell, which is infinite where there is no path.
    #[must_use]
    pub fn costs(&self) -> Board<G, f64> {
        let cost = |cell| self.cost(cell).unwrap_or(f64::INFINITY);
        Board::from_fn(self.numbering.tessellation(), self.numbering.size(), cost)
    }

    /// The next cell on a cheapest path; `None` at a goal, and where there is no path.
    pub fn step(&self, cell: G::Cell) -> Option<G::Cell> {
        let index = self.reached(cell)?;
        let parent = self.parents[index] as usize;
        (parent != index).then(|| self.numbering.cell(parent))
    }

    /// The cheapest path from the cell to a goal.
    pub fn path(&self, cell: G::Cell) -> Option<BoardPath<G::Cell>> {
        let index = self.reached(cell)?;
        Some(BoardPath {
            cells: ancestors(self.numbering, &self.parents, index),
            cost: self.tree.cost(index),
        })
    }
}

impl<G: Tessellation> fmt::Debug for BoardField<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoardField")
            .field("numbering", &self.numbering)
            .finish_non_exhaustive()
    }
}
