//! Lines at any angle.

use grid_core::path::Terrain;
use grid_core::{Grid, Mask, Pos, Rect, Size};
use itertools::Itertools;

use crate::world::World;

/// The cost of walking along the lines, by the weight under each of many points; `None` if one is solid.
fn cost_along(world: &World, waypoints: impl Iterator<Item = Pos>) -> Option<f64> {
    let mut cost = 0.0;
    for (from, to) in waypoints.tuple_windows() {
        let way = to - from;
        let samples =
            2 * (way.rows.abs() + 1) * (way.cols.abs() + 1) * way.rows.abs().max(way.cols.abs());
        let length = f64::from(way.rows).hypot(way.cols.into());
        for sample in 0..samples {
            let share = (f64::from(sample) + 0.5) / f64::from(samples);
            let row = f64::from(from.row) + share * f64::from(way.rows);
            let col = f64::from(from.col) + share * f64::from(way.cols);
            let weight = world.weight(Pos::new(row.round() as i32, col.round() as i32))?;
            cost += weight * length / f64::from(samples);
        }
    }
    Some(cost)
}

#[test]
fn smoothing_never_raises_the_cost() {
    let mut shortened = 0;
    for seed in 8000..8400 {
        let mut world = World::random(seed);
        let start = world.random_cell();
        let goal = world.random_cell();
        let Ok(path) = world.view().path(start, goal) else {
            continue;
        };
        let smoothed = path.smoothed(world.view());
        assert_eq!([smoothed[0], smoothed[smoothed.len() - 1]], [start, goal]);
        assert!(smoothed.len() <= path.len() + 1);
        let before = cost_along(&world, path.cells()).unwrap();
        let after = cost_along(&world, smoothed.into_iter()).unwrap();
        assert!(after <= before * 1.000_001, "{after} is above {before}");
        shortened += usize::from(after < before * 0.99);
    }
    assert!(shortened > 50, "{shortened}");
}

#[test]
fn a_smoothed_path_keeps_to_the_road() {
    let map: Grid<char> = "....\n~~~.\n~~~.".parse().unwrap();
    let terrain = Terrain::weighted(&map, |&mark| Some(if mark == '~' { 9 } else { 1 }));
    let path = terrain.path(Pos::ORIGIN, Pos::new(2, 3)).unwrap();
    assert_eq!(
        path.smoothed(&terrain),
        [[0, 0], [0, 3], [2, 3]].map(Pos::from)
    );
}

#[test]
fn a_line_of_sight_is_blocked_by_just_the_cells_that_it_touches() {
    let size = Size::new(5, 6);
    for (from, to, solid) in itertools::iproduct!(size.cells(), size.cells(), size.cells()) {
        // A segment touches a cell if their bounds overlap, and not all corners are on one side.
        let way = to - from;
        let offset = solid - from;
        let aside = (way.rows * offset.cols - way.cols * offset.rows).abs();
        let is_near = 2 * aside <= way.rows.abs() + way.cols.abs();
        let touches = is_near && Rect::around([from, to]).unwrap().contains(solid);
        let map = Mask::from_fn(size, |cell| cell == solid);
        assert_eq!(map.sees(from, to), !touches, "{from} {to} {solid}");
    }
}
