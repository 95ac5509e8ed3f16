//! `robot::drive` for a 30×20 body in a generated warehouse: the lattice beside pathfinding's A*,
//! and the search at any heading beside the lattice. An argument picks the rows that hold it.

use std::f64::consts::{FRAC_PI_4, SQRT_2};

use benches::{is_picked, maps, race, report};
use grid_core::{Mask, Offset, Pos, Size, StateSpace, Successors};
use itertools::{Itertools, iproduct};
use pathfinding::prelude::astar;
use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};
use robot::drive::{Driver, Footprint, GridPose, MapFrame, Motion, Vehicle, VehicleBuilder};

#[global_allocator]
static HEAP: &PeakMemAlloc<std::alloc::System> = &peakmem_alloc::INSTRUMENTED_SYSTEM;

const SIDE: usize = 1500;
const LENGTH: f64 = 30.0;
const WIDTH: f64 = 20.0;
/// The peer's costs are whole numbers, with this many in a cell.
const UNITS: f64 = 13_860.0;
const MOTIONS: [Motion; 4] = [
    Motion::Forward,
    Motion::Backward,
    Motion::Left,
    Motion::Right,
];

/// Between the centres of two cells.
#[derive(Clone, Copy)]
struct Trip<'a> {
    name: &'a str,
    map: &'a Mask,
    start: [f64; 2],
    goal: [f64; 2],
}

impl Trip<'_> {
    fn builder(self, heading: f64) -> VehicleBuilder {
        Vehicle::builder(self.map.clone(), Footprint::rectangle(LENGTH, WIDTH))
            .start(self.start, heading)
            .goal(self.goal, None)
    }

    fn cell(self, place: [f64; 2]) -> Pos {
        MapFrame::default().cell(place, self.map.size()).unwrap()
    }
}

/// The cost in cells, preparation included.
fn drive(builder: VehicleBuilder) -> Option<f64> {
    let found = Driver::new(&builder.build().unwrap()).drive();
    assert!(
        found
            .as_ref()
            .err()
            .is_none_or(|failure| failure.reason().is_some())
    );
    found.ok().map(|route| route.cost())
}

/// By heading and motion: the cells that the move needs beyond those under the body, which is the
/// least that a search must test. They are found by driving past a single post, so that both sides
/// obey the same rules.
fn needed_cells() -> Vec<[Vec<Offset>; 4]> {
    let post = Pos::new(60, 60);
    let yard = Trip {
        name: "",
        map: &Mask::from_fn(Size::new(121, 121), |cell| cell == post),
        start: [20.5; 2],
        goal: [20.5; 2],
    };
    let probe = yard.builder(0.0).lattice(true).build().unwrap();
    let is_needed = |heading: u8, motion: Motion, offset: Offset| {
        let cell = post - offset;
        let mut next = Successors::new();
        probe
            .lattice()
            .unwrap()
            .successors(&GridPose { cell, heading }, &mut next);
        !is_under_body(heading, offset) && !next.drain().any(|(legal, _)| legal == motion)
    };
    let cells = |heading: u8, motion: Motion| {
        let around = iproduct!(-22..=22, -22..=22).map(|(rows, cols)| Offset::new(rows, cols));
        around
            .filter(|&offset| is_needed(heading, motion, offset))
            .collect()
    };
    (0..8)
        .map(|heading| MOTIONS.map(|motion| cells(heading, motion)))
        .collect()
}

fn is_under_body(heading: u8, offset: Offset) -> bool {
    let (sin, cos) = (FRAC_PI_4 * f64::from(heading)).sin_cos();
    let x = f64::from(offset.cols);
    let y = -f64::from(offset.rows);
    (x * cos + y * sin).abs() < LENGTH / 2.0 && (y * cos - x * sin).abs() < WIDTH / 2.0
}

/// The lattice for pathfinding: a byte a cell, and a pose is 8 times its cell plus its heading. The
/// map's outer wall keeps every index in range.
struct Peer {
    solid: Vec<bool>,
    /// As differences of indices.
    needed: Vec<[Vec<i32>; 4]>,
}

impl Peer {
    const STRIDE: i32 = SIDE as i32;
    const AHEAD: [i32; 8] = {
        let row = Self::STRIDE;
        [1, 1 - row, -row, -1 - row, -1, row - 1, row, row + 1]
    };

    fn new(map: &Mask, needed: &[[Vec<Offset>; 4]]) -> Self {
        let jumps = |cells: &Vec<Offset>| cells.iter().map(|&it| Self::jump(it)).collect();
        Self {
            solid: map.iter().map(|(_, solid)| solid).collect(),
            needed: needed.iter().map(|it| it.each_ref().map(jumps)).collect(),
        }
    }

    fn jump(offset: Offset) -> i32 {
        offset.rows * Self::STRIDE + offset.cols
    }

