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
}

impl Mask {
    /// The regions of solid cells, joined by edges.
    pub fn solid(&self) -> MaskView<'_> {
        MaskView { mask: self, solid: true, connectivity: Connectivity::Four }
    }

    /// The regions of open cells, joined by edges.
    pub fn open(&self) -> MaskView<'_> {
        MaskView { mask: self, solid: false, connectivity: Connectivity::Four }
    }
}

impl MaskView<'_> {
    /// Chooses which cells are neighbours.
    pub fn connectivity(self, connectivity: Connectivity) -> Self {
        Self { connectivity, ..self }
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
        out.extend(cell.neighbours(self.connectivity));
    }

    fn components(&self) -> Components {
        if self.size().area() <= FLOOD_AREA {
            flood_fill(self)
        } else {
            scan(self.mask, self.solid, self.connectivity)
        }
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
        EqualValues { grid: self, connectivity: Connectivity::Four }
    }
}

impl<T> EqualValues<'_, T> {
    /// Chooses which cells are neighbours.
    pub fn connectivity(self, connectivity: Connectivity) -> Self {
        Self { connectivity, ..self }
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
        out.extend(cell.neighbours(self.connectivity).filter(|&near| self.grid.get(near) == value));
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
        f.debug_struct("FromFn").field("size", &self.size).finish_non_exhaustive()
    }
}
