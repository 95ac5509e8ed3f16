//! What a change of the map costs, counted in states, and what follows it.

use fastrand::Rng;
use grid_core::path::{Diagonals, NoPath, Terrain};
use grid_core::{Grid, Limit, Limits, Mask, Pos, Regions, Size};

use crate::world::{World, assert_close};

fn at_most(states: u64) -> Limits {
    Limits::new().max_states(states)
}

fn states_of_a_path(terrain: &Terrain, from: Pos, to: Pos) -> u64 {
    let mut finder = terrain.finder();
    finder.path(from, to).unwrap();
    finder.stats().states
}

/// Weights from 1 to 8, in patches of 8×8.
fn patches(side: usize) -> Terrain {
    let mut rng = Rng::with_seed(1);
    let patches = Grid::from_fn(Size::new(side / 8, side / 8), |_| rng.u8(1..=8));
    let weight = |cell: Pos| Some(patches[Pos::new(cell.row / 8, cell.col / 8)]);
    Terrain::from_fn(Size::new(side, side), weight).diagonals(Diagonals::NoCutting)
}

#[test]
fn a_repaired_field_is_right() {
    for seed in 4000..4250 {
        let mut world = World::random(seed);
        let goals = world.random_goals();
        let mut field = world.view().field(goals.clone());
        for round in 0..5 {
            world.check_field(&field, &goals);
            world.change_some(8);
            if round % 2 == 1 {
                world.change(goals[0]);
            }
            field.repair(&world.terrain);
        }
    }
}

#[test]
fn a_field_is_built_anew_for_a_clone_and_after_many_changes() {
    let mut world = World::random(3);
    let goals = world.random_goals();
    let mut field = world.view().field(goals.clone());
    for _ in 0..5000 {
        let cell = world.random_cell();
        world.change(cell);
    }
    field.repair(&world.terrain);
    world.check_field(&field, &goals);

    let mut other = world.terrain.clone();
    other.set(goals[0], None);
    field.repair(&other);
    world.change_some(3);
    field.repair(&world.terrain);
    world.check_field(&field, &goals);
}

#[test]
fn a_repair_costs_what_the_change_touches() {
    let mut terrain = patches(128);
    let mut field = terrain.field([Pos::ORIGIN]);
    for weight in [None, Some(8.0)] {
        terrain.set(Pos::new(125, 125), weight);
        assert_eq!(field.advance(&terrain, at_most(300)), Ok(()));
    }
}

#[test]
fn regions_follow_the_map_across_tiles() {
    let mut rng = Rng::with_seed(1);
    let size = Size::new(130, 200);
    let mut terrain = Terrain::new(&Mask::from_fn(size, |_| rng.f64() < 0.4));
    let mut random_cell = || size.cell(rng.usize(..size.area()));
    let mut joined = 0;
    for round in 0..200 {
        // Every other change is at the border of a tile.
        let mut cell = random_cell();
        if round % 2 == 0 {
            cell = Pos::new(63 + cell.row % 2, cell.col);
        } else if round % 4 == 1 {
            cell = Pos::new(cell.row, 127 + cell.col % 2);
        }
        terrain.set(cell, terrain.map().is_solid(cell).then_some(1.0));
        let labels = terrain.map().open().components().labels();
        let from = cell.within(1, grid_core::Metric::Manhattan);
        for from in from.filter(|&from| size.contains(from)) {
            for _ in 0..10 {
                let to = random_cell();
                let is_joined = labels[from] != 0 && labels[from] == labels[to];
                assert_eq!(terrain.connects(from, to), is_joined);
                joined += usize::from(is_joined);
            }
        }
    }
    assert!(joined > 500, "{joined}");
}

#[test]
fn shutting_the_only_door_needs_no_search() {
    let mut terrain = Terrain::new(&"..#..\n.....".parse().unwrap());
    let door = Pos::new(1, 2);
    let failure = |terrain: &Terrain| {
        let mut finder = terrain.finder().limits(at_most(0));
        finder.path(Pos::ORIGIN, Pos::new(0, 4)).unwrap_err()
    };
    terrain.set(door, None);
    assert_eq!(failure(&terrain), NoPath::WalledOff.into());
    terrain.set(door, Some(1.0));
    assert_eq!(failure(&terrain).limit(), Some(Limit::States));
}

#[test]
fn jump_point_search_comes_back_when_the_mud_has_dried() {
    let size = Size::new(100, 100);
    let mut terrain = Terrain::from_fn(size, |_| Some(2)).diagonals(Diagonals::NoCutting);
    let goal = Pos::new(60, 99);
    for mud in [5.0, 0.5] {
        terrain.set(Pos::new(9, 90), Some(mud));
        assert!(states_of_a_path(&terrain, Pos::ORIGIN, goal) > 90);
        terrain.set(Pos::new(9, 90), Some(2.0));
        assert_eq!(states_of_a_path(&terrain, Pos::ORIGIN, goal), 1);
    }
}

#[test]
fn landmarks_save_most_of_a_search_and_outlast_doors() {
    let mut terrain = patches(128);
    let from = Pos::new(10, 20);
    let to = Pos::new(110, 100);
    let unguided = states_of_a_path(&terrain, from, to);
    terrain.prepare_landmarks(16, Limits::new()).unwrap();
    let guided = states_of_a_path(&terrain, from, to);
    assert!(guided < unguided / 4, "{guided} and {unguided}");

    for door in terrain.path(from, to).unwrap().cells().step_by(9) {
        let weight = terrain.weight(door);
        terrain.set(door, None);
        terrain.set(door, weight);
    }
    assert_eq!(terrain.repair_landmarks(at_most(0)), Ok(()));
    assert_eq!(states_of_a_path(&terrain, from, to), guided);
}

#[test]
fn a_new_way_through_a_wall_is_found_before_and_after_the_landmarks_are_repaired() {
    let mut terrain = patches(256);
    for row in 0..250 {
        terrain.set(Pos::new(row, 128), None);
    }
    terrain.prepare_landmarks(8, Limits::new()).unwrap();
    terrain.set(Pos::new(5, 128), Some(1.0));

    let from = Pos::new(20, 30);
    let to = Pos::new(40, 230);
    let least = terrain.field([to]).cost(from);
    let mut slices = 0;
    let mut states = Vec::new();
    loop {
        let is_done = terrain.repair_landmarks(at_most(20_000)).is_ok();
        assert_close(Some(terrain.path(from, to).unwrap().cost()), least);
        states.push(states_of_a_path(&terrain, from, to));
        slices += 1;
        if is_done {
            break;
        }
    }
    assert!(slices > 2);
    assert!(states[slices - 1] < states[0], "{states:?}");
}
