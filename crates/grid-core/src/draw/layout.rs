//! Where the cells of a picture lie.
//!
//! A picture names its cells by row and column, with the layers of a volume stacked. On the *sheet* the
//! layers stand side by side instead, a gap apart:
//!
//! ```text
//! stacked   a a      sheet   a a   b b
//!           b b
//!           c c              c c
//! ```

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use itertools::iproduct;

use crate::{Point, Pos, Pos3, Size3, Squares, Tessellation, ThinWalls};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Layout<'a> {
    Squares,
    Walls(&'a ThinWalls),
    Layers(Layers),
}

impl Layout<'_> {
    pub(super) fn of<G: Tessellation>(grid: G, size: Size3) -> Self {
        if (&grid as &dyn Any).is::<Squares>() || size.volume() == 0 {
            Self::Squares
        } else {
            Self::Layers(Layers::new(Arc::new(grid), size))
        }
    }

    pub(super) fn layers(&self) -> Option<&Layers> {
        match self {
            Self::Layers(layers) => Some(layers),
            Self::Squares | Self::Walls(_) => None,
        }
    }

    pub(super) fn centre(&self, cell: Pos) -> Point {
        match self.layers() {
            Some(layers) => layers.centre(cell),
            None => Point::new(f64::from(cell.col) + 0.5, f64::from(cell.row) + 0.5),
        }
    }

    /// The width and height that one column and one row take.
    pub(super) fn stretch(&self) -> Point {
        self.layers()
            .map_or(Point::new(1.0, 1.0), |layers| layers.stretch)
    }
}

/// What a picture needs of a [`Tessellation`], by address, so that one type of picture serves them all.
trait Geometry: Debug + Send + Sync {
    fn outline_at(&self, address: Pos3) -> Vec<Point>;
    fn centre_at(&self, address: Pos3) -> Point;
    fn text_position_at(&self, address: Pos3) -> Pos;
}

impl<G: Tessellation> Geometry for G {
    fn outline_at(&self, address: Pos3) -> Vec<Point> {
        self.outline(self.cell_at(address)).collect()
    }

    fn centre_at(&self, address: Pos3) -> Point {
        self.centre(self.cell_at(address))
    }

    fn text_position_at(&self, address: Pos3) -> Pos {
        self.text_position(self.cell_at(address))
    }
}

/// One or more layers of any tessellation, with at least one cell.
#[derive(Clone, Debug)]
pub(super) struct Layers {
    grid: Arc<dyn Geometry>,
    pub(super) size: Size3,
    /// The top left of the box around a layer's outlines.
    corner: Point,
    stretch: Point,
    /// The layers in a row of the sheet.
    across: i32,
    /// The cells between two layers.
    gap: i32,
}

impl Layers {
    fn new(grid: Arc<dyn Geometry>, size: Size3) -> Self {
        let mut least = Point::new(f64::INFINITY, f64::INFINITY);
        let mut most = Point::new(f64::NEG_INFINITY, f64::NEG_INFINITY);
        for point in corner_cells(size).flat_map(|address| grid.outline_at(address)) {
            least = Point::new(least.x.min(point.x), least.y.min(point.y));
            most = Point::new(most.x.max(point.x), most.y.max(point.y));
        }
        let width = f64::from(size.width() as u32);
        let height = f64::from(size.height() as u32);
        let layers = f64::from(size.layers() as u32);
        // One row of layers while they can be drawn large, and otherwise a sheet that is about square.
        let across = if layers * (width + 1.0) <= 40.0 {
            layers
        } else {
            (layers * (height + 1.0) / (width + 1.0))
                .sqrt()
                .ceil()
                .min(layers)
        };
        Self {
            grid,
            size,
            corner: least,
            stretch: Point::new((most.x - least.x) / width, (most.y - least.y) / height),
            across: across as i32,
            gap: (size.width().min(size.height()) as i32 / 12).max(1),
        }
    }

    pub(super) fn address(&self, cell: Pos) -> Pos3 {
        let height = self.size.height() as i32;
        Pos3::new(cell.row / height, cell.row % height, cell.col)
    }

    fn row_pitch(&self) -> i32 {
        self.size.height() as i32 + self.gap
    }

    fn column_pitch(&self) -> i32 {
        self.size.width() as i32 + self.gap
    }

    /// The row below the sheet, and the column to its right.
    pub(super) fn sheet_end(&self) -> Pos {
        let down = self.size.layers().div_ceil(self.across as usize) as i32;
        Pos::new(
            down * self.row_pitch() - self.gap,
            self.across * self.column_pitch() - self.gap,
        )
    }

    /// The place on the sheet of a layer's first cell.
    fn origin(&self, layer: i32) -> Pos {
        Pos::new(
            layer / self.across * self.row_pitch(),
            layer % self.across * self.column_pitch(),
        )
    }

    pub(super) fn place_on_sheet(&self, cell: Pos) -> Pos {
        let address = self.address(cell);
        let origin = self.origin(address.layer);
        Pos::new(origin.row + address.row, origin.col + address.col)
    }

    /// The cell at a place on the sheet, unless that is in a gap.
    pub(super) fn cell_on_sheet(&self, place: Pos) -> Option<Pos> {
        let layer = place.row / self.row_pitch() * self.across + place.col / self.column_pitch();
        let address = Pos3::new(
            layer,
            place.row % self.row_pitch(),
            place.col % self.column_pitch(),
        );
        Some(self.size.stacked().cell(self.size.index(address)?))
    }

    /// The top left of a layer in the picture.
    pub(super) fn layer_corner(&self, layer: i32) -> Point {
        let origin = self.origin(layer);
        Point::new(
            f64::from(origin.col) * self.stretch.x,
            f64::from(origin.row) * self.stretch.y,
        )
    }

    fn in_picture(&self, layer: i32, point: Point) -> Point {
        let origin = self.layer_corner(layer);
        Point::new(
            origin.x + point.x - self.corner.x,
            origin.y + point.y - self.corner.y,
        )
    }

    pub(super) fn outline(&self, cell: Pos) -> Vec<Point> {
        let address = self.address(cell);
        let corners = self.grid.outline_at(address).into_iter();
        corners
            .map(|corner| self.in_picture(address.layer, corner))
            .collect()
    }

    fn centre(&self, cell: Pos) -> Point {
        let address = self.address(cell);
        self.in_picture(address.layer, self.grid.centre_at(address))
    }

    /// The line and character of a cell in the text of its layer.
    pub(super) fn text_position(&self, address: Pos3) -> Pos {
        self.grid.text_position_at(address)
    }
}

/// The frames of a film are taken to be of one kind of grid.
impl PartialEq for Layers {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.corner == other.corner && self.stretch == other.stretch
    }
}

/// The cells of the first layer that reach furthest: two deep at each corner, as rows may be staggered.
pub(super) fn corner_cells(size: Size3) -> impl Iterator<Item = Pos3> {
    let ends = |length: usize| [0, 1, length as i32 - 2, length as i32 - 1];
    iproduct!(ends(size.height()), ends(size.width()))
        .map(|(row, col)| Pos3::new(0, row, col))
        .filter(move |&address| size.contains(address))
}
