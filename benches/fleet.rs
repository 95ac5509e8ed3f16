//! `robot::fleet` on generated maps. One argument picks the rows that hold it. Two, a Moving AI
//! `.map` and a `.scen`, run on those instead.

use std::time::{Duration, Instant};

use benches::{is_picked, maps, race, report};
use fastrand::Rng;
use grid_core::path::scenarios;
use grid_core::{Limits, Mask, Pos, Regions, Size, StateSpace, Successors};
use itertools::{Itertools, iproduct};
use peakmem_alloc::{INSTRUMENTED_SYSTEM, PeakMemAlloc, PeakMemAllocTrait};
use robot::fleet::{Configuration, Fleet, LifelongPlanner, NoSchedule, Planner, Schedule};

#[global_allocator]
static HEAP: &PeakMemAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

const TIMEOUT: Duration = Duration::from_secs(25);
const IMPROVING: Duration = Duration::from_secs(10);
/// The ticks of a working fleet: until it is under way, and then those that are measured.
const WARM_TICKS: usize = 200;
const MEASURED_TICKS: u32 = 300;

struct Scenario {
    name: String,
    map: Mask,
    trips: Vec<(Pos, Pos)>,
}

#[expect(
    clippy::redundant_closure_for_method_calls,
    reason = "a method alone is for one lifetime"
)]
impl Scenario {
    /// Random starts and goals in the largest region.
    fn random(name: &str, map: Mask) -> Self {
        let regions = map.open().components();
        let largest = regions.iter().max_by_key(|region| region.area()).unwrap();
        let mut starts = largest.cells().collect_vec();
        let mut goals = starts.clone();
        let mut rng = Rng::with_seed(1);
        rng.shuffle(&mut starts);
        rng.shuffle(&mut goals);
        Self {
            name: name.into(),
            map,
            trips: starts.into_iter().zip(goals).collect(),
        }
    }

    fn fleet(&self, robots: usize) -> Fleet {
        Fleet::new(self.map.clone(), self.trips.iter().copied().take(robots)).unwrap()
    }

