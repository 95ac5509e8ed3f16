//! The cells that a body overlaps as it stands, steps ahead or turns left.
//!
//! Whatever it comes to overlap, its outline crosses first. So the area is the inside of the body at its start, and
//! the outline at moments so close that no cell lies between two. All lengths here are in cells, with y up.

use std::f64::consts::FRAC_PI_4;

use grid_core::{Mask, Offset, Pos, Size};

use super::Footprint;
use super::footprint::turned;
use super::frame::{AHEAD, TOLERANCE};

/// A turning body is drawn this much larger, and moves at most twice as far from one moment to the next.
const MARGIN: f64 = 0.08;
/// Half the side of a cell, less the overlap that still counts as touching.
const HALF: f64 = 0.5 - TOLERANCE;

type Point = [f64; 2];

pub(super) fn standing(body: &Footprint, heading: usize) -> Vec<Offset> {
    Canvas::with_body(body, heading).offsets()
}

pub(super) fn stepping(body: &Footprint, heading: usize) -> Vec<Offset> {
    let (mut canvas, angle) = (Canvas::with_body(body, heading), radians(heading).sin_cos());
    let Offset { rows, cols } = AHEAD[heading];
    let moved =
        |[x, y]: Point, share: f64| [x + share * f64::from(cols), y - share * f64::from(rows)];
    for edge in body.edges().map(|edge| edge.map(|end| turned(end, angle))) {
        canvas.stroke([edge[0], moved(edge[0], 1.0)], body.radius);
        for share in [0.5, 1.0] {
            canvas.stroke(edge.map(|end| moved(end, share)), body.radius);
        }
    }
    canvas.offsets()
}

pub(super) fn turning(body: &Footprint, heading: usize) -> Vec<Offset> {
    let mut canvas = Canvas::with_body(body, heading);
    let moments = (body.reach() * FRAC_PI_4 / (2.0 * MARGIN)).ceil();
    for moment in 0..moments as u32 {
        let angle = (radians(heading) + FRAC_PI_4 * (f64::from(moment) + 0.5) / moments).sin_cos();
        for edge in body.edges() {
            canvas.stroke(
                edge.map(|end| turned(end, angle)),
                body.radius + MARGIN + TOLERANCE,
            );
        }
    }
    canvas.offsets()
}

fn radians(heading: usize) -> f64 {
    f64::from(heading as u8) * FRAC_PI_4
}

/// The cells around the turning point, which is in the middle.
struct Canvas {
    cells: Mask,
    middle: i32,
}

impl Canvas {
    fn with_body(body: &Footprint, heading: usize) -> Self {
        let middle = (body.reach() + body.radius).ceil() as i32 + 3;
        let side = 2 * middle as usize + 1;
        let mut canvas = Self {
            cells: Mask::new(Size::new(side, side)),
            middle,
        };
        let angle = radians(heading).sin_cos();
        let edges: Vec<_> = body
            .edges()
            .map(|edge| edge.map(|end| turned(end, angle)))
            .collect();
        for &edge in &edges {
            canvas.stroke(edge, body.radius);
        }
        for y in -middle..=middle {
            let level = f64::from(y);
            let crossing = edges
                .iter()
                .filter(|[from, to]| (from[1] < level) != (to[1] < level));
            let mut crossings: Vec<f64> = crossing.map(|&edge| x_at(edge, level)).collect();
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
            self.cells
                .set(Pos::new(self.middle - y, self.middle + x), true);
        }
    }

    /// Marks the cells within `radius` of a segment. Those lie between two discs and two parallel segments.
    fn stroke(&mut self, [from, to]: [Point; 2], radius: f64) {
        let length = (to[0] - from[0])
            .hypot(to[1] - from[1])
            .max(f64::MIN_POSITIVE);
        let normal = [
            (from[1] - to[1]) / length * radius,
            (to[0] - from[0]) / length * radius,
        ];
        let sides = [-1.0, 1.0]
            .map(|sign| [from, to].map(|[x, y]| [x + sign * normal[0], y + sign * normal[1]]));
        let (lowest, highest) = (from[1].min(to[1]) - radius, from[1].max(to[1]) + radius);
        for y in (lowest - HALF).ceil() as i32..=(highest + HALF).floor() as i32 {
            let (bottom, top) = (f64::from(y) - HALF, f64::from(y) + HALF);
            let (mut left, mut right) = (f64::MAX, f64::MIN);
            for [x, level] in [from, to] {
                let gap = (bottom - level).max(level - top).max(0.0);
                if gap <= radius {
                    let chord = (radius * radius - gap * gap).sqrt();
                    (left, right) = (left.min(x - chord), right.max(x + chord));
                }
            }
            for side in sides {
                for level in [bottom, top]
                    .into_iter()
                    .filter(|&it| (side[0][1] < it) != (side[1][1] < it))
                {
                    (left, right) = (left.min(x_at(side, level)), right.max(x_at(side, level)));
                }
            }
            self.fill(y, left, right);
        }
    }

    fn offsets(&self) -> Vec<Offset> {
        self.cells
            .solid_cells()
            .map(|cell| cell - Pos::new(self.middle, self.middle))
            .collect()
    }
}

/// Where a segment crosses the line of this y.
fn x_at([from, to]: [Point; 2], y: f64) -> f64 {
    from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1])
}
