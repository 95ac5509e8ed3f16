//! `drive` against its plain twin, which tests every cell at many moments of each move.

use std::f64::consts::{FRAC_PI_4, SQRT_2};

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use robot::Reason;
use robot::drive::{Driver, Footprint, GridPose, MapFrame, Motion, Vehicle, VehicleError};
use robot::grid_core::search::{check, from_fn};
use robot::grid_core::{Limit, Limits, Mask, Offset, Outcome, Pos, Size, StateSpace, Successors};

type Point = [f64; 2];

fn distance_to_segment([x, y]: Point, from: Point, to: Point) -> f64 {
    let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
    let share = (((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy).max(1e-30))
        .clamp(0.0, 1.0);
    (x - from[0] - share * dx).hypot(y - from[1] - share * dy)
}

/// 0 where the two polygons meet.
fn distance(a: &[Point], b: &[Point]) -> f64 {
    let edges = |corners: &[Point]| {
        corners
            .iter()
            .copied()
            .circular_tuple_windows::<(_, _)>()
            .collect_vec()
    };
    let side = |p: Point, q: Point, r: Point| {
        (q[0] - p[0]) * (r[1] - p[1]) > (q[1] - p[1]) * (r[0] - p[0])
    };
    let holds = |polygon: &[Point], point: Point| {
        let crosses = |&(p, q): &(Point, Point)| {
            (p[1] > point[1]) != (q[1] > point[1]) && side(p, q, point) == (q[1] > p[1])
        };
        edges(polygon).into_iter().filter(crosses).count() % 2 == 1
    };
    let apart = |((p, q), (r, s))| {
        let cross = side(p, q, r) != side(p, q, s) && side(r, s, p) != side(r, s, q);
        if cross {
            0.0
        } else {
            distance_to_segment(p, r, s).min(distance_to_segment(r, p, q))
        }
    };
    if holds(a, b[0]) || holds(b, a[0]) {
        0.0
    } else {
        iproduct!(edges(a), edges(b))
            .map(apart)
            .fold(f64::MAX, f64::min)
    }
}

fn ahead(heading: u8) -> Offset {
    let (sin, cos) = (FRAC_PI_4 * f64::from(heading)).sin_cos();
    Offset::new(-sin.round() as i32, cos.round() as i32)
}

/// The cells that come within `radius` of the polygon in the course of a move.
fn swept(corners: &[Point], radius: f64, heading: u8, motion: Motion) -> Vec<Offset> {
    let (run, turn) = [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)][motion as usize];
    let at = |moment: u8| {
        let (share, step) = (f64::from(moment) / 40.0, ahead(heading));
        let (sin, cos) = (FRAC_PI_4 * (f64::from(heading) + turn * share)).sin_cos();
        let [dx, dy] = [step.cols, -step.rows].map(|it| f64::from(it) * run * share);
        corners
            .iter()
            .map(|[x, y]| [dx + x * cos - y * sin, dy + x * sin + y * cos])
            .collect_vec()
    };
    let moments = (0..=40).map(at).collect_vec();
    let is_met = |&(row, col): &(i32, i32)| {
        let square = [[0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]];
        let square =
            square.map(|[x, y]| [f64::from(col) + x * 0.99999, y * 0.99999 - f64::from(row)]);
        moments.iter().any(|body| distance(body, &square) <= radius)
    };
    iproduct!(-5..=5, -5..=5)
        .filter(is_met)
        .map(|(row, col)| Offset::new(row, col))
        .collect()
}

const MOTIONS: [Motion; 4] = [
    Motion::Forward,
    Motion::Backward,
    Motion::Left,
    Motion::Right,
];

fn successors(vehicle: &Vehicle, pose: GridPose) -> Successors<Motion, GridPose> {
    let mut next = Successors::new();
    vehicle.successors(&pose, &mut next);
    next
}

