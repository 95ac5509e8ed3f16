//! Beam search: layer by layer, keeping only the most promising states of each.
//!
//! A state is ranked by its cost so far plus its score. Only the estimate prunes, and the least cost
//! plus estimate among the states that were dropped for their rank is a lower bound.

mod pass;
mod task;

pub(super) use pass::{Beam, Finish};

use crate::Limit;
use crate::search::{Report, Search, StateSpace};

impl<P: StateSpace<State: Send + Sync> + Sync + ?Sized> Search<'_, P> {
    /// Finds **some plan** by beam search: of the states at each number of moves, it keeps the `width`
    /// whose cost so far plus [`score`](Search::score) is least. Under `rayon` it uses all threads.
    ///
    /// Time and memory are linear in the width times the plan's length. If it drops states and finds
    /// no plan, it stops with [`Limit::Width`]. If it drops none, its answer is exact.
    ///
    /// ```
    /// let numbers = grid_core::search::from_fn(1_u64, |&n| [(n + 1, 1), (n * 2, 1)]);
    /// let report = numbers.goal(|&n| n == 1000).score(|n| n.abs_diff(1000)).beam(100);
    /// assert!(report.lower_bound() <= 14 && report.plan()?.cost() >= 14);
    /// # Ok::<(), grid_core::NoSolution>(())
    /// ```
    pub fn beam(self, width: usize) -> Report<P::State, P::Move> {
        self.run(|problem, meter| {
            meter.watch_heap_of::<P::State>();
            meter.prove(problem.estimate_at_start().unwrap_or(0));
            let mut beam = Beam::new();
            beam.restart(problem, width, &mut meter.memory)?;
            let mut best: Option<Finish<P::State>> = None;
            while !beam.is_over() {
                let to_beat = best.as_ref().map(|best| best.cost);
                match beam.advance(problem, to_beat, meter) {
                    Ok(finish) => best = finish.or(best),
                    Err(limit) => return best.map(|best| Some(best.route)).ok_or(limit),
                }
            }
            let best_cost = best.as_ref().map(|best| best.cost);
            let lower_bound = beam.least_dropped.into_iter().chain(best_cost).min();
            meter.prove(lower_bound.unwrap_or(0));
            match (best, beam.least_dropped) {
                (Some(best), _) => Ok(Some(best.route)),
                (None, None) => Ok(None),
                (None, Some(u64::MAX)) => Err(Limit::Cost),
                (None, Some(_)) => Err(Limit::Width),
            }
        })
    }
}
