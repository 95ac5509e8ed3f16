//! Routes, held to a brute force that knows only sets of cells and real circles.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::time::Duration;

use fastrand::Rng;
use itertools::iproduct;
use robot::grid_core::{
    Direction, Limit, Limits, Mask, Offset, Outcome, Pos, Search, Size, StateSpace, Successors,
};
use robot::{Body, BodyError, Engine, Move, Robot, RobotError, Router, Turn, fewest_moves};

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Bfs, Engine::AStar, Engine::Wavefront];
type Cells = BTreeSet<Pos>;

fn map(rows: &str) -> Mask {
    Mask::from_slashed(rows).unwrap()
}

/// The steps that every engine finds, each by a plan that replays.
fn steps(robot: &Robot) -> Option<usize> {
    let found =
        ENGINES.map(
            |engine| match Router::new(robot).engine(engine).route().report.outcome {
                Outcome::Solved(plan) => {
                    assert_eq!(
                        Search::new(robot).replay(plan.moves()).as_ref(),
                        Ok(&plan),
                        "{engine}"
                    );
                    Some(plan.len())
                }
                Outcome::Unsolvable => None,
                Outcome::Stopped(limit) => panic!("{limit}"),
            },
        );
    assert_eq!(found, [found[0]; 4], "{robot:?}");
    found[0]
}

fn domino_steps(rows: &str) -> Option<usize> {
    steps(&Robot::builder(map(rows)).build().unwrap())
}

/// The cells afterwards, and those that the centres of the cells pass through, in small steps of the angle.
fn turned(body: &Cells, pivot: Pos, turn: Turn) -> (Cells, Cells) {
    const STEPS: i32 = 1500;
    let at = |cell: Pos, step: i32| {
        let angle = std::f64::consts::FRAC_PI_2 * f64::from(step)
            / f64::from(if turn == Turn::Clockwise {
                STEPS
            } else {
                -STEPS
            });
        let (rows, cols) = (
            f64::from(cell.row - pivot.row),
            f64::from(cell.col - pivot.col),
        );
        pivot
            + Offset::new(
                (rows * angle.cos() + cols * angle.sin()).round() as i32,
                (cols * angle.cos() - rows * angle.sin()).round() as i32,
            )
    };
    (
        body.iter().map(|&cell| at(cell, STEPS)).collect(),
        iproduct!(body, 0..=STEPS)
            .map(|(&cell, step)| at(cell, step))
            .collect(),
    )
}

/// The depth of every pose.
fn brute_force(
    map: &Mask,
    start: Cells,
    turns: bool,
    arcs: &mut HashMap<(Cells, Turn), (Cells, Cells)>,
) -> HashMap<Cells, u32> {
    let shifted =
        |cells: &Cells, by: Offset| cells.iter().map(|&cell| cell + by).collect::<Cells>();
    let (mut depths, mut queue) = (HashMap::from([(start.clone(), 0)]), VecDeque::from([start]));
    while let Some(pose) = queue.pop_front() {
        let mut moves: Vec<_> = Direction::ALL
            .iter()
            .map(|way| shifted(&pose, way.offset()))
            .map(|after| (after.clone(), after))
            .collect();
        for (&pivot, turn) in
            iproduct!(&pose, [Turn::Clockwise, Turn::Counterclockwise]).filter(|_| turns)
        {
            let centred = shifted(&pose, Pos::ORIGIN - pivot);
            let (after, swept) = arcs
                .entry((centred.clone(), turn))
                .or_insert_with(|| turned(&centred, Pos::ORIGIN, turn));
            moves.push((
                shifted(after, pivot - Pos::ORIGIN),
                shifted(swept, pivot - Pos::ORIGIN),
            ));
        }
        for (after, swept) in moves {
            if swept.iter().all(|&cell| map.is_open(cell)) && !depths.contains_key(&after) {
                depths.insert(after.clone(), depths[&pose] + 1);
                queue.push_back(after);
            }
        }
    }
    depths
}

