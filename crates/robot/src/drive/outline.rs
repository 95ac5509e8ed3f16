//! A body as the searches see it: measured in cells, with its clearance.

use glam::DVec2;

use super::geometry::{self, Bounds, Segment};

/// A polygon and all that is within `radius` of it, with x ahead and y to the left of the turning
/// point. A disc has one corner.
#[derive(Clone, Debug)]
pub(super) struct Outline {
    pub(super) corners: Vec<DVec2>,
    pub(super) radius: f64,
    /// Around the corners alone.
    pub(super) corner_bounds: Bounds,
    /// How far the farthest corner is from the turning point.
    pub(super) corner_reach: f64,
    /// The radius of the largest disc about the turning point that lies inside it.
    pub(super) inradius: f64,
    /// Whether a half turn is known to leave it as it is.
    pub(super) is_symmetric: bool,
}

impl Outline {
    pub(super) fn new(corners: Vec<DVec2>, radius: f64, is_symmetric: bool) -> Self {
        let to_edge = geometry::edges(&corners)
            .map(|edge| edge.distance(DVec2::ZERO))
            .fold(f64::INFINITY, f64::min);
        let inradius = if geometry::encloses(&corners, DVec2::ZERO) {
            radius + to_edge
        } else {
            (radius - to_edge).max(0.0)
        };
        Self {
            corner_bounds: Bounds::around(corners.iter().copied()),
            corner_reach: corners.iter().map(|it| it.length()).fold(0.0, f64::max),
            corners,
            radius,
            inradius,
            is_symmetric,
        }
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = Segment> {
        geometry::edges(&self.corners)
    }

    pub(super) fn is_disc(&self) -> bool {
        self.corners.len() == 1
    }

    /// How far its farthest point is from the turning point.
    pub(super) fn reach(&self) -> f64 {
        self.corner_reach + self.radius
    }

    pub(super) fn bounds(&self) -> Bounds {
        self.corner_bounds.grown(self.radius)
    }

    /// Its length and width, with the turning point.
    pub(super) fn extent(&self) -> DVec2 {
        let Bounds { min, max } = self.corner_bounds;
        let with_turning_point = Bounds::around([min, max, DVec2::ZERO]);
        with_turning_point.grown(self.radius).size()
    }

    /// Whether it overlaps a convex polygon that is given in its own frame.
    pub(super) fn overlaps(&self, polygon: &[DVec2]) -> bool {
        let meets = |side: Segment| self.edges().any(|it| it.comes_within(side, self.radius));
        geometry::encloses(polygon, self.corners[0])
            || geometry::encloses(&self.corners, polygon[0])
            || geometry::edges(polygon).any(meets)
    }
}
