//! One thread of the search, with its own copy of the plan.

use std::sync::Arc;

use fastrand::Rng;

use super::neighbourhood::Chooser;
use super::sipp::Sipp;
use super::timetable::Timetable;
use crate::fleet::instance::{Instance, Track, cost};

/// New tracks for some robots.
pub(super) type Change = Vec<(usize, Track)>;

#[derive(Clone)]
pub(super) struct Worker<'a> {
    instance: &'a Instance,
    pub(super) tracks: Vec<Track>,
    table: Timetable,
    pub(super) sipp: Sipp,
    chooser: Chooser,
    pub(super) rng: Rng,
}

impl<'a> Worker<'a> {
    pub(super) fn new(instance: &'a Instance, tracks: &[Track]) -> Self {
        let (mut table, sipp) = (
            Timetable::new(instance.cells.len()),
            Sipp::new(instance.cells.len()),
        );
        for (robot, track) in tracks.iter().enumerate() {
            table.insert(robot, track);
        }
        Self {
            instance,
            tracks: tracks.to_vec(),
            table,
            sipp,
            chooser: Chooser::new(),
            rng: Rng::with_seed(1),
        }
    }

    /// Takes over another plan.
    pub(super) fn adopt(&mut self, tracks: &[Track]) {
        let changed: Vec<usize> = (0..tracks.len())
            .filter(|&it| !Arc::ptr_eq(&tracks[it], &self.tracks[it]))
            .collect();
        for &robot in &changed {
            self.table.remove(robot, &self.tracks[robot]);
        }
        for &robot in &changed {
            self.table.insert(robot, &tracks[robot]);
            self.tracks[robot] = Arc::clone(&tracks[robot]);
        }
    }

    /// Plans one neighbourhood anew, and returns the change if it is kept.
    pub(super) fn step(&mut self, slack: u32) -> Option<Change> {
        let robots = self
            .chooser
            .choose(self.instance, &self.tracks, &self.table, &mut self.rng);
        let sum = |tracks: &[Track]| {
            robots
                .iter()
                .map(|&robot| cost(&tracks[robot]))
                .sum::<u32>()
        };
        let (before, began) = (sum(&self.tracks), self.sipp.work);
        let change = self.replace(&robots, slack, |worker, rank, most| {
            worker.sipp.track(
                worker.instance,
                &worker.table,
                robots[rank],
                most,
                &mut worker.rng,
            )
        });
        // Taking tracks out of the table and putting them back is work too.
        self.sipp.work += u64::from(before / 2 + 16);
        self.chooser.reward(
            before.saturating_sub(sum(&self.tracks)),
            (self.sipp.work - began) as u32,
        );
        change
    }

    /// Makes another worker's change, if it fits this plan too.
    pub(super) fn merge(&mut self, change: &Change, slack: u32) {
        let robots: Vec<usize> = change.iter().map(|(robot, _)| *robot).collect();
        self.replace(&robots, slack, |worker, rank, most| {
            Some(Arc::clone(&change[rank].1))
                .filter(|track| cost(track) <= most && worker.table.admits(track))
        });
    }

    /// Gives the robots new tracks in turn, if together they cost at most `slack` more than now.
    ///
    /// `plan` is told the robot's place in the list, and the most that its track may cost.
    fn replace(
        &mut self,
        robots: &[usize],
        slack: u32,
        mut plan: impl FnMut(&mut Self, usize, u32) -> Option<Track>,
    ) -> Option<Change> {
        let (mut spare, mut change) = (slack, Vec::new());
        for &robot in robots {
            self.table.remove(robot, &self.tracks[robot]);
            spare += cost(&self.tracks[robot]) - self.instance.lone_cost(robot);
        }
        for (rank, &robot) in robots.iter().enumerate() {
            let most = self.instance.lone_cost(robot) + spare;
            let Some(track) = plan(self, rank, most) else {
                break;
            };
            spare = most - cost(&track);
            self.table.insert(robot, &track);
            change.push((robot, track));
        }
        if change.len() == robots.len() {
            for (robot, track) in &change {
                self.tracks[*robot] = Arc::clone(track);
            }
            return Some(change);
        }
        for (robot, track) in change {
            self.table.remove(robot, &track);
        }
        for &robot in robots {
            self.table.insert(robot, &self.tracks[robot]);
        }
        None
    }
}
