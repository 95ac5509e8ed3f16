//! A picture as text.

use std::fmt::{self, Write};

use itertools::Itertools;

use super::colour::{Colour, OPEN, RAMP, SOLID};
use super::figure::KeyEntry;
use super::ink::Form;
use super::layout::{Layers, Layout, corner_cells};
use super::picture::Picture;
use crate::{Direction, Grid, Pos, Rect, ThinWalls};

/// Layers and frames are set side by side in rows of up to this many columns.
pub(super) const TEXT_WIDTH: usize = 80;
/// The columns between two layers or frames.
pub(super) const GUTTER: usize = 3;

/// What one cell shows.
#[derive(Clone, Copy)]
struct Glyph<'p> {
    text: &'p str,
    /// `None` is the terminal's own background.
    colour: Option<Colour>,
    /// In colour, the map needs no characters.
    is_map: bool,
}

/// Characters of one colour, at their place in a line.
struct Span {
    column: usize,
    text: String,
    colour: Option<Colour>,
}

/// Sets a picture's cells in lines.
struct Typesetter<'p> {
    glyphs: Grid<Glyph<'p>>,
    label_width: usize,
    in_colour: bool,
}

impl Picture<'_> {
    /// The columns that it takes in a terminal.
    #[must_use]
    pub fn text_width(&self) -> usize {
        let label_width = self.label_width();
        match &self.layout {
            Layout::Squares => self.size().width() * (label_width + 1),
            Layout::Walls(_) => self.size().width() * (label_width + 3) + 1,
            Layout::Layers(layers) => LayerText::new(layers, label_width).total_width(),
        }
    }

    /// The picture and its key for a terminal that shows colour, with ANSI escape codes.
    #[must_use]
    pub fn ansi(&self) -> String {
        let map = self.lines(true).into_iter().map(|spans| ansi_line(&spans));
        map.chain(self.key.iter().filter_map(ansi_key)).join("\n")
    }

    fn label_width(&self) -> usize {
        let widths = self.shapes.iter().map(|shape| shape.label.chars().count());
        widths.max().unwrap_or(0).max(1)
    }

    fn lines(&self, in_colour: bool) -> Vec<Vec<Span>> {
        let typesetter = Typesetter {
            glyphs: self.glyphs(),
            label_width: self.label_width(),
            in_colour,
        };
        match &self.layout {
            Layout::Squares => typesetter.squares(),
            Layout::Walls(walls) => typesetter.maze(walls),
            Layout::Layers(layers) => typesetter.layers(layers),
        }
    }

    fn glyphs(&self) -> Grid<Glyph<'_>> {
        let has_walls = matches!(self.layout, Layout::Walls(_));
        let mut glyphs = self.map.map(|is_solid| Glyph {
            text: match (is_solid, has_walls) {
                (true, _) => "#",
                (false, true) => " ",
                (false, false) => ".",
            },
            colour: (!has_walls).then_some(if is_solid { SOLID } else { OPEN }),
            is_map: true,
        });
        for shape in self.shapes.iter() {
            let form = shape.paint.form;
            let glyph = Glyph {
                text: if shape.label.is_empty() {
                    mark(form)
                } else {
                    shape.label
                },
                colour: (form != Form::Gap).then_some(shape.paint.colour),
                is_map: false,
            };
            for cell in shape.cells() {
                glyphs[cell] = glyph;
            }
        }
        glyphs
    }
}

/// One row a line, with a space between cells.
impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.lines(false);
        f.write_str(&lines.iter().map(|spans| plain_line(spans)).join("\n"))
    }
}

/// What stands for a shape that has no label.
fn mark(form: Form) -> &'static str {
    match form {
        Form::Gap => " ",
        Form::Ring => "*",
        Form::Unknown => "?",
        Form::Shade => "+",
        Form::Block | Form::Disc | Form::Trail | Form::Tag => "o",
    }
}

