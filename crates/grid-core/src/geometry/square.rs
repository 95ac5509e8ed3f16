//! The square grid as a [`Tessellation`].

use super::{Connectivity, Point, Pos, Pos3, Site, Symmetry, Tessellation};

/// Squares with four neighbours, for code that is written for any [`Tessellation`].
///
/// [`Mask`](crate::Mask) and [`Grid`](crate::Grid) do the same jobs on squares alone, and faster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Squares;

impl Tessellation for Squares {
    type Cell = Pos;

    const ORIGINS: &'static [Pos] = &[Pos::ORIGIN];
    const TURNS: usize = 4;

    #[inline]
    fn neighbours(cell: Pos) -> impl Iterator<Item = Pos> {
        cell.neighbours(Connectivity::Four)
    }

    #[inline]
    fn distance(from: Pos, to: Pos) -> u64 {
        from.manhattan(to)
    }

    /// By quarter turns clockwise.
    #[inline]
    fn turned(cell: Pos, turn: usize) -> Pos {
        Pos::ORIGIN + Symmetry::TURNS[turn].map_offset(cell - Pos::ORIGIN)
    }

    /// Left to right.
    #[inline]
    fn mirrored(cell: Pos) -> Pos {
        Pos::new(cell.row, -cell.col)
    }

    #[inline]
    fn site(cell: Pos) -> Site {
        Site {
            shift: cell.into(),
            origin: 0,
        }
    }

    #[inline]
    fn cell_of(site: Site) -> Pos {
        site.shift.flat()
    }

    #[inline]
    fn address(self, cell: Pos) -> Pos3 {
        cell.into()
    }

    #[inline]
    fn cell_at(self, address: Pos3) -> Pos {
        address.flat()
    }

    fn outline(self, cell: Pos) -> impl Iterator<Item = Point> {
        let left = f64::from(cell.col);
        let top = f64::from(cell.row);
        let corners = [
            Point::new(left, top),
            Point::new(left + 1.0, top),
            Point::new(left + 1.0, top + 1.0),
            Point::new(left, top + 1.0),
        ];
        corners.into_iter()
    }
}
