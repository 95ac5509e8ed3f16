//! What an SVG shows beyond cells: lines between any points, and discs that move.

use std::fmt::Write;

use itertools::Itertools;

use super::picture::printable;
use super::svg::{MOST_BYTES, Svg};
use super::{Ink, Picture};
use crate::Pos;

#[derive(Clone, Debug)]
pub(super) enum Figure {
    Line {
        points: Vec<[f64; 2]>,
        ink: Ink,
        label: String,
    },
    Mover {
        cells: Vec<Pos>,
        ink: Ink,
        label: String,
    },
}

impl Picture<'_> {
    /// Draws a line over the cells, in the SVG only. A point is `[row, col]`, with whole numbers at the centres of cells.
    ///
    /// A line that ends where it began is filled. The label stands above the middle between its ends.
    pub fn add_line(
        &mut self,
        points: impl IntoIterator<Item = [f64; 2]>,
        ink: Ink,
        label: impl AsRef<str>,
    ) {
        let points = points
            .into_iter()
            .filter(|point| point.iter().all(|it| it.is_finite()))
            .collect();
        self.figures.push(Figure::Line {
            points,
            ink,
            label: printable(label.as_ref()).take(20).collect(),
        });
    }

    /// Draws a disc that is at one of these cells in each tick, and a ring where it ends, in the SVG only.
    ///
    /// All discs of a picture move together, in a loop.
    pub fn add_mover(
        &mut self,
        cells: impl IntoIterator<Item = Pos>,
        ink: Ink,
        label: impl AsRef<str>,
    ) {
        let label = printable(label.as_ref()).take(4).collect();
        self.figures.push(Figure::Mover {
            cells: cells.into_iter().collect(),
            ink,
            label,
        });
    }
}

/// Every `stride`th item and the last, each with its index.
fn thinned<T: Copy>(items: &[T], stride: usize) -> impl Iterator<Item = (usize, T)> {
    let kept = (0..items.len())
        .step_by(stride)
        .chain(items.len().checked_sub(1));
    kept.dedup().map(|index| (index, items[index]))
}

impl Svg {
    /// Where they are too many bytes, it leaves out points and ticks, and at last figures.
    pub(super) fn figures(&mut self, figures: &[Figure]) {
        let length = |figure: &Figure| match figure {
            Figure::Line { points, .. } => (points.len(), 0),
            Figure::Mover { cells, .. } => (cells.len(), cells.len()),
        };
        let (longest, ticks) = figures
            .iter()
            .map(length)
            .fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        let (before, mut stride) = (self.text.len(), 1);
        for _ in 0..usize::BITS {
            self.text.truncate(before);
            let mut fitting = before;
            for figure in figures {
                match figure {
                    Figure::Line { points, ink, label } => {
                        self.polyline(points, stride, *ink, label)
                    }
                    Figure::Mover { cells, ink, label } => {
                        self.mover(cells, (stride, ticks), *ink, label)
                    }
                }
                if self.text.len() > MOST_BYTES {
                    break;
                }
                fitting = self.text.len();
            }
            if fitting == self.text.len() || stride >= longest {
                return self.text.truncate(fitting);
            }
            stride *= 2;
        }
    }

    fn polyline(&mut self, points: &[[f64; 2]], stride: usize, ink: Ink, label: &str) {
        let (Some(first), Some(last)) = (points.first(), points.last()) else {
            return;
        };
        let mut pairs = String::new();
        for (_, [row, col]) in thinned(points, if points.len() > 64 { stride } else { 1 }) {
            let _ = write!(pairs, "{:.2},{:.2} ", col + 0.5, row + 0.5);
        }
        let (colour, is_closed) = (ink.colour().rgb, [*first] == [*last]);
        let (fill, width) = if is_closed {
            (colour, self.pixels(1.2))
        } else {
            ("none", self.pixels(2.5))
        };
        self.line(format_args!(
            "<polyline points=\"{pairs}\" fill=\"{fill}\" fill-opacity=\".3\" stroke=\"{colour}\" \
             stroke-width=\"{width}\" stroke-linejoin=\"round\"/>"
        ));
        if !label.is_empty() {
            let [row, col] = [0, 1].map(|axis| first[axis].midpoint(last[axis]) + 0.5);
            self.tag([row - 14.0 / self.scale, col], label);
        }
    }

    fn mover(&mut self, cells: &[Pos], (stride, ticks): (usize, usize), ink: Ink, label: &str) {
        let (Some(first), Some(last)) = (cells.first(), cells.last()) else {
            return;
        };
        // The loop rests at its end, for a tenth of its time.
        let period = f64::from(ticks as u32) * 1.1;
        let seconds = (period * 0.4).clamp(1.0, 40.0);
        // Only the ticks where the speed changes are needed.
        let mut keys: Vec<(usize, Pos)> = Vec::new();
        for (tick, cell) in thinned(cells, stride) {
            if let [.., (early, a), (late, b)] = keys[..] {
                let spans = [late - early, tick - late].map(|it| it as i64);
                let agree = |before: i32, after: i32| {
                    i64::from(before) * spans[1] == i64::from(after) * spans[0]
                };
                if agree((b - a).rows, (cell - b).rows) && agree((b - a).cols, (cell - b).cols) {
                    keys.pop();
                }
            }
            keys.push((tick, cell));
        }
        let (mut values, mut key_times) = (String::new(), String::new());
        for (tick, cell) in keys {
            let _ = write!(values, "{} {};", (cell - *first).cols, (cell - *first).rows);
            let _ = write!(key_times, "{:.5};", f64::from(tick as u32) / period);
        }
        let (colour, radius, end) = (ink.colour(), (2.0 / self.scale).max(0.4), *last - *first);
        self.line(format_args!(
            "<circle cx=\"{}.5\" cy=\"{}.5\" r=\"{radius:.2}\" fill=\"none\" stroke=\"{2}\" stroke-width=\"{3}\"/>\
             <g fill=\"{2}\"><circle cx=\"{4}.5\" cy=\"{5}.5\" r=\"{radius:.2}\"/>",
            last.col,
            last.row,
            colour.rgb,
            self.pixels((self.scale / 12.0).clamp(0.8, 2.5)),
            first.col,
            first.row,
        ));
        self.label(*first, label, colour);
        self.line(format_args!(
            "<animateTransform attributeName=\"transform\" type=\"translate\" dur=\"{seconds:.1}s\" \
             repeatCount=\"indefinite\" values=\"{values}{} {}\" keyTimes=\"{key_times}1\"/></g>",
            end.cols, end.rows
        ));
    }
}
