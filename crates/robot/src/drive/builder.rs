//! The options of a vehicle, and their checks.

use std::f64::consts::FRAC_PI_4;

use grid_core::Mask;

use super::error::VehicleError;
use super::footprint::Footprint;
use super::frame::{MapFrame, far_corner};
use super::geometry::TOLERANCE;
use super::lattice::PoseLattice;
use super::leg::{Pose, Target};
use super::obstacles::first_obstacle;
use super::outline::Outline;
use super::steering::Steering;
use super::vehicle::Vehicle;

/// The options of a [`Vehicle`]. Lengths and places are in the units of its
/// [`frame`](VehicleBuilder::frame).
#[derive(Clone, Debug)]
#[must_use]
pub struct VehicleBuilder {
    map: Mask,
    footprint: Footprint,
    frame: MapFrame,
    start: Option<End>,
    goal: Option<End>,
    clearance: f64,
    keep_away: f64,
    turning_radius: Option<f64>,
    turn_cost: Option<f64>,
    reverse_cost: Option<f64>,
    is_on_lattice: bool,
}

/// The start or the goal, in the user's units.
#[derive(Clone, Copy, Debug)]
struct End {
    place: [f64; 2],
    degrees: Option<f64>,
}

impl End {
    fn radians(self) -> Option<f64> {
        self.degrees.map(|it| it.rem_euclid(360.0).to_radians())
    }
}

impl Vehicle {
    /// Starts describing a problem, which needs a start and a goal.
    pub fn builder(map: Mask, footprint: Footprint) -> VehicleBuilder {
        VehicleBuilder {
            map,
            footprint,
            frame: MapFrame::default(),
            start: None,
            goal: None,
            clearance: 0.0,
            keep_away: 0.0,
            turning_radius: None,
            turn_cost: None,
            reverse_cost: Some(2.0),
            is_on_lattice: false,
        }
    }
}

impl VehicleBuilder {
    /// Where the map lies, and the side of its cells.
    pub fn frame(mut self, frame: MapFrame) -> Self {
        self.frame = frame;
        self
    }

    /// Starts with the turning point at this x and y, and this heading in degrees.
    pub fn start(mut self, place: [f64; 2], heading: f64) -> Self {
        let degrees = Some(heading);
        self.start = Some(End { place, degrees });
        self
    }

    /// Ends likewise; without a heading, at any. A goal where the body does not fit is allowed, and
    /// unsolvable.
    pub fn goal(mut self, place: [f64; 2], heading: Option<f64>) -> Self {
        let degrees = heading;
        self.goal = Some(End { place, degrees });
        self
    }

    /// Adds this to every side of the body, or to its radius. The default is 0.
    pub fn clearance(mut self, clearance: f64) -> Self {
        self.clearance = clearance;
        self
    }

    /// Stays this much farther from solid cells where there is room, to within half a cell. Unlike
    /// the clearance, it closes no way. The default is 0.
    #[doc(alias = "inflation")]
    pub fn keep_away(mut self, length: f64) -> Self {
        self.keep_away = length;
        self
    }

    /// Steers like a car, along arcs of at least this radius, instead of turning on the spot.
    #[doc(alias = "ackermann")]
    pub fn turning_radius(mut self, radius: f64) -> Self {
        self.turning_radius = Some(radius);
        self
    }

    /// The cost of turning 45° on the spot, as a length. The default is half the body's length.
    pub fn turn_cost(mut self, length: f64) -> Self {
        self.turn_cost = Some(length);
        self
    }

    /// Driving backwards costs this many times its length, by default 2. `None` forbids it.
    pub fn reverse_cost(mut self, factor: Option<f64>) -> Self {
        self.reverse_cost = factor;
        self
    }

    /// Whether it keeps to the centres of cells and to eight headings, as one that follows a grid
    /// on the floor does. A place then means the cell that holds it. See [`PoseLattice`].
    pub fn lattice(mut self, is_on_lattice: bool) -> Self {
        self.is_on_lattice = is_on_lattice;
        self
    }

