//! A picture as text.

use std::fmt::{self, Write};

use itertools::Itertools;

use super::ink::{Colour, OPEN, SOLID};
use super::{Ink, Picture};
use crate::Grid;

#[derive(Clone, Copy)]
struct Glyph<'p> {
    text: &'p str,
    /// `None` is the terminal's own background.
    colour: Option<Colour>,
    is_map: bool,
}

impl Picture<'_> {
    /// The columns of text that one cell takes, with the space after it.
    fn pitch(&self) -> usize {
        self.shapes()
            .map(|shape| shape.label.chars().count())
            .max()
            .unwrap_or(0)
            .max(1)
            + 1
    }

    /// The columns that it takes in a terminal.
    #[must_use]
    pub fn text_width(&self) -> usize {
        self.size().width() * self.pitch()
    }

    fn glyphs(&self) -> Grid<Glyph<'_>> {
        let mut glyphs = self.map.map(|solid| {
            let (text, colour) = if solid { ("#", SOLID) } else { (".", OPEN) };
            Glyph {
                text,
                colour: Some(colour),
                is_map: true,
            }
        });
        for shape in self.shapes() {
            let (mark, colour) = match shape.ink {
                Ink::Gap => (" ", None),
                Ink::Target => ("*", Some(shape.ink.colour())),
                Ink::Unknown => ("?", Some(shape.ink.colour())),
                Ink::Shade(_) => ("+", Some(shape.ink.colour())),
                Ink::Piece(_) | Ink::Muted | Ink::Trail | Ink::Tag => {
                    ("o", Some(shape.ink.colour()))
                }
            };
            let text = if shape.label.is_empty() {
                mark
            } else {
                shape.label
            };
            shape.cells().for_each(|cell| {
                glyphs[cell] = Glyph {
                    text,
                    colour,
                    is_map: false,
                }
            });
        }
        glyphs
    }

    /// The picture for a terminal that shows colour, with ANSI escape codes.
    #[must_use]
    pub fn ansi(&self) -> String {
        let pitch = self.pitch();
        let line = |row: &[Glyph<'_>]| {
            let mut line = String::new();
            for run in row.chunk_by(|a, b| a.colour == b.colour) {
                if let Some(colour) = run[0].colour {
                    let _ = write!(
                        line,
                        "\x1b[48;5;{};38;5;{}m",
                        colour.ansi,
                        if colour.is_dark { 231 } else { 16 }
                    );
                }
                for glyph in run {
                    let _ = write!(
                        line,
                        "{:<pitch$}",
                        if glyph.is_map { "" } else { glyph.text }
                    );
                }
                line.push_str("\x1b[0m");
            }
            line
        };
        self.glyphs().rows().map(line).join("\n")
    }
}

/// One row a line, with a space between cells.
impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.pitch() - 1;
        let line = |row: &[Glyph<'_>]| {
            row.iter()
                .map(|glyph| format!("{:>width$}", glyph.text))
                .join(" ")
                .trim_end()
                .to_owned()
        };
        f.write_str(&self.glyphs().rows().map(line).join("\n"))
    }
}
