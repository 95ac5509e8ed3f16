//! The three ways to plan for a fleet.
//!
//! Robots in different regions of the map never meet, so each region is planned on its own, and one
//! without robots is left out.

use std::collections::BTreeMap;
use std::time::Duration;

use grid_core::regions::Region;
use grid_core::{Budget, Limit, Meter, NoSolution, Regions};

use super::error::Obstruction;
use super::floor::Floor;
use super::improve::Lns;
use super::instance::Instance;
use super::problem::Fleet;
use super::schedule::Schedule;
use super::track::{Track, total_cost};
use super::{first, optimal, parallel, refute};

/// Why a [`Planner`] has no schedule. One that is stopped before its proof hands over its best.
pub type NoSchedule = NoSolution<Obstruction, Schedule>;

/// One search for a [`Fleet`]: set its options, then call [`first`](Planner::first),
/// [`improve`](Planner::improve) or [`optimal`](Planner::optimal). Its limits cover the preparation
/// too.
///
/// Given time, each finds a schedule or proves that there is none. Robots that would have to change
/// their order in a corridor, in a dead end or on a ring are refuted at once. Any other proof
/// visits every way in which the robots of one region can stand, so it ends only for a few robots
/// or a small region.
#[derive(Debug)]
#[must_use = "a planner does nothing until it is asked for a schedule"]
pub struct Planner<'a> {
    fleet: &'a Fleet,
    budget: Budget<'a>,
}

/// The robots of one region.
struct Group {
    /// Their numbers in the fleet.
    robots: Vec<usize>,
    instance: Instance,
    /// The best plan so far, and what no plan costs less than.
    tracks: Vec<Track>,
    lower_bound: u64,
}

impl<'a> Planner<'a> {
    /// A search without limits.
    pub fn new(fleet: &'a Fleet) -> Self {
        Self {
            fleet,
            budget: Budget::new(),
        }
    }

