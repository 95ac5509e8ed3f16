//! A map with its shapes, in as much detail as a file has room for.

use std::fmt::Write;

use super::blocks::MOST_RUNS;
use super::canvas::{Canvas, LEAST_LABELLED_CELL, rounded};
use super::{polygons, rectangles};
use crate::draw::colour::{GRID_LINE, OPEN, PEN, SOLID};
use crate::draw::ink::Form;
use crate::draw::layout::{Layers, Layout};
use crate::draw::shapes::{Shape, Strip, strips_of};
use crate::{Mask, Point};

/// Leaves room for figures.
const MOST_SCENE_BYTES: usize = 3_400_000;
/// Shapes of more [`weight`](Canvas::weight) than this are not even tried in full.
const MOST_WEIGHT: usize = 60_000;
/// The cells of another grid than squares that are drawn by their outlines.
const MOST_POLYGONS: usize = 70_000;
const MOST_TAGS: usize = 256;
/// Below this many pixels a cell there are no grid lines.
const LEAST_RULED_CELL: f64 = 8.0;
/// Below this many pixels a cell, thin walls would hide all else.
const LEAST_WALLED_CELL: f64 = 3.0;

/// What is drawn exactly. The rest goes into blocks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Everything,
    /// All but the map and its shades.
    Pieces,
    /// Only rings and tags.
    Signs,
}

impl Detail {
    fn keeps(self, shape: &Shape<'_>) -> bool {
        let form = shape.paint.form;
        match self {
            Self::Everything => true,
            Self::Pieces => !matches!(form, Form::Shade | Form::Unknown),
            Self::Signs => matches!(form, Form::Ring | Form::Tag),
        }
    }
}

impl Canvas<'_> {
    /// The map with these shapes on it, and any thin walls above them.
    pub(crate) fn scene<'p>(
        &mut self,
        map: &Mask,
        shapes: &(impl Iterator<Item = Shape<'p>> + Clone),
    ) {
        let start = self.text.len();
        for detail in [Detail::Everything, Detail::Pieces] {
            if self.try_scene(map, shapes, detail) && self.text.len() - start <= MOST_SCENE_BYTES {
                return;
            }
            self.text.truncate(start);
        }
        self.coarse_map(map, shapes, Detail::Signs);
        self.walls();
        let signs = shapes.clone().filter(|shape| Detail::Signs.keeps(shape));
        for sign in signs.take(MOST_TAGS) {
            if self.text.len() - start <= MOST_SCENE_BYTES {
                self.shape(sign);
            }
        }
    }

    /// Gives up where it is plain that there is too much.
    fn try_scene<'p>(
        &mut self,
        map: &Mask,
        shapes: &(impl Iterator<Item = Shape<'p>> + Clone),
        detail: Detail,
    ) -> bool {
        let exact = shapes.clone().filter(|shape| detail.keeps(shape));
        if exact.clone().map(|shape| self.weight(shape)).sum::<usize>() > MOST_WEIGHT {
            return false;
        }
        if detail != Detail::Everything {
            self.coarse_map(map, shapes, detail);
        } else if !self.exact_map(map) {
            return false;
        }
        for shape in exact {
            self.shape(shape);
        }
        self.walls();
        true
    }

    /// About a sixtieth of the bytes that a shape takes.
    fn weight(&self, shape: Shape<'_>) -> usize {
        let is_by_cell = self.layout.layers().is_some() || shape.paint.form == Form::Disc;
        2 + if is_by_cell {
            shape.area()
        } else {
            shape.strips.len()
        }
    }

    fn coarse_map<'p>(
        &mut self,
        map: &Mask,
        shapes: &(impl Iterator<Item = Shape<'p>> + Clone),
        detail: Detail,
    ) {
        if self.layout.layers().is_none() {
            self.square_floor();
        }
        self.blocks(map, &shapes.clone().filter(|shape| !detail.keeps(shape)));
    }

    /// Tells whether the map was small enough.
    fn exact_map(&mut self, map: &Mask) -> bool {
        if let Some(layers) = self.layout.layers() {
            if layers.size.volume() > MOST_POLYGONS {
                return false;
            }
            self.layered_floor(layers, map);
            self.fill(&polygons::union(layers, map.solid_cells()), SOLID);
        } else {
            let solid = self.view.places().filter(|&cell| map.is_solid(cell));
            let strips: Vec<Strip> = strips_of(solid).take(MOST_RUNS + 1).collect();
            if strips.len() > MOST_RUNS {
                return false;
            }
            self.square_floor();
            self.fill(&rectangles::area(&strips), SOLID);
        }
        true
    }

    fn square_floor(&mut self) {
        let rows = self.view.rows.clone();
        let cols = self.view.cols.clone();
        self.line(format_args!(
            r#"<rect x="{}" y="{}" width="{}" height="{}" fill="{OPEN}"/>"#,
            cols.start,
            rows.start,
            cols.len(),
            rows.len()
        ));
        if self.view.scale < LEAST_RULED_CELL {
            return;
        }
        let mut lines = String::new();
        for row in rows.clone().skip(1) {
            let _ = write!(lines, "M{} {row}H{}", cols.start, cols.end);
        }
        for col in cols.skip(1) {
            let _ = write!(lines, "M{col} {}V{}", rows.start, rows.end);
        }
        let width = self.pixels(1.0);
        self.line(format_args!(
            r#"<path d="{lines}" stroke="{GRID_LINE}" stroke-width="{width}"/>"#
        ));
    }

    fn layered_floor(&mut self, layers: &Layers, map: &Mask) {
        if self.view.scale < LEAST_RULED_CELL {
            self.fill(&polygons::union(layers, map.size().cells()), OPEN);
            return;
        }
        let cells = polygons::cells(layers, map.open_cells());
        let width = self.pixels(1.0);
        self.line(format_args!(
            r#"<path d="{cells}" fill="{OPEN}" stroke="{GRID_LINE}" stroke-width="{width}"/>"#
        ));
        if layers.size.layers() > 1 && self.view.scale >= LEAST_LABELLED_CELL {
            self.layer_numbers(layers);
        }
    }

    fn layer_numbers(&mut self, layers: &Layers) {
        let size = self.pixels(11.0);
        let word = if layers.size.width() > 1 {
            "layer "
        } else {
            ""
        };
        for layer in 0..layers.size.layers() as i32 {
            let Point { x, y } = layers.layer_corner(layer);
            self.line(format_args!(
                r#"<text x="{}" y="{}" font-size="{size}" text-anchor="start" fill="{SOLID}">{word}{layer}</text>"#,
                rounded(x),
                rounded(y - 0.4 * size)
            ));
        }
    }

    pub(super) fn hides_walls(&self) -> bool {
        matches!(self.layout, Layout::Walls(_)) && self.view.scale < LEAST_WALLED_CELL
    }

    pub(crate) fn walls(&mut self) {
        if let Layout::Walls(walls) = self.layout
            && !self.hides_walls()
        {
            let path = rectangles::walls(walls);
            let width = self.pixels((self.view.scale / 8.0).max(1.0));
            self.line(format_args!(
                r#"<path d="{path}" stroke="{PEN}" stroke-width="{width}"/>"#
            ));
        }
    }
}
