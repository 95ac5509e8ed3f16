//! Ready-made [`Regions`] for square grids.

use std::fmt;

use petgraph::unionfind::UnionFind;

use super::rules::FLOOD_AREA;
use super::run_scan::scan_runs;
use super::{Components, Regions, flood_fill};
use crate::{Connectivity, Grid, Mask, Pos, Size, ThinWalls};

/// Which cells are next to each other.
#[derive(Clone, Copy, Debug, Default)]
struct Neighbourhood {
    connectivity: Connectivity,
    wraps: bool,
}

impl Neighbourhood {
    #[inline]
    fn around(self, cell: Pos, size: Size) -> impl Iterator<Item = Pos> {
        cell.neighbours(self.connectivity).map(move |neighbour| {
            if self.wraps {
                wrapped(neighbour, size)
            } else {
                neighbour
            }
        })
    }
}

/// The cell of a torus that a cell off the grid stands for.
fn wrapped(cell: Pos, size: Size) -> Pos {
    let height = size.height().max(1) as i32;
    let width = size.width().max(1) as i32;
    Pos::new(cell.row.rem_euclid(height), cell.col.rem_euclid(width))
}

/// The solid or the open cells of a mask, as [`Regions`].
///
/// Above 128×128 cells, `components` scans runs of bits with union-find. The result is exactly the
/// flood fill's, in time near linear in the runs.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct MaskView<'a> {
    pub(super) mask: &'a Mask,
    pub(super) solid: bool,
    neighbourhood: Neighbourhood,
}

impl Mask {
    /// The regions of solid cells, joined by edges.
    pub fn solid(&self) -> MaskView<'_> {
        MaskView {
            mask: self,
            solid: true,
            neighbourhood: Neighbourhood::default(),
        }
    }

    /// The regions of open cells, joined by edges.
    pub fn open(&self) -> MaskView<'_> {
        MaskView {
            solid: false,
            ..self.solid()
        }
    }
}

impl MaskView<'_> {
    /// Chooses which cells are neighbours.
    pub fn connectivity(mut self, connectivity: Connectivity) -> Self {
        self.neighbourhood.connectivity = connectivity;
        self
    }

    /// Whether opposite edges are neighbours, as on a torus. Measures stay those of the flat grid.
    pub fn wrapping(mut self, wraps: bool) -> Self {
        self.neighbourhood.wraps = wraps;
        self
    }

    /// Merges the regions of the flat grid that meet across its edges.
    fn merged_across_edges(&self, flat: &Components) -> Components {
        let size = self.size();
        let top_row = (0..size.width() as i32).map(|col| Pos::new(0, col));
        let left_column = (0..size.height() as i32).map(|row| Pos::new(row, 0));
        let mut joined = UnionFind::new(flat.len());
        for cell in top_row.chain(left_column) {
            let Some(region) = flat.at(cell) else {
                continue;
            };
            for neighbour in self.neighbourhood.around(cell, size) {
                if let Some(other) = flat.at(neighbour) {
                    joined.union(region.index() as u32, other.index() as u32);
                }
            }
        }
        flat.regrouped(joined.into_labeling().into_iter().map(Some))
    }
}

impl Regions for MaskView<'_> {
    fn size(&self) -> Size {
        self.mask.size()
    }

    #[inline]
    fn includes(&self, cell: Pos) -> bool {
        self.mask.get(cell) == Some(self.solid)
    }

    #[inline]
    fn links(&self, cell: Pos, out: &mut Vec<Pos>) {
        out.extend(self.neighbourhood.around(cell, self.size()));
    }

    fn components(&self) -> Components {
        if self.size().area() <= FLOOD_AREA {
            return flood_fill(self);
        }
        let corners_join = self.neighbourhood.connectivity == Connectivity::Eight;
        let flat = scan_runs(self.mask, self.size().into(), self.solid, corners_join);
        if self.neighbourhood.wraps {
            self.merged_across_edges(&flat)
        } else {
            flat
        }
    }
}

/// Neighbouring cells of equal value, as [`Regions`].
#[derive(Debug)]
#[must_use]
pub struct EqualValues<'a, T> {
    pub(super) grid: &'a Grid<T>,
    pub(super) background: Option<&'a T>,
    neighbourhood: Neighbourhood,
}

impl<T: PartialEq> Grid<T> {
    /// The regions of equal values, joined by edges. Every cell is in one.
    pub fn equal_values(&self) -> EqualValues<'_, T> {
        EqualValues {
            grid: self,
            background: None,
            neighbourhood: Neighbourhood::default(),
        }
    }
}

impl<'a, T> EqualValues<'a, T> {
    /// Leaves the cells of this value out, such as the 0 of a label image.
    pub fn except(mut self, background: &'a T) -> Self {
        self.background = Some(background);
        self
    }

    /// Chooses which cells are neighbours.
    pub fn connectivity(mut self, connectivity: Connectivity) -> Self {
        self.neighbourhood.connectivity = connectivity;
        self
    }

    /// Whether opposite edges are neighbours, as on a torus. Measures stay those of the flat grid.
    pub fn wrapping(mut self, wraps: bool) -> Self {
        self.neighbourhood.wraps = wraps;
        self
    }
}

impl<T> Clone for EqualValues<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for EqualValues<'_, T> {}

impl<T: PartialEq> Regions for EqualValues<'_, T> {
    fn size(&self) -> Size {
        self.grid.size()
    }

    #[inline]
    fn includes(&self, cell: Pos) -> bool {
        let value = self.grid.get(cell);
        value.is_some() && value != self.background
    }

    #[inline]
    fn links(&self, cell: Pos, out: &mut Vec<Pos>) {
        let value = self.grid.get(cell);
        for neighbour in self.neighbourhood.around(cell, self.size()) {
            if self.grid.get(neighbour) == value {
                out.push(neighbour);
            }
        }
    }
}

/// The rooms that the walls part. A wall that has one room on both sides is no part of its outline.
impl Regions for ThinWalls {
    fn size(&self) -> Size {
        self.size()
    }

    #[inline]
    fn includes(&self, cell: Pos) -> bool {
        self.size().contains(cell)
    }

    #[inline]
    fn links(&self, cell: Pos, out: &mut Vec<Pos>) {
        out.extend(self.neighbours(cell));
    }
}

/// The regions, by edge neighbours, of the cells that pass a test.
///
/// ```
/// use grid_core::{Regions, Size, regions};
///
/// let stripes = regions::from_fn(Size::new(3, 5), |cell| cell.col % 2 == 0);
/// assert_eq!(stripes.components().len(), 3);
/// ```
pub fn from_fn<F: Fn(Pos) -> bool>(size: Size, includes: F) -> FromFn<F> {
    FromFn { size, includes }
}

/// The [`Regions`] of [`from_fn`].
#[derive(Clone, Copy)]
#[must_use]
pub struct FromFn<F> {
    size: Size,
    includes: F,
}

impl<F: Fn(Pos) -> bool> Regions for FromFn<F> {
    fn size(&self) -> Size {
        self.size
    }

    fn includes(&self, cell: Pos) -> bool {
        (self.includes)(cell)
    }
}

impl<F> fmt::Debug for FromFn<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn")
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}
