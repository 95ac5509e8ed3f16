//! The file around a map: its caption above, and its key below.

use std::fmt::Write;

use super::canvas::{Canvas, escape, rounded};
use super::view::View;
use crate::Size;
use crate::draw::colour::{PAGE, PEN, RAMP};
use crate::draw::figure::{KeyEntry, printable};
use crate::draw::ink::{Ink, Paint};
use crate::draw::picture::Picture;

const MARGIN: f64 = 14.0;
const LINE_HEIGHT: f64 = 20.0;
/// A generous width for a character of the caption or the key.
const CHARACTER_WIDTH: f64 = 8.0;
/// A caption widens a narrow picture to this much, and is then wrapped.
const WIDEST_CAPTION: f64 = 520.0;
/// In characters. It only keeps a file within its size.
const LONGEST_CAPTION: usize = 2000;
const MOST_KEY_ENTRIES: usize = 60;
const SWATCH: f64 = 16.0;
const KEY_SPACING: f64 = 20.0;

impl Picture<'_> {
    /// A self-contained SVG of under 4 MB, captioned with `title`, which stays text whatever it holds.
    ///
    /// A picture with too much detail for that is drawn in blocks of several cells.
    #[must_use]
    pub fn svg(&self, title: &str) -> String {
        let mut canvas = Canvas::new(&self.layout, View::of(self, &[]));
        canvas.scene(&self.map, &self.shapes.iter());
        canvas.figures(&self.figures);
        canvas.document(title, &self.key)
    }
}

/// Markup in pixels, from its own top left corner.
pub(super) struct Panel {
    pub(super) markup: String,
    pub(super) width: f64,
    pub(super) height: f64,
}

impl Panel {
    pub(super) fn placed(&self, left: f64, top: f64) -> String {
        format!(
            "<g transform=\"translate({} {})\">{}</g>\n",
            rounded(left),
            rounded(top),
            self.markup
        )
    }

    fn text(text: &str) -> Self {
        Self {
            markup: format!(
                r#"<text y="12.5" font-size="13" text-anchor="start" fill="{PEN}">{}</text>"#,
                escape(text)
            ),
            width: 0.9 * text_width(text),
            height: SWATCH,
        }
    }

    /// Side by side, with this much between them.
    fn row(panels: &[Self], spacing: f64) -> Self {
        let mut markup = String::new();
        let mut left = 0.0;
        for panel in panels {
            markup += &panel.placed(left, 0.0);
            left += panel.width + spacing;
        }
        Self {
            markup,
            width: left - spacing,
            height: SWATCH,
        }
    }
}

impl Canvas<'_> {
    pub(super) fn panel(&self) -> Panel {
        let view = &self.view;
        let width = (view.width() * view.scale).ceil();
        let height = (view.height() * view.scale).ceil();
        let shift = if view.is_cropped {
            format!(" translate({} {})", -view.cols.start, -view.rows.start)
        } else {
            String::new()
        };
        let mut markup = format!(
            "<g transform=\"scale({}){shift}\" stroke-linecap=\"square\">\n{}</g>",
            view.scale, self.text
        );
        if view.is_cropped {
            markup = format!(r#"<svg width="{width}" height="{height}">{markup}</svg>"#);
        }
        Panel {
            markup,
            width,
            height,
        }
    }

    pub(super) fn document(&self, title: &str, key: &[KeyEntry]) -> String {
        let View {
            rows, cols, scale, ..
        } = &self.view;
        let entries = key.iter().take(MOST_KEY_ENTRIES);
        let mut footer: Vec<Panel> = entries.map(|entry| key_panel(entry, *scale)).collect();
        if self.view.is_cropped {
            footer.push(Panel::text(&format!(
                "rows {} to {}, columns {} to {}",
                rows.start,
                rows.end - 1,
                cols.start,
                cols.end - 1
            )));
        }
        if self.hides_walls() {
            footer.push(Panel::text("the walls are too fine to draw"));
        }
        document(title, &self.panel(), footer)
    }
}

