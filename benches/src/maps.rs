//! Maps from a fixed seed. A robot starts at the top left of each, and its goal is at the bottom right.

use fastrand::Rng;
use grid_core::{Direction, Grid, Mask, Pos, Rect, Size};
use robot::{Robot, Router};

fn clear(mask: &mut Mask, corner: Pos, size: Size) {
    for cell in Rect::new(corner, size).cells() {
        if mask.size().contains(cell) {
            mask.set(cell, false);
        }
    }
}

/// Square blocks of `block` cells a side, each solid with this chance.
#[must_use]
pub fn noise(size: Size, solid: f64, block: usize, seed: u64) -> Mask {
    let mut rng = Rng::with_seed(seed);
    let blocks = Mask::from_fn(
        Size::new(size.height().div_ceil(block), size.width().div_ceil(block)),
        |_| rng.f64() < solid,
    );
    Mask::from_fn(size, |cell| {
        blocks[Pos::new(cell.row / block as i32, cell.col / block as i32)]
    })
}

/// Single solid cells, with `room` cells clear in the two corners.
#[must_use]
pub fn littered(side: usize, solid: f64, room: usize, seed: u64) -> Mask {
    let mut mask = noise(Size::new(side, side), solid, 1, seed);
    for corner in [0, (side - room) as i32] {
        clear(&mut mask, Pos::new(corner, corner), Size::new(room, room));
    }
    mask
}

/// The first littered map on which the 2×1 robot has a route.
///
/// # Panics
/// If a hundred seeds give none.
#[must_use]
pub fn scattered(side: usize, solid: f64) -> Mask {
    let has_route = |mask: &Mask| {
        Robot::builder(mask.clone())
            .build()
            .is_ok_and(|robot| Router::new(&robot).route().into_plan().is_ok())
    };
    (0..100)
        .map(|seed| littered(side, solid, 4, seed))
        .find(has_route)
        .expect("some seed has a route")
}

/// Rooms of 31×31, with a door three wide in each wall.
#[must_use]
pub fn rooms(side: usize) -> Mask {
    let mut rng = Rng::with_seed(1);
    let is_wall = |at: i32| at % 32 == 31 && at + 1 < side as i32;
    let mut mask = Mask::from_fn(Size::new(side, side), |cell| {
        is_wall(cell.row) || is_wall(cell.col)
    });
    for room in Size::new(side / 32, side / 32).cells() {
        clear(
            &mut mask,
            Pos::new(32 * room.row + 31, 32 * room.col + rng.i32(0..29)),
            Size::new(1, 3),
        );
        clear(
            &mut mask,
            Pos::new(32 * room.row + rng.i32(0..29), 32 * room.col + 31),
            Size::new(3, 1),
        );
    }
    mask
}

/// A perfect maze, dug depth first, with corridors two wide.
#[must_use]
pub fn maze(side: usize) -> Mask {
    let mut rng = Rng::with_seed(1);
    let mut mask = Mask::from_fn(Size::new(side, side), |_| true);
    let mut dug = Mask::new(Size::new((side + 1) / 3, (side + 1) / 3));
    let mut trail = vec![Pos::ORIGIN];
    while let Some(&here) = trail.last() {
        dug.set(here, true);
        let onward: Vec<Pos> = Direction::ALL
            .iter()
            .map(|&way| here + way)
            .filter(|&to| dug.is_open(to))
            .collect();
        let Some(to) = rng.choice(onward) else {
            trail.pop();
            continue;
        };
        let corridor = if to.row == here.row {
            Size::new(2, 5)
        } else {
            Size::new(5, 2)
        };
        clear(
            &mut mask,
            Pos::new(3 * here.min(to).row, 3 * here.min(to).col),
            corridor,
        );
        trail.push(to);
    }
    clear(
        &mut mask,
        Pos::new(side as i32 - 4, side as i32 - 4),
        Size::new(4, 4),
    );
    mask
}

/// A tenth solid, and the goal walled in.
#[must_use]
pub fn no_route(side: usize) -> Mask {
    let mut mask = littered(side, 0.1, 4, 1);
    let wall = side as i32 - 5;
    for along in wall..side as i32 {
        mask.set(Pos::new(wall, along), true);
        mask.set(Pos::new(along, wall), true);
    }
    mask
}

