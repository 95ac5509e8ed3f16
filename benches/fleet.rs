//! `robot::fleet` on generated maps. Two arguments, a Moving AI `.map` and a `.scen`, run on those instead.

use std::time::{Duration, Instant};

use benches::{maps, race, report};
use grid_core::path::scenarios;
use grid_core::{Limits, Mask, Pos, Regions, Size, StateSpace, Successors};
use itertools::Itertools;
use peakmem_alloc::{INSTRUMENTED_SYSTEM, PeakMemAlloc, PeakMemAllocTrait};
use robot::fleet::{Fleet, NoSchedule, Planner, Schedule};

#[global_allocator]
static HEAP: &PeakMemAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

/// Random starts and goals in the largest region.
fn trips(map: &Mask) -> Vec<(Pos, Pos)> {
    let (regions, mut rng) = (map.open().components(), fastrand::Rng::with_seed(1));
    let mut starts = regions
        .iter()
        .max_by_key(|region| region.area())
        .unwrap()
        .cells()
        .collect_vec();
    let mut goals = starts.clone();
    rng.shuffle(&mut starts);
    rng.shuffle(&mut goals);
    starts.into_iter().zip(goals).collect()
}

fn fleet(map: &Mask, trips: &[(Pos, Pos)], robots: usize) -> Fleet {
    Fleet::new(map.clone(), trips.iter().copied().take(robots)).unwrap()
}

/// Prints the time, memory and cost of one run, preparation included.
fn measure<'a>(
    name: &str,
    fleet: &'a Fleet,
    run: impl FnOnce(Planner<'a>) -> Result<Schedule, NoSchedule>,
) {
    HEAP.reset_peak_memory();
    let began = Instant::now();
    let found = run(Planner::new(fleet).limits(Limits::new().timeout(Duration::from_secs(25))));
    let (seconds, megabytes) = (began.elapsed().as_secs_f64(), HEAP.get_peak_memory() >> 20);
    let answer = found.map_or_else(
        |why| why.to_string(),
        |schedule| {
            fleet.validate(schedule.paths()).unwrap();
            format!(
                "cost {}, lower bound {}",
                schedule.cost(),
                schedule.lower_bound()
            )
        },
    );
    println!(
        "{name:<40} {:>5} robots {seconds:>7.3} s {megabytes:>5} MB   {answer}",
        fleet.trips().len()
    );
}

fn all_planners(name: &str, map: &Mask, trips: &[(Pos, Pos)], crowd: usize) {
    measure(
        &format!("{name}: first"),
        &fleet(map, trips, crowd),
        Planner::first,
    );
    for robots in [100, crowd] {
        measure(
            &format!("{name}: improved"),
            &fleet(map, trips, robots),
            |it| it.improve(Duration::from_secs(10)),
        );
    }
    for robots in [30, 50, 100] {
        measure(
            &format!("{name}: optimal"),
            &fleet(map, trips, robots),
            Planner::optimal,
        );
    }
}

/// pathfinding's A* over the joint states, with the same heuristic.
fn joint_astar(fleet: &Fleet) -> Option<u64> {
    let moves = |from: &_| {
        let mut next = Successors::new();
        fleet.successors(from, &mut next);
        next.into_iter()
            .map(|(action, to)| (fleet.cost(from, &action, &to), to))
            .map(|(cost, to)| (to, cost))
            .collect_vec()
    };
    let found = pathfinding::prelude::astar(
        &fleet.start(),
        moves,
        |it| fleet.estimate(it),
        |it| fleet.is_goal(it),
    );
    found.map(|found| found.1)
}

fn main() {
    let files = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect_vec();
    if let [map, scen] = &files[..] {
        let map: Mask = std::fs::read_to_string(map).unwrap().parse().unwrap();
        let trips = scenarios(&std::fs::read_to_string(scen).unwrap(), map.size()).unwrap();
        return all_planners("given", &map, &trips, 450);
    }
    let noise = |side| maps::noise(Size::new(side, side), 0.2, 1, 1);
    let small = noise(10);
    let seven = || fleet(&small, &trips(&small), 7);
    let [ours, peer] = race([
        &mut || Planner::new(&seven()).optimal().ok().map(|it| it.cost()),
        &mut || joint_astar(&seven()),
    ]);
    report("optimal, 7 robots on 10x10", ours, peer);
    for (side, robots) in [64, 128, 256]
        .into_iter()
        .cartesian_product([100, 300, 1000])
    {
        let map = noise(side);
        measure(
            &format!("noise {side}x{side}: first"),
            &fleet(&map, &trips(&map), robots),
            Planner::first,
        );
    }
    let shelves = Mask::from_fn(Size::new(61, 159), |Pos { row, col }| {
        row % 3 > 0 && (25..134).contains(&col) && (col - 25) % 11 < 10
    });
    for (name, map, crowd) in [
        ("shelves", shelves, 450),
        ("noise 32x32", noise(32), 400),
        ("rooms", maps::cells(64), 400),
        ("dungeon", maps::dungeon(80), 400),
    ] {
        all_planners(name, &map, &trips(&map), crowd);
    }
}
