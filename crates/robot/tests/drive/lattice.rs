//! The lattice: its moves against the true outline, and its routes against Dijkstra's.

use std::f64::consts::{FRAC_PI_4, SQRT_2};

use fastrand::Rng;
use grid_core::search::{check, from_fn};
use grid_core::{Mask, NoSolution, Offset, Size, StateSpace, Successors};
use itertools::{Itertools, iproduct};
use robot::Reason;
use robot::drive::{Driver, GridPose, MapFrame, Motion, PoseLattice, Vehicle, Waypoint};

use crate::cart;
use crate::replay::{Shape, Stretch, distance, square};

const MOTIONS: [Motion; 4] = [
    Motion::Forward,
    Motion::Backward,
    Motion::Left,
    Motion::Right,
];

fn stretch(heading: u8, motion: Motion) -> Stretch {
    let step = if heading.is_multiple_of(2) {
        1.0
    } else {
        SQRT_2
    };
    let [length, turn] = match motion {
        Motion::Forward => [step, 0.0],
        Motion::Backward => [-step, 0.0],
        Motion::Left => [0.0, FRAC_PI_4],
        Motion::Right => [0.0, -FRAC_PI_4],
    };
    let from = Waypoint {
        x: 0.0,
        y: 0.0,
        heading: 45.0 * f64::from(heading),
    };
    Stretch { from, length, turn }
}

/// The cells that come within `margin` of the shape in the course of a move.
fn swept(shape: &Shape, stretch: Stretch, margin: f64) -> Vec<Offset> {
    let moments = stretch.moments(shape.reach());
    let bodies = moments.map(|pose| shape.corners_at(pose)).collect_vec();
    let is_met = |offset: &Offset| {
        let cell = square([offset.cols.into(), (-offset.rows).into()]);
        bodies
            .iter()
            .any(|body| distance(body, &cell) <= shape.radius + margin)
    };
    let around = iproduct!(-5..=5, -5..=5).map(|(rows, cols)| Offset::new(rows, cols));
    around.filter(is_met).collect()
}

fn moves(lattice: &PoseLattice, pose: GridPose) -> Vec<(Motion, GridPose)> {
    let mut next = Successors::new();
    lattice.successors(&pose, &mut next);
    next.drain().collect()
}

#[test]
fn a_move_is_legal_just_where_its_swept_cells_are_open() {
    let mut rng = Rng::with_seed(1);
    let mut legal = 0;
    let mut illegal = 0;
    for round in 0..9 {
        let shape = Shape::random(&mut rng, round);
        let map = Mask::from_fn(Size::new(24, 70), |cell| cell.col > 12 && rng.f32() < 0.03);
        let vehicle = Vehicle::builder(map.clone(), shape.footprint.clone())
            .clearance(shape.clearance)
            .start([6.0, 12.0], 0.0)
            .goal([6.0, 12.0], None)
            .lattice(true)
            .build()
            .unwrap();
        for (heading, motion) in iproduct!(0..8, MOTIONS) {
            let stretch = stretch(heading, motion);
            // A turn may be checked with a tenth of a cell to spare. A step is exact but for the
            // sampling here.
            let spare = if stretch.turn == 0.0 { 0.026 } else { 0.11 };
            let needed = swept(&shape, stretch, 0.0);
            let enough = swept(&shape, stretch, spare);
            for cell in map.size().cells() {
                let are_open = |cells: &[Offset]| cells.iter().all(|&it| map.is_open(cell + it));
                let moves = moves(vehicle.lattice().unwrap(), GridPose { cell, heading });
                if moves.iter().any(|&(step, _)| step == motion) {
                    assert!(are_open(&needed), "{round} {cell} {heading} {motion}");
                    legal += 1;
                } else {
                    assert!(!are_open(&enough), "{round} {cell} {heading} {motion}");
                    illegal += 1;
                }
            }
        }
    }
    assert!(legal > 50_000 && illegal > 50_000, "{legal} {illegal}");
}

/// The least cost, by Dijkstra's algorithm on finer units.
fn least_cost(lattice: &PoseLattice, turn_cost: f64, reverse_cost: f64) -> Option<f64> {
    const UNITS: f64 = 1e7;
    let price = move |heading, motion| match stretch(heading, motion).length {
        0.0 => turn_cost,
        length if length < 0.0 => -length * reverse_cost,
        length => length,
    };
    let priced_moves = |&from: &GridPose| {
        let moves = moves(lattice, from).into_iter();
        moves.map(move |(motion, to)| (to, (price(from.heading, motion) * UNITS) as u64))
    };
    let space = from_fn(lattice.start(), priced_moves);
    let plan = space
        .goal(|pose| lattice.is_goal(pose))
        .dijkstra()
        .into_plan()
        .ok()?;
    Some(f64::from(u32::try_from(plan.cost()).unwrap()) / UNITS)
}

#[test]
fn the_route_costs_what_dijkstra_finds_without_a_heuristic() {
    let mut rng = Rng::with_seed(2);
    let mut solved = 0;
    let mut unsolvable = 0;
    for round in 0..500 {
        let map = Mask::from_fn(Size::new(14, 17), |_| rng.f32() < 0.05);
        let turn_cost = [0.0, 0.3, 4.0][rng.usize(..3)];
        let reverse_cost = [None, Some(0.01), Some(2.5)][rng.usize(..3)];
        let [start, goal] = [(); 2].map(|()| [2.0 + 13.0 * rng.f64(), 2.0 + 10.0 * rng.f64()]);
        let builder = Vehicle::builder(map.clone(), Shape::random(&mut rng, round).footprint)
            .turn_cost(turn_cost)
            .reverse_cost(reverse_cost)
            .start(start, 45.0)
            .goal(goal, rng.bool().then_some(90.0))
            .lattice(true);
        let Ok(vehicle) = builder.build() else {
            continue;
        };
        let lattice = vehicle.lattice().unwrap();
        let found = Driver::new(&vehicle).drive();
        let Some(least) = least_cost(lattice, turn_cost, reverse_cost.unwrap_or(0.0)) else {
            assert!(found.unwrap_err().reason().is_some());
            unsolvable += 1;
            continue;
        };
        assert!((found.unwrap().cost() - least).abs() < 1e-3);
        let goal_cell = MapFrame::default().cell(goal, map.size()).unwrap();
        assert!(
            Driver::new(&vehicle)
                .reachable()
                .unwrap()
                .is_open(goal_cell)
        );
        assert!(solved > 5 || check(lattice, 2000).is_ok());
        solved += 1;
    }
    assert!(solved > 30 && unsolvable > 30, "{solved} {unsolvable}");
}

#[test]
fn it_backs_out_of_an_aisle_too_narrow_to_turn_in() {
    let aisle = cart("........./........./.........", 2.3, 1.1)
        .frame(MapFrame::new(0.5, [-1.0, 0.0]))
        .start([2.25, 0.75], 360.0)
        .goal([0.25, 0.75], Some(0.0))
        .lattice(true);
    let route = Driver::new(&aisle.clone().build().unwrap())
        .drive()
        .unwrap();
    assert_eq!(
        (route.cost(), route.length(), route.waypoints().len()),
        (4.0, 2.0, 2)
    );
    let found = Driver::new(&aisle.reverse_cost(None).build().unwrap()).drive();
    assert_eq!(found, Err(NoSolution::Unsolvable(Reason::NoRoom)));
}
