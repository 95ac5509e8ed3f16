//! The three ways to plan for a fleet.

use std::fmt;
use std::time::Duration;

use grid_core::{Limit, Limits, Meter, Stats};

use super::improve::Lns;
use super::instance::{Instance, NONE, Track};
use super::{Fleet, Schedule, first, optimal};

/// Why there is no schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum NoSchedule {
    /// This robot, counted from 0, could not reach its goal even alone.
    #[error("the goal of robot {0} is walled off from its start")]
    WalledOff(usize),
    /// A complete search found none.
    #[error("the robots cannot get past each other")]
    Search,
    /// The search gave up; there may or may not be one.
    #[error(transparent)]
    Stopped(#[from] Limit),
}

/// One search for a [`Fleet`]: set its options, then call [`first`](Planner::first), [`improve`](Planner::improve)
/// or [`optimal`](Planner::optimal).
///
/// Given time, each finds a schedule or proves that there is none. That proof visits every way in which the robots
/// of one region can stand, so it ends only for a few robots or a small region.
#[must_use = "a planner does nothing until it is asked for a schedule"]
pub struct Planner<'a> {
    fleet: &'a Fleet,
    limits: Limits,
    listener: Box<dyn FnMut(Stats) + Send + 'a>,
}

impl<'a> Planner<'a> {
    /// A search without limits.
    pub fn new(fleet: &'a Fleet) -> Self {
        Self {
            fleet,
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

    /// Finds **some** schedule, the same on every run. Time is usually linear in robots × (cells + ticks).
    ///
    /// Follow a schedule until the map or a goal changes. A robot may step away from its goal to let another by, so
    /// robots that plan afresh after every tick may never arrive.
    ///
    /// ```
    /// use robot::fleet::{Fleet, NoSchedule, Planner};
    /// use robot::grid_core::Pos;
    ///
    /// let (left, right) = (Pos::new(0, 0), Pos::new(0, 3));
    /// let corridor = Fleet::new("....".parse()?, [(left, right), (right, left)])?;
    /// assert_eq!(Planner::new(&corridor).first(), Err(NoSchedule::Search));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is none, or a limit stopped the search.
    #[doc(alias = "lacam", alias = "pibt")]
    pub fn first(self) -> Result<Schedule, NoSchedule> {
        let (instance, tracks, _) = self.begin()?;
        Ok(schedule(instance, &tracks, instance.lower_bound()))
    }

    /// Finds a schedule, then spends up to this long **lowering its cost**, on all threads under the feature `rayon`.
    ///
    /// A limit that is met once there is a schedule gives the best so far.
    ///
    /// ```
    /// use std::time::Duration;
    /// use robot::fleet::{Fleet, Planner};
    /// use robot::grid_core::Pos;
    ///
    /// let trips = (0..4).map(|row| (Pos::new(row, 0), Pos::new(3 - row, 3)));
    /// let fleet = Fleet::new("....\n".repeat(4).parse()?, trips)?;
    /// let schedule = Planner::new(&fleet).improve(Duration::from_millis(20))?;
    /// assert!(schedule.cost() <= Planner::new(&fleet).first()?.cost());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is none, or a limit stopped the search for the first.
    #[doc(alias = "lns")]
    pub fn improve(self, time: Duration) -> Result<Schedule, NoSchedule> {
        let (instance, tracks, mut meter) = self.begin()?;
        #[cfg(feature = "rayon")]
        let workers = rayon::current_num_threads().min(8);
        #[cfg(not(feature = "rayon"))]
        let workers = 1;
        let (end, lower_bound) = (
            meter.stats().elapsed.saturating_add(time),
            instance.lower_bound(),
        );
        let Ok(mut search) = Lns::new(instance, &tracks, workers, &mut meter) else {
            return Ok(schedule(instance, &tracks, lower_bound));
        };
        while search.cost() > lower_bound
            && meter.stats().elapsed < end
            && search.round(&mut meter).is_ok()
        {}
        Ok(schedule(instance, search.best(), lower_bound))
    }

    /// Finds a schedule of the **least sum of costs**, the same on every run.
    ///
    /// Time is exponential in how much the robots are in each other's way. Tens of robots are usually quick.
    ///
    /// ```
    /// use robot::fleet::{Fleet, Planner};
    /// use robot::grid_core::Pos;
    ///
    /// let (left, right) = (Pos::new(0, 0), Pos::new(0, 1));
    /// let fleet = Fleet::new("..\n..".parse()?, [(left, right), (right, left)])?;
    /// assert_eq!(Planner::new(&fleet).optimal()?.cost(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is none, or a limit stopped the search.
    #[doc(alias = "cbs", alias = "conflict-based search")]
    pub fn optimal(self) -> Result<Schedule, NoSchedule> {
        let (fleet, limits) = (self.fleet, self.limits.clone());
        let (instance, tracks, mut meter) = self.begin()?;
        let best = optimal::least(fleet, instance, &tracks, &limits, &mut meter)?;
        Ok(schedule(
            instance,
            &best,
            super::instance::total_cost(&best),
        ))
    }

    /// Prepares, and finds the first tracks.
    fn begin(self) -> Result<(&'a Instance, Vec<Track>, Meter<'a>), NoSchedule> {
        let mut meter = Meter::new(self.limits).on_progress(self.listener);
        let instance = if let Some(instance) = self.fleet.instance.get() {
            instance
        } else {
            let made = Instance::new(self.fleet, &mut meter)?;
            self.fleet.instance.get_or_init(|| made)
        };
        if let Some(robot) = (0..instance.robots()).find(|&robot| instance.lone_cost(robot) == NONE)
        {
            return Err(NoSchedule::WalledOff(robot));
        }
        let tracks = first::tracks(instance, &mut meter)?.ok_or(NoSchedule::Search)?;
        Ok((instance, tracks, meter))
    }
}

fn schedule(instance: &Instance, tracks: &[Track], lower_bound: u64) -> Schedule {
    let path = |track: &Track| {
        track
            .iter()
            .map(|&vertex| instance.cells[vertex as usize])
            .collect()
    };
    Schedule {
        paths: tracks.iter().map(path).collect(),
        lower_bound,
    }
}

impl fmt::Debug for Planner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner")
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
