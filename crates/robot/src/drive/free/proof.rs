//! Proofs that there is no route, however the vehicle drives.

use std::f64::consts::{FRAC_PI_2, PI};

use grid_core::{Limit, Meter};
use petgraph::unionfind::UnionFind;

use super::clearance::{Clearance, Vertex};
use super::site::Site;
use crate::drive::geometry::{Segment, TOLERANCE};
use crate::drive::leg::Pose;

/// What the sets of [`Fence`] take.
const FENCE_BYTES_PER_VERTEX: usize = 10;
/// The search for a heading that fits at the goal gives up after so many tests.
const MOST_HEADINGS: usize = 50_000;

/// Whether it is proven that the body fits at the goal at no heading that is wanted.
pub(super) fn is_goal_blocked(site: &Site<'_>, meter: &mut Meter<'_>) -> Result<bool, Limit> {
    let goal = site.vehicle.goal;
    if let Some(pose) = goal.pose() {
        return Ok(!site.obstacles.fits(pose));
    }
    // A body that reaches this deep into a block stays in it while its corners move less far.
    let reach = site.vehicle.body.corner_reach;
    let mut half_width = PI / 4.0;
    let mut undecided = vec![0.0, FRAC_PI_2, PI, -FRAC_PI_2];
    let mut tested = 0;
    while !undecided.is_empty() {
        tested += undecided.len();
        if tested > MOST_HEADINGS {
            return Ok(false);
        }
        let depth = reach * half_width + TOLERANCE;
        half_width /= 2.0;
        for heading in std::mem::take(&mut undecided) {
            meter.tick(0)?;
            let pose = Pose::new(goal.point, heading);
            if site.obstacles.fits(pose) {
                return Ok(false);
            }
            if depth >= 0.5 || !site.obstacles.overlaps_deeper_than(pose, depth) {
                undecided.extend([heading - half_width, heading + half_width]);
            }
        }
    }
    Ok(true)
}

/// Whether it is proven that the largest disc about the turning point cannot get to the goal.
///
/// Its centre cannot cross a segment between two solid points that is shorter than its diameter.
/// So it is shut in, or out, by any ring of such segments that the line from the start to the goal
/// crosses an odd number of times. The segments tried join the solid points nearest to neighbouring
/// vertices, which is where the gaps are narrowest.
pub(super) fn is_fenced_off(site: &Site<'_>, meter: &mut Meter<'_>) -> Result<bool, Limit> {
    let vehicle = site.vehicle;
    let clearance = &site.clearance;
    let radius = vehicle.body.inradius - 2.0 * TOLERANCE;
    let vertices = Clearance::vertex_count(&vehicle.map);
    // A smaller disc passes wherever one cell does.
    if radius <= 0.5 || u32::try_from(2 * vertices).is_err() {
        return Ok(false);
    }
    meter.hold(Site::bytes(vehicle).saturating_add(vertices * FENCE_BYTES_PER_VERTEX))?;
    let mut fence = Fence {
        clearance,
        line: Segment::new(vehicle.start.point, vehicle.goal.point),
        diameter: 2.0 * radius,
        sets: UnionFind::new(2 * vertices),
    };
    let farthest_squared = (radius + 1.5).powi(2) as i32;
    for y in 0..clearance.last.y {
        if y % 16 == 0 {
            meter.tick(0)?;
        }
        for x in 0..clearance.last.x {
            let corner = Vertex::new(x, y);
            if clearance.squared_at(corner) <= farthest_squared
                && corner.is_cell_open(&vehicle.map)
                && fence.add_around(corner)
            {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Solid vertices, joined by segments that the disc cannot cross.
struct Fence<'a> {
    clearance: &'a Clearance,
    line: Segment,
    diameter: f64,
    /// Each vertex has two members: after an even number of crossings of the line, and an odd one.
    sets: UnionFind<u32>,
}

impl Fence<'_> {
    /// Joins the solid vertices nearest to the corners of one cell. Returns whether that closes an
    /// odd ring.
    fn add_around(&mut self, Vertex { x, y }: Vertex) -> bool {
        let corners = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
        let solid = corners.map(|(x, y)| self.clearance.nearest_solid(Vertex::new(x, y)));
        for second in 1..solid.len() {
            if solid[..second].contains(&solid[second]) {
                continue;
            }
            for first in 0..second {
                if self.add(solid[first], solid[second]) {
                    return true;
                }
            }
        }
        false
    }

    fn add(&mut self, a: Vertex, b: Vertex) -> bool {
        if a.point().distance_squared(b.point()) >= self.diameter * self.diameter {
            return false;
        }
        let crossings = u32::from(self.line.crosses(Segment::new(a.point(), b.point())));
        let even_a = 2 * self.clearance.index(a) as u32;
        let even_b = 2 * self.clearance.index(b) as u32;
        if !self.sets.union(even_a, even_b + crossings) {
            return false;
        }
        self.sets.union(even_a + 1, even_b + 1 - crossings);
        self.sets.equiv(even_a, even_a + 1)
    }
}
