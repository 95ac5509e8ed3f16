//! Between the cells of a map and places in metres.

use grid_core::{Offset, Pos, Size};

/// Lengths are compared to this much of a cell.
pub(super) const TOLERANCE: f64 = 1e-6;

/// The step ahead at each heading.
pub(super) const AHEAD: [Offset; 8] = [
    Offset::new(0, 1),
    Offset::new(-1, 1),
    Offset::new(-1, 0),
    Offset::new(-1, -1),
    Offset::new(0, -1),
    Offset::new(1, -1),
    Offset::new(1, 0),
    Offset::new(1, 1),
];

/// Where a map lies in the world, as in ROS: x to the right, and y up. By default a cell's side is 1 and the origin is 0,0.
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
    ///
    /// ```
    /// use robot::drive::MapFrame;
    /// use robot::grid_core::{Pos, Size};
    ///
    /// let (frame, size) = (MapFrame::new(0.5, [-1.0, 0.0]), Size::new(4, 4));
    /// assert_eq!(frame.cell([0.0, 0.1], size), Some(Pos::new(3, 2)));
    /// assert_eq!(frame.centre(Pos::new(3, 2), size), [0.25, 0.25]);
    /// ```
    #[must_use]
    pub fn cell(self, place: [f64; 2], size: Size) -> Option<Pos> {
        let [x, y] = [0, 1]
            .map(|axis| ((place[axis] - self.origin[axis]) / self.resolution + TOLERANCE).floor());
        let cell = Pos::new((f64::from(size.height() as u32) - 1.0 - y) as i32, x as i32);
        (x.is_finite() && y.is_finite() && size.contains(cell)).then_some(cell)
    }

    /// The x and y of a cell's centre, on a map of this size.
    #[must_use]
    pub fn centre(self, cell: Pos, size: Size) -> [f64; 2] {
        let cells = [
            f64::from(cell.col) + 0.5,
            f64::from(size.height() as u32) - f64::from(cell.row) - 0.5,
        ];
        [0, 1].map(|axis| self.origin[axis] + cells[axis] * self.resolution)
    }
}

impl Default for MapFrame {
    fn default() -> Self {
        Self::new(1.0, [0.0; 2])
    }
}

/// The state of a vehicle: the cell of its turning point, and its heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct GridPose {
    /// Where the turning point stands.
    pub cell: Pos,
    /// From 0 to 7: eighths of a turn counterclockwise from x.
    pub heading: u8,
}

/// A pose in the map's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Waypoint {
    /// To the right.
    pub x: f64,
    /// Up.
    pub y: f64,
    /// In degrees counterclockwise from x, from 0 to 315.
    pub heading: f64,
}
