use std::cmp::Reverse;
use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use crate::limits::memory::{Memory, prefetch};
use crate::search::store::Store;
use crate::search::{Problem, Report, Search, StateSpace, Successors};
use crate::{Limit, Meter};

impl<P: StateSpace + ?Sized> Search<'_, P> {
    /// Finds a plan of the **least cost**, by IDA*, provided that the heuristic `estimate` is never too high.
    ///
    /// It keeps only the current route and a transposition table of at most 4 MB, so memory is small and time can be
    /// exponential in the plan's length.
    /// On its own it would try every route through a space with cycles before calling it unsolvable, so a
    /// breadth-first walk of at most 2^18 states runs beside it. Larger spaces without a goal need a limit.
    ///
    /// ```
    /// let line = grid_core::search::from_fn(0_i64, |&n| [(n - 2, 1), (n + 3, 1)]);
    /// let plan = line.goal(|&n| n == 10).estimate(|n| n.abs_diff(10) / 3).idastar().into_plan()?;
    /// assert_eq!(plan.len(), 5);
    /// # Ok::<(), grid_core::NoSolution>(())
    /// ```
    #[doc(alias = "ida*", alias = "iterative deepening")]
    pub fn idastar(self) -> Report<P::State, P::Move> {
        self.run(idastar)
    }
}

fn idastar<P: StateSpace + ?Sized>(
    problem: &Problem<'_, P>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<P::State>>, Limit> {
    let (mut route, mut next, mut walk) =
        (CurrentPath::new(), Successors::with_room(), Walk::NotBegun);
    // Each with its cost and depth.
    let mut waiting: Vec<(P::State, u64, usize)> = Vec::new();
    let starts = problem
        .starts
        .iter()
        .rev()
        .map(|start| (start, problem.estimate(start)));
    let starts: Vec<_> = starts
        .filter(|&(_, estimate)| estimate != u64::MAX)
        .collect();
    let (mut next_bound, mut expanded) =
        (starts.iter().map(|&(_, estimate)| estimate).min(), 0_u64);
    let (mut table, mut counted) = (Transpositions(Vec::new()), 0);
    while let Some(bound) = next_bound {
        table.reset(
            expanded - std::mem::replace(&mut counted, expanded),
            &mut meter.memory,
        );
        let (mut least_beyond, mut is_cut) = (u64::MAX, false);
        for &(start, estimate) in &starts {
            if estimate <= bound {
                waiting.push((start.clone(), 0, 0));
            } else {
                (least_beyond, is_cut) = (least_beyond.min(estimate), true);
            }
        }
        while let Some((state, cost, depth)) = waiting.pop() {
            let hash = FixedState::default().hash_one(&state);
            table.0.get(table.place(hash)).map(prefetch);
            if problem.is_goal(&state) {
                let states = route
                    .stops
                    .into_iter()
                    .take(depth)
                    .map(|stop| stop.state)
                    .chain([state])
                    .collect();
                return if cost == u64::MAX {
                    Err(Limit::Cost)
                } else {
                    Ok(Some(states))
                };
            }
            meter.tick(1)?;
            expanded += 1;
            if expanded.is_multiple_of(Walk::<P::State>::PACE)
                && walk.finds_no_goal(problem, &mut next, &mut meter.memory)
            {
                return Ok(None);
            }
            problem.puzzle.successors(&state, &mut next);
            meter.memory.reserve(&mut waiting, next.len())?;
            let (siblings, mut has_slack, before) =
                (waiting.len(), false, route.stops.get(depth.wrapping_sub(1)));
            for (step, to) in next.items.drain(..).rev() {
                if before.is_some_and(|before| before.state == to) {
                    continue;
                }
                let (cost, estimate) = (
                    cost.saturating_add(problem.puzzle.cost(&state, &step, &to)),
                    problem.estimate(&to),
                );
                let total = cost.saturating_add(estimate);
                if total > bound {
                    (least_beyond, is_cut) =
                        (least_beyond.min(total), is_cut || estimate != u64::MAX);
                } else if estimate != u64::MAX {
                    waiting.push((to, cost, depth + 1));
                    has_slack |= total < bound;
                }
            }
            // Only a state that leads on is looked up, and by now its slot is in the cache.
            if waiting.len() == siblings {
                continue;
            }

            if !table.is_news(&state, hash, cost)
                || !route.step(state, hash, depth, &mut meter.memory)?
            {
                waiting.truncate(siblings);
            }
            // The most promising goes first. Deep in the search all are at the bound, and need no sorting.
            if has_slack && waiting.len() > siblings + 1 {
                waiting[siblings..].sort_by_key(|(to, cost, _)| {
                    Reverse(cost.saturating_add(problem.estimate(to)))
                });
            }
        }
        next_bound = is_cut.then_some(least_beyond);
    }
    Ok(None)
}

/// Some of the states that this iteration has expanded, each with its cost. A newer one replaces an older.
struct Transpositions<S>(Vec<Option<(S, u64)>>);

impl<S: Clone + Eq> Transpositions<S> {
    const MOST_BYTES: usize = 4 << 20;

