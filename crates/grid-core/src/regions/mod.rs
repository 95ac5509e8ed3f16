//! Connected components, or regions: say which cells belong together, and get the regions with their measures.
//!
//! ```
//! use grid_core::{Connectivity, Mask, Regions};
//!
//! let mask: Mask = "##.\n..#".parse()?;
//! let areas: Vec<usize> = mask.solid().components().iter().map(|region| region.area()).collect();
//! assert_eq!(areas, [2, 1]);
//! assert_eq!(mask.solid().connectivity(Connectivity::Eight).components().len(), 1);
//! # Ok::<(), grid_core::text::ParseError>(())
//! ```

mod adjacency;
mod check;
mod components;
mod flood;
mod region;
mod scan;
mod views;

pub use check::check;
pub use components::Components;
pub use flood::flood_fill;
pub use region::Region;
pub use views::{EqualValues, FromFn, MaskView, from_fn};

use crate::{Connectivity, Pos, Size};

/// Which cells of a grid belong together.
///
/// Override [`links`](Regions::links) for eight neighbours, hexagons, wrap-around or thin walls.
/// For the usual cases there are [`Mask::solid`](crate::Mask::solid), [`Mask::open`](crate::Mask::open)
/// and [`Grid::equal_values`](crate::Grid::equal_values).
pub trait Regions {
    /// The size of the grid.
    fn size(&self) -> Size;

    /// Whether the cell is part of any region. It is asked only about cells on the grid.
    fn includes(&self, cell: Pos) -> bool;

    /// Adds the cells joined directly to this one; by default its four edge neighbours.
    ///
    /// Links off the grid or to excluded cells are ignored. Links must be symmetric: one-way links never
    /// put a cell in two regions, but which one it joins is unspecified, and [`check`] names them.
    fn links(&self, cell: Pos, out: &mut Vec<Pos>) {
        out.extend(cell.neighbours(Connectivity::Four));
    }

    /// Finds every region, by default with [`flood_fill`]. Override it where the layout allows better.
    fn components(&self) -> Components {
        flood_fill(self)
    }

    /// The cells of the one region that holds `cell`, nearest first; none if it is excluded or off the grid.
    ///
    /// Time and memory follow that region and not the grid.
    fn reachable_from(&self, cell: Pos) -> Vec<Pos> {
        flood::reach(self, cell, |_| true)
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
