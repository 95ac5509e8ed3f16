//! The budget of a finder.

use grid_core::path::Terrain;
use grid_core::{Limit, Limits, Mask, Meter, NoSolution, Pos, Size};

const CORNER: Pos = Pos::new(8, 8);

fn floor() -> Terrain {
    Terrain::new(&Mask::new(Size::new(9, 9)))
}

#[test]
fn limits_count_the_queries_after_they_are_set_and_none_before() {
    let terrain = floor();
    let mut calls = 0;
    let mut finder = terrain.finder().on_progress(|_| calls += 1);
    for _ in 0..10 {
        finder.path(Pos::ORIGIN, CORNER).unwrap();
    }
    let mut finder = finder.limits(Limits::new().max_states(20));
    assert!(finder.path(Pos::ORIGIN, CORNER).is_ok());
    let failure = finder.path(Pos::ORIGIN, CORNER).unwrap_err();
    assert_eq!(failure.limit(), Some(Limit::States));
    drop(finder);
    assert!(calls >= 2, "the listener is kept");
}

#[test]
fn a_finder_runs_within_its_callers_budget() {
    let terrain = floor();
    let mut job = Meter::new(Limits::new().max_states(100));
    assert!(terrain.finder().within(&mut job).field([CORNER]).is_ok());
    let second = terrain.finder().within(&mut job).field([CORNER]);
    assert_eq!(second.err(), Some(Limit::States));
}

#[test]
fn a_stopped_search_tells_what_it_has_proven() {
    let terrain = floor();
    let mut finder = terrain.finder().limits(Limits::new().max_states(3));
    let Err(NoSolution::Stopped { lower_bound, .. }) = finder.path(Pos::ORIGIN, CORNER) else {
        panic!("three states are too few");
    };
    assert!((15..=16).contains(&lower_bound), "{lower_bound}");
}

#[test]
fn too_little_memory_stops_a_query_and_harms_no_later_one() {
    let terrain = floor();
    for bytes in (0..4000).step_by(100) {
        let mut finder = terrain.finder().limits(Limits::new().max_memory(bytes));
        match finder.path(Pos::ORIGIN, CORNER) {
            Ok(path) => assert!(bytes > 0 && path.len() == 16),
            Err(failure) => assert_eq!(failure.limit(), Some(Limit::Memory)),
        }
        assert_eq!(terrain.path(CORNER, Pos::ORIGIN).unwrap().len(), 16);

        let mut field = terrain.field_in_steps([CORNER]);
        field
            .advance(&terrain, Limits::new().max_memory(bytes))
            .ok();
        field.repair(&terrain);
        assert_eq!(field.cost(Pos::ORIGIN), Some(16.0));
    }
}

#[test]
fn a_finder_frees_the_terrain_at_its_last_use() {
    let mut terrain = floor();
    let mut finder = terrain.finder();
    assert_eq!(finder.path(Pos::ORIGIN, CORNER).unwrap().len(), 16);
    terrain.set(Pos::ORIGIN, None);
}