#[test]
fn every_engine_and_the_distances_agree_with_brute_force() {
    let (mut rng, mut arcs, mut solved) = (Rng::with_seed(1), HashMap::new(), 0);
    for (shape, round) in iproduct!(
        [
            "#",
            "##",
            "#/#",
            "###",
            "##/#.",
            "##/##",
            ".#./###",
            ".##/##.",
            "###/#.#/###",
            "#.../####"
        ],
        0..20
    ) {
        let body: Body = shape.parse().unwrap();
        let (size, start) = (
            Size::new(rng.usize(6..13), rng.usize(6..13)),
            Offset::new(rng.i32(0..3), rng.i32(0..3)),
        );
        let cells: Cells = body.cells().map(|cell| cell + start).collect();
        let map = Mask::from_fn(size, |cell| {
            !cells.contains(&cell) && rng.usize(..=(3 * body.area())) == 0
        });
        let (goal, turns) = (size.cell(rng.usize(..size.area())), round % 5 > 0);
        let robot = Robot::builder(map.clone())
            .body(body)
            .start(Pos::ORIGIN + start)
            .goal(goal)
            .turns(turns)
            .build()
            .unwrap();

        let depths = brute_force(&map, cells, turns, &mut arcs);
        let distance = |cell| {
            depths
                .iter()
                .filter(|(pose, _)| pose.contains(&cell))
                .map(|(_, &depth)| depth)
                .min()
        };
        assert_eq!(steps(&robot), distance(goal).map(|depth| depth as usize));
        assert!(
            Router::new(&robot)
                .distances()
                .unwrap()
                .iter()
                .all(|(cell, &found)| found == distance(cell))
        );
        assert_eq!(
            grid_core::Search::new(&robot)
                .check_indexed(1000)
                .unwrap()
                .states,
            depths.len()
        );
        grid_core::Search::new(&robot)
            .check_bidirectional(50)
            .unwrap();
        solved += usize::from(distance(goal).is_some());
    }
    assert!((60..190).contains(&solved), "{solved}");
}

#[test]
fn the_problems_example_takes_seven_moves() {
    assert_eq!(
        fewest_moves(&[
            [0, 0, 0, 1, 1],
            [0, 0, 0, 1, 0],
            [0, 1, 0, 1, 1],
            [1, 1, 0, 0, 1],
            [0, 0, 0, 0, 0]
        ]),
        Ok(Some(7))
    );
}

#[test]
fn poses_are_visited_and_not_cells() {
    assert_eq!(
        domino_steps("0000000/1000011/0100000/0001100/0000000/0001001/0100000"),
        Some(12)
    );
    assert_eq!(
        domino_steps("00000010/00110101/10000010/00010000/00001011/00101000/10000000/00000010"),
        Some(14)
    );
}

#[test]
fn no_route_is_not_zero_steps() {
    assert_eq!(
        [".../.#./...", ".../..#", ".."].map(domino_steps),
        [None, None, Some(0)]
    );
}

#[test]
fn a_pose_is_a_set_of_cells() {
    let robot = Robot::builder(Mask::new(Size::new(5, 5))).build().unwrap();
    assert_eq!(
        (
            steps(&robot),
            Search::new(&robot).explore_states().unwrap().len()
        ),
        (Some(7), 40)
    );
    assert_eq!(robot.pose(Pos::ORIGIN, 2), Some(robot.start()));
    assert_eq!(robot.pose(Pos::new(4, 0), 1), None);
}

#[test]
fn a_turn_needs_exactly_the_cells_that_it_sweeps() {
    for (needs, start, pivot) in [
        ("###/###/##.", Pos::ORIGIN, Pos::ORIGIN),
        ("##./###/.##", Pos::new(1, 0), Pos::new(1, 1)),
    ] {
        let needs = map(needs);
        for wall in needs.size().cells().filter(|cell| cell.row != start.row) {
            let robot = Robot::builder(Mask::from_fn(needs.size(), |cell| cell == wall))
                .body("###".parse().unwrap())
                .start(start)
                .build()
                .unwrap();
            let mut next = Successors::new();
            robot.successors(&robot.start(), &mut next);
            assert_eq!(
                next.drain()
                    .any(|(step, _)| step == Move::Turn(Turn::Clockwise, pivot)),
                !needs[wall],
                "{wall}"
            );
        }
    }
}

#[test]
fn a_square_gains_ground_by_turning_about_a_corner() {
    let robot = Robot::builder(Mask::new(Size::new(12, 12)))
        .body("###/###/###".parse().unwrap())
        .build()
        .unwrap();
    assert_eq!(steps(&robot), Some(9));
}

#[test]
fn the_largest_body_turns_between_walls() {
    let hook = format!("{}{}", "#".repeat(16), "/#...............".repeat(15));
    let map = Mask::from_fn(Size::new(50, 70), |cell| {
        [Pos::new(20, 30), Pos::new(40, 9)].contains(&cell)
    });
    assert!(
        steps(
            &Robot::builder(map)
                .body(hook.parse().unwrap())
                .build()
                .unwrap()
        )
        .is_some_and(|steps| steps < 20)
    );
}

