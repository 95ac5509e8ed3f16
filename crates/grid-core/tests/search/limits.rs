use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use grid_core::{Limit, Limits, Outcome, Search};
use itertools::iproduct;

use crate::{Engine, Line};

const LONG: Line = Line { goal: 9_000_000, length: 10_000_000, wall: None };

#[test]
fn every_engine_under_every_limit_says_stopped() {
    let limits = [
        (Limits::new().max_states(0), Limit::States),
        (Limits::new().max_states(100), Limit::States),
        (Limits::new().timeout(Duration::ZERO), Limit::Time),
        (Limits::new().cancel_on(Arc::new(AtomicBool::new(true))), Limit::Cancelled),
    ];
    for (engine, (limits, limit)) in iproduct!(Engine::ALL, limits) {
        let report = engine.run(Search::new(&LONG).limits(limits.clone()));
        assert_eq!(report.outcome, Outcome::Stopped(limit), "{engine:?}");
        assert!(report.stats.states <= 100);
        assert_eq!(Search::new(&LONG).limits(limits).explore().err(), Some(limit));
    }
}

#[test]
fn a_limit_that_is_just_enough_does_not_stop() {
    let short = Line { goal: 20, length: 30, wall: None };
    for engine in Engine::ALL {
        let needed = engine.run(Search::new(&short)).stats.states;
        let within = |states| {
            engine.run(Search::new(&short).limits(Limits::new().max_states(states))).into_plan().is_ok()
        };
        assert_eq!([within(needed - 1), within(needed)], [false, true], "{engine:?}");
    }
}

#[test]
fn every_engine_reports_progress_and_can_be_cancelled_from_there() {
    for engine in Engine::ALL {
        let flag = Arc::new(AtomicBool::new(false));
        let search = Search::new(&LONG).limits(Limits::new().cancel_on(flag.clone()));
        let report = engine.run(search.on_progress(|_| flag.store(true, Ordering::Relaxed)));
        assert_eq!(report.outcome, Outcome::Stopped(Limit::Cancelled), "{engine:?}");
    }
}

#[test]
fn a_space_too_large_to_index_is_a_stop() {
    let vast = Line { goal: 5, length: u64::MAX, wall: None };
    assert_eq!(Search::new(&vast).dense().outcome, Outcome::Stopped(Limit::Memory));
}