    fn moves(&self, pose: i32) -> impl Iterator<Item = (i32, u64)> {
        let cell = pose / 8;
        let heading = pose as usize % 8;
        let step = (UNITS * [1.0, SQRT_2][heading % 2]).round() as u64;
        let turn = (UNITS * LENGTH / 2.0) as u64;
        let moves = [
            (pose + 8 * Self::AHEAD[heading], step),
            (pose - 8 * Self::AHEAD[heading], 2 * step),
            (8 * cell + (pose + 1) % 8, turn),
            (8 * cell + (pose + 7) % 8, turn),
        ];
        let is_open = move |jump: &i32| self.solid.get((cell + jump) as usize) == Some(&false);
        let with_needs = moves.into_iter().zip(&self.needed[heading]);
        with_needs.filter_map(move |(to, needed)| needed.iter().all(is_open).then_some(to))
    }

    /// The cost in cells.
    fn drive(&self, start: Pos, goal: Pos) -> Option<f64> {
        let straight_line = |&pose: &i32| {
            let rows = pose / 8 / Self::STRIDE - goal.row;
            let cols = pose / 8 % Self::STRIDE - goal.col;
            (f64::from(rows * rows + cols * cols).sqrt() * (UNITS - 0.001)) as u64
        };
        let first = 8 * Self::jump(start - Pos::ORIGIN);
        let is_goal = |pose: &i32| pose / 8 == Self::jump(goal - Pos::ORIGIN);
        let (_, cost) = astar(&first, |&pose| self.moves(pose), straight_line, is_goal)?;
        Some(f64::from(u32::try_from(cost).unwrap()) / UNITS)
    }
}

fn megabytes_of(job: impl FnOnce() -> Option<f64>) -> usize {
    HEAP.reset_peak_memory();
    job();
    HEAP.get_peak_memory() >> 20
}

fn lattice_against_pathfinding(trip: Trip<'_>, needed: &[[Vec<Offset>; 4]]) {
    let ours = || drive(trip.builder(0.0).lattice(true));
    let peer = || Peer::new(trip.map, needed).drive(trip.cell(trip.start), trip.cell(trip.goal));
    let in_hundredths = |cost: Option<f64>| cost.map(|cost| (cost * 100.0).round());
    let [fast, slow] = race([&mut || in_hundredths(ours()), &mut || in_hundredths(peer())]);
    report(
        &format!("lattice: {}, {} MB", trip.name, megabytes_of(ours)),
        fast,
        slow,
    );
}

/// The answers are compared for whether there is a route, and their costs are printed.
fn any_heading_against_lattice(trip: Trip<'_>) {
    let on_lattice = || drive(trip.builder(0.0).lattice(true));
    let variants = [
        // Between poses of the lattice, it runs the lattice too, to be sure to match it.
        ("poses of the lattice", trip.builder(0.0)),
        ("other poses", trip.builder(1.0)),
        ("turning radius 25", trip.builder(0.0).turning_radius(25.0)),
        ("keeping 10 away", trip.builder(0.0).keep_away(10.0)),
    ];
    let ours = |index: usize| drive(variants[index].1.clone());
    let [lattice_time, times @ ..] = race([
        &mut || on_lattice().is_some(),
        &mut || ours(0).is_some(),
        &mut || ours(1).is_some(),
        &mut || ours(2).is_some(),
        &mut || ours(3).is_some(),
    ]);
    println!(
        "any heading: {}; the lattice costs {:.1?}",
        trip.name,
        on_lattice()
    );
    for (index, time) in times.into_iter().enumerate() {
        let megabytes = megabytes_of(|| ours(index));
        let name = format!(
            "  {}: {:.1?}, {megabytes} MB",
            variants[index].0,
            ours(index)
        );
        report(&name, time, lattice_time);
    }
}

fn main() {
    let map = maps::warehouse(SIDE);
    let mut sealed = map.clone();
    let beside_the_door = (0..SIDE as i32).filter(|row| !(40..55).contains(row));
    sealed.set_all(beside_the_door.map(|row| Pos::new(row, 1420)), true);
    let diagonal = Trip {
        name: "corner to corner",
        map: &map,
        start: [40.5, 40.5],
        goal: [1460.5, 1460.5],
    };
    let across = Trip {
        name: "across the racks",
        map: &map,
        start: [40.5, 700.5],
        goal: [1460.5, 810.5],
    };
    let no_route = Trip {
        name: "no route",
        map: &sealed,
        ..diagonal
    };
    let trips = [diagonal, across, no_route];
    let picked = |kind: &str| {
        let is_wanted = |trip: &Trip<'_>| is_picked(&format!("{kind}: {}", trip.name));
        trips.into_iter().filter(is_wanted).collect_vec()
    };
    for trip in picked("any heading") {
        any_heading_against_lattice(trip);
    }
    for trip in picked("lattice") {
        lattice_against_pathfinding(trip, &needed_cells());
    }
}
