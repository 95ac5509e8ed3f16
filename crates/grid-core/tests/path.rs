//! Paths and fields, against Dijkstra's algorithm on the terrain as a plain state space.

use fastrand::Rng;
use grid_core::path::{Diagonals, NoPath, Path, Terrain, scenarios};
use grid_core::{Grid, Limit, Limits, Mask, NoSolution, Plan, Pos, Search, Size};
use itertools::Itertools;

const RULES: [Diagonals; 3] = [Diagonals::Never, Diagonals::NoCutting, Diagonals::Cutting];

/// The cost of a path in the terrain's units, if the plain rules allow it and agree with what it claims.
fn checked(terrain: &Terrain, path: &Path) -> u64 {
    let cost = Plan::from_states(terrain, &path.cells().collect_vec())
        .unwrap()
        .cost();
    assert_eq!(
        (path.cost() * f64::from(terrain.unit() as u32)).round() as u64,
        cost
    );
    assert_eq!(
        (path.len() + 1, Some(path.start())),
        (path.cells().count(), path.cells().next())
    );
    cost
}

fn random_terrain(rng: &mut Rng) -> (Terrain, [u16; 2]) {
    let widest = [9, 30, 140][rng.usize(..3)];
    let size = Size::new(rng.usize(1..30), rng.usize(1..=widest));
    let (solid, range) = (
        [0.02, 0.1, 0.25, 0.4][rng.usize(..4)],
        [[1, 1], [1, 1], [3, 3], [1, 4], [1, 65535]][rng.usize(..5)],
    );
    let weights = Grid::from_fn(size, |_| {
        (rng.f64() > solid).then(|| rng.u16(range[0]..=range[1]))
    });
    (
        Terrain::weighted(&weights, |&weight| weight)
            .diagonals(RULES[[0, 1, 1, 2][rng.usize(..4)]]),
        range,
    )
}

#[test]
fn a_terrain_has_an_admissible_heuristic() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..20 {
        grid_core::search::check(&random_terrain(&mut rng).0, 1000).unwrap();
    }
}

#[test]
fn a_finder_may_borrow_its_listener_and_frees_the_terrain_at_its_last_use() {
    let (mut terrain, mut calls) = (Terrain::new(&Mask::new(Size::new(9, 9))), 0);
    terrain
        .finder()
        .on_progress(|_| calls += 1)
        .path(Pos::ORIGIN, Pos::new(8, 8))
        .unwrap();
    let mut finder = terrain.finder();
    assert_eq!(finder.path(Pos::ORIGIN, Pos::new(8, 8)).unwrap().len(), 16);
    terrain.set(Pos::ORIGIN, None);
    assert!(calls > 0);
}

#[test]
fn every_query_agrees_with_plain_dijkstra_as_the_map_changes() {
    let (mut rng, mut found) = (Rng::with_seed(1), 0);
    for _ in 0..300 {
        let (mut terrain, range) = random_terrain(&mut rng);
        let size = terrain.size();
        for _ in 0..6 {
            let mut cell = || size.cell(rng.usize(..size.area()));
            let (from, goals) = (cell(), std::iter::repeat_with(cell).take(9).collect_vec());
            let goals = &goals[..[1, 1, 1, 2, 9][rng.usize(..5)]];
            terrain.set(from, Some(range[0]));
            let costs = Search::new(&terrain).starts([from]).costs().unwrap();
            let least = goals.iter().filter_map(|goal| costs.cost(goal)).min();

            let path = terrain.finder().path_to_any(from, goals.iter().copied());
            let why = if goals.iter().any(|&goal| terrain.weight(goal).is_some()) {
                NoPath::WalledOff
            } else {
                NoPath::GoalBlocked
            };
            assert_eq!(
                path.as_ref()
                    .map(|path| checked(&terrain, path))
                    .map_err(|&why| why),
                least.ok_or(NoSolution::Unsolvable(why))
            );
            let guided = terrain.search(from, goals[0]).astar().into_plan();
            assert_eq!(guided.ok().map(|plan| plan.cost()), costs.cost(&goals[0]));
            let by_field = terrain.field(goals.iter().copied()).path(from);
            assert_eq!(by_field.as_ref().map(|path| checked(&terrain, path)), least);
            for path in path.iter().chain(&by_field) {
                assert!(path.waypoints()[0] == from && goals.contains(&path.end()));
                let smooth = path.smoothed(terrain.map());
                assert_eq!([smooth[0], smooth[smooth.len() - 1]], [from, path.end()]);
                assert!(
                    smooth
                        .iter()
                        .tuple_windows()
                        .all(|(&a, &b)| terrain.map().sees(a, b))
                );
                found += 1;
            }

            let gap = |cell: Pos| {
                goals
                    .iter()
                    .map(|&goal| (goal - cell).rows.pow(2) + (goal - cell).cols.pow(2))
                    .min()
            };
            let nearest = terrain
                .finder()
                .nearest(from, goals.iter().copied())
                .unwrap();
            let best = costs
                .within(u64::MAX)
                .map(|(&cell, cost)| (gap(cell), cost))
                .min();
            assert_eq!(
                Some((gap(nearest.end()), checked(&terrain, &nearest))),
                best
            );

            drop(costs);
            for _ in 0..rng.usize(..12) {
                let weight = rng.bool().then(|| {
                    if rng.u8(..60) == 0 {
                        2
                    } else {
                        rng.u16(range[0]..=range[1])
                    }
                });
                terrain.set(size.cell(rng.usize(..size.area())), weight);
            }
        }
    }
    assert!(found > 1500);
}

