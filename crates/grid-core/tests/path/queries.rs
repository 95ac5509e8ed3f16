//! Whole queries.

use grid_core::path::{Diagonals, NoPath, Terrain, scenarios};
use grid_core::{Grid, Limits, Mask, Pos, Size};
use itertools::Itertools;

use crate::world::{RULES, World, assert_close};

#[test]
fn paths_are_cheapest_as_the_map_changes() {
    let mut found = 0;
    for seed in 0..400 {
        let mut world = World::random(seed);
        for _ in 0..5 {
            let start = world.random_cell();
            let goals = world.random_goals();
            let answer = world.view().finder().path_to_any(start, goals.clone());
            world.check_answer(&answer, start, &goals, 1.0);
            found += usize::from(answer.is_ok());
            world.change_some(12);
        }
    }
    assert!(found > 1000, "{found}");
}

#[test]
fn a_suboptimal_path_keeps_to_its_bound() {
    let mut dearer = 0;
    for seed in 1000..1300 {
        let mut world = World::random(seed);
        for factor in [1.05, 1.5, 10.0] {
            let start = world.random_cell();
            let goals = world.random_goals();
            let mut finder = world.view().finder().suboptimality(factor);
            let answer = finder.path_to_any(start, goals.clone());
            world.check_answer(&answer, start, &goals, factor);
            if let (Ok(path), Ok(least)) = (answer, world.least_cost(start, &goals)) {
                dearer += usize::from(path.cost() > least * 1.001);
            }
            world.change_some(12);
        }
    }
    assert!(dearer > 20, "{dearer}");
}

#[test]
fn the_nearest_cell_is_nearest_and_then_cheapest() {
    for seed in 2000..2300 {
        let mut world = World::random(seed);
        let start = world.random_cell();
        let mut goals = world.random_goals();
        let costs = world.costs_from(start);
        goals.retain(|&goal| costs[goal].is_none());
        goals.push(Pos::new(-world.rng.i32(1..200), world.rng.i32(-50..200)));
        let gap = |cell: Pos| {
            let offsets = goals.iter().map(|&goal| goal - cell);
            offsets.map(|it| it.rows.pow(2) + it.cols.pow(2)).min()
        };
        let reached = costs.iter().filter_map(|(cell, &cost)| Some((cell, cost?)));
        let nearest = reached.min_set_by_key(|&(cell, _)| gap(cell));
        let least = nearest.iter().map(|&(_, cost)| cost).min_by(f64::total_cmp);

        let path = world.view().finder().nearest(start, goals.clone()).ok();
        assert_close(path.as_ref().map(grid_core::path::Path::cost), least);
        if let Some(path) = path {
            world.check_steps(&path);
            assert_eq!(gap(path.end()), gap(nearest[0].0));
        }
    }
}

#[test]
fn the_general_engines_agree_on_a_terrain_as_a_state_space() {
    let mut compared = 0;
    for seed in 3000..3100 {
        let mut world = World::random(seed);
        let start = world.random_cell();
        let goal = world.random_cell();
        let terrain = world.view();
        let least = world.least_cost(start, &[goal]).ok();
        if least.is_some_and(|least| least * terrain.cost_scale() > 1e18) {
            continue;
        }
        let plan = terrain.search(start, goal).astar().into_plan().ok();
        assert_eq!(plan.is_some(), least.is_some());
        if let (Some(plan), Some(least)) = (plan, least) {
            let expected = (least * terrain.cost_scale()) as u64;
            assert!(plan.cost().abs_diff(expected) <= expected / 100_000);
            compared += 1;
        }
    }
    assert!(compared > 30, "{compared}");
}

#[test]
fn a_terrain_has_an_admissible_heuristic() {
    for seed in 0..20 {
        grid_core::search::check(&World::random(seed).terrain, 1000).unwrap();
    }
}