impl Typesetter<'_> {
    /// In colour, a cell takes in the space after it.
    fn cell(&self, cell: Pos, column: usize) -> Span {
        let glyph = self.glyphs[cell];
        let width = self.label_width;
        let text = match (self.in_colour, glyph.is_map) {
            (true, true) => " ".repeat(width + 1),
            (true, false) => format!("{:<width$} ", glyph.text),
            (false, _) => format!("{:>width$}", glyph.text),
        };
        Span {
            column,
            text,
            colour: glyph.colour,
        }
    }

    fn squares(&self) -> Vec<Vec<Span>> {
        let size = self.glyphs.size();
        let mut lines: Vec<Vec<Span>> = (0..size.height()).map(|_| Vec::new()).collect();
        for cell in size.cells() {
            let column = cell.col as usize * (self.label_width + 1);
            lines[cell.row as usize].push(self.cell(cell, column));
        }
        lines
    }

    fn maze(&self, walls: &ThinWalls) -> Vec<Vec<Span>> {
        let Some(last) = walls.size().last() else {
            return Vec::new();
        };
        let mut lines = Vec::new();
        for row in 0..=last.row {
            lines.push(self.posts(walls, row, Direction::Up));
            lines.push(self.rooms(walls, row));
        }
        lines.push(self.posts(walls, last.row, Direction::Down));
        lines
    }

    /// The line of posts and walls above or below a row.
    fn posts(&self, walls: &ThinWalls, row: i32, side: Direction) -> Vec<Span> {
        let mut text = String::from("+");
        for col in 0..walls.size().width() as i32 {
            let stroke = if walls.has_wall(Pos::new(row, col), side) {
                "-"
            } else {
                " "
            };
            text += &stroke.repeat(self.label_width + 2);
            text.push('+');
        }
        vec![Span {
            column: 0,
            text,
            colour: None,
        }]
    }

    /// The line of a row's cells and the walls between them.
    fn rooms(&self, walls: &ThinWalls, row: i32) -> Vec<Span> {
        let width = self.label_width;
        let wall = |column| Span {
            column,
            text: "|".into(),
            colour: None,
        };
        let mut spans = Vec::new();
        if walls.has_wall(Pos::new(row, 0), Direction::Left) {
            spans.push(wall(0));
        }
        for col in 0..walls.size().width() {
            let cell = Pos::new(row, col as i32);
            let glyph = self.glyphs[cell];
            spans.push(Span {
                column: col * (width + 3) + 1,
                text: format!(" {:>width$} ", glyph.text),
                colour: glyph.colour,
            });
            if walls.has_wall(cell, Direction::Right) {
                spans.push(wall((col + 1) * (width + 3)));
            }
        }
        spans
    }

    fn layers(&self, layers: &Layers) -> Vec<Vec<Span>> {
        let text = LayerText::new(layers, self.label_width);
        let mut lines: Vec<Vec<Span>> = Vec::new();
        for cell in self.glyphs.size().cells() {
            let address = layers.address(cell);
            let layer = address.layer as usize;
            let place = layers.text_position(address) - text.bounds.corner;
            let line =
                layer / text.across * (text.bounds.size.height() + 1) + place.rows.max(0) as usize;
            let column = layer % text.across * (text.width + GUTTER)
                + place.cols.max(0) as usize * text.scale;
            if lines.len() <= line {
                lines.resize_with(line + 1, Vec::new);
            }
            lines[line].push(self.cell(cell, column));
        }
        for spans in &mut lines {
            spans.sort_by_key(|span| span.column);
        }
        lines
    }
}

/// The measures of layers as text.
struct LayerText {
    /// Of the text positions of one layer.
    bounds: Rect,
    /// The columns for each step of a text position. Neighbours in a line are two steps apart.
    scale: usize,
    /// The columns of one layer.
    width: usize,
    /// The layers that stand side by side.
    across: usize,
}

impl LayerText {
    fn new(layers: &Layers, label_width: usize) -> Self {
        let corners = corner_cells(layers.size).map(|address| layers.text_position(address));
        let bounds = Rect::around(corners).unwrap_or(Rect::new(Pos::ORIGIN, layers.size.flat()));
        let scale = (label_width + 1).div_ceil(2);
        let width = (bounds.size.width() - 1) * scale + label_width + 1;
        let across = ((TEXT_WIDTH + GUTTER) / (width + GUTTER)).clamp(1, layers.size.layers());
        Self {
            bounds,
            scale,
            width,
            across,
        }
    }

    fn total_width(&self) -> usize {
        self.across * (self.width + GUTTER) - GUTTER
    }
}

fn plain_line(spans: &[Span]) -> String {
    let mut line = String::new();
    let mut column = 0;
    for span in spans {
        let blank = span.column.saturating_sub(column);
        line.extend(std::iter::repeat_n(' ', blank));
        line += &span.text;
        column += blank + span.text.chars().count();
    }
    line.trim_end().to_owned()
}

fn ansi_line(spans: &[Span]) -> String {
    let mut line = Coloured::default();
    let mut column = 0;
    for span in spans {
        let blank = span.column.saturating_sub(column);
        line.push(&" ".repeat(blank), None);
        line.push(&span.text, span.colour);
        column += blank + span.text.chars().count();
    }
    line.finish()
}

fn ansi_key(entry: &KeyEntry) -> Option<String> {
    let mut line = Coloured::default();
    match entry {
        KeyEntry::Swatch { paint, meaning } => {
            line.push("  ", Some(paint.colour));
            line.push(&format!(" {meaning}"), None);
        }
        KeyEntry::Shades {
            quantity,
            lightest,
            darkest,
        } => {
            line.push(&format!("{quantity}: {lightest} "), None);
            for colour in RAMP {
                line.push("  ", Some(colour));
            }
            line.push(&format!(" {darkest}"), None);
        }
        KeyEntry::ScaleBar { .. } => return None,
    }
    Some(line.finish())
}

/// A line with an escape code wherever its colour changes.
#[derive(Default)]
struct Coloured {
    text: String,
    colour: Option<Colour>,
}

impl Coloured {
    const RESET: &str = "\x1b[0m";

    fn push(&mut self, text: &str, colour: Option<Colour>) {
        if text.is_empty() {
            return;
        }
        if colour != self.colour {
            let _ = match colour {
                Some(colour) => write!(
                    self.text,
                    "\x1b[48;5;{};38;5;{}m",
                    colour.ansi,
                    colour.pen().ansi
                ),
                None => self.text.write_str(Self::RESET),
            };
            self.colour = colour;
        }
        self.text += text;
    }

    fn finish(mut self) -> String {
        if self.colour.is_some() {
            self.text += Self::RESET;
        }
        self.text
    }
}
