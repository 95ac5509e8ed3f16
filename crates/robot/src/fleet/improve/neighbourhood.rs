//! Which robots to plan anew together.
//!
//! Each way of choosing, at each size, is an arm of a bandit. An arm is drawn by what it has lately
//! gained for its work.

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::timetable::Timetable;
use crate::fleet::floor::Vertex;
use crate::fleet::instance::Instance;
use crate::fleet::track::{Track, cost};

const SIZES: [usize; 4] = [2, 4, 8, 16];
/// One in so many draws takes any arm, whatever it has gained.
const DRAWS_PER_EXPLORATION: u8 = 16;
/// About how many draws of an arm its means remember.
const MEMORY: f64 = 128.0;

#[derive(Clone, Copy)]
enum Way {
    /// A delayed robot, and those that are in its way.
    Blockers,
    /// Those that pass near one cell at about one time.
    Crossing,
    Random,
}

#[derive(Clone, Copy)]
struct Arm {
    way: Way,
    size: usize,
    mean_gain: f64,
    mean_work: f64,
}

impl Arm {
    fn rate(&self) -> f64 {
        self.mean_gain / self.mean_work
    }
}

/// The plan that the robots are chosen from.
pub(super) struct Scene<'a> {
    pub(super) instance: &'a Instance,
    pub(super) tracks: &'a [Track],
    pub(super) table: &'a Timetable,
}

#[derive(Clone)]
pub(super) struct Chooser {
    arms: Vec<Arm>,
    last_drawn: usize,
}

impl Chooser {
    pub(super) fn new() -> Self {
        let ways = [Way::Blockers, Way::Crossing, Way::Random];
        let arm = |(way, size)| Arm {
            way,
            size,
            mean_gain: 1.0,
            mean_work: 1.0,
        };
        Self {
            arms: iproduct!(ways, SIZES).map(arm).collect(),
            last_drawn: 0,
        }
    }

    /// Tells how the last choice did.
    pub(super) fn reward(&mut self, gain: u32, work: u32) {
        let arm = &mut self.arms[self.last_drawn];
        arm.mean_gain += (f64::from(gain) - arm.mean_gain) / MEMORY;
        arm.mean_work += (f64::from(work) - arm.mean_work) / MEMORY;
    }

    /// The robots, in the order to plan them in.
    pub(super) fn choose(&mut self, scene: &Scene<'_>, rng: &mut Rng) -> Vec<usize> {
        self.last_drawn = self.draw(rng);
        let Arm { way, size, .. } = self.arms[self.last_drawn];
        let size = size.min(scene.tracks.len());
        let first = scene.some_delayed_robot(rng);
        let mut robots = vec![first];
        for _ in 0..2 * size {
            let mut met = match way {
                Way::Blockers => scene.blockers(robots[rng.usize(..robots.len())], rng),
                Way::Crossing => scene.crossing(first, size, rng),
                Way::Random => vec![rng.usize(..scene.tracks.len())],
            };
            rng.shuffle(&mut met);
            for robot in met {
                if robots.len() < size && !robots.contains(&robot) {
                    robots.push(robot);
                }
            }
            if robots.len() == size {
                break;
            }
        }
        // Half of the time, the delayed robot is planned first.
        let unshuffled = usize::from(rng.bool());
        rng.shuffle(&mut robots[unshuffled..]);
        robots
    }

    fn draw(&self, rng: &mut Rng) -> usize {
        if rng.u8(..DRAWS_PER_EXPLORATION) == 0 {
            return rng.usize(..self.arms.len());
        }
        let mut left = rng.f64() * self.arms.iter().map(Arm::rate).sum::<f64>();
        for (index, arm) in self.arms.iter().enumerate() {
            left -= arm.rate();
            if left <= 0.0 {
                return index;
            }
        }
        self.arms.len() - 1
    }
}

impl Scene<'_> {
    /// Of a few robots drawn by chance, the first that costs more than it would alone.
    fn some_delayed_robot(&self, rng: &mut Rng) -> usize {
        let is_delayed =
            |&robot: &usize| cost(&self.tracks[robot]) > self.instance.lone_cost(robot);
        let drawn = std::iter::repeat_with(|| rng.usize(..self.tracks.len()));
        drawn.take(32).find_or_last(is_delayed).unwrap_or(0)
    }

    /// The robots that it would meet if it left its track at some tick and went straight to its goal.
    fn blockers(&self, robot: usize, rng: &mut Rng) -> Vec<usize> {
        let track = &self.tracks[robot];
        let distance = |vertex| self.instance.distance(robot, vertex);
        let ticks_that_could_gain = (0..)
            .zip(track.iter())
            .take_while(|&(tick, &vertex)| tick + distance(vertex) < cost(track))
            .count();
        let mut tick = if rng.bool() {
            0
        } else {
            rng.u32(..ticks_that_could_gain.max(1) as u32)
        };
        let mut vertex = track[tick as usize];
        let mut met = Vec::new();
        loop {
            let left = distance(vertex);
            let neighbours = self.instance.floor.neighbours(vertex).iter();
            let steps = neighbours
                .filter(|&&next| distance(next) < left)
                .map(|&next| (next, self.blocker(robot, vertex, next, tick)));
            let Some((next, blocker)) =
                steps.min_by_key(|(_, blocker)| (blocker.is_some(), rng.u8(..)))
            else {
                break;
            };
            met.extend(blocker);
            vertex = next;
            tick += 1;
        }
        let later_on_its_goal = self.table.since(vertex, tick).iter();
        met.extend(later_on_its_goal.map(|stay| stay.robot as usize));
        met
    }

    /// Another robot that this one would collide with, if it made this step after this tick.
    fn blocker(&self, robot: usize, from: Vertex, to: Vertex, tick: u32) -> Option<usize> {
        let stays = self.table.since(to, tick).iter();
        stays
            .take_while(|stay| stay.first <= tick + 1)
            .filter(|stay| stay.last > tick || stay.next == from)
            .map(|stay| stay.robot as usize)
            .find(|&other| other != robot)
    }

    /// The robots that come next to the cells around some point of this robot's track.
    fn crossing(&self, robot: usize, size: usize, rng: &mut Rng) -> Vec<usize> {
        let track = &self.tracks[robot];
        let tick = rng.usize(..track.len());
        let since = tick.saturating_sub(size) as u32;
        let around = self.instance.floor.moves(track[tick]).iter();
        around
            .flat_map(|&vertex| self.table.since(vertex, since).iter().take(size / 2 + 1))
            .map(|stay| stay.robot as usize)
            .collect()
    }
}
