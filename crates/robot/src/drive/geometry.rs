//! Boxes, segments and arcs in the plane, and how near they come to each other.

use glam::DVec2;

/// Lengths are compared to this much of a cell. An overlap no deeper counts as touching.
pub(super) const TOLERANCE: f64 = 1e-6;

/// A box whose sides follow the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub(super) min: DVec2,
    pub(super) max: DVec2,
}

impl Bounds {
    pub(super) fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        let mut bounds = Self {
            min: DVec2::INFINITY,
            max: DVec2::NEG_INFINITY,
        };
        for point in points {
            bounds.min = bounds.min.min(point);
            bounds.max = bounds.max.max(point);
        }
        bounds
    }

    /// Larger by `margin` on every side; smaller if that is negative.
    pub(super) fn grown(self, margin: f64) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    pub(super) fn size(self) -> DVec2 {
        self.max - self.min
    }

    /// In counterclockwise order.
    pub(super) fn corners(self) -> [DVec2; 4] {
        let Self { min, max } = self;
        [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub(super) from: DVec2,
    pub(super) to: DVec2,
}

impl Segment {
    pub(super) fn new(from: DVec2, to: DVec2) -> Self {
        Self { from, to }
    }

    pub(super) fn has_on_left(self, point: DVec2) -> bool {
        (self.to - self.from).perp_dot(point - self.from) > 0.0
    }

    /// Where its line is nearest to the point: 0 at `from`, and 1 at `to`.
    fn share_nearest(self, point: DVec2) -> f64 {
        let along = self.to - self.from;
        along.dot(point - self.from) / along.length_squared().max(f64::MIN_POSITIVE)
    }

    fn nearest(self, point: DVec2) -> DVec2 {
        let share = self.share_nearest(point).clamp(0.0, 1.0);
        self.from.lerp(self.to, share)
    }

    pub(super) fn distance(self, point: DVec2) -> f64 {
        self.nearest(point).distance(point)
    }

    /// A point on a line counts as right of it, so a chain of segments that crosses at a joint
    /// crosses once.
    pub(super) fn crosses(self, other: Self) -> bool {
        self.has_on_left(other.from) != self.has_on_left(other.to)
            && other.has_on_left(self.from) != other.has_on_left(self.to)
    }

    /// Whether the two cross, or come nearer than `radius`.
    pub(super) fn comes_within(self, other: Self, radius: f64) -> bool {
        let has_end_near = |a: Self, b: Self| b.distance(a.from).min(b.distance(a.to)) < radius;
        self.crosses(other)
            || radius > 0.0 && (has_end_near(self, other) || has_end_near(other, self))
    }

    /// Where it crosses the line of this y, if it does.
    pub(super) fn x_at(self, y: f64) -> Option<f64> {
        let Self { from, to } = self;
        let crosses = (from.y < y) != (to.y < y);
        crosses.then(|| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y))
    }
}

/// The edges of the polygon with these corners.
pub(super) fn edges(corners: &[DVec2]) -> impl Iterator<Item = Segment> {
    let next_corners = corners.iter().skip(1).chain(corners.first());
    let pairs = corners.iter().zip(next_corners);
    pairs.map(|(&from, &to)| Segment::new(from, to))
}

/// Whether the point is inside the polygon, by the even-odd rule.
pub(super) fn encloses(corners: &[DVec2], point: DVec2) -> bool {
    let crossings = edges(corners).filter_map(|edge| edge.x_at(point.y));
    crossings.filter(|&x| x > point.x).count() % 2 == 1
}

/// Less than half of a circle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arc {
    centre: DVec2,
    /// From the centre to its ends, in counterclockwise order.
    first: DVec2,
    last: DVec2,
}

impl Arc {
    /// The way of a point that turns about `centre`. `rotation` is the angle's cosine and sine.
    pub(super) fn traced_by(point: DVec2, centre: DVec2, rotation: DVec2) -> Self {
        let mut first = point - centre;
        let mut last = rotation.rotate(first);
        if rotation.y < 0.0 {
            std::mem::swap(&mut first, &mut last);
        }
        Self {
            centre,
            first,
            last,
        }
    }

    /// Whether the point lies in its sector.
    fn spans(self, point: DVec2) -> bool {
        let spoke = point - self.centre;
        self.first.perp_dot(spoke) >= 0.0
            && spoke.perp_dot(self.last) >= 0.0
            && spoke.dot(self.first + self.last) >= 0.0
    }

    fn crosses(self, segment: Segment) -> bool {
        let length_squared = segment.from.distance_squared(segment.to);
        let middle = segment.share_nearest(self.centre);
        let foot = segment.from.lerp(segment.to, middle);
        let half_chord_squared = self.first.length_squared() - foot.distance_squared(self.centre);
        if half_chord_squared <= 0.0 || length_squared == 0.0 {
            return false;
        }
        let half_chord = (half_chord_squared / length_squared).sqrt();
        let is_on_both = |share: f64| {
            (0.0..=1.0).contains(&share) && self.spans(segment.from.lerp(segment.to, share))
        };
        is_on_both(middle - half_chord) || is_on_both(middle + half_chord)
    }

    /// Whether it crosses the segment, or comes nearer to it than `radius`.
    pub(super) fn comes_within(self, segment: Segment, radius: f64) -> bool {
        if self.crosses(segment) {
            return true;
        }
        if radius == 0.0 {
            return false;
        }
        // They are nearest at an end of either, or where the segment is nearest to the centre.
        let is_near_arc = |point: DVec2| {
            self.spans(point) && (point.distance(self.centre) - self.first.length()).abs() < radius
        };
        segment.distance(self.centre + self.first) < radius
            || segment.distance(self.centre + self.last) < radius
            || is_near_arc(segment.from)
            || is_near_arc(segment.to)
            || is_near_arc(segment.nearest(self.centre))
    }
}
