use std::cell::Cell;

use pathfinding::directed::idastar::idastar;

use super::job::{Adapter, Cost};
use super::store::Store;
use super::{Job, Report, Search, StateSpace, Successors};

impl<P: StateSpace + ?Sized> Search<'_, P> {
    /// Finds a plan of the **least cost**, with pathfinding's IDA*, provided that `estimate` is never too high.
    ///
    /// It keeps only the current route, so memory is small and time can be exponential in the plan's length.
    /// On its own it would try every route through a space with cycles before calling it unsolvable, so a
    /// breadth-first walk of at most 2^18 states runs beside it. Larger spaces without a goal need a limit.
    pub fn idastar(self) -> Report<P::State, P::Move> {
        self.run(|job, meter| {
            let (adapter, mut next) = (Adapter::new(), Successors::new());
            let mut scout = Some(Scout::new(job));
            let hopeless = Cell::new(false);
            // The first start also stands for the others, of which its estimate knows nothing.
            let estimate = |state: &P::State| {
                Cost(if job.other_starts(state).is_empty() { job.estimate(state) } else { 0 })
            };
            let has_dead_ends = Cell::new(false);
            let noting_dead_ends = |state: &P::State| {
                let estimate = estimate(state);
                has_dead_ends.set(has_dead_ends.get() || estimate == Cost(u64::MAX));
                estimate
            };
            let successors = |state: &P::State| {
                adapter.lender.lend(|out| {
                    let dead = has_dead_ends.get() && estimate(state) == Cost(u64::MAX);
                    if dead || hopeless.get() || !adapter.admits(meter) {
                        return;
                    }
                    match scout.as_mut().map(|scout| scout.advance(job, &mut next)) {
                        Some(Sighting::Exhausted) => hopeless.set(true),
                        Some(Sighting::Useless) => scout = None,
                        Some(Sighting::Nothing) | None => {}
                    }
                    job.priced(state, &mut next, out);
                    if has_dead_ends.get() {
                        out.retain(|(to, _)| estimate(to) != Cost(u64::MAX));
                    }
                })
            };
            let done = |state: &P::State| adapter.is_stopped() || hopeless.get() || job.is_goal(state);
            let found = idastar(&job.starts[0], successors, noting_dead_ends, done);
            adapter.finish()?;
            job.cheapest(found.filter(|_| !hopeless.get()))
        })
    }
}

/// A slow breadth-first walk that can prove a small space unsolvable.
struct Scout<S> {
    seen: Store<S>,
    expanded: usize,
    calls: u32,
}

enum Sighting {
    Nothing,
    /// No goal can be reached.
    Exhausted,
    /// There is a goal, or the space is too large.
    Useless,
}

impl<S: Clone + Eq + std::hash::Hash> Scout<S> {
    const MOST_STATES: usize = 1 << 18;
    /// Expansions of IDA* for each one of the scout.
    const PACE: u32 = 8;

    fn new<P: StateSpace<State = S> + ?Sized>(job: &Job<'_, P>) -> Self {
        Self { seen: job.starts.iter().cloned().collect(), expanded: 0, calls: 0 }
    }

    fn advance<P>(&mut self, job: &Job<'_, P>, next: &mut Successors<P::Move, S>) -> Sighting
    where
        P: StateSpace<State = S> + ?Sized,
    {
        self.calls += 1;
        if !self.calls.is_multiple_of(Self::PACE) {
            return Sighting::Nothing;
        }
        let Some(state) = self.seen.states().get(self.expanded) else { return Sighting::Exhausted };
        if job.is_goal(state) || self.seen.len() > Self::MOST_STATES {
            return Sighting::Useless;
        }
        self.expanded += 1;
        if job.estimate(state) != u64::MAX {
            for (_, to) in next.of(job.puzzle, state) {
                self.seen.insert(to);
            }
        }
        Sighting::Nothing
    }
}