    /// Prints the time, memory and cost of one run, preparation included.
    fn measure(
        &self,
        mode: &str,
        robots: usize,
        run: fn(Planner<'_>) -> Result<Schedule, NoSchedule>,
    ) {
        let name = format!("{}: {mode}", self.name);
        if self.name != "given" && !is_picked(&name) {
            return;
        }
        let fleet = self.fleet(robots);
        HEAP.reset_peak_memory();
        let began = Instant::now();
        let found = run(Planner::new(&fleet).limits(Limits::new().timeout(TIMEOUT)));
        let seconds = began.elapsed().as_secs_f64();
        let megabytes = HEAP.get_peak_memory() >> 20;
        let answer = match found {
            Ok(schedule) => {
                fleet.validate(schedule.paths()).unwrap();
                format!(
                    "cost {}, lower bound {}",
                    schedule.cost(),
                    schedule.lower_bound()
                )
            }
            Err(failure) => failure.to_string(),
        };
        let robots = fleet.trips().len();
        println!("{name:<32} {robots:>5} robots {seconds:>7.3} s {megabytes:>5} MB   {answer}");
    }

    fn first(&self, robots: usize) {
        self.measure("first", robots, |planner| planner.first());
    }

    fn all_planners(&self, crowd: usize) {
        self.first(crowd);
        for robots in [100, crowd] {
            self.measure("improved", robots, |planner| planner.improve(IMPROVING));
        }
        for robots in [30, 50, 100] {
            self.measure("optimal", robots, |planner| planner.optimal());
        }
    }

    /// Each robot gets a random goal as it arrives. The time of a tick includes giving those.
    fn lifelong(&self, robots: usize) {
        let name = format!("{}: lifelong", self.name);
        if self.name != "given" && !is_picked(&name) {
            return;
        }
        HEAP.reset_peak_memory();
        let starts = self.trips.iter().map(|&(start, _)| start).take(robots);
        let mut planner = LifelongPlanner::new(self.map.clone(), starts).unwrap();
        let mut idle = (0..planner.cells().len()).collect_vec();
        let mut rng = Rng::with_seed(2);
        let mut tick = || {
            let began = Instant::now();
            for &robot in &idle {
                let (_, goal) = self.trips[rng.usize(..self.trips.len())];
                planner.set_goal(robot, goal).unwrap();
            }
            idle = planner.step();
            (began.elapsed(), idle.len() as u32)
        };
        let (first, _) = tick();
        let ticks = std::iter::repeat_with(tick)
            .take(WARM_TICKS + MEASURED_TICKS as usize)
            .collect_vec();
        let (times, arrivals): (Vec<Duration>, Vec<u32>) =
            ticks[WARM_TICKS..].iter().copied().unzip();
        let mean = times.iter().sum::<Duration>() / MEASURED_TICKS;
        let worst = times.iter().max().unwrap();
        let rate = f64::from(arrivals.iter().sum::<u32>()) / f64::from(MEASURED_TICKS);
        let megabytes = HEAP.get_peak_memory() >> 20;
        println!(
            "{name:<32} {robots:>5} robots, a tick {mean:.1?} (the worst {worst:.1?}, the first {first:.1?}), \
             {megabytes} MB, {rate:.1} arrivals a tick"
        );
    }
}

/// Blocks of shelves, 10 cells by 2, with aisles of this width and a hall at either end.
fn shelves(blocks: Size, aisle: i32, hall: i32) -> Mask {
    let height = blocks.height() as i32 * (2 + aisle) + aisle;
    let racks = blocks.width() as i32 * (10 + aisle) - aisle;
    let size = Size::new(height as usize, (racks + 2 * hall) as usize);
    Mask::from_fn(size, |Pos { row, col }| {
        let along = col - hall;
        row % (2 + aisle) >= aisle && (0..racks).contains(&along) && along % (10 + aisle) < 10
    })
}

/// pathfinding's A* over the joint states, with the same heuristic.
fn joint_astar(fleet: &Fleet) -> Option<u64> {
    let moves = |from: &Configuration| {
        let mut next = Successors::new();
        fleet.successors(from, &mut next);
        let priced = next.drain().map(|(action, to)| {
            let cost = fleet.cost(from, &action, &to);
            (to, cost)
        });
        priced.collect_vec()
    };
    let estimate = |state: &Configuration| fleet.estimate(state);
    let found =
        pathfinding::prelude::astar(&fleet.start(), moves, estimate, |it| fleet.is_goal(it));
    found.map(|(_, cost)| cost)
}

fn noise(side: usize) -> Scenario {
    let map = maps::noise(Size::new(side, side), 0.2, 1, 1);
    Scenario::random(&format!("noise {side}x{side}"), map)
}

fn given(map: &str, scen: &str) {
    let map: Mask = std::fs::read_to_string(map).unwrap().parse().unwrap();
    let trips = scenarios(&std::fs::read_to_string(scen).unwrap(), map.size()).unwrap();
    let robots = trips.len();
    let name = "given".into();
    let scenario = Scenario { name, map, trips };
    scenario.lifelong(robots);
    scenario.all_planners(robots);
}

fn main() {
    let words = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'));
    if let Some((map, scen)) = words.collect_tuple() {
        return given(&map, &scen);
    }
    let name = "optimal, 7 robots on 10x10";
    if is_picked(name) {
        let small = noise(10);
        let [ours, peer] = race([
            &mut || {
                Planner::new(&small.fleet(7))
                    .optimal()
                    .ok()
                    .map(|it| it.cost())
            },
            &mut || joint_astar(&small.fleet(7)),
        ]);
        report(name, ours, peer);
    }
    for (side, robots) in iproduct!([64, 128, 256], [100, 300, 1000]) {
        noise(side).first(robots);
    }
    let large = Scenario::random("wide aisles", shelves(Size::new(40, 20), 2, 50));
    large.first(10_000);
    large.lifelong(10_000);
    Scenario::random("narrow aisles", shelves(Size::new(20, 10), 1, 25)).all_planners(1000);
    noise(32).all_planners(400);
    Scenario::random("rooms", maps::cells(64)).all_planners(400);
    Scenario::random("dungeon", maps::dungeon(80)).all_planners(400);
}
