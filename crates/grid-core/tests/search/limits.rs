use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use grid_core::NoSolution;
use grid_core::{Limit, Limits, Outcome, Search};
use itertools::iproduct;

use crate::{Engine, Line};

const LONG: Line = Line {
    goal: 9_000_000,
    length: 10_000_000,
    wall: None,
};

#[test]
fn every_engine_under_every_limit_says_stopped() {
    let limits = [
        (Limits::new().max_states(0), Limit::States),
        (Limits::new().max_states(100), Limit::States),
        (Limits::new().timeout(Duration::ZERO), Limit::Time),
        (
            Limits::new().cancel_on(Arc::new(AtomicBool::new(true))),
            Limit::Cancelled,
        ),
    ];
    for (engine, (limits, limit)) in iproduct!(Engine::all(), limits) {
        let report = engine.run(Search::new(&LONG).limits(limits.clone()));
        assert_eq!(report.outcome, Outcome::Stopped(limit), "{engine:?}");
        assert!(report.stats.states <= 100);
        assert_eq!(
            Search::new(&LONG).limits(limits).explore().err(),
            Some(limit)
        );
    }
}

#[test]
fn a_limit_that_is_just_enough_does_not_stop() {
    let short = Line {
        goal: 20,
        length: 30,
        wall: None,
    };
    for engine in Engine::all() {
        let needed = engine.run(Search::new(&short)).stats.states;
        let within = |states| {
            engine
                .run(Search::new(&short).limits(Limits::new().max_states(states)))
                .into_plan()
                .is_ok()
        };
        assert_eq!(
            [within(needed - 1), within(needed)],
            [false, true],
            "{engine:?}"
        );
    }
}

#[test]
fn every_engine_reports_progress_and_can_be_cancelled_from_there() {
    for engine in Engine::all() {
        let flag = Arc::new(AtomicBool::new(false));
        let search = Search::new(&LONG).limits(Limits::new().cancel_on(flag.clone()));
        let report = engine.run(search.on_progress(|_| flag.store(true, Ordering::Relaxed)));
        assert_eq!(
            report.outcome,
            Outcome::Stopped(Limit::Cancelled),
            "{engine:?}"
        );
    }
}

#[test]
fn a_space_too_large_to_index_is_a_stop() {
    let vast = Line {
        goal: 5,
        length: u64::MAX,
        wall: None,
    };
    assert_eq!(
        Search::new(&vast).dense().outcome,
        Outcome::Stopped(Limit::Memory)
    );
    assert_eq!(
        Search::new(&vast).dense_astar().outcome,
        Outcome::Stopped(Limit::Memory)
    );
}

#[test]
fn a_cap_on_memory_stops_every_engine_and_a_roomy_one_none() {
    let line = Line {
        goal: 200_000,
        length: 200_001,
        wall: None,
    };
    for (bytes, stop) in [(100_000, Some(Limit::Memory)), (30_000_000, None)] {
        let search = || Search::new(&line).limits(Limits::new().max_memory(bytes));
        for engine in Engine::all() {
            assert_eq!(
                engine.run(search()).into_plan().err(),
                stop.map(<NoSolution>::from),
                "{engine:?}"
            );
        }
        assert_eq!(
            [
                search().explore().err(),
                search().costs().err(),
                search().explore_until_stopped().stopped()
            ],
            [stop; 3]
        );
    }
}

#[test]
fn a_failed_search_still_gives_the_plan_to_its_closest_state() {
    let walled = Line {
        goal: 20,
        length: 30,
        wall: Some(12),
    };
    let mut running = Search::new(&walled).astar_in_steps();
    assert_eq!(running.advance(Limits::new().timeout(Duration::ZERO)), None);
    let report = running.advance(Limits::new()).unwrap();
    assert_eq!(
        (&report.outcome, running.closest().unwrap().len()),
        (&Outcome::Unsolvable, 12)
    );
    assert_eq!(running.advance(Limits::new()), Some(report));
}
