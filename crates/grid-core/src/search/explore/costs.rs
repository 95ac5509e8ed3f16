use std::fmt;

use itertools::Itertools;
use num_bigint::BigUint;

use crate::search::engine::best_first::BestFirst;
use crate::search::{Plan, Problem, Search, StateSpace, Successors};
use crate::{Limit, Stats};

impl<'a, P: StateSpace + ?Sized> Search<'a, P> {
    /// Finds the **least cost** from a start to every state, through goals too, by Dijkstra's algorithm.
    ///
    /// Time and memory are those of [`dijkstra`](Search::dijkstra) over the whole space. Where that is too large, get
    /// the best cost from [`astar`](Search::astar), and pass it to [`costs_up_to`](Search::costs_up_to).
    ///
    /// ```
    /// use grid_core::search;
    ///
    /// // Around a clock: an hour forwards costs 1, and one backwards 2.
    /// let clock = search::from_fn(0, |&hour| [((hour + 1) % 12, 1), ((hour + 11) % 12, 2)]);
    /// let costs = clock.goal(|&hour| hour == 8).costs()?;
    /// assert_eq!(costs.cost(&11), Some(2));
    /// assert_eq!(costs.plan_to(&10).unwrap().states(), [0, 11, 10]);
    /// assert_eq!(costs.within(2).count(), 4);
    /// assert_eq!((costs.best_plan_count(), costs.on_best_plans().len()), (Some(2_u8.into()), 12));
    /// # Ok::<(), grid_core::Limit>(())
    /// ```
    ///
    /// # Errors
    /// The limit that stopped the search.
    #[doc(alias = "dijkstra_all")]
    pub fn costs(self) -> Result<Costs<'a, P>, Limit> {
        self.costs_up_to(u64::MAX - 1)
    }

    /// [`costs`](Search::costs) for the states that cost at most `most`, so that the space may be endless.
    ///
    /// ```
    /// let line = grid_core::search::from_fn(0_i32, |&n| [(n - 2, 1), (n + 3, 1)]);
    /// let near = grid_core::Search::new(&line).costs_up_to(2)?;
    /// assert_eq!([near.cost(&6), near.cost(&9)], [Some(2), None]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The limit that stopped the search.
    #[doc(alias = "dijkstra_partial", alias = "dijkstra_reach")]
    pub fn costs_up_to(self, most: u64) -> Result<Costs<'a, P>, Limit> {
        let (problem, mut meter) = self.begin();
        let (mut search, most) = (BestFirst::new(), most.min(u64::MAX - 1));
        search.start(&problem, &mut meter)?;
        match search.run(&problem, &mut meter, |_, cost| cost > most) {
            Err(limit) if limit != Limit::Cost || most == u64::MAX - 1 => Err(limit),
            _ => Ok(Costs {
                problem,
                search,
                most,
                stats: meter.stats(),
            }),
        }
    }
}

/// The least cost to each reachable state, from [`Search::costs`].
pub struct Costs<'a, P: StateSpace + ?Sized> {
    problem: Problem<'a, P>,
    search: BestFirst<P, false>,
    most: u64,
    stats: Stats,
}

