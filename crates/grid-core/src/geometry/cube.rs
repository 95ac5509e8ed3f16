//! The cubic grid.

use super::{Point, Pos3, Site, Squares, Tessellation};

/// Cubes with six neighbours. A cell is its own address, and each layer is drawn as squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "voxels", alias = "3d")]
pub struct Cubes;

/// The steps through a cube's faces, in reading order.
const STEPS: [Pos3; 6] = [
    Pos3::new(-1, 0, 0),
    Pos3::new(0, -1, 0),
    Pos3::new(0, 0, -1),
    Pos3::new(0, 0, 1),
    Pos3::new(0, 1, 0),
    Pos3::new(1, 0, 0),
];

impl Tessellation for Cubes {
    type Cell = Pos3;

    const DIMENSIONS: usize = 3;
    const ORIGINS: &'static [Pos3] = &[Pos3::ORIGIN];
    const TURNS: usize = 24;

    #[inline]
    fn neighbours(cell: Pos3) -> impl Iterator<Item = Pos3> {
        STEPS.iter().map(move |&step| cell + step)
    }

    #[inline]
    fn distance(from: Pos3, to: Pos3) -> u64 {
        from.manhattan(to)
    }

    /// Like a die: one of six faces is tipped to the front, and then spun by quarter turns.
    #[inline]
    fn turned(cell: Pos3, turn: usize) -> Pos3 {
        let Pos3 { layer, row, col } = cell;
        let tipped = match turn / 4 {
            0 => cell,
            1 => Pos3::new(-layer, -row, col),
            2 => Pos3::new(row, -layer, col),
            3 => Pos3::new(-row, layer, col),
            4 => Pos3::new(col, row, -layer),
            _ => Pos3::new(-col, row, layer),
        };
        let spun = Squares::turned(tipped.flat(), turn % 4);
        Pos3::new(tipped.layer, spun.row, spun.col)
    }

    /// Left to right.
    #[inline]
    fn mirrored(cell: Pos3) -> Pos3 {
        Pos3::new(cell.layer, cell.row, -cell.col)
    }

    #[inline]
    fn site(cell: Pos3) -> Site {
        Site {
            shift: cell,
            origin: 0,
        }
    }

    #[inline]
    fn cell_of(site: Site) -> Pos3 {
        site.shift
    }

    #[inline]
    fn address(self, cell: Pos3) -> Pos3 {
        cell
    }

    #[inline]
    fn cell_at(self, address: Pos3) -> Pos3 {
        address
    }

    fn outline(self, cell: Pos3) -> impl Iterator<Item = Point> {
        Squares.outline(cell.flat())
    }
}