#[test]
fn a_path_across_open_ground_bends_once() {
    let corners = [[5, 3], [5, 63], [35, 3], [35, 63]].map(Pos::from);
    for (diagonals, weight) in RULES.into_iter().cartesian_product([1.0, 0.3]) {
        let terrain = Terrain::from_fn(Size::new(40, 70), |_| Some(weight)).diagonals(diagonals);
        for (from, to) in corners.into_iter().tuple_windows() {
            let by_search = terrain.path(from, to).unwrap();
            let by_field = terrain.field([to]).path(from).unwrap();
            assert!(by_search.waypoints().len() <= 3, "{diagonals:?}");
            assert!(by_field.waypoints().len() <= 3, "{diagonals:?}");
        }
    }
}

#[test]
fn nearly_equal_weights_cause_few_repeated_expansions() {
    let mut rng = fastrand::Rng::with_seed(1);
    let size = Size::new(150, 150);
    for diagonals in RULES {
        let terrain =
            Terrain::from_fn(size, |_| Some(1.0 + rng.f64() / 1000.0)).diagonals(diagonals);
        let limits = Limits::new().max_states(2 * size.area() as u64);
        let mut finder = terrain.finder().limits(limits);
        assert!(finder.path(Pos::ORIGIN, Pos::new(90, 149)).is_ok());
    }
}

#[test]
fn numbers_that_are_no_weights_are_solid() {
    let raster = [0.5_f32, 0.0, -1.0, f32::INFINITY, f32::NAN];
    let grid = Grid::from_values(Size::new(1, 5), raster).unwrap();
    let terrain = Terrain::weighted(&grid, |&weight| Some(weight));
    let weights = grid.size().cells().map(|cell| terrain.weight(cell));
    assert_eq!(weights.collect_vec(), [Some(0.5), None, None, None, None]);
    let costs = terrain.field([Pos::ORIGIN]).costs().into_values();
    assert_eq!(costs[..2], [0.0, f64::INFINITY]);
}

#[test]
fn an_empty_map_has_no_start() {
    let mut terrain = Terrain::new(&Mask::default()).diagonals(Diagonals::NoCutting);
    terrain.prepare_landmarks(4, Limits::new()).unwrap();
    let answer = terrain.for_unit(2).path(Pos::ORIGIN, Pos::ORIGIN);
    assert_eq!(answer, Err(NoPath::StartBlocked.into()));
    assert_eq!(terrain.field([Pos::ORIGIN]).cost(Pos::ORIGIN), None);
}

#[test]
fn many_trips_have_the_costs_of_their_paths() {
    let mut world = World::random(7);
    let trips: Vec<(Pos, Pos)> = (0..300)
        .map(|_| (world.random_cell(), world.random_cell()))
        .collect();
    let costs = world.view().finder().costs(&trips).unwrap();
    for (&cost, &(start, goal)) in costs.iter().zip_eq(&trips) {
        assert_close(cost, world.least_cost(start, &[goal]).ok());
    }
    #[cfg(feature = "rayon")]
    {
        assert_eq!(world.view().finder().par_costs(&trips), Ok(costs));
        let mut finder = world.view().finder().limits(Limits::new().max_states(9));
        assert_eq!(finder.par_costs(&trips), Err(grid_core::Limit::States));
    }
}

#[test]
fn threads_share_a_terrain() {
    let terrain = &Terrain::new(&Mask::new(Size::new(50, 50)));
    let check_row = move |row| {
        for col in 0..50 {
            let path = terrain.path(Pos::new(row, col), Pos::ORIGIN).unwrap();
            assert_eq!(path.cost() as i32, row + col);
        }
    };
    std::thread::scope(|scope| {
        for row in 0..4 {
            scope.spawn(move || check_row(row));
        }
    });
}

#[test]
fn a_faulty_scenario_is_named_by_its_line() {
    let refusal = |line| {
        let text = format!("version 1\r\n\r\n{line}");
        scenarios(&text, Size::new(2, 4)).unwrap_err().to_string()
    };
    assert_eq!(
        refusal("0 a 2 4 0 0 1 1 1"),
        "line 3: the scenario is for a 4x2 map, but this one is 2x4"
    );
    assert_eq!(refusal("0 a 4 2 0 0 1 2 1"), "line 3: (2,1) is off the map");
    assert!(refusal("0 a 4 2 0 0").starts_with("line 3: expected"));
}