#[test]
fn a_move_is_legal_just_where_its_swept_cells_are_open() {
    let (mut rng, mut seen) = (Rng::with_seed(1), [0; 2]);
    for round in 0..9 {
        let [x, y, radius] = [2.0, 1.2, 0.9].map(|most| 0.1 + most * rng.f64());
        let notched = vec![
            [x, y],
            [-0.4, y],
            [-0.4, -y],
            [x, -y],
            [x, -y / 2.0],
            [0.0, 0.0],
        ];
        let (footprint, corners, radius, clearance) = match round % 3 {
            0 => (
                Footprint::rectangle(2.0 * x, 2.0 * y),
                vec![[x, y], [-x, y], [-x, -y], [x, -y]],
                0.0,
                0.0,
            ),
            1 => (Footprint::disc(x), vec![[0.0; 2]], x, 0.0),
            _ => (Footprint::polygon(notched.clone()), notched, radius, radius),
        };
        let map = Mask::from_fn(Size::new(24, 70), |cell| cell.col > 12 && rng.f32() < 0.03);
        let builder = Vehicle::builder(map.clone(), footprint).clearance(clearance);
        let vehicle = builder
            .start([6.0, 12.0], 0.0)
            .goal([6.0, 12.0], None)
            .build()
            .unwrap();
        for (heading, motion) in iproduct!(0..8, MOTIONS) {
            // A turn may be checked with a tenth of a cell to spare; a step is exact but for the sampling.
            let spare = if motion as usize >= 2 { 0.1 } else { 0.018 };
            let [needed, enough] =
                [radius, radius + spare].map(|it| swept(&corners, it, heading, motion));
            for cell in map.size().cells() {
                let fits =
                    |cells: &[Offset]| cells.iter().all(|&offset| map.is_open(cell + offset));
                let is_legal = successors(&vehicle, GridPose { cell, heading })
                    .iter()
                    .any(|it| it.0 == motion);
                assert!(
                    if is_legal {
                        fits(&needed)
                    } else {
                        !fits(&enough)
                    },
                    "{round} {cell} {heading} {motion}"
                );
                seen[usize::from(is_legal)] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 50_000), "{seen:?}");
}

#[test]
fn the_route_costs_what_dijkstra_finds_without_a_heuristic() {
    let (mut rng, mut seen) = (Rng::with_seed(2), [0; 2]);
    for _ in 0..500 {
        let map = Mask::from_fn(Size::new(14, 17), |_| rng.f32() < 0.05);
        let (turn, reverse) = (
            [0.0, 0.3, 4.0][rng.usize(..3)],
            [None, Some(0.01), Some(2.5)][rng.usize(..3)],
        );
        let mut place = || [2.0 + 13.0 * rng.f64(), 2.0 + 10.0 * rng.f64()];
        let (start, goal) = (place(), place());
        let (length, width) = (0.3 + 3.0 * rng.f64(), 0.3 + 1.5 * rng.f64());
        let wedge = Footprint::polygon([
            [0.6 * length, 0.0],
            [-0.2, width / 2.0],
            [-0.2, -width / 2.0],
        ]);
        let footprint = if rng.bool() {
            wedge
        } else {
            Footprint::rectangle(length, width)
        };
        let builder = Vehicle::builder(map, footprint)
            .turn_cost(turn)
            .reverse_cost(reverse);
        let Ok(vehicle) = builder
            .start(start, 45.0)
            .goal(goal, rng.bool().then_some(90.0))
            .build()
        else {
            continue;
        };
        let priced = |&from: &GridPose| {
            successors(&vehicle, from)
                .into_iter()
                .map(move |(motion, to)| {
                    let length = if from.heading % 2 == 0 { 1.0 } else { SQRT_2 };
                    (
                        to,
                        ([length, length * reverse.unwrap_or(0.0), turn, turn][motion as usize]
                            * 1e7) as u64,
                    )
                })
        };
        let twin = from_fn(vehicle.start(), priced)
            .goal(|pose| vehicle.is_goal(pose))
            .dijkstra()
            .into_plan();
        let plan = Driver::new(&vehicle).drive().into_plan();
        assert_eq!(plan.is_ok(), twin.is_ok());
        seen[usize::from(plan.is_ok())] += 1;
        if let (Ok(plan), Ok(twin)) = (plan, twin) {
            let least = f64::from(u32::try_from(twin.cost()).unwrap()) / 1e7;
            assert!((vehicle.trajectory(&plan).cost() - least).abs() < 1e-3);
            assert!(
                Driver::new(&vehicle)
                    .reachable()
                    .unwrap()
                    .is_open(vehicle.goal())
            );
            assert!(seen[1] > 5 || check(&vehicle, 2000).is_ok());
        }
    }
    assert!(seen.iter().all(|&count| count > 30), "{seen:?}");
}

fn cart(map: &str, length: f64, width: f64) -> robot::drive::VehicleBuilder {
    Vehicle::builder(
        map.replace('/', "\n").parse().unwrap(),
        Footprint::rectangle(length, width),
    )
}

#[test]
fn it_backs_out_of_an_aisle_too_narrow_to_turn_in() {
    let aisle =
        cart("........./........./.........", 2.3, 1.1).frame(MapFrame::new(0.5, [-1.0, 0.0]));
    let aisle = aisle
        .start([2.25, 0.75], 360.0)
        .goal([0.25, 0.75], Some(0.0));
    let vehicle = aisle.clone().build().unwrap();
    let trajectory = vehicle.trajectory(&Driver::new(&vehicle).drive().into_plan().unwrap());
    assert_eq!(
        (
            trajectory.cost(),
            trajectory.length(),
            trajectory.waypoints().len()
        ),
        (4.0, 2.0, 2)
    );
    let vehicle = aisle.reverse_cost(None).build().unwrap();
    assert_eq!(
        (
            Driver::new(&vehicle).drive().outcome,
            vehicle.why_no_route()
        ),
        (Outcome::Unsolvable, Reason::NoRoom)
    );
}

#[test]
fn a_goal_out_of_reach_has_a_reason_and_a_limit_covers_the_preparation() {
    let to = |x| {
        cart("..#..", 1.0, 1.0)
            .start([0.5, 0.5], 0.0)
            .goal([x, 0.5], None)
            .build()
            .unwrap()
    };
    assert_eq!(
        [to(2.5).why_no_route(), to(4.5).why_no_route()],
        [Reason::GoalBlocked, Reason::WalledOff]
    );
    assert_eq!(
        to(4.5).estimate(&GridPose {
            cell: Pos::ORIGIN,
            heading: 0
        }),
        u64::MAX
    );
    let limits = Limits::new().timeout(std::time::Duration::ZERO);
    assert_eq!(
        Driver::new(&to(1.5)).limits(limits).drive().outcome,
        Outcome::Stopped(Limit::Time)
    );
}

#[test]
fn bad_numbers_are_refused_by_name() {
    let good = |length| {
        cart("...#", length, 1.0)
            .start([1.5, 0.5], 0.0)
            .goal([0.5, 0.5], None)
    };
    for (builder, words) in [
        (good(0.0), "size of the body"),
        (good(f64::NAN), "size of the body"),
        (good(257.0), "257 cells across"),
        (good(1.0).clearance(-1.0), "clearance"),
        (good(1.0).clearance(0.1), "edge of the map"),
        (good(1.0).turn_cost(f64::INFINITY), "turn cost"),
        (good(1.0).reverse_cost(Some(0.0)), "reverse cost"),
        (
            good(1.0).start([3.5, 0.5], 0.0),
            "solid cell at 3.500,0.500",
        ),
        (good(1.0).start([1.5, 0.5], f64::NAN), "heading"),
        (good(1.0).goal([4.0, 0.5], None), "goal is off the map"),
        (
            good(1.0).goal([f64::NAN, 1e300], None),
            "goal is off the map",
        ),
    ] {
        let error = builder.build().unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert_eq!(
        cart("..", 1.0, 1.0).build().unwrap_err(),
        VehicleError::Missing("start")
    );
}