    grid_core::budget_methods!('a);

    /// Finds **some** schedule, the same on every run. Time is usually linear in robots × (cells +
    /// ticks).
    ///
    /// Follow a schedule to its end. A robot may step away from its goal to let another by, so
    /// robots that plan afresh after every tick may never arrive. For goals that keep coming there
    /// is the [`LifelongPlanner`](super::LifelongPlanner).
    ///
    /// # Errors
    /// If there is none, or a limit stopped the search.
    #[doc(alias = "lacam", alias = "pibt")]
    pub fn first(self) -> Result<Schedule, NoSchedule> {
        let groups = first_plans(self.fleet, &mut self.budget.start())?;
        Ok(schedule(&groups))
    }

    /// Finds a schedule, then spends up to this long **lowering its cost**, on all threads under
    /// the feature `rayon`.
    ///
    /// A limit that is met once there is a schedule gives the best so far.
    ///
    /// # Errors
    /// If there is none, or a limit stopped the search for the first.
    #[doc(alias = "lns")]
    pub fn improve(self, time: Duration) -> Result<Schedule, NoSchedule> {
        let mut meter = self.budget.start();
        let mut groups = first_plans(self.fleet, &mut meter)?;
        let limits = grid_core::Limits::new().timeout(time);
        // Whichever limit ends it, the best plans are in the groups.
        let _ = improve(
            &mut groups,
            &mut Budget::new().limits(limits).within(&mut meter).start(),
        );
        Ok(schedule(&groups))
    }

    /// Finds a schedule of the **least sum of costs**, the same on every run.
    ///
    /// Time is exponential in how much the robots are in each other's way. Tens of robots are
    /// usually quick.
    ///
    /// # Errors
    /// If there is none, or a limit stopped the search. It then hands over the best schedule that it
    /// has, and the lower bound that it proved.
    #[doc(alias = "cbs", alias = "conflict-based search")]
    pub fn optimal(self) -> Result<Schedule, NoSchedule> {
        let mut meter = self.budget.start();
        let mut groups = first_plans(self.fleet, &mut meter)?;
        let proven = groups.iter_mut().try_for_each(|group| {
            let Group {
                instance,
                tracks,
                lower_bound,
                ..
            } = group;
            optimal::prove(instance, tracks, lower_bound, &mut part_of(&mut meter))
        });
        let best = schedule(&groups);
        match proven {
            Ok(()) => Ok(best),
            Err(limit) => Err(NoSolution::Stopped {
                limit,
                lower_bound: best.lower_bound(),
                best: Some(best),
            }),
        }
    }
}

/// A meter for a part of the job, whose memory comes on top of what the job holds.
fn part_of<'a>(meter: &'a mut Meter<'_>) -> Meter<'a> {
    Budget::new().within(meter).start()
}

/// The groups, each with a first plan. The quick proofs come first, and then the least busy region.
fn first_plans(fleet: &Fleet, meter: &mut Meter<'_>) -> Result<Vec<Group>, NoSchedule> {
    let mut groups = groups(fleet, meter)?;
    for group in &groups {
        if let Some(robot) = refute::stuck_robot(&group.instance, &mut part_of(meter))? {
            let reason = Obstruction::NoPassing(group.robots[robot]);
            return Err(NoSolution::Unsolvable(reason));
        }
    }
    let mut bytes: usize = groups.iter().map(|group| group.instance.bytes()).sum();
    for group in &mut groups {
        bytes -= group.instance.bytes();
        group.instance.make_tables(&mut part_of(meter))?;
        bytes += group.instance.bytes();
        meter.hold(bytes)?;
        group.lower_bound = group.instance.lower_bound();
        let tracks = first::tracks(&group.instance, &mut part_of(meter))?;
        group.tracks = tracks.ok_or(NoSolution::Unsolvable(Obstruction::Search))?;
    }
    Ok(groups)
}

fn groups(fleet: &Fleet, meter: &mut Meter<'_>) -> Result<Vec<Group>, NoSchedule> {
    meter.tick(0)?;
    let regions = fleet.map().open().components();
    let mut robots_by_region: BTreeMap<Option<usize>, Vec<usize>> = BTreeMap::new();
    for (robot, &(start, goal)) in fleet.trips().iter().enumerate() {
        let region = regions.at(start).map(Region::index);
        if region != regions.at(goal).map(Region::index) {
            return Err(NoSolution::Unsolvable(Obstruction::WalledOff(robot)));
        }
        robots_by_region.entry(region).or_default().push(robot);
    }
    let mut groups = Vec::new();
    let mut bytes = 0_usize;
    for robots in robots_by_region.into_values() {
        let trips: Vec<_> = robots.iter().map(|&robot| fleet.trips()[robot]).collect();
        let (start, _) = trips[0];
        let region = regions.at(start).expect("a start is open");
        bytes = bytes.saturating_add(region.area().saturating_mul(Floor::BYTES_PER_VERTEX));
        meter.hold(bytes)?;
        meter.tick(0)?;
        groups.push(Group {
            robots,
            instance: Instance::new(region.cells().collect(), &trips),
            tracks: Vec::new(),
            lower_bound: 0,
        });
    }
    groups.sort_by_key(|group| group.robots.len());
    Ok(groups)
}

/// Lowers the cost of each group in turn, until all meet their bounds or a limit ends it.
fn improve(groups: &mut [Group], meter: &mut Meter<'_>) -> Result<(), Limit> {
    let workers = parallel::threads();
    let mut searches = Vec::new();
    let mut bytes = 0;
    for group in groups {
        if total_cost(&group.tracks) > group.lower_bound {
            bytes += Lns::bytes(&group.instance, &group.tracks, workers);
            meter.hold(bytes)?;
            meter.tick(0)?;
            searches.push(Lns::new(&group.instance, &mut group.tracks, workers));
        }
    }
    while !searches.is_empty() {
        for search in &mut searches {
            search.round(meter)?;
        }
        searches.retain(Lns::can_gain);
    }
    Ok(())
}

fn schedule(groups: &[Group]) -> Schedule {
    let robots = groups.iter().map(|group| group.robots.len()).sum();
    let mut paths = vec![Vec::new(); robots];
    for group in groups {
        let floor = &group.instance.floor;
        for (&robot, track) in group.robots.iter().zip(&group.tracks) {
            paths[robot] = track.iter().map(|&vertex| floor.cell(vertex)).collect();
        }
    }
    let lower_bound = groups.iter().map(|group| group.lower_bound).sum();
    Schedule { paths, lower_bound }
}
