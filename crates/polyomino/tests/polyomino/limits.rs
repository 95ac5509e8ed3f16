//! Every question keeps to its budget.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use itertools::{Itertools, iproduct};
use polyomino::Tiler;
use polyomino::grid_core::{Limit, Limits, Meter};

use crate::{open, puzzle, repeated, set};

#[test]
fn every_question_obeys_every_limit_and_reports_progress() {
    let flag = Arc::new(AtomicBool::new(false));
    let limits = [
        (Limits::new().max_states(9), Limit::States),
        (Limits::new().timeout(Duration::ZERO), Limit::Time),
        (Limits::new().cancel_on(flag.clone()), Limit::Cancelled),
        (Limits::new().max_memory(100), Limit::Memory),
    ];
    let stocks = [set("hexominoes"), set("hexominoes").repeated()];
    for (pieces, (limits, limit)) in iproduct!(&stocks, limits) {
        let puzzle = puzzle(open(12, 15), pieces);
        let tiler = || {
            flag.store(false, Ordering::Relaxed);
            let listener = |_| flag.store(true, Ordering::Relaxed);
            Tiler::new(&puzzle)
                .limits(limits.clone())
                .on_progress(listener)
        };
        assert_eq!(tiler().find().unwrap_err().limit(), Some(limit));
        assert_eq!(tiler().pack().unwrap_err().limit(), Some(limit));
        assert_eq!(tiler().count(), Err(limit));
        assert_eq!(tiler().count_distinct(), Err(limit));
        assert_eq!(tiler().tilings().collect_vec(), [Err(limit)]);
    }
}

#[test]
fn a_tiler_works_within_its_callers_budget() {
    let puzzle = puzzle(open(20, 20), &repeated("##"));
    let mut job = Meter::new(Limits::new().max_states(300));
    assert!(Tiler::new(&puzzle).within(&mut job).find().is_ok());
    assert_eq!(job.stats().states, 200);
    let second = Tiler::new(&puzzle).within(&mut job).find();
    assert_eq!(second.unwrap_err().limit(), Some(Limit::States));
}

#[test]
fn a_list_keeps_what_it_found_before_a_limit() {
    let puzzle = puzzle(open(20, 20), &repeated("##"));
    let mut tilings = Tiler::new(&puzzle)
        .limits(Limits::new().max_states(1000))
        .tilings();
    let listed = tilings.by_ref().collect_vec();
    assert!(listed.iter().flatten().count() > 10);
    assert_eq!(listed.last(), Some(&Err(Limit::States)));
    assert!(!tilings.is_complete());
}

#[test]
fn a_memo_that_outgrows_the_memory_only_starts_again() {
    let puzzle = puzzle(open(10, 10), &set("pentominoes:Y").repeated());
    let tilings = |limits| {
        Tiler::new(&puzzle)
            .limits(limits)
            .tilings()
            .map(Result::unwrap)
            .count()
    };
    assert_eq!(
        tilings(Limits::new().max_memory(12_000)),
        tilings(Limits::new())
    );
}
