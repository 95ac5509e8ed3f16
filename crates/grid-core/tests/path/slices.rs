//! Searches and fields in slices, while the map changes under them.

use grid_core::path::{Diagonals, Terrain};
use grid_core::{Limit, Limits, Mask, NoSolution, Pos, Size};

use crate::world::World;

fn at_most(states: u64) -> Limits {
    Limits::new().max_states(states)
}

#[test]
fn the_answer_is_for_the_map_of_the_last_slice() {
    let mut pauses = 0;
    for seed in 5000..5600 {
        let mut world = World::random(seed);
        let start = world.random_cell();
        let goals = world.random_goals();
        let factor = [1.0, 1.0, 1.2][world.rng.usize(..3)];
        let slice = at_most(world.rng.u64(1..40));
        let mut search = world
            .view()
            .path_in_steps(start, goals.clone())
            .suboptimality(factor);
        let mut changes_left = world.rng.usize(..12);
        let answer = loop {
            let answer = search.advance(&world.terrain, slice.clone());
            let Err(NoSolution::Stopped { lower_bound, .. }) = answer else {
                break answer;
            };
            pauses += 1;
            if changes_left == 0 {
                continue;
            }
            changes_left -= 1;
            let least = world.least_cost(start, &goals).unwrap();
            assert!(lower_bound <= (least * 1.000_001) as u64);
            // A change on the way that it favours is the most likely to mislead it.
            if let Some(path) = search.closest(&world.terrain) {
                world.check_steps(&path);
                let place = world.rng.usize(..=path.len());
                if place > 0 {
                    world.change(path.cells().nth(place).unwrap());
                }
            }
            world.change_some(3);
        };
        world.check_answer(&answer, start, &goals, factor);
    }
    assert!(pauses > 2000, "{pauses}");
}

#[test]
fn slices_do_no_work_twice() {
    for seed in 6000..6100 {
        let mut world = World::random(seed);
        let start = world.random_cell();
        let goal = world.random_cell();
        let mut finder = world.view().finder();
        let whole = finder.path(start, goal);
        let mut search = world.view().path_in_steps(start, [goal]);
        let mut slices = 1;
        let resumed = loop {
            match search.advance(&world.terrain, at_most(5)) {
                Err(NoSolution::Stopped { .. }) => slices += 1,
                answer => break answer,
            }
        };
        assert_eq!(resumed, whole);
        assert_eq!(slices, finder.stats().states.div_ceil(5).max(1));
    }
}

#[test]
fn a_door_that_swings_in_every_frame_does_not_starve_a_search() {
    let open = Mask::from_fn(Size::new(60, 60), |cell| {
        cell.col % 6 == 5 && cell.row % 50 != 20
    });
    for diagonals in [Diagonals::Never, Diagonals::NoCutting] {
        let mut terrain = Terrain::new(&open).diagonals(diagonals);
        let mut search = terrain.path_in_steps(Pos::new(59, 0), [Pos::new(59, 58)]);
        assert!(search.advance(&terrain, at_most(1)).is_err());
        // A slice has room for the nine cells around the door, and a few more.
        for frame in 0.. {
            terrain.set(Pos::new(59, 2), (frame % 2 == 1).then_some(1.0));
            if search.advance(&terrain, at_most(12)).is_ok() {
                break;
            }
            assert!(frame < 2000);
        }
    }
}

#[test]
fn a_field_in_slices_is_right_whenever_it_is_done() {
    let mut pauses = 0;
    for seed in 7000..7250 {
        let mut world = World::random(seed);
        let goals = world.random_goals();
        let slice = at_most(world.rng.u64(1..60));
        let mut field = world.view().field_in_steps(goals.clone());
        assert_eq!(field.cost(goals[0]), None);
        for _ in 0..3 {
            let mut changes_left = 15;
            while let Err(limit) = field.advance(&world.terrain, slice.clone()) {
                assert_eq!(limit, Limit::States);
                pauses += 1;
                if let Some(path) = field.path(world.random_cell()) {
                    assert!(goals.contains(&path.end()));
                }
                if changes_left > 0 && world.rng.bool() {
                    changes_left -= 1;
                    world.change_some(3);
                }
            }
            world.check_field(&field, &goals);
            world.change_some(6);
        }
    }
    assert!(pauses > 2000, "{pauses}");
}

#[test]
fn a_door_that_keeps_shutting_does_not_starve_a_search() {
    let door = Pos::new(20, 30);
    let weight =
        |cell: Pos| (cell.col != 30 || cell == door).then_some(1 + cell.row * cell.col % 7);
    let behind_the_door = Pos::new(39, 59);
    let on_this_side = Pos::new(39, 29);
    for goals in [vec![behind_the_door], vec![behind_the_door, on_this_side]] {
        let mut terrain = Terrain::from_fn(Size::new(40, 60), weight);
        let open = terrain.weight(door);
        let mut search = terrain.path_in_steps(Pos::ORIGIN, goals.clone());
        let path = (0..500).find_map(|frame| {
            terrain.set(door, open.filter(|_| frame / 3 % 2 == 0));
            search.advance(&terrain, Limits::new().max_states(50)).ok()
        });
        let best = terrain.finder().path_to_any(Pos::ORIGIN, goals).unwrap();
        assert!((path.unwrap().cost() - best.cost()).abs() < 1e-9);
    }
}
