use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use grid_core::search::Moves;
use grid_core::{Limit, Limits, Meter, Outcome, Search, search};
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
                engine
                    .run(search())
                    .into_plan()
                    .err()
                    .and_then(|it| it.limit()),
                stop,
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

#[test]
fn a_stopped_engine_says_how_far_it_got() {
    for engine in Engine::all() {
        let report = engine.run(Search::new(&LONG).limits(Limits::new().max_states(100)));
        assert!(
            (99..=LONG.goal).contains(&report.lower_bound()),
            "{engine:?}"
        );
    }
}

#[test]
fn searches_within_one_meter_share_its_limits_and_its_listener() {
    let short = Line {
        goal: 60,
        length: 70,
        wall: None,
    };
    for engine in Engine::all() {
        let mut calls = 0;
        let mut job = Meter::new(Limits::new().max_states(100)).on_progress(|_| calls += 1);
        assert!(
            engine
                .run(Search::new(&short).within(&mut job))
                .plan()
                .is_ok()
        );
        assert_eq!(job.stats().states, 60, "{engine:?}");
        let second = engine.run(Search::new(&short).within(&mut job));
        assert_eq!(second.outcome, Outcome::Stopped(Limit::States));
        assert_eq!(job.stats().states, 100, "{engine:?}");
        drop(job);
        assert!(calls > 0);
    }
}

#[test]
fn the_dense_engines_count_only_the_pages_that_they_reach() {
    let roomy = Line {
        goal: 1000,
        length: 1 << 26,
        wall: None,
    };
    let search = || Search::new(&roomy).limits(Limits::new().max_memory(1 << 20));
    assert_eq!(search().dense_astar().plan().unwrap().len(), 1000);
    assert_eq!(search().dense().plan().unwrap().len(), 1000);
}

#[test]
fn a_census_does_not_count_the_heap_of_states_that_it_has_dropped() {
    let chain = search::from_fn(Box::new(0), |number| {
        (**number < 40_000).then(|| (Box::new(**number + 1), 1))
    });
    let limits = Limits::new().max_memory(1 << 20);
    let census = Search::new(&chain).limits(limits).census(Moves::Onward);
    assert_eq!(census.unwrap().counts().len(), 40_001);
}

#[test]
fn idastar_takes_the_memory_that_it_is_given_where_routes_meet() {
    // Six tokens that each count to 7: a quarter of a million states, and countless routes to each.
    let tokens = search::from_fn([0_u32; 6], |&counts| {
        let movable = (0..6).filter(move |&token| counts[token] < 7);
        movable.map(move |token| {
            let mut counts = counts;
            counts[token] += 1;
            (counts, 1)
        })
    });
    let outcome = |bytes| {
        let limits = Limits::new().max_memory(bytes).max_states(1_000_000);
        let left = |counts: &[u32; 6]| u64::from(42 - counts.iter().sum::<u32>());
        tokens
            .goal(|_| false)
            .estimate(left)
            .limits(limits)
            .idastar()
            .outcome
    };
    assert_eq!(outcome(1 << 19), Outcome::Stopped(Limit::States));
    assert_eq!(outcome(1 << 28), Outcome::Unsolvable);
}
