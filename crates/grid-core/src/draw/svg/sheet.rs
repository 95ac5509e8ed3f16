//! Many pictures in one SVG.

use super::canvas::{Canvas, LEAST_OUTLINED_CELL, MOST_BYTES};
use super::document::{Panel, document};
use super::view::View;
use crate::draw::picture::Picture;

/// The sheet is about this wide, unless its cells would be too small for outlines.
const SHEET_WIDTH: f64 = 1200.0;
/// The markup that puts a picture in its place.
const PLACING_BYTES: usize = 50;

/// Pictures of one size in rows, as an SVG of under 4 MB that is captioned with `title`.
///
/// Each keeps the outlines of its pieces. If not all fit, the sheet says how many it shows, and the rest are never
/// taken from the iterator.
#[must_use]
pub fn contact_sheet<'a>(
    pictures: impl IntoIterator<Item = Picture<'a>, IntoIter: ExactSizeIterator>,
    title: &str,
) -> String {
    let pictures = pictures.into_iter();
    let count = pictures.len();
    let mut panels: Vec<Panel> = Vec::new();
    let mut bytes = 0;
    for picture in pictures {
        let mut canvas = Canvas::new(&picture.layout, view(&picture, count));
        canvas.scene(&picture.map, &picture.shapes.iter());
        let panel = canvas.panel();
        bytes += panel.markup.len() + PLACING_BYTES;
        if bytes > MOST_BYTES {
            break;
        }
        panels.push(panel);
    }
    let title = if panels.len() < count {
        format!("{title} (the first {} are shown)", panels.len())
    } else {
        title.into()
    };
    document(&title, &in_rows(&panels), Vec::new())
}

/// How many to set in a row, so that the sheet is about square.
fn across(count: usize, width: f64, height: f64) -> f64 {
    let count = f64::from(u32::try_from(count).unwrap_or(u32::MAX));
    (count * height / width).sqrt().round().min(count).max(1.0)
}

fn view(picture: &Picture<'_>, count: usize) -> View {
    let alone = View::whole(picture);
    let width = alone.width() + 1.0;
    let fitting = SHEET_WIDTH / (width * across(count, width, alone.height() + 1.0));
    View {
        scale: fitting
            .floor()
            .max(LEAST_OUTLINED_CELL + 1.0)
            .min(alone.scale),
        ..alone
    }
}

fn in_rows(panels: &[Panel]) -> Panel {
    let width = panels.iter().map(|panel| panel.width).fold(0.0, f64::max);
    let height = panels.iter().map(|panel| panel.height).fold(0.0, f64::max);
    let gap = (height / 3.0).clamp(8.0, 48.0).round();
    let across = across(panels.len(), width + gap, height + gap) as usize;
    let mut sheet = Panel {
        markup: String::new(),
        width: 0.0,
        height: 0.0,
    };
    for (index, panel) in panels.iter().enumerate() {
        let left = f64::from((index % across) as u32) * (width + gap);
        let top = f64::from((index / across) as u32) * (height + gap);
        sheet.markup += &panel.placed(left, top);
        sheet.width = sheet.width.max(left + width);
        sheet.height = top + height;
    }
    sheet
}
