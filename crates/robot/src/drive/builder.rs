//! The options of a vehicle, and their checks.

use std::sync::OnceLock;

use grid_core::{Mask, Pos};

use super::vehicle::Prices;
use super::{Footprint, GridPose, MapFrame, Vehicle, swept_area};

/// Why a driving problem cannot be posed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum VehicleError {
    /// What is named was not given.
    #[error("the {0} is not given")]
    Missing(&'static str),
    /// What is named is 0, negative or not finite.
    #[error("{0} must be a number above 0")]
    NotPositive(&'static str),
    /// What is named is negative or not finite.
    #[error("{0} must be a number of 0 or more")]
    Negative(&'static str),
    /// What is named is infinite or not a number.
    #[error("{0} must be finite")]
    NotFinite(&'static str),
    /// The polygon has this many corners.
    #[error("a polygon has 3 to {most} corners, not {0}", most = Footprint::MAX_CORNERS)]
    Corners(usize),
    /// The body is this many cells across.
    #[error("the body is {0} cells across, and the limit is {most}", most = Footprint::MAX_CELLS)]
    TooLarge(u64),
    /// The start or the goal is not on the map.
    #[error("the {end} is off the map, where x runs from {:.3} to {:.3} and y from {:.3} to {:.3}", x[0], x[1], y[0], y[1])]
    OffMap {
        /// `start` or `goal`.
        end: &'static str,
        /// The left and the right edge of the map.
        x: [f64; 2],
        /// Its bottom and its top edge.
        y: [f64; 2],
    },
    /// At its start the body reaches past the edge of the map.
    #[error("at its start the body does not fit: it reaches past the edge of the map")]
    StartAtEdge,
    /// At its start the body overlaps the solid cell with this centre.
    #[error("at its start the body does not fit: it overlaps the solid cell at {0:.3},{1:.3}")]
    StartBlocked(f64, f64),
}

/// The options of a [`Vehicle`]. Lengths and places are in the units of its [`frame`](VehicleBuilder::frame).
#[derive(Clone, Debug)]
#[must_use]
pub struct VehicleBuilder {
    map: Mask,
    footprint: Footprint,
    frame: MapFrame,
    start: Option<([f64; 2], f64)>,
    goal: Option<([f64; 2], Option<f64>)>,
    clearance: f64,
    turn_cost: Option<f64>,
    reverse_cost: Option<f64>,
}

impl VehicleBuilder {
    pub(super) fn new(map: Mask, footprint: Footprint) -> Self {
        let (frame, reverse_cost) = (MapFrame::default(), Some(2.0));
        Self {
            map,
            footprint,
            frame,
            start: None,
            goal: None,
            clearance: 0.0,
            turn_cost: None,
            reverse_cost,
        }
    }

    /// Where the map lies, and the side of its cells.
    pub fn frame(self, frame: MapFrame) -> Self {
        Self { frame, ..self }
    }

    /// Starts in the cell that holds this x and y, at the nearest of the eight headings to these degrees.
    pub fn start(self, place: [f64; 2], heading: f64) -> Self {
        Self {
            start: Some((place, heading)),
            ..self
        }
    }

    /// Ends likewise; without a heading, at any. A goal where the body does not fit is allowed, and unsolvable.
    pub fn goal(self, place: [f64; 2], heading: Option<f64>) -> Self {
        Self {
            goal: Some((place, heading)),
            ..self
        }
    }

    /// Keeps this far from solid cells, by adding it to every side or to the radius. The default is 0.
    pub fn clearance(self, clearance: f64) -> Self {
        Self { clearance, ..self }
    }

    /// The cost of turning 45°, as a length. The default is half the length of the body.
    pub fn turn_cost(self, length: f64) -> Self {
        Self {
            turn_cost: Some(length),
            ..self
        }
    }

    /// Driving backwards costs this many times its length, by default 2. `None` forbids it.
    pub fn reverse_cost(self, factor: Option<f64>) -> Self {
        Self {
            reverse_cost: factor,
            ..self
        }
    }

    /// Checks the problem.
    ///
    /// # Errors
    /// If a number is out of range, an end is missing or off the map, or the body does not fit at its start.
    pub fn build(self) -> Result<Vehicle, VehicleError> {
        self.check_numbers()?;
        let body = self
            .footprint
            .in_cells(self.clearance, self.frame.resolution)?;
        let (place, heading) = self.start.ok_or(VehicleError::Missing("start"))?;
        let start = GridPose {
            cell: self.cell("start", place)?,
            heading: eighths(heading)?,
        };
        let (place, heading) = self.goal.ok_or(VehicleError::Missing("goal"))?;
        let (goal, wanted) = (self.cell("goal", place)?, heading.map(eighths).transpose()?);

        let obstacle = |cell: Pos, heading: u8| {
            let covered = swept_area::standing(&body, heading.into())
                .into_iter()
                .map(move |it| cell + it);
            covered.into_iter().find(|&cell| !self.map.is_open(cell))
        };
        match obstacle(start.cell, start.heading) {
            Some(cell) if self.map.is_solid(cell) => {
                let [x, y] = self.frame.centre(cell, self.map.size());
                return Err(VehicleError::StartBlocked(x, y));
            }
            Some(_) => return Err(VehicleError::StartAtEdge),
            None => {}
        }
        let fitting =
            (0..8).filter(|&it| wanted.unwrap_or(it) == it && obstacle(goal, it).is_none());
        let goal_headings = fitting.map(|heading| 1 << heading).sum();
        let turn = self.turn_cost.unwrap_or(self.footprint.extent(0) / 2.0) / self.frame.resolution;
        let (prices, Self { map, frame, .. }) = (Prices::new(turn, self.reverse_cost), self);
        Ok(Vehicle {
            map,
            frame,
            body,
            start,
            goal,
            goal_headings,
            prices,
            free_space: OnceLock::new(),
        })
    }

    fn check_numbers(&self) -> Result<(), VehicleError> {
        let reverse_cost = self.reverse_cost.unwrap_or(1.0);
        for (name, value) in [
            ("the resolution", self.frame.resolution),
            ("the reverse cost", reverse_cost),
        ] {
            if !(value.is_finite() && value > 0.0) {
                return Err(VehicleError::NotPositive(name));
            }
        }
        for (name, value) in [
            ("the clearance", self.clearance),
            ("the turn cost", self.turn_cost.unwrap_or(0.0)),
        ] {
            if !(value.is_finite() && value >= 0.0) {
                return Err(VehicleError::Negative(name));
            }
        }
        let is_finite = self.frame.origin.iter().all(|it| it.is_finite());
        if is_finite {
            Ok(())
        } else {
            Err(VehicleError::NotFinite("the origin"))
        }
    }

    fn cell(&self, end: &'static str, place: [f64; 2]) -> Result<Pos, VehicleError> {
        let (size, MapFrame { resolution, origin }) = (self.map.size(), self.frame);
        let span = |from: f64, cells: usize| [from, from + resolution * f64::from(cells as u32)];
        let (x, y) = (
            span(origin[0], size.width()),
            span(origin[1], size.height()),
        );
        self.frame
            .cell(place, size)
            .ok_or(VehicleError::OffMap { end, x, y })
    }
}

fn eighths(degrees: f64) -> Result<u8, VehicleError> {
    let nearest = (degrees.rem_euclid(360.0) / 45.0).round() as u8 % 8;
    if degrees.is_finite() {
        Ok(nearest)
    } else {
        Err(VehicleError::NotFinite("a heading"))
    }
}