#[test]
fn auto_is_bfs_on_small_maps_and_otherwise_the_engine_that_suits() {
    let engine = |side, walled: bool| {
        let map = Mask::from_fn(Size::new(side, side), |cell| walled && cell.row == 100);
        Router::new(&Robot::builder(map).build().unwrap())
            .route()
            .engine
    };
    assert_eq!(
        [engine(128, false), engine(129, false), engine(129, true)],
        [Engine::Bfs, Engine::AStar, Engine::Wavefront]
    );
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

#[test]
fn the_first_stage_of_auto_finds_the_shortest_detour_or_proves_that_there_is_none() {
    let (mut rng, mut detours, mut proofs) = (Rng::with_seed(3), 0, 0);
    for (shape, _) in iproduct!(["#", "##", "###", "##/#.", "##/##", "#.../####"], 0..150) {
        // The map is too large for auto's BFS, and solid outside a small yard.
        let (body, yard): (Body, _) = (shape.parse().unwrap(), Size::new(16, 16));
        let mut map = Mask::from_fn(Size::new(129, 129), |_| true);
        yard.cells()
            .for_each(|cell| map.set(cell, rng.usize(..=2 * body.area()) == 0));
        let (start, goal) = (
            Pos::new(rng.i32(0..12), rng.i32(0..12)),
            yard.cell(rng.usize(..yard.area())),
        );
        body.cells()
            .for_each(|cell| map.set(start + (cell - Pos::ORIGIN), false));
        let robot = Robot::builder(map)
            .body(body)
            .start(start)
            .goal(goal)
            .build()
            .unwrap();
        let (found, route) = (steps(&robot), Router::new(&robot).route());
        if route.engine == Engine::AStar && route.report.stats.states > 0 {
            detours += usize::from(
                found.is_some_and(|steps| steps as u64 > robot.estimate(&robot.start()) + 2),
            );
            proofs += usize::from(found.is_none());
        }
    }
    assert!(
        detours > 50 && proofs > 50,
        "{detours} detours and {proofs} proofs"
    );
}

#[test]
fn no_move_changes_the_estimate_by_more_than_one() {
    for (shape, turns) in iproduct!(
        ["#", "##", "#####", "##/#.", "###/###", "#.../####/..#."],
        [true, false]
    ) {
        let robot = Robot::builder(Mask::new(Size::new(24, 24))).body(shape.parse().unwrap());
        let (robot, mut next) = (
            robot.goal(Pos::new(11, 13)).turns(turns).build().unwrap(),
            Successors::new(),
        );
        for pose in Search::new(&robot).explore_states().unwrap().states() {
            robot.successors(pose, &mut next);
            assert!(
                next.drain()
                    .all(|(_, to)| robot.estimate(pose).abs_diff(robot.estimate(&to)) <= 1),
                "{shape}"
            );
        }
    }
}

#[test]
fn auto_leaves_a_route_of_over_a_million_moves_to_the_wavefront() {
    let route = Router::new(
        &Robot::builder(Mask::new(Size::new(1, 1_100_000)))
            .build()
            .unwrap(),
    )
    .route();
    assert_eq!(
        (route.engine, route.into_plan().unwrap().len()),
        (Engine::Wavefront, 1_099_998)
    );
}

#[test]
fn a_limit_is_never_a_proof() {
    let robot = Robot::builder(Mask::from_fn(Size::new(200, 200), |cell| cell.row == 100))
        .build()
        .unwrap();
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
        assert!(
            report.outcome == Outcome::Stopped(limit) && report.stats.states <= 5000,
            "{engine}: {report:?}"
        );
    }
}

#[test]
fn bad_problems_are_errors() {
    let (size, far) = (Size::new(2, 2), Pos::new(i32::MAX, i32::MAX));
    assert_eq!(
        Robot::builder(map(".#/.#")).build().err(),
        Some(RobotError::StartBlocked(Pos::new(0, 1)))
    );
    assert_eq!(
        Robot::builder(map("../..")).start(far).build().err(),
        Some(RobotError::StartOffMap(far, size))
    );
    assert_eq!(
        Robot::builder(map("../..")).goal(far).build().err(),
        Some(RobotError::GoalOffMap(far, size))
    );
    assert!(matches!(
        fewest_moves::<u8>(&[[]; 0]),
        Err(RobotError::StartOffMap(..))
    ));
    let errors = ["#.#", "..", &"#".repeat(17)].map(|shape| shape.parse::<Body>().unwrap_err());
    assert_eq!(
        errors,
        [
            BodyError::Disconnected,
            BodyError::Empty,
            BodyError::TooLarge
        ]
    );
    assert!(
        ["Title/##", "##//##", ""]
            .iter()
            .all(|shape| matches!(shape.parse::<Body>(), Err(BodyError::Parse(_))))
    );
}

#[cfg(feature = "serde")]
#[test]
fn the_stored_forms_are_fixed_and_checked() {
    let json = r#"[[[0,0],[0,1],[1,0]],{"corner":[1,2],"quarter_turns":3},[{"slide":"up"},{"turn":["clockwise",[0,1]]}],"astar"]"#;
    let stored: (Body, robot::Pose, Vec<Move>, Engine) = serde_json::from_str(json).unwrap();
    assert_eq!(serde_json::to_string(&stored).unwrap(), json);
    assert!(serde_json::from_str::<Body>("[[0,0],[0,2]]").is_err());
    assert!(serde_json::from_str::<robot::Pose>(r#"{"corner":[0,0],"quarter_turns":4}"#).is_err());
}
