//! The way to ask for a route.

use grid_core::{Budget, Limit, Mask, NoSolution};

use super::free;
use super::leg::Leg;
use super::trajectory::Trajectory;
use super::vehicle::Vehicle;
use crate::reason::Reason;

/// Why a [`Driver`] has no route. One that is stopped while it improves a route hands that over.
pub type NoTrajectory = NoSolution<Reason, Trajectory>;

/// One search for a [`Vehicle`]: set its options, then call [`drive`](Driver::drive).
///
/// Its limits cover the preparation too.
#[derive(Debug)]
#[must_use = "a driver does nothing until it is asked to drive"]
pub struct Driver<'a> {
    vehicle: &'a Vehicle,
    budget: Budget<'a>,
}

impl<'a> Driver<'a> {
    /// A search without limits.
    pub fn new(vehicle: &'a Vehicle) -> Self {
        Self {
            vehicle,
            budget: Budget::new(),
        }
    }

    grid_core::budget_methods!('a);

    /// Finds a **cheap** route from exactly the start to exactly the goal, the same on every run.
    /// On the lattice it is the **cheapest**.
    ///
    /// It costs no more than a direct way that is free: one run between two turns, or one arc.
    /// Between poses of the lattice it costs no more than the lattice's route. With a distance to
    /// keep away, it may pay more for that.
    ///
    /// Preparation takes time and memory linear in the cells.
    ///
    /// # Errors
    /// `Unsolvable` holds for every way of driving: the body does not fit at the goal, the goal is
    /// walled off, or the largest disc about the turning point that lies inside the body cannot get
    /// through. With neither a route nor such a proof, the limit is [`Limit::Resolution`].
    ///
    /// On the lattice there is always a route or a proof, and the proof holds for its moves.
    #[doc(alias = "differential drive", alias = "hybrid a*")]
    pub fn drive(self) -> Result<Trajectory, NoTrajectory> {
        let vehicle = self.vehicle;
        let mut meter = self.budget.start();
        let legs: Vec<Leg> = match vehicle.lattice() {
            Some(lattice) => match lattice.cheapest_route(&mut meter)? {
                Some(legs) => legs,
                None => return Err(NoSolution::Unsolvable(lattice.reason())),
            },
            None => free::route(vehicle, &mut meter)?,
        };
        let trajectory = vehicle.trajectory(&legs);
        if !trajectory.cost().is_finite() {
            return Err(Limit::Cost.into());
        }
        Ok(trajectory)
    }

    /// Open where the turning point can get to. Off the lattice, that is judged by the largest disc
    /// about it that lies inside the body, to within a cell. Time is linear in the cells.
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn reachable(self) -> Result<Mask, Limit> {
        let mut meter = self.budget.start();
        match self.vehicle.lattice() {
            Some(lattice) => lattice.reachable(&mut meter),
            None => free::reachable(self.vehicle, &mut meter),
        }
    }
}