    /// Empties it, with a size to suit an iteration after one of this many states.
    fn reset(&mut self, states: u64, memory: &mut Memory) {
        let most = Self::MOST_BYTES.min(memory.cap / 8) / size_of::<Option<(S, u64)>>();
        let length = ((4 * states).min(most as u64) as usize)
            .checked_ilog2()
            .map_or(0, |bits| 1 << bits);
        self.0.clear();
        if states >= 64 && memory.reserve(&mut self.0, length).is_ok() {
            self.0.resize(length, None);
        }
    }

    #[inline]
    fn place(&self, hash: u64) -> usize {
        (hash >> 32) as usize & self.0.len().wrapping_sub(1)
    }

    /// Notes the state, and tells whether it is not known to have been expanded at this cost or less.
    #[inline]
    fn is_news(&mut self, state: &S, hash: u64, cost: u64) -> bool {
        let place = self.place(hash);
        match self.0.get_mut(place) {
            Some(Some((known, least))) if known == state && *least <= cost => return false,
            Some(Some((known, least))) => {
                known.clone_from(state);
                *least = cost;
            }
            Some(empty) => *empty = Some((state.clone(), cost)),
            None => {}
        }
        true
    }
}

/// The states from a start to the current one, chained by their hashes so that a cycle is seen at once.
struct CurrentPath<S> {
    stops: Vec<Stop<S>>,
    /// For each hash, its last stop plus 1, or 0.
    chains: Vec<u32>,
}

struct Stop<S> {
    state: S,
    chain: u32,
    /// What the chain held before.
    earlier: u32,
}

impl<S: Eq + Hash> CurrentPath<S> {
    fn new() -> Self {
        Self {
            stops: Vec::new(),
            chains: vec![0; 512],
        }
    }

    /// Goes back to this depth, and on to the state unless it is on the route. Tells whether it did.
    #[inline]
    fn step(
        &mut self,
        state: S,
        hash: u64,
        depth: usize,
        memory: &mut Memory,
    ) -> Result<bool, Limit> {
        while self.stops.len() > depth
            && let Some(stop) = self.stops.pop()
        {
            self.chains[stop.chain as usize] = stop.earlier;
        }
        if 4 * depth > self.chains.len() {
            self.grow(memory)?;
        }
        let chain = hash as usize & (self.chains.len() - 1);
        let mut link = self.chains[chain];
        while let Some(stop) = self.stops.get((link as usize).wrapping_sub(1)) {
            if stop.state == state {
                return Ok(false);
            }
            link = stop.earlier;
        }
        let earlier = std::mem::replace(&mut self.chains[chain], depth as u32 + 1);
        memory.push(
            &mut self.stops,
            Stop {
                state,
                chain: chain as u32,
                earlier,
            },
        )?;
        Ok(true)
    }

    #[cold]
    fn grow(&mut self, memory: &mut Memory) -> Result<(), Limit> {
        let longer = memory.zeros(4 * self.chains.len())?;
        memory.release(std::mem::replace(&mut self.chains, longer));
        for (link, stop) in (1..).zip(&mut self.stops) {
            stop.chain =
                FixedState::default().hash_one(&stop.state) as u32 & (self.chains.len() - 1) as u32;
            stop.earlier = std::mem::replace(&mut self.chains[stop.chain as usize], link);
        }
        Ok(())
    }
}

/// A slow breadth-first walk that can prove a small space unsolvable.
enum Walk<S> {
    NotBegun,
    /// The states met, and how many of them are expanded.
    Going(Store<S>, usize),
    /// There is a goal, or the space is too large.
    Useless,
}

impl<S: Clone + Eq + Hash> Walk<S> {
    const MOST_STATES: usize = 1 << 18;
    /// It expands `STRIDE` states for each `PACE` of the search.
    const PACE: u64 = 1024;
    const STRIDE: usize = 32;

    #[inline(never)]
    fn finds_no_goal<P>(
        &mut self,
        problem: &Problem<'_, P>,
        next: &mut Successors<P::Move, S>,
        memory: &mut Memory,
    ) -> bool
    where
        P: StateSpace<State = S> + ?Sized,
    {
        // It takes at most half of the cap, and gives up rather than stop the search.
        let mut own = Memory::new(memory.cap / 2);
        if let Self::NotBegun = self {
            *self = Store::of(problem.starts.iter().cloned(), &mut own)
                .map_or(Self::Useless, |seen| Self::Going(seen, 0));
        }
        for _ in 0..Self::STRIDE {
            let Self::Going(seen, expanded) = self else {
                return false;
            };
            let Some(state) = seen.items().get(*expanded) else {
                return true;
            };
            let most = Self::MOST_STATES.min(own.cap / (2 * size_of::<S>() + 32));
            let mut is_useless = problem.is_goal(state) || seen.len() > most;
            *expanded += 1;
            if problem.estimate(state) != u64::MAX {
                for (_, to) in next.of(problem.puzzle, state) {
                    is_useless |= seen.insert(to, &mut own).is_err();
                }
            }
            if is_useless {
                *self = Self::Useless;
            }
        }
        false
    }
}