#[test]
fn a_path_across_open_ground_bends_once() {
    for diagonals in RULES {
        let terrain = Terrain::new(&Mask::new(Size::new(40, 70))).diagonals(diagonals);
        for (from, to) in Size::new(2, 2)
            .cells()
            .map(|it| Pos::new(5 + 30 * it.row, 3 + 60 * it.col))
            .tuple_windows()
        {
            assert!(
                terrain.path(from, to).unwrap().waypoints().len() <= 3,
                "{diagonals:?}"
            );
            assert!(
                terrain.field([to]).path(from).unwrap().waypoints().len() <= 3,
                "{diagonals:?}"
            );
        }
    }
}

#[test]
fn a_walled_off_goal_costs_no_search_and_a_limit_is_no_proof() {
    let mut terrain = Terrain::new(&"..#..\n..#..".parse().unwrap());
    let (from, to) = (Pos::ORIGIN, Pos::new(0, 4));
    let within = |terrain: &Terrain, states| {
        terrain
            .finder()
            .limits(Limits::new().max_states(states))
            .path(from, to)
            .err()
    };
    assert_eq!(
        within(&terrain, 0),
        Some(NoSolution::Unsolvable(NoPath::WalledOff))
    );
    terrain.set(Pos::new(1, 2), Some(1));
    assert_eq!(
        [within(&terrain, 2), within(&terrain, 99)],
        [Some(Limit::States.into()), None]
    );
    terrain.set(Pos::new(1, 2), None);
    assert_eq!(
        [within(&terrain, 99), within(&terrain, 0)],
        [Some(NoSolution::Unsolvable(NoPath::WalledOff)); 2]
    );
    assert_eq!(
        Terrain::new(&Mask::default())
            .diagonals(Diagonals::NoCutting)
            .path(from, to),
        Err(NoSolution::Unsolvable(NoPath::StartBlocked))
    );
}

#[test]
fn threads_share_a_terrain() {
    let terrain = Terrain::new(&Mask::new(Size::new(50, 50)));
    std::thread::scope(|scope| {
        for row in 0..4 {
            let terrain = &terrain;
            scope.spawn(move || {
                for col in 0..50 {
                    assert_eq!(
                        terrain
                            .path(Pos::new(row, col), Pos::ORIGIN)
                            .unwrap()
                            .cost() as i32,
                        row + col
                    );
                }
            });
        }
    });
}

#[test]
fn a_line_of_sight_is_blocked_by_just_the_cells_that_it_touches() {
    let size = Size::new(5, 6);
    for (from, to, solid) in itertools::iproduct!(size.cells(), size.cells(), size.cells()) {
        // The segment touches a cell if their bounds overlap and the cell's corners are not all on one side of it.
        let (way, at) = (to - from, solid - from);
        let near =
            2 * (way.rows * at.cols - way.cols * at.rows).abs() <= way.rows.abs() + way.cols.abs();
        let touches = near && grid_core::Rect::around([from, to]).unwrap().contains(solid);
        assert_eq!(
            Mask::from_fn(size, |cell| cell == solid).sees(from, to),
            !touches,
            "{from} {to} {solid}"
        );
    }
}

#[test]
fn a_faulty_scenario_is_named_by_its_line() {
    let refusal = |line| {
        scenarios(&format!("version 1\r\n\r\n{line}"), Size::new(2, 4))
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        refusal("0 a 2 4 0 0 1 1 1"),
        "line 3: the scenario is for a 4x2 map, but this one is 2x4"
    );
    assert_eq!(refusal("0 a 4 2 0 0 1 2 1"), "line 3: (2,1) is off the map");
    assert!(refusal("0 a 4 2 0 0").starts_with("line 3: expected"));
}
