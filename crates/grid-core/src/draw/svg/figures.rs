//! Lines between any points, and discs that move.

use std::fmt::Write;

use itertools::Itertools;

use super::canvas::{Canvas, LEAST_LABELLED_CELL, MOST_BYTES, rounded};
use crate::Point;
use crate::draw::colour::{Colour, PEN};
use crate::draw::figure::{Figure, Line, Mover};

/// A line of no more points than this is an outline, and is never thinned out.
const LONGEST_OUTLINE: usize = 64;
/// This many movers are drawn large enough for their labels, whatever the scale.
const MOST_NAMED_MOVERS: usize = 60;

/// What all the figures of a picture share.
#[derive(Clone, Copy)]
struct Staging {
    /// One in this many points or ticks is kept.
    stride: usize,
    /// Of the mover that takes longest.
    ticks: usize,
    is_crowd: bool,
}

/// Where a mover is at a tick.
#[derive(Clone, Copy)]
struct Keyframe {
    tick: f64,
    place: Point,
}

impl Canvas<'_> {
    /// Where they take too many bytes, it leaves out points and ticks, and at last figures.
    pub(super) fn figures(&mut self, figures: &[Figure]) {
        let mut longest = 0;
        let mut ticks = 0;
        let mut movers = 0;
        for figure in figures {
            match figure {
                Figure::Line(line) => longest = longest.max(line.points.len()),
                Figure::Mover(mover) => {
                    ticks = ticks.max(mover.cells.len());
                    movers += 1;
                }
            }
        }
        let mut staging = Staging {
            stride: 1,
            ticks,
            is_crowd: movers > MOST_NAMED_MOVERS,
        };
        let start = self.text.len();
        while !self.try_figures(figures, staging) && staging.stride < longest.max(ticks) {
            self.text.truncate(start);
            staging.stride *= 2;
        }
    }

    /// Draws as many as fit, and tells whether that was all. Discs go above every path.
    fn try_figures(&mut self, figures: &[Figure], staging: Staging) -> bool {
        let mut discs = Canvas::new(self.layout, self.view.clone());
        let mut all_fit = true;
        for figure in figures {
            let own_length = self.text.len();
            let discs_length = discs.text.len();
            match figure {
                Figure::Line(line) => self.polyline(line, staging.stride),
                Figure::Mover(mover) => {
                    let keyframes = self.keyframes(mover, staging.stride);
                    self.mover_path(mover.colour, &keyframes, staging);
                    discs.mover_disc(mover, &keyframes, staging);
                }
            }
            if self.text.len() + discs.text.len() > MOST_BYTES {
                self.text.truncate(own_length);
                discs.text.truncate(discs_length);
                all_fit = false;
                break;
            }
        }
        self.text += &discs.text;
        all_fit
    }

    fn polyline(&mut self, line: &Line, stride: usize) {
        let (Some(first), Some(last)) = (line.points.first(), line.points.last()) else {
            return;
        };
        let stride = if line.points.len() > LONGEST_OUTLINE {
            stride
        } else {
            1
        };
        let points = point_list(thinned(line.points.len(), stride).map(|index| line.points[index]));
        let colour = line.colour;
        let is_closed = first == last;
        let fill = if is_closed {
            colour.to_string()
        } else {
            "none".into()
        };
        let width = self.pixels(if is_closed { 1.2 } else { 2.5 });
        self.line(format_args!(
            "<polyline points=\"{points}\" fill=\"{fill}\" fill-opacity=\".3\" stroke=\"{colour}\" \
             stroke-width=\"{width}\" stroke-linejoin=\"round\"/>"
        ));
        if !line.label.is_empty() {
            let above = first.y.midpoint(last.y) - self.pixels(14.0);
            self.tag(Point::new(first.x.midpoint(last.x), above), &line.label);
        }
    }

    /// Only the ticks at which the velocity changes.
    fn keyframes(&self, mover: &Mover, stride: usize) -> Vec<Keyframe> {
        let mut keyframes: Vec<Keyframe> = Vec::new();
        for tick in thinned(mover.cells.len(), stride) {
            let next = Keyframe {
                tick: f64::from(tick as u32),
                place: self.centre(mover.cells[tick]),
            };
            if let [.., early, late] = keyframes[..]
                && velocity(early, late) == velocity(late, next)
            {
                keyframes.pop();
            }
            keyframes.push(next);
        }
        keyframes
    }

    fn mover_radius(&self, staging: Staging) -> f64 {
        let least = if staging.is_crowd { 2.5 } else { 9.0 };
        rounded(self.pixels(least).max(0.4))
    }

    /// The way that it takes, and a ring where it ends.
    fn mover_path(&mut self, colour: Colour, keyframes: &[Keyframe], staging: Staging) {
        let Some(Point { x, y }) = keyframes.last().map(|keyframe| keyframe.place) else {
            return;
        };
        let points = point_list(keyframes.iter().map(|keyframe| keyframe.place).dedup());
        let radius = self.mover_radius(staging);
        let width = self.pixels(if staging.is_crowd { 0.8 } else { 2.0 });
        let opacity = if staging.is_crowd { 0.3 } else { 0.7 };
        self.line(format_args!(
            "<g fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\">\
             <polyline points=\"{points}\" opacity=\"{opacity}\"/><circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"/></g>"
        ));
    }

    fn mover_disc(&mut self, mover: &Mover, keyframes: &[Keyframe], staging: Staging) {
        let (Some(first), Some(last)) = (keyframes.first(), keyframes.last()) else {
            return;
        };
        let start = first.place;
        let radius = self.mover_radius(staging);
        self.line(format_args!(
            r#"<g><circle cx="{}" cy="{}" r="{radius}" fill="{}" stroke="{PEN}" stroke-width="{}"/>"#,
            start.x,
            start.y,
            mover.colour,
            self.pixels(0.6),
        ));
        if !staging.is_crowd || self.view.scale >= LEAST_LABELLED_CELL {
            self.text_on(start, &mover.label, 1.25 * radius, mover.colour);
        }
        // The loop rests at its end, for a tenth of its time.
        let period = f64::from(staging.ticks as u32) * 1.1;
        let seconds = (period * 0.4).clamp(1.0, 40.0);
        let rest = Keyframe {
            tick: period,
            ..*last
        };
        let all = || keyframes.iter().chain([&rest]);
        let shift = |keyframe: &Keyframe| {
            let Point { x, y } = keyframe.place;
            format!("{} {}", rounded(x - start.x), rounded(y - start.y))
        };
        let values = all().map(shift).join(";");
        let times = all()
            .map(|keyframe| format!("{:.5}", keyframe.tick / period))
            .join(";");
        self.line(format_args!(
            "<animateTransform attributeName=\"transform\" type=\"translate\" dur=\"{seconds:.1}s\" \
             repeatCount=\"indefinite\" values=\"{values}\" keyTimes=\"{times}\"/></g>"
        ));
    }
}

/// Every `stride`th index, and the last.
fn thinned(length: usize, stride: usize) -> impl Iterator<Item = usize> {
    (0..length)
        .step_by(stride)
        .chain(length.checked_sub(1))
        .dedup()
}

fn velocity(from: Keyframe, to: Keyframe) -> Point {
    let ticks = to.tick - from.tick;
    Point::new(
        (to.place.x - from.place.x) / ticks,
        (to.place.y - from.place.y) / ticks,
    )
}

fn point_list(points: impl Iterator<Item = Point>) -> String {
    let mut list = String::new();
    for Point { x, y } in points {
        let _ = write!(list, "{},{} ", rounded(x), rounded(y));
    }
    list
}
