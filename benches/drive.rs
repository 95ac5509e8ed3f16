//! `robot::drive` beside pathfinding's A*, for a 30×20 body in a generated warehouse.

use std::f64::consts::{FRAC_PI_4, SQRT_2};

use benches::{maps, race, report};
use grid_core::{Mask, Offset, Pos, Search, StateSpace, Successors};
use itertools::{Itertools, iproduct};
use pathfinding::prelude::astar;
use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};
use robot::drive::{Driver, Footprint, GridPose, Motion, Vehicle};

#[global_allocator]
static ALLOCATOR: &PeakMemAlloc<std::alloc::System> = &peakmem_alloc::INSTRUMENTED_SYSTEM;

const SIDE: usize = 1500;
const CELL: f64 = 13_860.0;

fn vehicle(map: &Mask, start: [f64; 2], goal: [f64; 2]) -> Vehicle {
    Vehicle::builder(map.clone(), Footprint::rectangle(30.0, 20.0))
        .start(start, 0.0)
        .goal(goal, None)
        .build()
        .unwrap()
}

/// For each heading and motion: the cells that the move needs beyond those under the body, which is the least that a
/// search must test. They are found by driving past a single post, so that both sides obey the same rules.
fn outlines() -> Vec<[Vec<Offset>; 4]> {
    let post = Pos::new(60, 60);
    let probe = vehicle(
        &Mask::from_fn(grid_core::Size::new(121, 121), |cell| cell == post),
        [20.0; 2],
        [20.0; 2],
    );
    let legal = |heading: u8, offset: Offset| {
        let mut next = Successors::new();
        probe.successors(
            &GridPose {
                cell: post - offset,
                heading,
            },
            &mut next,
        );
        next.into_iter().map(|(motion, _)| motion).collect_vec()
    };
    let of = |heading: u8, motion: Motion| {
        let around = iproduct!(-22..=22, -22..=22).map(|(rows, cols)| Offset::new(rows, cols));
        let (sin, cos) = (FRAC_PI_4 * f64::from(heading)).sin_cos();
        let is_under = |it: &Offset| {
            let (x, y) = (f64::from(it.cols), -f64::from(it.rows));
            (x * cos + y * sin).abs() < 15.0 && (y * cos - x * sin).abs() < 10.0
        };
        around
            .filter(|&it| !is_under(&it) && !legal(heading, it).contains(&motion))
            .collect_vec()
    };
    (0..8)
        .map(|heading| {
            [
                Motion::Forward,
                Motion::Backward,
                Motion::Left,
                Motion::Right,
            ]
            .map(|it| of(heading, it))
        })
        .collect()
}

/// A byte a cell, and a `u32` a pose. The map's outer wall keeps every index in range.
fn peer(map: &Mask, outlines: &[[Vec<Offset>; 4]], start: Pos, goal: Pos) -> Option<u64> {
    let (solid, width) = (
        map.iter().map(|(_, solid)| solid).collect_vec(),
        SIDE as i32,
    );
    let jump = |offset: &Offset| offset.rows * width + offset.cols;
    let outlines = outlines
        .iter()
        .map(|it| it.each_ref().map(|it| it.iter().map(jump).collect_vec()))
        .collect_vec();
    let ahead = [
        1,
        1 - width,
        -width,
        -1 - width,
        -1,
        width - 1,
        width,
        width + 1,
    ];
    let [start, end] = [start, goal].map(|cell| jump(&(cell - Pos::ORIGIN)));
    let moves = |&pose: &i32| {
        let (at, heading) = (pose / 8, pose as usize % 8);
        let (step, turn) = (
            (CELL * [1.0, SQRT_2][heading % 2]).round() as u64,
            15 * CELL as u64,
        );
        let turned = |eighths| 8 * at + (pose + eighths) % 8;
        let all = [
            (pose + 8 * ahead[heading], step),
            (pose - 8 * ahead[heading], 2 * step),
            (turned(1), turn),
            (turned(7), turn),
        ];
        let solid = &solid;
        let is_clear = move |outline: &[i32]| {
            outline
                .iter()
                .all(|jump| solid.get((at + jump) as usize) == Some(&false))
        };
        all.into_iter()
            .zip(&outlines[heading])
            .filter(move |(_, outline)| is_clear(outline))
            .map(|(to, _)| to)
    };
    let straight_line = |&pose: &i32| {
        let (rows, cols) = (pose / 8 / width - goal.row, pose / 8 % width - goal.col);
        (f64::from(rows * rows + cols * cols).sqrt() * (CELL - 0.001)) as u64
    };
    astar(&(8 * start), moves, straight_line, |pose| pose / 8 == end).map(|found| found.1)
}

fn main() {
    let (map, outlines) = (maps::warehouse(SIDE), outlines());
    let mut sealed = map.clone();
    sealed.set_all(
        (0..SIDE as i32)
            .filter(|row| !(40..55).contains(row))
            .map(|row| Pos::new(row, 1420)),
        true,
    );
    for (name, map, start, goal) in [
        ("corner to corner", &map, [40.0, 40.0], [1460.0, 1460.0]),
        ("across the racks", &map, [40.0, 700.0], [1460.0, 810.0]),
        (
            "no route: the door is too narrow",
            &sealed,
            [40.0, 40.0],
            [1460.0, 1460.0],
        ),
    ] {
        let ours = || {
            Driver::new(&vehicle(map, start, goal))
                .drive()
                .into_plan()
                .ok()
                .map(|plan| plan.cost())
        };
        ALLOCATOR.reset_peak_memory();
        ours();
        let megabytes = ALLOCATOR.get_peak_memory() >> 20;
        let ends = vehicle(map, start, goal);
        let [fast, slow] = race([&mut || ours().map(|cost| cost / 100), &mut || {
            peer(map, &outlines, ends.start().cell, ends.goal()).map(|cost| cost / 100)
        }]);
        report(&format!("{name}, {megabytes} MB"), fast, slow);
    }
    let everywhere = vehicle(&map, [40.0, 40.0], [1460.0, 1460.0]);
    ALLOCATOR.reset_peak_memory();
    let poses = Search::new(&everywhere)
        .goal(|_| false)
        .dense_astar()
        .stats
        .states;
    println!(
        "a search of all {poses} poses takes {} MB",
        ALLOCATOR.get_peak_memory() >> 20
    );
}