/// All six kinds, by name.
#[must_use]
pub fn all(side: usize) -> [(&'static str, Mask); 6] {
    [
        ("open", Mask::new(Size::new(side, side))),
        ("10% solid", scattered(side, 0.1)),
        ("20% solid", scattered(side, 0.2)),
        ("rooms", rooms(side)),
        ("maze", maze(side)),
        ("no route", no_route(side)),
    ]
}

/// A block of the city, with the widths of the roads on two of its sides.
struct Block {
    is_built: bool,
    street: i32,
    avenue: i32,
}

/// Blocks of houses between streets that run at an angle, with squares and parks left open.
#[must_use]
pub fn city(side: usize) -> Mask {
    let mut rng = Rng::with_seed(1);
    let blocks = Grid::from_fn(Size::new(side / 8, side / 8), |_| Block {
        is_built: rng.u8(..10) < 7,
        street: rng.i32(5..12),
        avenue: rng.i32(5..12),
    });
    let is_house = |cell: Pos| {
        let along = (12 * cell.row + 5 * cell.col) / 13;
        let across = (12 * cell.col - 5 * cell.row + 5 * side as i32) / 13;
        let block = &blocks[Pos::new(along / 28, across / 40)];
        block.is_built && along % 28 >= block.street && across % 40 >= block.avenue
    };
    Mask::from_fn(Size::new(side, side), is_house)
}

/// Halls of various sizes, each joined to the one before by a corridor.
#[must_use]
pub fn dungeon(side: usize) -> Mask {
    let mut rng = Rng::with_seed(1);
    let mut mask = Mask::from_fn(Size::new(side, side), |_| true);
    let halls = side as i32 / 20;
    let mut before: Option<Pos> = None;
    for hall in 0..halls * halls {
        let row = hall / halls;
        let along = hall % halls;
        let col = if row % 2 == 0 {
            along
        } else {
            halls - 1 - along
        };
        let corner = Pos::new(20 * row + rng.i32(1..5), 20 * col + rng.i32(1..5));
        let room_size = Size::new(rng.usize(7..15), rng.usize(7..15));
        clear(&mut mask, corner, room_size);
        let middle = Pos::new(corner.row + 3, corner.col + 3);
        if let Some(from) = before.replace(middle) {
            dig_corridor(&mut mask, from, middle);
        }
    }
    mask
}

/// Three cells wide, first along the row and then along the column.
fn dig_corridor(mask: &mut Mask, from: Pos, to: Pos) {
    let rows = from.row.abs_diff(to.row) as usize;
    let cols = from.col.abs_diff(to.col) as usize;
    clear(
        mask,
        Pos::new(from.row, from.col.min(to.col)),
        Size::new(3, cols + 3),
    );
    clear(
        mask,
        Pos::new(from.row.min(to.row), to.col),
        Size::new(rows + 3, 3),
    );
}

/// Rooms of 7×7, with a door one cell wide in four walls of five.
#[must_use]
pub fn cells(side: usize) -> Mask {
    let mut rng = Rng::with_seed(1);
    let mut mask = Mask::from_fn(Size::new(side, side), |cell| {
        cell.row % 8 == 0 || cell.col % 8 == 0
    });
    for room in Size::new(side / 8, side / 8).cells() {
        for door in [
            Pos::new(8 * room.row, 8 * room.col + rng.i32(1..8)),
            Pos::new(8 * room.row + rng.i32(1..8), 8 * room.col),
        ] {
            mask.set(door, rng.u8(..5) == 0);
        }
    }
    mask
}

/// Rows of racks with aisles of 64 cells, cross aisles, and pallets left standing, inside an outer wall.
#[must_use]
pub fn warehouse(side: usize) -> Mask {
    let mut rng = Rng::with_seed(1);
    let extent = Size::new(side, side);
    let side = side as i32;
    let is_inside = |it: i32, margin: i32| (margin..side - margin).contains(&it);
    let mut mask = Mask::from_fn(extent, |Pos { row, col }| {
        let is_rack = is_inside(row, 90)
            && is_inside(col, 90)
            && (col - 90) % 114 < 50
            && (row - 90) % 350 < 270;
        is_rack || !is_inside(row, 2) || !is_inside(col, 2)
    });
    for _ in 0..side / 20 {
        let corner = Pos::new(rng.i32(90..side - 120), rng.i32(90..side - 120));
        mask.set_all(Rect::new(corner, Size::new(24, 24)).cells(), true);
    }
    mask
}

/// Weights from 1 to 8, in square patches of `patch` cells a side.
#[must_use]
pub fn patches(side: usize, patch: usize) -> Grid<u8> {
    let mut rng = Rng::with_seed(1);
    let across = side.div_ceil(patch);
    let weights = Grid::from_fn(Size::new(across, across), |_| rng.u8(1..=8));
    Grid::from_fn(Size::new(side, side), |cell| {
        weights[Pos::new(cell.row / patch as i32, cell.col / patch as i32)]
    })
}
