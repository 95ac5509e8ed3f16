//! A picture as SVG: in full where that is small enough, and otherwise as blocks of several cells.

use std::fmt::Write;

use super::ink::{Colour, OPEN, PAGE, SOLID};
use super::picture::{Shape, Strip, printable};
use super::{Ink, Picture, outline};
use crate::{Grid, Pos, Size};

/// A layer in full costs at most some 60 bytes a strip and 250 a shape; this keeps it under 1.8 MB.
const FULL_WEIGHT: usize = 30_000;
/// A layer of blocks costs at most 25 bytes a run of one colour.
const MOST_RUNS: usize = 70_000;
pub(super) const MOST_BYTES: usize = 3_900_000;
const LINE: &str = "#1d2026";

impl Picture<'_> {
    /// A self-contained SVG of under 4 MB, captioned with `title`, which stays text whatever it holds.
    ///
    /// A picture with too much detail for that is drawn in blocks of several cells.
    #[must_use]
    pub fn svg(&self, title: &str) -> String {
        let mut svg = Svg::new(self.size(), title);
        svg.scene(self, self.shapes());
        svg.figures(&self.figures);
        svg.finish()
    }
}

pub(super) struct Svg {
    pub(super) text: String,
    size: Size,
    /// Pixels a cell.
    pub(super) scale: f64,
}

pub(super) fn escape(text: &str) -> String {
    printable(text)
        .collect::<String>()
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

pub(super) fn weight<'p>(shapes: impl Iterator<Item = Shape<'p>>) -> usize {
    shapes.map(|shape| shape.strips.len() + 4).sum()
}

/// The maximal strips of equal values in each row.
fn runs<T: Copy + PartialEq>(
    cells: impl Iterator<Item = (Pos, T)>,
) -> impl Iterator<Item = (Strip, T)> {
    itertools::Itertools::coalesce(cells.map(|(cell, value)| ((cell, 1), value)), |a, b| {
        if a.1 == b.1 && b.0.0.col > 0 {
            Ok(((a.0.0, a.0.1 + 1), a.1))
        } else {
            Err((a, b))
        }
    })
}

