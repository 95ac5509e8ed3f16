//! The cells that a body overlaps as it stands, steps ahead or turns left.
//!
//! Whatever it comes to overlap, its outline crosses first. So the area is the inside of the body
//! at its start, and the outline at moments so close that no cell lies between two. The turning
//! point is at 0,0, on the centre of a cell.

use std::f64::consts::FRAC_PI_4;

use glam::DVec2;
use grid_core::{Mask, Offset, Pos, Size};

use super::pose::AHEAD;
use crate::drive::geometry::{Segment, TOLERANCE};
use crate::drive::outline::Outline;

/// A turning body is drawn this much larger, and moves at most twice as far between two moments.
const MARGIN: f64 = 0.08;
/// Half the side of a cell, less the overlap that still counts as touching.
const HALF: f64 = 0.5 - TOLERANCE;

pub(super) fn standing(body: &Outline, heading: usize) -> Vec<Offset> {
    Canvas::with_body(body, heading).offsets()
}

pub(super) fn stepping(body: &Outline, heading: usize) -> Vec<Offset> {
    let mut canvas = Canvas::with_body(body, heading);
    let Offset { rows, cols } = AHEAD[heading];
    let step = DVec2::new(cols.into(), (-rows).into());
    for edge in turned_edges(body, radians(heading)) {
        canvas.stroke(Segment::new(edge.from, edge.from + step), body.radius);
        for shift in [step / 2.0, step] {
            canvas.stroke(shifted(edge, shift), body.radius);
        }
    }
    canvas.offsets()
}

pub(super) fn turning(body: &Outline, heading: usize) -> Vec<Offset> {
    let mut canvas = Canvas::with_body(body, heading);
    let moments = (body.corner_reach * FRAC_PI_4 / (2.0 * MARGIN)).ceil();
    for moment in 0..moments as u32 {
        let angle = radians(heading) + FRAC_PI_4 * (f64::from(moment) + 0.5) / moments;
        for edge in turned_edges(body, angle) {
            canvas.stroke(edge, body.radius + MARGIN + TOLERANCE);
        }
    }
    canvas.offsets()
}

fn radians(heading: usize) -> f64 {
    f64::from(heading as u8) * FRAC_PI_4
}

fn turned_edges(body: &Outline, angle: f64) -> impl Iterator<Item = Segment> {
    let rotation = DVec2::from_angle(angle);
    body.edges()
        .map(move |edge| Segment::new(rotation.rotate(edge.from), rotation.rotate(edge.to)))
}

fn shifted(segment: Segment, shift: DVec2) -> Segment {
    Segment::new(segment.from + shift, segment.to + shift)
}

/// The cells around the turning point, which is in the middle.
struct Canvas {
    cells: Mask,
    middle: i32,
}

impl Canvas {
    fn with_body(body: &Outline, heading: usize) -> Self {
        let middle = body.reach().ceil() as i32 + 3;
        let side = 2 * middle as usize + 1;
        let mut canvas = Self {
            cells: Mask::new(Size::new(side, side)),
            middle,
        };
        let edges: Vec<Segment> = turned_edges(body, radians(heading)).collect();
        for &edge in &edges {
            canvas.stroke(edge, body.radius);
        }
        for y in -middle..=middle {
            let mut crossings: Vec<f64> = edges.iter().filter_map(|it| it.x_at(y.into())).collect();
            crossings.sort_by(f64::total_cmp);
            for inside in crossings.chunks_exact(2) {
                canvas.fill(y, inside[0], inside[1]);
            }
        }
        canvas
    }

    /// Marks the cells of a row that reach between these two x.
    fn fill(&mut self, y: i32, left: f64, right: f64) {
        for x in (left - HALF).ceil() as i32..=(right + HALF).floor() as i32 {
            let cell = Pos::new(self.middle - y, self.middle + x);
            self.cells.set(cell, true);
        }
    }

    /// Marks the cells within `radius` of a segment: those between two discs and two parallel sides.
    fn stroke(&mut self, segment: Segment, radius: f64) {
        let Segment { from, to } = segment;
        let normal = (to - from).normalize_or_zero().perp() * radius;
        let sides = [shifted(segment, -normal), shifted(segment, normal)];
        let lowest = from.y.min(to.y) - radius;
        let highest = from.y.max(to.y) + radius;
        for y in (lowest - HALF).ceil() as i32..=(highest + HALF).floor() as i32 {
            let bottom = f64::from(y) - HALF;
            let top = f64::from(y) + HALF;
            let mut left = f64::MAX;
            let mut right = f64::MIN;
            for end in [from, to] {
                let gap = (bottom - end.y).max(end.y - top).max(0.0);
                if gap <= radius {
                    let half_chord = (radius * radius - gap * gap).sqrt();
                    left = left.min(end.x - half_chord);
                    right = right.max(end.x + half_chord);
                }
            }
            for side in sides {
                for x in [side.x_at(bottom), side.x_at(top)].into_iter().flatten() {
                    left = left.min(x);
                    right = right.max(x);
                }
            }
            self.fill(y, left, right);
        }
    }

    fn offsets(&self) -> Vec<Offset> {
        let middle = Pos::new(self.middle, self.middle);
        self.cells.solid_cells().map(|cell| cell - middle).collect()
    }
}
