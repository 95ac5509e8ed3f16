//! Which robots to plan anew together. A way of choosing is drawn by what it has lately gained for its work.

use fastrand::Rng;
use itertools::Itertools;

use super::timetable::Timetable;
use crate::fleet::instance::{Instance, Track, Vertex, cost};

#[derive(Clone, Copy)]
enum Way {
    /// A delayed robot, and those that are in its way.
    Blockers,
    /// Those that pass near one cell at about one time.
    Crossing,
    Random,
}

const SIZES: [usize; 4] = [2, 4, 8, 16];
const WAYS: [Way; 3] = [Way::Blockers, Way::Crossing, Way::Random];
const ARMS: usize = SIZES.len() * WAYS.len();

#[derive(Clone)]
pub(super) struct Chooser {
    /// For each way and size: running means of the gain and of the work.
    records: [[f64; 2]; ARMS],
    arm: usize,
}

impl Chooser {
    pub(super) fn new() -> Self {
        Self {
            records: [[1.0; 2]; ARMS],
            arm: 0,
        }
    }

    /// Tells how the last choice did.
    pub(super) fn reward(&mut self, gain: u32, work: u32) {
        for (mean, value) in self.records[self.arm].iter_mut().zip([gain, work]) {
            *mean += (f64::from(value) - *mean) / 128.0;
        }
    }

    /// The robots, in the order to plan them in.
    pub(super) fn choose(
        &mut self,
        instance: &Instance,
        tracks: &[Track],
        table: &Timetable,
        rng: &mut Rng,
    ) -> Vec<usize> {
        let rates = self.records.map(|[gain, work]| gain / work);
        let mut draw = rng.f64() * rates.iter().sum::<f64>();
        self.arm = if rng.u8(..16) == 0 {
            rng.usize(..ARMS)
        } else {
            0
        };
        if self.arm == 0 {
            while self.arm + 1 < ARMS && draw > rates[self.arm] {
                draw -= rates[self.arm];
                self.arm += 1;
            }
        }
        let size = SIZES[self.arm % SIZES.len()].min(tracks.len());
        let delay = |robot: &usize| cost(&tracks[*robot]) - instance.lone_cost(*robot);
        // Of a few robots drawn by chance, the first that is delayed.
        let drawn = std::iter::repeat_with(|| rng.usize(..tracks.len())).take(32);
        let first = drawn.find_or_last(|robot| delay(robot) > 0).unwrap_or(0);
        let mut robots = vec![first];
        for attempt in 0..2 * size {
            let mut met = match WAYS[self.arm / SIZES.len()] {
                Way::Blockers => {
                    let robot = if attempt == 0 {
                        first
                    } else {
                        robots[rng.usize(..robots.len())]
                    };
                    blockers(instance, robot, &tracks[robot], table, rng)
                }
                Way::Crossing => crossing(instance, &tracks[first], table, size, rng),
                Way::Random => vec![rng.usize(..tracks.len())],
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
        let shuffled = usize::from(rng.bool());
        rng.shuffle(&mut robots[shuffled..]);
        robots
    }
}

/// The robots that it would meet if it left its track at some tick and went straight to its goal.
fn blockers(
    instance: &Instance,
    robot: usize,
    track: &[Vertex],
    table: &Timetable,
    rng: &mut Rng,
) -> Vec<usize> {
    let last_chance = (0..)
        .zip(track)
        .take_while(|&(tick, &it)| tick + instance.distance(robot, it) < cost(track))
        .count();
    let mut tick = if rng.bool() {
        0
    } else {
        rng.u32(..last_chance.max(1) as u32)
    };
    let (mut vertex, mut met) = (track[tick as usize], Vec::new());
    loop {
        let left = instance.distance(robot, vertex);
        let nearer = instance
            .neighbours(vertex)
            .iter()
            .filter(|&&next| instance.distance(robot, next) < left);
        let occupant = |next: Vertex| {
            let stays = table
                .since(next, tick)
                .iter()
                .take_while(|stay| stay.first <= tick + 1);
            stays
                .filter(|stay| stay.robot as usize != robot)
                .find(|stay| stay.last > tick || stay.next == vertex)
        };
        let Some(&next) = nearer.min_by_key(|&&next| (occupant(next).is_some(), rng.u8(..))) else {
            break;
        };
        met.extend(occupant(next).map(|stay| stay.robot as usize));
        (vertex, tick) = (next, tick + 1);
    }
    met.extend(
        table
            .since(vertex, tick)
            .iter()
            .map(|stay| stay.robot as usize),
    );
    met
}

/// The robots that come next to the cells around some point of the track.
fn crossing(
    instance: &Instance,
    track: &[Vertex],
    table: &Timetable,
    size: usize,
    rng: &mut Rng,
) -> Vec<usize> {
    let tick = rng.usize(..track.len());
    let near = |&vertex: &Vertex| {
        table
            .since(vertex, tick.saturating_sub(size) as u32)
            .iter()
            .take(size / 2 + 1)
    };
    instance
        .moves(track[tick])
        .iter()
        .flat_map(near)
        .map(|stay| stay.robot as usize)
        .collect()
}
