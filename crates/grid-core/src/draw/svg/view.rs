//! Which part of a map an SVG shows, and how large.

use std::ops::Range;

use crate::draw::figure::Figure;
use crate::draw::ink::Form;
use crate::draw::picture::Picture;
use crate::{Point, Pos, Rect};

/// The longer side of a map, in pixels, unless its cells would be larger than [`LARGEST_CELL`].
const LONGEST_SIDE: f64 = 1024.0;
const LARGEST_CELL: f64 = 36.0;
/// A map whose sides are no longer than this keeps its margin.
const LONGEST_UNCROPPED_SIDE: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct View {
    /// Rows and columns of the sheet.
    pub(super) rows: Range<i32>,
    pub(super) cols: Range<i32>,
    pub(super) is_cropped: bool,
    /// The width and height that one column and one row take.
    pub(super) stretch: Point,
    /// Pixels a unit.
    pub(super) scale: f64,
}

impl View {
    pub(crate) fn whole(picture: &Picture<'_>) -> Self {
        let size = picture.size();
        let end = match picture.layout.layers() {
            Some(layers) => layers.sheet_end(),
            None => Pos::new(size.height() as i32, size.width() as i32),
        };
        Self::new(0..end.row, 0..end.col, picture.layout.stretch())
    }

    /// The whole in full detail, for a page, which scales it by itself.
    pub(crate) fn close_up(picture: &Picture<'_>) -> Self {
        Self {
            scale: LARGEST_CELL,
            ..Self::whole(picture)
        }
    }

    /// The part of `picture` that it is cropped to, or else the part in which it or the `frames` show anything.
    pub(super) fn of(picture: &Picture<'_>, frames: &[Picture<'_>]) -> Self {
        let whole = Self::whole(picture);
        if picture.layout.layers().is_some() {
            return whole;
        }
        if let Some(part) = picture.crop {
            return whole.cropped(part, 0).unwrap_or(whole);
        }
        let size = picture.size();
        if size.height().max(size.width()) <= LONGEST_UNCROPPED_SIDE {
            return whole;
        }
        let drawn = std::iter::once(picture).chain(frames).flat_map(drawn_cells);
        let cells = picture
            .map
            .open_cells()
            .chain(drawn)
            .filter(|&cell| size.contains(cell));
        let Some(part) = Rect::around(cells) else {
            return whole;
        };
        let margin = 3 + part.size.height().max(part.size.width()) as i32 / 32;
        match whole.cropped(part, margin) {
            Some(view) if 2 * view.rows.len() * view.cols.len() <= size.area() => view,
            _ => whole,
        }
    }

    fn new(rows: Range<i32>, cols: Range<i32>, stretch: Point) -> Self {
        let mut view = Self {
            rows,
            cols,
            is_cropped: false,
            stretch,
            scale: 1.0,
        };
        let scale = (LONGEST_SIDE / view.width().max(view.height())).min(LARGEST_CELL);
        view.scale = if scale >= 1.0 { scale.floor() } else { scale };
        view
    }

    /// `None` if nothing would be left.
    fn cropped(&self, part: Rect, margin: i32) -> Option<Self> {
        let within = |whole: &Range<i32>, start: i32, length: usize| {
            let end = start.saturating_add(length as i32).saturating_add(margin);
            start.saturating_sub(margin).max(whole.start)..end.min(whole.end)
        };
        let rows = within(&self.rows, part.corner.row, part.size.height());
        let cols = within(&self.cols, part.corner.col, part.size.width());
        if rows.is_empty() || cols.is_empty() {
            return None;
        }
        Some(Self {
            is_cropped: rows != self.rows || cols != self.cols,
            ..Self::new(rows, cols, self.stretch)
        })
    }

    /// In units.
    pub(crate) fn width(&self) -> f64 {
        f64::from(self.cols.len() as u32) * self.stretch.x
    }

    /// In units.
    pub(crate) fn height(&self) -> f64 {
        f64::from(self.rows.len() as u32) * self.stretch.y
    }

    /// The places of the sheet that it shows, in reading order.
    pub(super) fn places(&self) -> impl Iterator<Item = Pos> {
        let row_of = |row| self.cols.clone().map(move |col| Pos::new(row, col));
        self.rows.clone().flat_map(row_of)
    }
}

/// Cells whose bounds are those of all that is drawn on the map, but for unknown space.
fn drawn_cells(picture: &Picture<'_>) -> impl Iterator<Item = Pos> {
    let shapes = picture
        .shapes
        .iter()
        .filter(|shape| shape.paint.form != Form::Unknown);
    let ends = shapes
        .flat_map(|shape| shape.strips)
        .flat_map(|strip| [strip.first, Pos::new(strip.first.row, strip.end() - 1)]);
    ends.chain(picture.figures.iter().flat_map(figure_cells))
}

fn figure_cells(figure: &Figure) -> Vec<Pos> {
    let cell_under = |point: &Point| Pos::new(point.y as i32, point.x as i32);
    match figure {
        Figure::Line(line) => line.points.iter().map(cell_under).collect(),
        Figure::Mover(mover) => mover.cells.clone(),
    }
}
