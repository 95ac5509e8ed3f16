//! The outline of a vehicle.

use super::VehicleError;
use super::frame::TOLERANCE;

/// The floor that a vehicle covers, around its turning point, with x ahead and y to its left.
///
/// ```
/// use robot::drive::Footprint;
///
/// let cart = Footprint::rectangle(0.6, 0.4);
/// assert_eq!(cart, Footprint::polygon([[0.3, 0.2], [-0.3, 0.2], [-0.3, -0.2], [0.3, -0.2]]));
/// ```
#[derive(Clone, Debug)]
pub struct Footprint {
    /// The body is this polygon, and all that is within `radius` of it.
    pub(super) corners: Vec<[f64; 2]>,
    pub(super) radius: f64,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Rectangle,
    Disc,
    Polygon,
}

impl PartialEq for Footprint {
    fn eq(&self, other: &Self) -> bool {
        (&self.corners, self.radius) == (&other.corners, other.radius)
    }
}

impl Footprint {
    /// The most cells that a body may measure along or across, clearance and turning point included.
    pub const MAX_CELLS: u32 = 256;
    /// The most corners of a polygon.
    pub const MAX_CORNERS: usize = 256;

    /// A rectangle that turns about its centre, with `length` along its heading.
    #[must_use]
    pub fn rectangle(length: f64, width: f64) -> Self {
        let (x, y) = (length / 2.0, width / 2.0);
        Self {
            corners: vec![[x, y], [-x, y], [-x, -y], [x, -y]],
            radius: 0.0,
            kind: Kind::Rectangle,
        }
    }

    /// A disc, which can always turn.
    #[must_use]
    pub fn disc(radius: f64) -> Self {
        Self {
            corners: vec![[0.0; 2]],
            radius,
            kind: Kind::Disc,
        }
    }

    /// Any polygon, convex or not, by its corners in order. It turns about 0,0.
    pub fn polygon(corners: impl IntoIterator<Item = [f64; 2]>) -> Self {
        Self {
            corners: corners.into_iter().collect(),
            radius: 0.0,
            kind: Kind::Polygon,
        }
    }

    /// Each edge, as its two ends.
    pub(super) fn edges(&self) -> impl Iterator<Item = [[f64; 2]; 2]> {
        let corners = &self.corners;
        (0..corners.len()).map(|index| [corners[index], corners[(index + 1) % corners.len()]])
    }

    /// Whether a half turn is known to leave it as it is.
    pub(super) fn is_symmetric(&self) -> bool {
        self.kind != Kind::Polygon
    }

    /// How far the farthest corner is from the turning point.
    pub(super) fn reach(&self) -> f64 {
        self.corners
            .iter()
            .map(|[x, y]| x.hypot(*y))
            .fold(0.0, f64::max)
    }

    /// Its extent along the heading (axis 0) or across it (1), with the turning point.
    pub(super) fn extent(&self, axis: usize) -> f64 {
        let values = self.corners.iter().map(|corner| corner[axis]);
        values.clone().fold(0.0, f64::max) - values.fold(0.0, f64::min) + 2.0 * self.radius
    }

    /// The same body with its clearance, measured in cells.
    pub(super) fn in_cells(&self, clearance: f64, resolution: f64) -> Result<Self, VehicleError> {
        let is_sound = match self.kind {
            Kind::Rectangle => self.corners[0].iter().all(|&half| half > 0.0),
            Kind::Disc => self.radius > 0.0,
            Kind::Polygon if !(3..=Self::MAX_CORNERS).contains(&self.corners.len()) => {
                return Err(VehicleError::Corners(self.corners.len()));
            }
            Kind::Polygon => {
                self.corners.iter().flatten().all(|it| it.is_finite()) && self.reach() > 0.0
            }
        };
        if !is_sound {
            return Err(VehicleError::NotPositive("the size of the body"));
        }
        // A rectangle keeps its sharp corners.
        let (sides, round) = if self.kind == Kind::Rectangle {
            (clearance, 0.0)
        } else {
            (0.0, clearance)
        };
        let scaled = |corner: &[f64; 2]| corner.map(|it| (it + sides.copysign(it)) / resolution);
        let corners = self.corners.iter().map(scaled).collect();
        let body = Self {
            corners,
            radius: (self.radius + round) / resolution,
            kind: self.kind,
        };
        match body.extent(0).max(body.extent(1)) {
            cells if cells <= f64::from(Self::MAX_CELLS) + TOLERANCE => Ok(body),
            cells => Err(VehicleError::TooLarge(cells.ceil() as u64)),
        }
    }
}

/// The point turned counterclockwise about 0,0 by the angle of this sine and cosine.
pub(super) fn turned([x, y]: [f64; 2], (sin, cos): (f64, f64)) -> [f64; 2] {
    [x * cos - y * sin, x * sin + y * cos]
}
