//! The search for a route, and the route in the map's frame.

use std::collections::VecDeque;
use std::fmt;

use grid_core::search::Report;
use grid_core::{
    Grid, Indexed, Limit, Limits, Mask, Meter, Outcome, Plan, Search, StateSpace, Stats, Successors,
};

use super::free_space::FreeSpace;
use super::{GridPose, Motion, Vehicle, Waypoint};

/// On larger maps the states go into a hash table instead of arrays for them all.
const MOST_DENSE_STATES: u64 = 1 << 28;

/// One search for a [`Vehicle`]: set its options, then call [`drive`](Driver::drive).
#[must_use = "a driver does nothing until it is asked to drive"]
pub struct Driver<'a> {
    vehicle: &'a Vehicle,
    limits: Limits,
    listener: Box<dyn FnMut(Stats) + Send + 'a>,
}

impl<'a> Driver<'a> {
    /// A search without limits.
    pub fn new(vehicle: &'a Vehicle) -> Self {
        Self {
            vehicle,
            limits: Limits::new(),
            listener: Box::new(|_| ()),
        }
    }

    /// Gives up at these limits, in place of any given before. They cover the preparation too.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Calls `listener` about twenty times a second.
    pub fn on_progress(self, listener: impl FnMut(Stats) + Send + 'a) -> Self {
        Self {
            listener: Box::new(listener),
            ..self
        }
    }

    /// Finds a route of the **least cost**, or proves that there is none.
    ///
    /// Time is O(cells × width of the body / 64) to prepare, and at worst linear in the cells to search. It takes up
    /// to 100 bytes a cell.
    ///
    /// ```
    /// use robot::drive::{Driver, Footprint, Motion, Vehicle};
    ///
    /// let aisle = Vehicle::builder("....".parse()?, Footprint::rectangle(1.0, 1.0));
    /// let vehicle = aisle.start([2.5, 0.5], 0.0).goal([0.5, 0.5], None).build()?;
    /// assert_eq!(Driver::new(&vehicle).drive().into_plan()?.moves(), [Motion::Backward; 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "differential drive", alias = "state lattice")]
    pub fn drive(mut self) -> Report<GridPose, Motion> {
        let vehicle = self.vehicle;
        if vehicle.goal_headings == 0 {
            return Report::new(Outcome::Unsolvable, Stats::default());
        }
        let (prepared, spent) = self.prepare();
        if let Err(limit) = prepared {
            return Report::new(Outcome::Stopped(limit), spent);
        }
        let search = Search::new(vehicle).limits(self.limits.after(spent));
        let search = search.on_progress(|stats| (self.listener)(spent + stats));
        let report = if vehicle.state_count() <= MOST_DENSE_STATES {
            search.dense_astar()
        } else {
            search.astar()
        };
        Report::new(report.outcome, spent + report.stats)
    }

    /// Open where the turning point can get to. Time is linear in the cells.
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn reachable(mut self) -> Result<Mask, Limit> {
        let (vehicle, (prepared, spent)) = (self.vehicle, self.prepare());
        prepared?;
        let mut meter = Meter::new(self.limits.after(spent)).on_progress(self.listener);
        // A bit for each heading that is reached.
        let mut headings = Grid::new(vehicle.map.size(), 0_u8);
        headings[vehicle.start.cell] = 1 << vehicle.start.heading;
        let (mut waiting, mut next) = (VecDeque::from([vehicle.start]), Successors::new());
        while let Some(pose) = waiting.pop_front() {
            meter.tick(1)?;
            vehicle.successors(&pose, &mut next);
            for (_, to) in next.drain() {
                if headings[to.cell] >> to.heading & 1 == 0 {
                    headings[to.cell] |= 1 << to.heading;
                    waiting.push_back(to);
                }
            }
        }
        Ok(headings.mask(|&reached| reached == 0))
    }

    fn prepare(&mut self) -> (Result<(), Limit>, Stats) {
        if self.vehicle.free_space.get().is_some() {
            return (Ok(()), Stats::default());
        }
        let mut meter = Meter::new(self.limits.clone()).on_progress(&mut self.listener);
        let free_space = FreeSpace::new(self.vehicle, self.limits.clone(), &mut meter);
        (
            free_space.map(|free_space| _ = self.vehicle.free_space.set(free_space)),
            meter.stats(),
        )
    }
}

impl fmt::Debug for Driver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Driver")
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}

/// A route in the map's frame, from [`Vehicle::trajectory`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Trajectory {
    cost: f64,
    length: f64,
    waypoints: Vec<Waypoint>,
}

impl Trajectory {
    /// Its cost, as a length.
    #[must_use]
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The distance driven.
    #[must_use]
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The start, then the pose after each straight run and after each 45° turn.
    #[must_use]
    pub fn waypoints(&self) -> &[Waypoint] {
        &self.waypoints
    }
}

impl Vehicle {
    /// A plan of this vehicle in the map's frame.
    #[must_use]
    pub fn trajectory(&self, plan: &Plan<GridPose, Motion>) -> Trajectory {
        let (poses, moves) = (plan.states(), plan.moves());
        let (mut cost, mut length, mut waypoints) = (0.0, 0.0, vec![self.waypoint(poses[0])]);
        for (index, &motion) in moves.iter().enumerate() {
            let price = |motion: Motion| {
                self.prices.exact[motion as usize][usize::from(poses[index].heading % 2)]
            };
            let is_turn = matches!(motion, Motion::Left | Motion::Right);
            cost += price(motion);
            length += if is_turn { 0.0 } else { price(Motion::Forward) };
            if is_turn || moves.get(index + 1) != Some(&motion) {
                waypoints.push(self.waypoint(poses[index + 1]));
            }
        }
        Trajectory {
            cost: cost * self.frame.resolution,
            length: length * self.frame.resolution,
            waypoints,
        }
    }
}
