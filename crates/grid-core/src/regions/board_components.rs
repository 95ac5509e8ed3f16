//! The regions of any tessellation, and their measures.

use std::any::TypeId;

use petgraph::graph::UnGraph;

use super::adjacency::Border;
use super::run::{contacts, run_holding};
use super::{Components, Region};
use crate::{Board, Cubes, Numbering, Pos3, Size3, Tessellation};

/// The regions of a [`Board`], numbered from 0 in reading order of their first cell.
///
/// Like [`Components`] they are stored as row runs, and every measure is computed on demand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardComponents<G> {
    numbering: Numbering<G>,
    /// With the layers one below the other, so that a place in reading order is a cell's number.
    stacked: Components,
}

impl<G: Tessellation> BoardComponents<G> {
    pub(super) fn new(numbering: Numbering<G>, stacked: Components) -> Self {
        Self { numbering, stacked }
    }

    /// The cells of the board.
    pub fn numbering(&self) -> Numbering<G> {
        self.numbering
    }

    /// The number of regions.
    pub fn len(&self) -> usize {
        self.stacked.len()
    }

    /// Whether there is no region.
    pub fn is_empty(&self) -> bool {
        self.stacked.is_empty()
    }

    /// The region with this number.
    pub fn get(&self, index: usize) -> Option<BoardRegion<'_, G>> {
        Some(self.on_board(self.stacked.get(index)?))
    }

    /// Every region, in order.
    pub fn iter(
        &self,
    ) -> impl ExactSizeIterator<Item = BoardRegion<'_, G>> + DoubleEndedIterator + Clone {
        self.stacked.iter().map(|region| self.on_board(region))
    }

    /// The region that holds the cell, by a binary search of the runs.
    pub fn at(&self, cell: G::Cell) -> Option<BoardRegion<'_, G>> {
        let region = self.stacked.at_place(self.numbering.index(cell)?)?;
        Some(self.on_board(region))
    }

    /// 0 for a cell in no region, and otherwise its region's number plus 1.
    pub fn labels(&self) -> Board<G, u32> {
        Board::from_vec(self.numbering, self.stacked.labels().into_values())
    }

    /// Only the regions that pass the test, numbered anew.
    #[must_use]
    pub fn filtered(&self, mut keep: impl FnMut(BoardRegion<'_, G>) -> bool) -> Self {
        let kept = self.stacked.filtered(|region| keep(self.on_board(region)));
        Self::new(self.numbering, kept)
    }

    /// The graph of which regions have cells that are neighbours.
    ///
    /// Node `i` is region `i` and weighs its area; an edge weighs the edges or faces in common.
    #[doc(alias = "region adjacency graph")]
    pub fn adjacency(&self) -> UnGraph<usize, usize> {
        let labels = self.stacked.labels().into_values();
        let mut borders = Vec::new();
        for (index, &label) in labels.iter().enumerate() {
            if label == 0 {
                continue;
            }
            for neighbour in self.numbering.neighbours(index) {
                if neighbour < index && labels[neighbour] != 0 {
                    borders.extend(Border::between(label - 1, labels[neighbour] - 1, 1));
                }
            }
        }
        self.stacked.graph_of(borders)
    }

    fn on_board<'a>(&self, stacked: Region<'a>) -> BoardRegion<'a, G> {
        BoardRegion {
            numbering: self.numbering,
            stacked,
        }
    }
}

/// One region of a [`BoardComponents`]. It has at least one cell.
#[derive(Clone, Copy, Debug)]
pub struct BoardRegion<'a, G> {
    numbering: Numbering<G>,
    stacked: Region<'a>,
}

/// A box of addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds3 {
    /// Its least layer, row and column.
    pub corner: Pos3,
    /// Its layers, rows and columns.
    pub size: Size3,
}

impl<'a, G: Tessellation> BoardRegion<'a, G> {
    /// Its number, from 0.
    #[must_use]
    pub fn index(self) -> usize {
        self.stacked.index()
    }

    /// Its first cell in reading order.
    #[must_use]
    pub fn first(self) -> G::Cell {
        self.numbering.cell(self.stacked.runs()[0].start as usize)
    }

    /// Its cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = G::Cell> + Clone + 'a {
        let runs = self.stacked.runs().iter();
        let indices = runs.flat_map(|run| run.start..run.end);
        indices.map(move |index| self.numbering.cell(index as usize))
    }

    /// The number of its cells.
    #[must_use]
    #[doc(alias = "volume")]
    pub fn area(self) -> usize {
        self.stacked.area()
    }

    /// The smallest box that holds its cells' addresses.
    #[must_use]
    pub fn bounds(self) -> Bounds3 {
        let mut low = self.numbering.tessellation().address(self.first());
        let mut high = low;
        for run in self.stacked.runs() {
            let first = self.numbering.size().cell(run.start as usize);
            low.row = low.row.min(first.row);
            low.col = low.col.min(first.col);
            high.layer = first.layer;
            high.row = high.row.max(first.row);
            high.col = high.col.max(first.col + run.len() as i32 - 1);
        }
        let sides = high - low + Pos3::new(1, 1, 1);
        Bounds3 {
            corner: low,
            size: Size3::new(sides.layer as usize, sides.row as usize, sides.col as usize),
        }
    }

    /// The mean of its cells' addresses, as `[layer, row, col]`.
    #[must_use]
    pub fn centroid(self) -> [f64; 3] {
        let mut layer_sum = 0.0;
        let mut row_sum = 0.0;
        let mut col_sum = 0.0;
        let mut area = 0.0;
        for run in self.stacked.runs() {
            let first = self.numbering.size().cell(run.start as usize);
            let length = f64::from(run.len());
            layer_sum += length * f64::from(first.layer);
            row_sum += length * f64::from(first.row);
            col_sum += length * (f64::from(first.col) + (length - 1.0) / 2.0);
            area += length;
        }
        [layer_sum / area, row_sum / area, col_sum / area]
    }

    /// The number of its cells' edges, or in space faces, that it does not share with itself.
    #[must_use]
    #[doc(alias = "surface area")]
    pub fn perimeter(self) -> usize {
        if TypeId::of::<G>() == TypeId::of::<Cubes>() {
            return self.faces_of_cubes();
        }
        let neighbours = self.cells().flat_map(G::neighbours);
        neighbours.filter(|&cell| !self.contains(cell)).count()
    }

    /// Whether the cell is one of its own, by a binary search of its runs.
    #[must_use]
    pub fn contains(self, cell: G::Cell) -> bool {
        let index = self.numbering.index(cell);
        index.is_some_and(|index| run_holding(self.stacked.runs(), index as u32).is_some())
    }

    /// The perimeter of cubes, in time linear in the runs.
    fn faces_of_cubes(self) -> usize {
        let size = self.numbering.size();
        let runs = self.stacked.runs();
        let layer_area = size.flat().area();
        let mut shared_faces = 0;
        for contact in contacts(runs, size.width()) {
            // A layer's first row follows the last row of the layer before, but does not touch it.
            let is_first_row = runs[contact.later].start as usize % layer_area < size.width();
            if !is_first_row {
                shared_faces += contact.edges as usize;
            }
        }
        for contact in contacts(runs, layer_area) {
            shared_faces += contact.edges as usize;
        }
        2 * (runs.len() + 2 * self.area() - shared_faces)
    }
}
