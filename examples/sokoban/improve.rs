//! A good plan for a level that is too hard to prove.
//!
//! With walking free there are far fewer positions, and corrals rule out most pushes. So a first
//! plan is looked for in that game, also where moves are to count, and is shortened in the real one.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use grid_core::{Budget, Limit, Limits, Meter, NoSolution, Plan, Search, StateSpace};

use crate::board::Position;
use crate::pulls::Pulls;
use crate::pushes::{Push, Pushes};
use crate::rules::{Count, Level, Step};

pub(crate) struct Found<const WORDS: usize, const COLS: usize> {
    pub(crate) plan: Plan<Position<WORDS, COLS>, Step>,
    /// No plan costs less.
    pub(crate) lower_bound: u64,
}

pub(crate) fn best_within<const WORDS: usize, const COLS: usize>(
    time: Duration,
    level: &Level<WORDS, COLS>,
    job: &mut Meter<'_>,
) -> Result<Found<WORDS, COLS>, NoSolution> {
    let limits = Limits::new().timeout(time);
    let mut meter = Budget::new().limits(limits).within(job).start();
    let first = forwards_or_backwards(level, &mut meter)?;

    let counted = Pushes {
        level,
        count: level.count,
    };
    let known = Search::new(&counted).replay(&first);
    let known = known.expect("all three games have these pushes");
    let best = Search::new(&counted).within(&mut meter).improve(&known);
    Ok(Found {
        lower_bound: best.lower_bound(),
        plan: level.steps(best.into_plan()?.moves()),
    })
}

/// Any plan. There is no telling which way round a level is easier, so the two take ever longer turns.
fn forwards_or_backwards<const WORDS: usize, const COLS: usize>(
    level: &Level<WORDS, COLS>,
    meter: &mut Meter<'_>,
) -> Result<Vec<Push>, NoSolution> {
    let forwards = Pushes {
        level,
        count: Count::Pushes,
    };
    let backwards = Pulls::new(level, meter)?;
    let mut turn = 20_000_u64;
    loop {
        let search = Search::new(&forwards).within(meter);
        if let Some(pushes) = first_plan(search, turn)? {
            return Ok(pushes);
        }
        let search = Search::new(&backwards).starts(backwards.endings());
        if let Some(mut pushes) = first_plan(search.within(meter), turn)? {
            pushes.reverse();
            return Ok(pushes);
        }
        // The turns may have been cut short by the whole job's limit on states.
        meter.tick(1)?;
        turn = turn.saturating_mul(4);
    }
}

/// The moves of the first plan that `anytime` finds, or `None` if it needs more states than these.
fn first_plan<P>(search: Search<'_, P>, states: u64) -> Result<Option<Vec<P::Move>>, NoSolution>
where
    P: StateSpace<State: Send + Sync> + Sync,
{
    let has_plan = Arc::new(AtomicBool::new(false));
    let limits = Limits::new().max_states(states);
    let report = search
        .limits(limits.cancel_on(Arc::clone(&has_plan)))
        .on_improvement(move |_| has_plan.store(true, Ordering::Relaxed))
        .anytime();
    match report.into_plan() {
        Ok(plan) => Ok(Some(plan.moves().to_vec())),
        Err(failure) if failure.limit() == Some(Limit::States) => Ok(None),
        Err(failure) => Err(failure),
    }
}
