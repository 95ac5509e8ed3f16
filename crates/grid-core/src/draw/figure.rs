//! What an SVG shows beyond cells: lines, discs that move, and the key under the map.

use super::colour::Colour;
use super::ink::Paint;
use crate::{Point, Pos};

#[derive(Clone, Debug)]
pub(super) enum Figure {
    Line(Line),
    Mover(Mover),
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub(super) points: Vec<Point>,
    pub(super) colour: Colour,
    pub(super) label: String,
}

#[derive(Clone, Debug)]
pub(super) struct Mover {
    /// One for each tick.
    pub(super) cells: Vec<Pos>,
    pub(super) colour: Colour,
    pub(super) label: String,
}

#[derive(Clone, Debug)]
pub(super) enum KeyEntry {
    Swatch {
        paint: Paint,
        meaning: String,
    },
    Shades {
        quantity: String,
        lightest: String,
        darkest: String,
    },
    ScaleBar {
        cells: f64,
        label: String,
    },
}

/// The first `most` characters, with control characters and those that XML forbids replaced.
pub(super) fn printable(text: &str, most: usize) -> String {
    let replaced = |mark: char| {
        if mark.is_control() || matches!(mark, '\u{FFFE}' | '\u{FFFF}') {
            char::REPLACEMENT_CHARACTER
        } else {
            mark
        }
    };
    text.chars().take(most).map(replaced).collect()
}
