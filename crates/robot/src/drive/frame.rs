//! Between the cells of a map and places in metres.
//!
//! The searches measure a *point* in cells, from the map's bottom left corner and with y up. A
//! *place* is in the user's units.

use glam::DVec2;
use grid_core::{Pos, Size};

use super::geometry::TOLERANCE;

/// Where a map lies in the world, as in ROS: x to the right, and y up. By default a cell's side is
/// 1 and the origin is 0,0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapFrame {
    /// The side of a cell.
    pub resolution: f64,
    /// The x and y of the map's bottom left corner.
    pub origin: [f64; 2],
}

impl MapFrame {
    /// Cells of this side, with the bottom left corner at this x and y.
    #[must_use]
    pub const fn new(resolution: f64, origin: [f64; 2]) -> Self {
        Self { resolution, origin }
    }

    /// The cell that holds a place; on a border, the one to the right or above. `None` off the map.
    #[must_use]
    pub fn cell(self, place: [f64; 2], size: Size) -> Option<Pos> {
        let point = self.point(place);
        let cell = cell_at(point + TOLERANCE, size);
        (point.is_finite() && size.contains(cell)).then_some(cell)
    }

    /// The x and y of a cell's centre, on a map of this size.
    #[must_use]
    pub fn centre(self, cell: Pos, size: Size) -> [f64; 2] {
        self.place(centre_of(cell, size))
    }

    pub(super) fn point(self, place: [f64; 2]) -> DVec2 {
        (DVec2::from(place) - DVec2::from(self.origin)) / self.resolution
    }

    pub(super) fn place(self, point: DVec2) -> [f64; 2] {
        (DVec2::from(self.origin) + point * self.resolution).into()
    }
}

impl Default for MapFrame {
    fn default() -> Self {
        Self::new(1.0, [0.0; 2])
    }
}

/// The map's top right corner.
pub(super) fn far_corner(size: Size) -> DVec2 {
    DVec2::new(
        f64::from(size.width() as u32),
        f64::from(size.height() as u32),
    )
}

/// The cell that holds a point. It may be off the map.
pub(super) fn cell_at(point: DVec2, size: Size) -> Pos {
    let row = far_corner(size).y - 1.0 - point.y.floor();
    Pos::new(row as i32, point.x.floor() as i32)
}

pub(super) fn centre_of(cell: Pos, size: Size) -> DVec2 {
    let y = far_corner(size).y - f64::from(cell.row) - 0.5;
    DVec2::new(f64::from(cell.col) + 0.5, y)
}
