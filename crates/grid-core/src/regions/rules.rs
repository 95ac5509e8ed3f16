//! The trait that says which cells belong together, and the flood fill that defines its meaning.

use pathfinding::directed::bfs::bfs_reach;

use super::Components;
use super::link_scan::scan_links;
use crate::buffer_pool::BufferPool;
use crate::{Connectivity, Grid, Pos, Size};

/// Grids of up to this many cells use the flood fill.
pub(super) const FLOOD_AREA: usize = 128 * 128;

/// Which cells of a grid belong together.
///
/// Override [`links`](Regions::links) for eight neighbours, wrap-around or portals. For the usual
/// cases there are [`Mask::solid`](crate::Mask::solid), [`Mask::open`](crate::Mask::open),
/// [`Grid::equal_values`] and [`ThinWalls`](crate::ThinWalls).
pub trait Regions {
    /// The size of the grid.
    fn size(&self) -> Size;

    /// Whether the cell is part of any region. It is asked only about cells on the grid.
    fn includes(&self, cell: Pos) -> bool;

    /// Adds the cells joined directly to this one; by default its four edge neighbours.
    ///
    /// Links off the grid or to excluded cells are ignored. Links must be symmetric: one-way links
    /// never put a cell in two regions, but which one it joins is unspecified, and
    /// [`check`](super::check()) names them.
    #[inline]
    fn links(&self, cell: Pos, out: &mut Vec<Pos>) {
        out.extend(cell.neighbours(Connectivity::Four));
    }

    /// Finds every region. Override it where the layout allows better.
    ///
    /// Up to 128×128 cells this is the [`flood_fill`]. A larger grid is labelled in one pass in
    /// reading order, with the same result, and in memory that follows its row runs.
    fn components(&self) -> Components {
        components_within(self, 1)
    }

    /// The cells of the one region that holds `cell`, nearest first; none if it is excluded or off
    /// the grid.
    ///
    /// Time and memory follow that region and not the grid.
    fn reachable_from(&self, cell: Pos) -> Vec<Pos> {
        reach(self, cell, |_| true)
    }
}

macro_rules! forward {
    ($($pointer:ty),*) => {$(
        impl<R: Regions + ?Sized> Regions for $pointer {
            fn size(&self) -> Size {
                (**self).size()
            }

            fn includes(&self, cell: Pos) -> bool {
                (**self).includes(cell)
            }

            fn links(&self, cell: Pos, out: &mut Vec<Pos>) {
                (**self).links(cell, out);
            }

            fn components(&self) -> Components {
                (**self).components()
            }

            fn reachable_from(&self, cell: Pos) -> Vec<Pos> {
                (**self).reachable_from(cell)
            }
        }
    )*};
}

forward!(&R, Box<R>);

/// Finds the regions of a grid whose links mostly span at most `usual_rows` rows.
pub(super) fn components_within<R: Regions + ?Sized>(regions: &R, usual_rows: usize) -> Components {
    let size = regions.size();
    if size.area() <= FLOOD_AREA {
        return flood_fill(regions);
    }
    scan_links(regions, usual_rows)
}

/// Finds every region with pathfinding's `bfs_reach`, from each unlabelled cell in reading order.
///
/// It takes time linear in the cells and their links, and does not recurse.
pub fn flood_fill<R: Regions + ?Sized>(regions: &R) -> Components {
    let size = regions.size();
    let mut labels: Grid<Option<u32>> = Grid::new(size, None);
    let mut count = 0;
    for first in size.cells() {
        if labels[first].is_none() && regions.includes(first) {
            let cells = reach(regions, first, |cell| labels[cell].is_none());
            labels.set_all(cells, Some(count));
            count += 1;
        }
    }
    Components::from_labels(size, |cell| labels[cell])
}

/// The included cells that links lead to from `first`, through cells that are free.
fn reach<R: Regions + ?Sized>(regions: &R, first: Pos, is_free: impl Fn(Pos) -> bool) -> Vec<Pos> {
    let size = regions.size();
    let is_member = |cell: Pos| size.contains(cell) && regions.includes(cell) && is_free(cell);
    if !is_member(first) {
        return Vec::new();
    }
    let pool = BufferPool::new();
    let linked_members = |&cell: &Pos| {
        let linked = pool.iterate(|out| regions.links(cell, out));
        linked.filter(|&other| is_member(other))
    };
    bfs_reach(first, linked_members).collect()
}
