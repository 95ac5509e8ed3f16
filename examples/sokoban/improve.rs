//! A good plan for a level that is too hard to prove.
//!
//! With walking free there are far fewer positions, and corrals rule out most pushes. So a first
//! plan is looked for in that game, also where moves are to count, and is shortened in the real one.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use grid_core::{Budget, Limits, Meter, NoSolution, Plan, Search};

use crate::board::Position;
use crate::pushes::Pushes;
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

    let free_walks = Pushes {
        level,
        count: Count::Pushes,
    };
    let has_plan = Arc::new(AtomicBool::new(false));
    let first = Search::new(&free_walks)
        .within(&mut meter)
        .limits(Limits::new().cancel_on(Arc::clone(&has_plan)))
        .on_improvement(|_| has_plan.store(true, Ordering::Relaxed))
        .anytime();
    let fewest_pushes = first.lower_bound();
    let first = first.into_plan()?;

    let counted = Pushes {
        level,
        count: level.count,
    };
    let known = Search::new(&counted).replay(first.moves());
    let known = known.expect("both games have these pushes");
    let best = Search::new(&counted).within(&mut meter).improve(&known);
    Ok(Found {
        lower_bound: best.lower_bound().max(fewest_pushes),
        plan: level.steps(best.into_plan()?.moves()),
    })
}
