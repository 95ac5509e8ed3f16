use petgraph::unionfind::UnionFind;

use super::{Components, Regions, flood_fill, scan::scan};
use crate::{Connectivity, Grid, Mask, Pos, Size};

/// Masks of up to this many cells use the flood fill.
const FLOOD_AREA: usize = 128 * 128;

/// The solid or the open cells of a mask, as [`Regions`].
///
/// Above 128×128 cells, `components` scans runs of bits with union-find. The result is exactly
/// the flood fill's, in time near linear in the runs.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct MaskView<'a> {
    mask: &'a Mask,
    solid: bool,
    connectivity: Connectivity,
    wraps: bool,
}

impl Mask {
    /// The regions of solid cells, joined by edges.
    pub fn solid(&self) -> MaskView<'_> {
        MaskView {
            mask: self,
            solid: true,
            connectivity: Connectivity::Four,
            wraps: false,
        }
    }

    /// The regions of open cells, joined by edges.
    pub fn open(&self) -> MaskView<'_> {
        MaskView {
            mask: self,
            solid: false,
            connectivity: Connectivity::Four,
            wraps: false,
        }
    }
}

impl MaskView<'_> {
    /// Chooses which cells are neighbours.
    pub fn connectivity(self, connectivity: Connectivity) -> Self {
        Self {
            connectivity,
            ..self
        }
    }

    /// Whether opposite edges are neighbours, as on a torus. Measures stay those of the flat grid.
    pub fn wrapping(self, wraps: bool) -> Self {
        Self { wraps, ..self }
    }

    /// Merges the regions of the flat grid that meet at its seams.
    fn sewn(&self, flat: &Components) -> Components {
        let (size, mut joined, mut links) = (self.size(), UnionFind::new(flat.len()), Vec::new());
        let top = (0..size.width() as i32).map(|col| Pos::new(0, col));
        for cell in top.chain((0..size.height() as i32).map(|row| Pos::new(row, 0))) {
            let Some(region) = flat.at(cell) else {
                continue;
            };
            self.links(cell, &mut links);
            for other in links.drain(..).filter_map(|near| flat.at(near)) {
                joined.union(region.index() as u32, other.index() as u32);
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
        let (height, width) = (
            self.size().height().max(1) as i32,
            self.size().width().max(1) as i32,
        );
        let wrapped = |near: Pos| Pos::new(near.row.rem_euclid(height), near.col.rem_euclid(width));
        out.extend(
            cell.neighbours(self.connectivity)
                .map(|near| if self.wraps { wrapped(near) } else { near }),
        );
    }

    fn components(&self) -> Components {
        if self.size().area() <= FLOOD_AREA {
            return flood_fill(self);
        }
        let flat = scan(self.mask, self.solid, self.connectivity);
        if self.wraps { self.sewn(&flat) } else { flat }
    }
}

/// Neighbouring cells of equal value, as [`Regions`]. Every cell is in one.
#[derive(Debug)]
#[must_use]
pub struct EqualValues<'a, T> {
    grid: &'a Grid<T>,
    connectivity: Connectivity,
}

impl<T: PartialEq> Grid<T> {
    /// The regions of equal values, joined by edges.
    pub fn equal_values(&self) -> EqualValues<'_, T> {
        EqualValues {
            grid: self,
            connectivity: Connectivity::Four,
        }
    }
}

impl<T> EqualValues<'_, T> {
    /// Chooses which cells are neighbours.
    pub fn connectivity(self, connectivity: Connectivity) -> Self {
        Self {
            connectivity,
            ..self
        }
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

    fn includes(&self, cell: Pos) -> bool {
        self.size().contains(cell)
    }

    fn links(&self, cell: Pos, out: &mut Vec<Pos>) {
        let value = self.grid.get(cell);
        out.extend(
            cell.neighbours(self.connectivity)
                .filter(|&near| self.grid.get(near) == value),
        );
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

impl<F> std::fmt::Debug for FromFn<F> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("FromFn")
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}