impl<P: StateSpace + ?Sized> Costs<'_, P> {
    fn number(&self, state: &P::State) -> Option<usize> {
        self.search
            .store
            .find(state)
            .filter(|&number| self.search.cost(number) <= self.most)
    }

    fn state(&self, number: usize) -> &P::State {
        &self.search.store.items()[number].state
    }

    fn numbers_within(&self, most: u64) -> impl Iterator<Item = usize> {
        (0..self.search.store.len())
            .filter(move |&number| self.search.cost(number) <= most.min(self.most))
    }

    /// The least cost to the state, or `None` if it was not reached.
    pub fn cost(&self, state: &P::State) -> Option<u64> {
        self.number(state).map(|number| self.search.cost(number))
    }

    /// A cheapest plan that ends at the state.
    pub fn plan_to(&self, state: &P::State) -> Option<Plan<P::State, P::Move>> {
        self.number(state)
            .map(|number| self.problem.plan(&self.search.route(number)))
    }

    /// Each state that costs at most `most`, with its cost, in the order they were met.
    pub fn within(&self, most: u64) -> impl Iterator<Item = (&P::State, u64)> {
        self.numbers_within(most)
            .map(|number| (self.state(number), self.search.cost(number)))
    }

    /// The least cost to a goal.
    #[must_use]
    pub fn best(&self) -> Option<u64> {
        self.within(u64::MAX)
            .filter(|(state, _)| self.problem.is_goal(state))
            .map(|(_, cost)| cost)
            .min()
    }

    /// Every state that lies on some cheapest plan to a goal, cheapest first. It expands the cheaper states once more.
    #[must_use]
    #[doc(alias = "astar_bag", alias = "all shortest paths")]
    pub fn on_best_plans(&self) -> Vec<&P::State> {
        let numbers = self
            .best_moves()
            .0
            .into_iter()
            .sorted_by_key(|&number| (self.search.cost(number), number));
        numbers.map(|number| self.state(number)).collect()
    }

    /// Each pair of states that follow one another on some cheapest plan, for moves that pass over several cells.
    ///
    /// ```
    /// let hops = grid_core::search::from_fn(0, |&n| [(n + 1, 2), (n + 2, 3)]);
    /// let costs = hops.goal(|&n| n == 4).costs_up_to(9)?;
    /// assert_eq!(costs.moves_on_best_plans(), [(&0, &2), (&2, &4)]);
    /// # Ok::<(), grid_core::Limit>(())
    /// ```
    #[must_use]
    pub fn moves_on_best_plans(&self) -> Vec<(&P::State, &P::State)> {
        let (numbers, moves) = self.best_moves();
        let numbers = numbers
            .into_iter()
            .sorted_by_key(|&number| (self.search.cost(number), number));
        let pairs = numbers.flat_map(|to| entries(&moves, to)).dedup();
        pairs
            .map(|&(to, from)| (self.state(from as usize), self.state(to as usize)))
            .collect()
    }

    /// The number of cheapest plans, each ending at its first goal; `None` if a cycle of cost 0 makes them endless.
    ///
    /// Parallel moves make different plans. It expands the cheaper states once more.
    #[must_use]
    pub fn best_plan_count(&self) -> Option<BigUint> {
        let (numbers, moves) = self.best_moves();
        // Backwards in topological order: a state's count is known when those of all its successors are.
        let mut open = vec![0_u32; self.search.store.len()];
        let mut ways = hashbrown::HashMap::<usize, BigUint>::new();
        for &(_, from) in numbers.iter().flat_map(|&to| entries(&moves, to)) {
            open[from as usize] += 1;
        }
        let mut ready = numbers
            .iter()
            .copied()
            .filter(|&number| open[number] == 0)
            .collect_vec();
        let (mut total, mut done) = (BigUint::ZERO, 0);
        while let Some(to) = ready.pop() {
            let onward = ways.remove(&to).unwrap_or_else(|| 1_u8.into());
            for from in entries(&moves, to).iter().map(|&(_, from)| from as usize) {
                *ways.entry(from).or_default() += &onward;
                open[from] -= 1;
                ready.extend((open[from] == 0).then_some(from));
            }
            // The starts were numbered first.
            if to < self.problem.starts.len() {
                total += onward;
            }
            done += 1;
        }
        (done == numbers.len()).then_some(total)
    }

    /// The work that it took.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The states on a cheapest plan, and the sorted `(to, from)` of each move that such a plan could make.
    fn best_moves(&self) -> (Vec<usize>, Vec<(u32, u32)>) {
        let Some(best) = self.best() else {
            return Default::default();
        };
        let (puzzle, mut next) = (self.problem.puzzle, Successors::new());
        let (mut moves, mut numbers) = (Vec::new(), Vec::new());
        // Forwards, since a state behind a goal is on no plan even if it costs no more.
        let mut reached = (0..self.problem.starts.len()).collect_vec();
        let mut is_reached = vec![false; self.search.store.len()];
        is_reached[..reached.len()].fill(true);
        while let Some(from) = reached.pop() {
            let state = self.state(from);
            if self.problem.is_goal(state) {
                numbers.push(from);
                continue;
            }
            for (step, to) in next.of(puzzle, state) {
                let cost = self
                    .search
                    .cost(from)
                    .saturating_add(puzzle.cost(state, &step, &to));
                if let Some(to) = self
                    .number(&to)
                    .filter(|&to| cost <= best && cost == self.search.cost(to))
                {
                    moves.push((to as u32, from as u32));
                    if !std::mem::replace(&mut is_reached[to], true) {
                        reached.push(to);
                    }
                }
            }
        }
        moves.sort_unstable();
        let mut index = 0;
        while let Some(&to) = numbers.get(index) {
            for &(_, from) in entries(&moves, to) {
                if std::mem::take(&mut is_reached[from as usize]) {
                    numbers.push(from as usize);
                }
            }
            index += 1;
        }
        (numbers, moves)
    }
}

/// The moves into one state.
fn entries(moves: &[(u32, u32)], to: usize) -> &[(u32, u32)] {
    let rest = &moves[moves.partition_point(|entry| (entry.0 as usize) < to)..];
    &rest[..rest
        .iter()
        .take_while(|entry| entry.0 as usize == to)
        .count()]
}

impl<P: StateSpace + ?Sized> fmt::Debug for Costs<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Costs")
            .field("stats", &self.stats)
            .finish_non_exhaustive()
    }
}
