//! The floor that a vehicle covers, as its user gives it.

use glam::DVec2;

use super::error::{self, VehicleError};
use super::geometry::{Bounds, TOLERANCE};
use super::outline::Outline;

/// The floor that a vehicle covers, around its turning point, with x ahead and y to its left.
///
/// The turning point is the middle of the axle whose wheels do not steer.
#[derive(Clone, Debug, PartialEq)]
pub struct Footprint(Shape);

#[derive(Clone, Debug, PartialEq)]
enum Shape {
    Rectangle { size: DVec2 },
    Disc { radius: f64 },
    Polygon { corners: Vec<DVec2> },
}

impl Footprint {
    /// The most cells that a body may measure along or across, with its clearance and its turning
    /// point.
    pub const MAX_CELLS: u32 = error::MAX_CELLS;
    /// The most corners of a polygon.
    pub const MAX_CORNERS: usize = error::MAX_CORNERS;

    /// A rectangle that turns about its centre, with `length` along its heading.
    #[must_use]
    pub fn rectangle(length: f64, width: f64) -> Self {
        let size = DVec2::new(length, width);
        Self(Shape::Rectangle { size })
    }

    /// A disc about the turning point.
    #[must_use]
    pub fn disc(radius: f64) -> Self {
        Self(Shape::Disc { radius })
    }

    /// Any polygon, convex or not, by its corners in order. It turns about 0,0.
    pub fn polygon(corners: impl IntoIterator<Item = [f64; 2]>) -> Self {
        let corners = corners.into_iter().map(DVec2::from).collect();
        Self(Shape::Polygon { corners })
    }

    /// Its extent along the heading, with the turning point.
    pub(super) fn length(&self) -> f64 {
        match &self.0 {
            Shape::Rectangle { size } => size.x,
            Shape::Disc { radius } => 2.0 * radius,
            Shape::Polygon { corners } => {
                let points = corners.iter().copied().chain([DVec2::ZERO]);
                Bounds::around(points).size().x
            }
        }
    }

    /// The same body with its clearance, measured in cells.
    pub(super) fn outline(&self, clearance: f64, resolution: f64) -> Result<Outline, VehicleError> {
        self.check()?;
        let outline = match &self.0 {
            // A rectangle keeps its sharp corners.
            Shape::Rectangle { size } => {
                let max = (*size / 2.0 + clearance) / resolution;
                Outline::new(Bounds { min: -max, max }.corners().into(), 0.0, true)
            }
            Shape::Disc { radius } => {
                Outline::new(vec![DVec2::ZERO], (radius + clearance) / resolution, true)
            }
            Shape::Polygon { corners } => {
                let corners = corners.iter().map(|&it| it / resolution).collect();
                Outline::new(corners, clearance / resolution, false)
            }
        };
        let across = outline.extent().max_element();
        if across > f64::from(Self::MAX_CELLS) + TOLERANCE {
            return Err(VehicleError::TooLarge(across.ceil() as u64));
        }
        Ok(outline)
    }

    fn check(&self) -> Result<(), VehicleError> {
        let has_size = match &self.0 {
            Shape::Rectangle { size } => size.x > 0.0 && size.y > 0.0,
            Shape::Disc { radius } => *radius > 0.0,
            Shape::Polygon { corners } => {
                if !(3..=Self::MAX_CORNERS).contains(&corners.len()) {
                    return Err(VehicleError::Corners(corners.len()));
                }
                let size = Bounds::around(corners.iter().copied()).size();
                corners.iter().all(|it| it.is_finite()) && size.min_element() > 0.0
            }
        };
        if has_size {
            Ok(())
        } else {
            Err(VehicleError::NotPositive(
                "the body's length, width or radius",
            ))
        }
    }
}