pub(super) fn document(title: &str, body: &Panel, footer: Vec<Panel>) -> String {
    let title = printable(title, LONGEST_CAPTION);
    let widths = footer.iter().map(|panel| panel.width);
    let inner = widths.fold(
        body.width.max(text_width(&title).min(WIDEST_CAPTION)),
        f64::max,
    );
    let width = inner.ceil() + 2.0 * MARGIN;

    let mut content = String::new();
    let mut bottom = 4.0;
    for line in wrapped(&title, (inner / CHARACTER_WIDTH) as usize) {
        bottom += LINE_HEIGHT;
        let _ = writeln!(
            content,
            r#"<text x="{}" y="{bottom}" font-size="14" fill="{PEN}">{}</text>"#,
            width / 2.0,
            escape(&line)
        );
    }
    bottom += LINE_HEIGHT;
    content += &body.placed(((width - body.width) / 2.0).floor(), bottom);
    bottom += body.height;
    for row in rows(footer, inner) {
        content += &row.placed(((width - row.width) / 2.0).floor(), bottom + 10.0);
        bottom += row.height + 10.0;
    }
    let height = bottom + MARGIN;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         role=\"img\" font-family=\"sans-serif\" text-anchor=\"middle\">\n<title>{}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"6\" fill=\"{PAGE}\"/>\n{content}</svg>\n",
        escape(&title)
    )
}

fn text_width(text: &str) -> f64 {
    CHARACTER_WIDTH * f64::from(text.chars().count() as u32)
}

/// Lines of whole words, each of at most this many characters unless one word has more.
fn wrapped(text: &str, most: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < most => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// The panels in as few rows of this width as their order allows.
fn rows(panels: Vec<Panel>, width: f64) -> Vec<Panel> {
    let mut rows: Vec<Vec<Panel>> = Vec::new();
    let mut used = 0.0;
    for panel in panels {
        used += KEY_SPACING + panel.width;
        match rows.last_mut() {
            Some(row) if used <= width => row.push(panel),
            _ => {
                used = panel.width;
                rows.push(vec![panel]);
            }
        }
    }
    rows.iter()
        .map(|row| Panel::row(row, KEY_SPACING))
        .collect()
}

fn key_panel(entry: &KeyEntry, scale: f64) -> Panel {
    let parts = match entry {
        KeyEntry::Swatch { paint, meaning } => vec![swatch(*paint), Panel::text(meaning)],
        KeyEntry::Shades {
            quantity,
            lightest,
            darkest,
        } => vec![
            Panel::text(&format!("{quantity}: {lightest}")),
            ramp(),
            Panel::text(darkest),
        ],
        KeyEntry::ScaleBar { cells, label } => vec![bar(cells * scale), Panel::text(label)],
    };
    Panel::row(&parts, 6.0)
}

fn swatch(paint: Paint) -> Panel {
    let size = Size::new(1, 1);
    let picture = Picture::new(size).with(size.cells(), Ink::Custom(paint), "");
    let view = View {
        scale: SWATCH,
        ..View::whole(&picture)
    };
    let mut canvas = Canvas::new(&picture.layout, view);
    canvas.scene(&picture.map, &picture.shapes.iter());
    canvas.panel()
}

fn ramp() -> Panel {
    let mut markup = String::new();
    let mut width = 0.0;
    for colour in RAMP {
        let _ = write!(
            markup,
            r#"<rect x="{width}" width="{SWATCH}" height="{SWATCH}" fill="{colour}"/>"#
        );
        width += SWATCH;
    }
    Panel {
        markup,
        width,
        height: SWATCH,
    }
}

fn bar(width: f64) -> Panel {
    let width = rounded(width);
    Panel {
        markup: format!(
            r#"<path d="M0 4V11H{width}V4" fill="none" stroke="{PEN}" stroke-width="2"/>"#
        ),
        width,
        height: SWATCH,
    }
}
