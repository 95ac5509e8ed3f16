//! The engines, and `auto`'s choice among them.

use std::time::Duration;

use fastrand::Rng;
use grid_core::{Limit, Limits, Mask, Offset, Outcome, Pos, Search, Size, StateSpace, Successors};
use itertools::iproduct;
use robot::{Body, Engine, Reason, Robot, Router};

use crate::brute_force::{BruteForce, Cells};
use crate::{ENGINES, map, robot, steps};

const SHAPES: [&str; 10] = [
    "#",
    "##",
    "#/#",
    "###",
    "##/#.",
    "##/##",
    ".#./###",
    ".##/##.",
    "###/#.#/###",
    "#.../####",
];

#[test]
fn every_engine_and_the_distances_agree_with_brute_force() {
    let mut rng = Rng::with_seed(1);
    let mut brute_force = BruteForce::default();
    let mut solved = 0;
    for (shape, round) in iproduct!(SHAPES, 0..20) {
        let body: Body = shape.parse().unwrap();
        let size = Size::new(rng.usize(6..13), rng.usize(6..13));
        let start = Offset::new(rng.i32(0..3), rng.i32(0..3));
        let cells: Cells = body.cells().map(|cell| cell + start).collect();
        let map = Mask::from_fn(size, |cell| {
            !cells.contains(&cell) && rng.usize(..=(3 * body.area())) == 0
        });
        let goal = size.cell(rng.usize(..size.area()));
        let may_turn = round % 5 > 0;
        let builder = Robot::builder(map.clone()).body(body).turns(may_turn);
        let robot = builder
            .start(Pos::ORIGIN + start)
            .goal(goal)
            .build()
            .unwrap();

        let poses = brute_force.distances(&map, cells, may_turn);
        let distance = |cell| {
            let covering = poses.iter().filter(|(pose, _)| pose.contains(&cell));
            covering.map(|(_, &distance)| distance).min()
        };
        assert_eq!(steps(&robot), distance(goal).map(|it| it as usize));
        for (cell, &found) in Router::new(&robot).distances().unwrap().iter() {
            assert_eq!(found, distance(cell));
        }
        let checked = Search::new(&robot).check_indexed(1000).unwrap();
        assert_eq!(checked.states, poses.len());
        Search::new(&robot).check_bidirectional(50).unwrap();
        solved += usize::from(distance(goal).is_some());
    }
    assert!((60..190).contains(&solved), "{solved}");
}

#[test]
fn the_reason_comes_with_the_first_call() {
    for (rows, reason) in [
        (".../..#", Reason::GoalBlocked),
        ("..#./..#.", Reason::WalledOff),
        (".../.#./...", Reason::NoRoom),
    ] {
        for engine in ENGINES {
            let route = Router::new(&robot(map(rows), "##")).engine(engine).route();
            assert_eq!(route.plan().unwrap_err().reason(), Some(&reason));
        }
    }
}

#[test]
fn auto_is_bfs_on_small_maps_and_otherwise_the_engine_that_suits() {
    let engine = |side, is_walled: bool| {
        let map = Mask::from_fn(Size::new(side, side), |cell| is_walled && cell.row == 100);
        Router::new(&robot(map, "##")).route().engine
    };
    assert_eq!(engine(128, false), Engine::Bfs);
    assert_eq!(engine(129, false), Engine::AStar);
    assert_eq!(engine(129, true), Engine::Wavefront);
}

#[test]
fn auto_agrees_with_the_other_engines_on_maps_too_large_for_its_bfs() {
    let mut rng = Rng::with_seed(2);
    for solid in [0.0, 0.01, 0.1, 0.2, 0.3] {
        let map = Mask::from_fn(Size::new(120, 150), |cell| {
            cell.row + cell.col > 9 && rng.f32() < solid
        });
        let goal = map.open_cells().last().unwrap();
        let found = steps(&Robot::builder(map).goal(goal).build().unwrap());
        assert!(solid > 0.0 || found == Some(267));
    }
}

/// A map that is too large for auto's BFS, and solid outside a small yard.
fn robot_in_a_yard(rng: &mut Rng, body: Body) -> Robot {
    let yard = Size::new(16, 16);
    let mut map = Mask::from_fn(Size::new(129, 129), |_| true);
    for cell in yard.cells() {
        map.set(cell, rng.usize(..=2 * body.area()) == 0);
    }
    let start = Pos::new(rng.i32(0..12), rng.i32(0..12));
    let goal = yard.cell(rng.usize(..yard.area()));
    map.set_all(body.cells().map(|cell| start + (cell - Pos::ORIGIN)), false);
    Robot::builder(map)
        .body(body)
        .start(start)
        .goal(goal)
        .build()
        .unwrap()
}

#[test]
fn the_first_stage_of_auto_finds_the_shortest_detour_or_proves_that_there_is_none() {
    let mut rng = Rng::with_seed(3);
    let mut detours = 0;
    let mut proofs = 0;
    for (shape, _) in iproduct!(["#", "##", "###", "##/#.", "##/##", "#.../####"], 0..150) {
        let robot = robot_in_a_yard(&mut rng, shape.parse().unwrap());
        let found = steps(&robot);
        let route = Router::new(&robot).route();
        if route.engine != Engine::AStar || route.report.stats.states == 0 {
            continue;
        }
        match found {
            Some(steps) => {
                detours += usize::from(steps as u64 > robot.estimate(&robot.start()) + 2);
            }
            None => proofs += 1,
        }
    }
    assert!(
        detours > 50 && proofs > 50,
        "{detours} detours and {proofs} proofs"
    );
}

#[test]
fn no_move_changes_the_estimate_by_more_than_one() {
    let shapes = ["#", "##", "#####", "##/#.", "###/###", "#.../####/..#."];
    for (shape, may_turn) in iproduct!(shapes, [true, false]) {
        let builder = Robot::builder(Mask::new(Size::new(24, 24))).body(shape.parse().unwrap());
        let robot = builder
            .goal(Pos::new(11, 13))
            .turns(may_turn)
            .build()
            .unwrap();
        let mut next = Successors::new();
        for pose in Search::new(&robot).explore_states().unwrap().states() {
            robot.successors(pose, &mut next);
            for (_, to) in next.drain() {
                assert!(
                    robot.estimate(pose).abs_diff(robot.estimate(&to)) <= 1,
                    "{shape}"
                );
            }
        }
    }
}

#[test]
fn auto_leaves_a_route_of_over_a_million_moves_to_the_wavefront() {
    let route = Router::new(&robot(Mask::new(Size::new(1, 1_100_000)), "##")).route();
    assert_eq!(route.engine, Engine::Wavefront);
    assert_eq!(route.into_plan().unwrap().len(), 1_099_998);
}

#[test]
fn a_limit_is_never_a_proof() {
    let robot = robot(
        Mask::from_fn(Size::new(200, 200), |cell| cell.row == 100),
        "##",
    );
    let limits = [
        (Limits::new().max_states(10), Limit::States),
        (Limits::new().max_states(5000), Limit::States),
        (Limits::new().timeout(Duration::ZERO), Limit::Time),
    ];
    for (engine, (limits, limit)) in iproduct!(ENGINES, limits) {
        let report = Router::new(&robot)
            .engine(engine)
            .limits(limits)
            .route()
            .report;
        assert_eq!(report.outcome, Outcome::Stopped(limit), "{engine}");
        assert!(report.stats.states <= 5000, "{engine}: {report:?}");
    }
}
