//! The markup of single shapes and texts.

use std::fmt::{self, Write};

use itertools::Itertools;

use super::view::View;
use super::{polygons, rectangles};
use crate::draw::colour::{Colour, PAGE, PEN};
use crate::draw::figure::printable;
use crate::draw::ink::Form;
use crate::draw::layout::Layout;
use crate::draw::shapes::Shape;
use crate::{Point, Pos};

/// What the map of one file may take. With its caption and key, the file stays under 4 MB.
pub(super) const MOST_BYTES: usize = 3_900_000;
/// The rings of one shape.
const MOST_RINGS: usize = 1024;
/// Below this many pixels a cell, an outline would hide the colour.
pub(super) const LEAST_OUTLINED_CELL: f64 = 4.0;
/// Below this many pixels a cell, a label cannot be read.
pub(super) const LEAST_LABELLED_CELL: f64 = 16.0;

/// Markup in the units of a map.
pub(crate) struct Canvas<'a> {
    pub(crate) text: String,
    pub(super) layout: &'a Layout<'a>,
    pub(super) view: View,
}

/// Text that stays text, in SVG and in HTML.
pub(crate) fn escape(text: &str) -> String {
    printable(text, usize::MAX)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// To two decimals, which print without needless zeros.
pub(super) fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(layout: &'a Layout<'a>, view: View) -> Self {
        Self {
            text: String::new(),
            layout,
            view,
        }
    }

    pub(super) fn line(&mut self, markup: fmt::Arguments<'_>) {
        let _ = writeln!(self.text, "{markup}");
    }

    /// A length in pixels, in units.
    pub(super) fn pixels(&self, pixels: f64) -> f64 {
        (pixels / self.view.scale * 1000.0).round() / 1000.0
    }

    pub(super) fn centre(&self, cell: Pos) -> Point {
        let centre = self.layout.centre(cell);
        Point::new(rounded(centre.x), rounded(centre.y))
    }

    pub(crate) fn shape(&mut self, shape: Shape<'_>) {
        let colour = shape.paint.colour;
        match shape.paint.form {
            Form::Block => self.block(shape),
            Form::Disc => self.discs(shape),
            Form::Ring => self.rings(shape),
            Form::Trail => self.trail(shape, 1.0),
            Form::Tag => self.tag(self.centre(shape.strips[0].first), shape.label),
            Form::Gap | Form::Shade | Form::Unknown => self.fill(&self.area(shape), colour),
        }
    }

    /// The path data of what a shape covers.
    fn area(&self, shape: Shape<'_>) -> String {
        match self.layout.layers() {
            Some(layers) => polygons::union(layers, shape.cells()),
            None => rectangles::area(shape.strips),
        }
    }

    pub(super) fn fill(&mut self, path: &str, colour: Colour) {
        if !path.is_empty() {
            self.line(format_args!(r#"<path d="{path}" fill="{colour}"/>"#));
        }
    }

    fn outline_width(&self) -> f64 {
        self.pixels((self.view.scale / 16.0).clamp(0.6, 1.5))
    }

    fn block(&mut self, shape: Shape<'_>) {
        let colour = shape.paint.colour;
        let area = self.area(shape);
        let width = self.outline_width();
        if self.view.scale < LEAST_OUTLINED_CELL {
            self.fill(&area, colour);
        } else if self.layout.layers().is_some() {
            self.line(format_args!(
                r#"<path d="{area}" fill="{colour}" stroke="{PEN}" stroke-width="{width}"/>"#
            ));
        } else {
            self.fill(&area, colour);
            let border = rectangles::border(shape.strips);
            self.line(format_args!(
                r#"<path d="{border}" stroke="{PEN}" stroke-width="{width}"/>"#
            ));
        }
        self.labels(shape);
    }

    fn circles(&self, cells: impl Iterator<Item = Pos>, radius: f64) -> String {
        let mut circles = String::new();
        for cell in cells {
            let Point { x, y } = self.centre(cell);
            let _ = write!(
                circles,
                r#"<circle cx="{x}" cy="{y}" r="{}"/>"#,
                rounded(radius)
            );
        }
        circles
    }

    fn discs(&mut self, shape: Shape<'_>) {
        let colour = shape.paint.colour;
        let circles = self.circles(shape.cells(), 0.4);
        let width = self.outline_width();
        self.line(format_args!(
            r#"<g fill="{colour}" stroke="{PEN}" stroke-width="{width}">{circles}</g>"#
        ));
        for cell in shape.cells() {
            self.label(cell, shape.label, colour);
        }
    }

    /// A ring keeps its size on a large map, where a cell is too small to see.
    fn rings(&mut self, shape: Shape<'_>) {
        let colour = shape.paint.colour;
        let circles = self.circles(shape.cells().take(MOST_RINGS), self.pixels(7.0).max(0.36));
        let width = self.pixels(2.5);
        self.line(format_args!(
            r#"<g fill="none" stroke="{colour}" stroke-width="{width}">{circles}</g>"#
        ));
    }

    /// A line around it keeps it at least three pixels wide.
    pub(super) fn trail(&mut self, shape: Shape<'_>, opacity: f64) {
        let colour = shape.paint.colour;
        let area = self.area(shape);
        let width = self.pixels((3.0 - self.view.scale).max(0.0));
        self.line(format_args!(
            r#"<path d="{area}" fill="{colour}" stroke="{colour}" stroke-width="{width}" opacity="{opacity}"/>"#
        ));
    }

    /// A piece's label, on its first cell in each layer.
    fn labels(&mut self, shape: Shape<'_>) {
        let layers = self.layout.layers();
        let layer = |cell: Pos| layers.map_or(0, |layers| layers.address(cell).layer);
        let firsts = shape.strips.iter().map(|strip| strip.first);
        for cell in firsts.dedup_by(|&one, &other| layer(one) == layer(other)) {
            self.label(cell, shape.label, shape.paint.colour);
        }
    }

    /// Text on a cell of this colour, if there is room to read it.
    fn label(&mut self, cell: Pos, text: &str, background: Colour) {
        if self.view.scale >= LEAST_LABELLED_CELL {
            self.text_on(self.centre(cell), text, 0.5, background);
        }
    }

    /// Text centred on a point. More than two characters are set smaller than `size`.
    pub(super) fn text_on(&mut self, centre: Point, text: &str, size: f64, background: Colour) {
        let size = match text.chars().count() {
            0 => return,
            1 | 2 => size,
            _ => 0.7 * size,
        };
        self.line(format_args!(
            r#"<text x="{}" y="{}" font-size="{}" fill="{}">{}</text>"#,
            centre.x,
            rounded(centre.y + 0.36 * size),
            rounded(size),
            background.pen(),
            escape(text)
        ));
    }

    /// Text that keeps its size, centred on a point.
    pub(super) fn tag(&mut self, centre: Point, text: &str) {
        let size = self.pixels(16.0);
        let halo = self.pixels(4.0);
        self.line(format_args!(
            "<text x=\"{}\" y=\"{}\" dy=\".35em\" font-size=\"{size}\" font-weight=\"bold\" fill=\"{PEN}\" \
             stroke=\"{PAGE}\" stroke-width=\"{halo}\" stroke-linejoin=\"round\" paint-order=\"stroke\">{}</text>",
            rounded(centre.x),
            rounded(centre.y),
            escape(text)
        ));
    }
}