    /// Checks the problem.
    ///
    /// # Errors
    /// If a number is out of range, an end is missing or off the map, the body does not fit at its
    /// start, or an option has no meaning on the lattice.
    pub fn build(self) -> Result<Vehicle, VehicleError> {
        self.check_numbers()?;
        let frame = self.frame;
        let body = self.footprint.outline(self.clearance, frame.resolution)?;
        let start_end = self.checked_end("start", self.start)?;
        let goal_end = self.checked_end("goal", self.goal)?;
        let start = Pose::new(
            frame.point(start_end.place),
            start_end.radians().unwrap_or(0.0),
        );
        let goal = Target {
            point: frame.point(goal_end.place),
            heading: goal_end.radians(),
        };
        self.check_fits(&body, start)?;
        let steering = self.steering();
        let lattice = self
            .is_on_lattice
            .then(|| PoseLattice::new(&self.map, &body, steering, start, goal));
        Ok(Vehicle {
            // No cell is farther from the edge of the map than this.
            keep_away: (self.keep_away / frame.resolution)
                .min(far_corner(self.map.size()).min_element()),
            map: self.map,
            frame,
            body,
            steering,
            start,
            goal,
            start_place: start_end.place,
            goal_place: goal_end.place,
            lattice,
        })
    }

    fn steering(&self) -> Steering {
        let in_cells = |length: f64| (length / self.frame.resolution).min(f64::MAX);
        let turn_cost = self.turn_cost.unwrap_or(self.footprint.length() / 2.0);
        Steering {
            turning_radius: self
                .turning_radius
                .map_or(0.0, |radius| in_cells(radius).max(TOLERANCE)),
            forward_cost: 1.0,
            backward_cost: self.reverse_cost.unwrap_or(f64::INFINITY),
            turn_cost: in_cells(turn_cost / FRAC_PI_4),
        }
    }

    fn check_numbers(&self) -> Result<(), VehicleError> {
        for (name, value) in [
            ("the resolution", Some(self.frame.resolution)),
            ("the reverse cost", self.reverse_cost),
            ("the turning radius", self.turning_radius),
        ] {
            if value.is_some_and(|value| !value.is_finite() || value <= 0.0) {
                return Err(VehicleError::NotPositive(name));
            }
        }
        for (name, value) in [
            ("the clearance", Some(self.clearance)),
            ("the distance to keep away", Some(self.keep_away)),
            ("the turn cost", self.turn_cost),
        ] {
            if value.is_some_and(|value| !value.is_finite() || value < 0.0) {
                return Err(VehicleError::Negative(name));
            }
        }
        if !self.frame.origin.iter().all(|it| it.is_finite()) {
            return Err(VehicleError::NotFinite("the origin"));
        }
        if self.is_on_lattice && self.turning_radius.is_some() {
            return Err(VehicleError::NotOnLattice("a turning radius"));
        }
        if self.is_on_lattice && self.keep_away > 0.0 {
            return Err(VehicleError::NotOnLattice("a distance to keep away"));
        }
        Ok(())
    }

    /// On the lattice, the end is moved to the centre of its cell.
    fn checked_end(&self, name: &'static str, end: Option<End>) -> Result<End, VehicleError> {
        let mut end = end.ok_or(VehicleError::Missing(name))?;
        let size = self.map.size();
        let Some(cell) = self.frame.cell(end.place, size) else {
            let [left, bottom] = self.frame.origin;
            let [right, top] = self.frame.place(far_corner(size));
            return Err(VehicleError::OffMap {
                end: name,
                x: [left, right],
                y: [bottom, top],
            });
        };
        let degrees = end.degrees.unwrap_or(0.0);
        if !degrees.is_finite() {
            return Err(VehicleError::NotFinite("a heading"));
        }
        if self.is_on_lattice {
            if degrees % 45.0 != 0.0 {
                return Err(VehicleError::HeadingOffLattice(degrees));
            }
            end.place = self.frame.centre(cell, size);
        }
        Ok(end)
    }

    fn check_fits(&self, body: &Outline, start: Pose) -> Result<(), VehicleError> {
        match first_obstacle(&self.map, body, start) {
            None => Ok(()),
            Some(cell) if self.map.is_solid(cell) => {
                let [x, y] = self.frame.centre(cell, self.map.size());
                Err(VehicleError::StartBlocked(x, y))
            }
            Some(_) => Err(VehicleError::StartAtEdge),
        }
    }
}