impl Svg {
    pub(super) fn new(size: Size, title: &str) -> Self {
        let title: String = title.chars().take(100).collect();
        let (rows, cols) = (
            f64::from(size.height() as u32),
            f64::from(size.width() as u32),
        );
        let scale = (1024.0 / rows.max(cols)).min(36.0);
        let scale = if scale >= 1.0 { scale.floor() } else { scale };
        let width = (cols * scale)
            .max(8.0 * f64::from(title.chars().count() as u32))
            .ceil()
            + 24.0;
        let height = (rows * scale).ceil() + 48.0;
        let (title, left) = (escape(&title), ((width - cols * scale) / 2.0).floor());
        let text = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             role=\"img\" font-family=\"sans-serif\" text-anchor=\"middle\">\n<title>{title}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" rx=\"6\" fill=\"{}\"/>\n\
             <text x=\"{}\" y=\"23\" font-size=\"14\" fill=\"{LINE}\">{title}</text>\n\
             <g transform=\"translate({left} 36) scale({scale})\" stroke-linecap=\"square\" font-size=\".5\">\n",
            PAGE.rgb,
            width / 2.0,
        );
        Self { text, size, scale }
    }

    pub(super) fn finish(self) -> String {
        self.text + "</g>\n</svg>\n"
    }

    pub(super) fn line(&mut self, markup: std::fmt::Arguments<'_>) {
        let _ = writeln!(self.text, "{markup}");
    }

    /// A length in pixels, as cells.
    pub(super) fn pixels(&self, pixels: f64) -> String {
        format!("{:.3}", pixels / self.scale)
    }

    fn fill(&mut self, strips: &[Strip], colour: Colour) {
        if !strips.is_empty() {
            self.line(format_args!(
                "<path d=\"{}\" fill=\"{}\"/>",
                outline::area(strips),
                colour.rgb
            ));
        }
    }

    /// The map of a picture, with these shapes on it.
    pub(super) fn scene<'p>(
        &mut self,
        picture: &Picture<'_>,
        shapes: impl Iterator<Item = Shape<'p>> + Clone,
    ) {
        let (height, width) = (self.size.height(), self.size.width());
        self.line(format_args!(
            "<rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>",
            OPEN.rgb
        ));
        if self.scale >= 8.0 {
            let across = (1..height).map(|row| format!("M0 {row}H{width}"));
            let lines: String = across
                .chain((1..width).map(|col| format!("M{col} 0V{height}")))
                .collect();
            self.line(format_args!(
                "<path d=\"{lines}\" stroke=\"#d9d6cd\" stroke-width=\"{}\"/>",
                self.pixels(1.0)
            ));
        }
        let solid = runs(picture.map.iter()).filter_map(|(strip, solid)| solid.then_some(strip));
        let solid: Vec<Strip> = solid.take(MOST_RUNS + 1).collect();
        // What is too much to draw in full goes into blocks: first the shades, and then all but the tags.
        let is_marked = |shape: &Shape<'_>| !matches!(shape.ink, Ink::Shade(_) | Ink::Unknown);
        let [all_fit, marks_fit] = [
            weight(shapes.clone()),
            weight(shapes.clone().filter(is_marked)),
        ]
        .map(|it| it <= FULL_WEIGHT);
        let in_full = |shape: &Shape<'_>| all_fit || marks_fit && is_marked(shape);
        if solid.len() <= MOST_RUNS && all_fit {
            self.fill(&solid, SOLID);
        } else {
            self.blocks(
                picture,
                &shapes
                    .clone()
                    .filter(|shape| !in_full(shape) && shape.ink != Ink::Tag),
            );
        }
        shapes
            .clone()
            .filter(in_full)
            .for_each(|shape| self.shape(shape));
        shapes
            .filter(|shape| !in_full(shape) && shape.ink == Ink::Tag)
            .take(256)
            .for_each(|shape| self.shape(shape));
    }

    pub(super) fn shape(&mut self, shape: Shape<'_>) {
        let colour = shape.ink.colour();
        if shape.ink == Ink::Target {
            // A ring keeps its size on a large map, where a cell is too small to see.
            let radius = format!("{:.2}", (7.0 / self.scale).max(0.36));
            let rings: String =
                shape
                    .cells()
                    .take(256)
                    .fold(String::new(), |mut rings, Pos { row, col }| {
                        let _ = write!(
                            rings,
                            "<circle cx=\"{col}.5\" cy=\"{row}.5\" r=\"{radius}\"/>"
                        );
                        rings
                    });
            let width = self.pixels(2.5);
            return self.line(format_args!(
                "<g fill=\"none\" stroke=\"{}\" stroke-width=\"{width}\">{rings}</g>",
                colour.rgb
            ));
        }
        if shape.ink == Ink::Tag {
            let Pos { row, col } = shape.strips[0].0;
            return self.tag([row, col].map(|it| f64::from(it) + 0.5), shape.label);
        }
        if shape.ink == Ink::Trail {
            let (path, width) = (
                outline::area(shape.strips),
                self.pixels((3.0 - self.scale).max(0.0)),
            );
            return self.line(format_args!(
                "<path d=\"{path}\" fill=\"{0}\" stroke=\"{0}\" stroke-width=\"{width}\"/>",
                colour.rgb
            ));
        }
        self.fill(shape.strips, colour);
        if let Ink::Shade(_) | Ink::Unknown = shape.ink {
            return;
        }
        if self.scale >= 4.0 && shape.ink != Ink::Gap {
            let width = self.pixels((self.scale / 16.0).clamp(0.6, 1.5));
            self.line(format_args!(
                "<path d=\"{}\" stroke=\"{LINE}\" stroke-width=\"{width}\"/>",
                outline::border(shape.strips)
            ));
        }
        self.label(shape.strips[0].0, shape.label, colour);
    }

    /// Text on a cell of this colour, if there is room to read it.
    pub(super) fn label(&mut self, Pos { row, col }: Pos, text: &str, colour: Colour) {
        if self.scale >= 16.0 && !text.is_empty() {
            let pen = if colour.is_dark { PAGE.rgb } else { LINE };
            self.line(format_args!(
                "<text x=\"{col}.5\" y=\"{row}.68\" fill=\"{pen}\">{}</text>",
                escape(text)
            ));
        }
    }

    /// Text that keeps its size, centred on a point.
    pub(super) fn tag(&mut self, [y, x]: [f64; 2], text: &str) {
        let (size, halo) = (self.pixels(16.0), self.pixels(4.0));
        self.line(format_args!(
            "<text x=\"{x:.2}\" y=\"{y:.2}\" dy=\".35em\" font-size=\"{size}\" font-weight=\"bold\" fill=\"{LINE}\" \
             stroke=\"{}\" stroke-width=\"{halo}\" stroke-linejoin=\"round\" paint-order=\"stroke\">{}</text>",
            PAGE.rgb,
            escape(text)
        ));
    }

    /// Where something has been, faintly. A line around it keeps it visible on a large map.
    pub(super) fn trail(&mut self, strips: &[Strip], ink: Ink) {
        let (colour, width) = (ink.colour().rgb, self.pixels((3.0 - self.scale).max(0.0)));
        let opacity = if self.scale >= 8.0 { ".3" } else { ".85" };
        let path = outline::area(strips);
        self.line(format_args!("<path d=\"{path}\" fill=\"{colour}\" stroke=\"{colour}\" stroke-width=\"{width}\" opacity=\"{opacity}\"/>"));
    }

    /// Draws one cell of each block, with blocks as small as the budget allows.
    fn blocks<'p>(
        &mut self,
        picture: &Picture<'_>,
        shapes: &(impl Iterator<Item = Shape<'p>> + Clone),
    ) {
        let mut side = self.size.height().max(self.size.width()).div_ceil(2048);
        let mut strips = loop {
            let strips: Vec<_> = runs(
                sampled(picture, shapes.clone(), side)
                    .iter()
                    .map(|(cell, &colour)| (cell, colour)),
            )
            .filter(|&(_, colour)| colour != OPEN)
            .take(MOST_RUNS + 1)
            .collect();
            if strips.len() <= MOST_RUNS {
                break strips;
            }
            side += side.div_ceil(3);
        };
        strips.sort_by_key(|(_, colour)| colour.rgb);
        let (height, width) = (self.size.height(), self.size.width());
        self.line(format_args!("<svg width=\"{width}\" height=\"{height}\"><g transform=\"scale({side})\" shape-rendering=\"crispEdges\">"));
        for same in strips.chunk_by(|a, b| a.1 == b.1) {
            self.fill(
                &same.iter().map(|&(strip, _)| strip).collect::<Vec<_>>(),
                same[0].1,
            );
        }
        self.line(format_args!("</g></svg>"));
    }
}

/// The colour of the top left cell of each block.
fn sampled<'p>(
    picture: &Picture<'_>,
    shapes: impl Iterator<Item = Shape<'p>>,
    step: usize,
) -> Grid<Colour> {
    let size = Size::new(
        picture.size().height().div_ceil(step),
        picture.size().width().div_ceil(step),
    );
    let step = step as i32;
    let mut blocks = Grid::from_fn(size, |block| {
        if picture.map[Pos::new(block.row * step, block.col * step)] {
            SOLID
        } else {
            OPEN
        }
    });
    for shape in shapes {
        for &(first, length) in shape
            .strips
            .iter()
            .filter(|(first, _)| first.row % step == 0)
        {
            for col in (first.col + step - 1) / step..=(first.col + length - 1) / step {
                blocks[Pos::new(first.row / step, col)] = shape.ink.colour();
            }
        }
    }
    blocks
}
