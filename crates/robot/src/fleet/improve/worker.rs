//! One thread of the search, with its own copy of the plan.

use std::sync::Arc;

use fastrand::Rng;

use super::neighbourhood::{Chooser, Scene};
use super::sipp::Sipp;
use super::timetable::Timetable;
use crate::fleet::instance::Instance;
use crate::fleet::track::{Track, cost};

/// New tracks for some robots.
pub(super) struct Change {
    robots: Vec<usize>,
    tracks: Vec<Track>,
}

/// What a worker did in one round.
pub(super) struct Shift {
    pub(super) changes: Vec<Change>,
    pub(super) work: u64,
}

#[derive(Clone)]
pub(super) struct Worker<'a> {
    instance: &'a Instance,
    tracks: Vec<Track>,
    table: Timetable,
    sipp: Sipp,
    chooser: Chooser,
    rng: Rng,
}

impl<'a> Worker<'a> {
    pub(super) fn new(instance: &'a Instance, tracks: &[Track]) -> Self {
        Self {
            instance,
            tracks: tracks.to_vec(),
            table: Timetable::new(instance.floor.len(), tracks),
            sipp: Sipp::new(instance.floor.len()),
            chooser: Chooser::new(),
            rng: Rng::with_seed(1),
        }
    }

    pub(super) fn seed(&mut self, seed: u64) {
        self.rng.seed(seed);
    }

    pub(super) fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// Takes over this plan, and changes it until it has done its quota of work.
    pub(super) fn improve(&mut self, plan: &[Track], quota: u64) -> Shift {
        self.adopt(plan);
        let mut shift = Shift {
            changes: Vec::new(),
            work: 0,
        };
        while shift.work < quota {
            self.replan_some(&mut shift);
        }
        shift
    }

    /// Makes another worker's change, if it fits this plan too.
    pub(super) fn merge(&mut self, change: &Change) {
        self.replace(&change.robots, |worker, rank, most| {
            let track = &change.tracks[rank];
            (cost(track) <= most && worker.table.admits(track)).then(|| Arc::clone(track))
        });
    }

    fn adopt(&mut self, plan: &[Track]) {
        let changed: Vec<usize> = (0..plan.len())
            .filter(|&robot| !Arc::ptr_eq(&plan[robot], &self.tracks[robot]))
            .collect();
        for &robot in &changed {
            self.table.remove(robot, &self.tracks[robot]);
        }
        for &robot in &changed {
            self.table.insert(robot, &plan[robot]);
            self.tracks[robot] = Arc::clone(&plan[robot]);
        }
    }

    fn cost_of(&self, robots: &[usize]) -> u32 {
        robots.iter().map(|&robot| cost(&self.tracks[robot])).sum()
    }

    /// Plans one neighbourhood anew.
    fn replan_some(&mut self, shift: &mut Shift) {
        let scene = Scene {
            instance: self.instance,
            tracks: &self.tracks,
            table: &self.table,
        };
        let robots = self.chooser.choose(&scene, &mut self.rng);
        let cost_before = self.cost_of(&robots);
        let expanded_before = self.sipp.expanded;
        let tracks = self.replace(&robots, |worker, rank, most| {
            let Worker {
                instance,
                table,
                sipp,
                rng,
                ..
            } = worker;
            sipp.track(instance, table, robots[rank], most, rng)
        });
        // Taking tracks out of the table and putting them back is work too.
        let work = self.sipp.expanded - expanded_before + u64::from(cost_before / 2 + 16);
        self.chooser
            .reward(cost_before - self.cost_of(&robots), work as u32);
        shift.work += work;
        shift
            .changes
            .extend(tracks.map(|tracks| Change { robots, tracks }));
    }

    /// Gives the robots new tracks in turn, if together they cost no more than now.
    ///
    /// `plan` is told the robot's place in the list, and the most that its track may cost.
    fn replace(
        &mut self,
        robots: &[usize],
        mut plan: impl FnMut(&mut Self, usize, u32) -> Option<Track>,
    ) -> Option<Vec<Track>> {
        // The delay that the robots still to be planned may have between them.
        let mut spare = 0;
        for &robot in robots {
            self.table.remove(robot, &self.tracks[robot]);
            spare += cost(&self.tracks[robot]) - self.instance.lone_cost(robot);
        }
        let mut tracks = Vec::new();
        for (rank, &robot) in robots.iter().enumerate() {
            let most = self.instance.lone_cost(robot) + spare;
            let Some(track) = plan(self, rank, most) else {
                self.restore(robots, &tracks);
                return None;
            };
            spare = most - cost(&track);
            self.table.insert(robot, &track);
            tracks.push(track);
        }
        for (&robot, track) in robots.iter().zip(&tracks) {
            self.tracks[robot] = Arc::clone(track);
        }
        Some(tracks)
    }

    /// Puts the robots' old tracks back into the table, in place of those planned so far.
    fn restore(&mut self, robots: &[usize], planned: &[Track]) {
        for (&robot, track) in robots.iter().zip(planned) {
            self.table.remove(robot, track);
        }
        for &robot in robots {
            self.table.insert(robot, &self.tracks[robot]);
        }
    }
}
