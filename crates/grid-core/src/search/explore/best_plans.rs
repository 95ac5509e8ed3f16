//! All the cheapest plans: their states, their moves and their number.

use hashbrown::HashMap;
use itertools::Itertools;
use num_bigint::BigUint;

use super::costs::Costs;
use crate::search::{StateSpace, Successors};

/// A move between two states, by their numbers. They sort by where they lead.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    to: u32,
    from: u32,
}

/// The part of a space that cheapest plans pass through.
#[derive(Default)]
struct BestPlans {
    /// The numbers of the states on a cheapest plan, cheapest first.
    states: Vec<usize>,
    /// Each move that reaches a state at its least cost, sorted.
    links: Vec<Link>,
}

impl BestPlans {
    fn links_into(&self, to: usize) -> &[Link] {
        let start = self.links.partition_point(|link| (link.to as usize) < to);
        let end = self.links.partition_point(|link| link.to as usize <= to);
        &self.links[start..end]
    }

    /// The moves on cheapest plans.
    fn moves(&self) -> impl Iterator<Item = &Link> {
        self.states.iter().flat_map(|&to| self.links_into(to))
    }
}

impl<P: StateSpace + ?Sized> Costs<'_, P> {
    /// Every state that lies on some cheapest plan to a goal, cheapest first. It expands the cheaper
    /// states once more.
    #[must_use]
    #[doc(alias = "astar_bag", alias = "all shortest paths")]
    pub fn on_best_plans(&self) -> Vec<&P::State> {
        let numbers = self.best_plans().states.into_iter();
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
        let ends = |link: &Link| (self.state(link.from as usize), self.state(link.to as usize));
        self.best_plans().moves().dedup().map(ends).collect()
    }

    /// The number of cheapest plans, each ending at its first goal; `None` if a cycle of cost 0 makes
    /// them endless.
    ///
    /// Parallel moves make different plans. It expands the cheaper states once more.
    #[must_use]
    pub fn best_plan_count(&self) -> Option<BigUint> {
        let plans = self.best_plans();
        // Backwards in topological order: a state's count is known when those of its successors are.
        let mut uncounted_moves = vec![0_u32; self.search.store.len()];
        for link in plans.moves() {
            uncounted_moves[link.from as usize] += 1;
        }
        let mut ready = plans.states.clone();
        ready.retain(|&number| uncounted_moves[number] == 0);

        let mut routes_on = HashMap::<usize, BigUint>::new();
        let mut total = BigUint::ZERO;
        let mut counted = 0;
        while let Some(to) = ready.pop() {
            let onward = routes_on.remove(&to).unwrap_or_else(|| 1_u8.into());
            for link in plans.links_into(to) {
                let from = link.from as usize;
                *routes_on.entry(from).or_default() += &onward;
                uncounted_moves[from] -= 1;
                if uncounted_moves[from] == 0 {
                    ready.push(from);
                }
            }
            // The starts were numbered first.
            if to < self.problem.starts.len() {
                total += onward;
            }
            counted += 1;
        }
        (counted == plans.states.len()).then_some(total)
    }

    fn best_plans(&self) -> BestPlans {
        let Some(best) = self.best() else {
            return BestPlans::default();
        };
        let mut plans = self.cheapest_moves_to_goals(best);

        let mut is_listed = vec![false; self.search.store.len()];
        let mut waiting = plans.states.clone();
        while let Some(to) = waiting.pop() {
            let sources = plans.links_into(to).iter().map(|link| link.from as usize);
            for from in sources.collect_vec() {
                if !is_listed[from] {
                    is_listed[from] = true;
                    plans.states.push(from);
                    waiting.push(from);
                }
            }
        }
        plans
            .states
            .sort_unstable_by_key(|&number| (self.search.cost(number), number));
        plans
    }

    /// The links, with only the goals for states.
    ///
    /// It goes forwards, since a state behind a goal is on no plan even if it costs no more.
    fn cheapest_moves_to_goals(&self, best: u64) -> BestPlans {
        let mut plans = BestPlans::default();
        let mut waiting = (0..self.problem.starts.len()).collect_vec();
        let mut is_reached = vec![false; self.search.store.len()];
        is_reached[..waiting.len()].fill(true);
        let mut next = Successors::new();
        while let Some(from) = waiting.pop() {
            let state = self.state(from);
            if self.problem.is_goal(state) {
                plans.states.push(from);
                continue;
            }
            for successor in next.with_costs(self.problem.puzzle, state) {
                let cost = self.search.cost(from).saturating_add(successor.cost);
                let Some(to) = self.number(&successor.state) else {
                    continue;
                };
                if cost > best || cost != self.search.cost(to) {
                    continue;
                }
                plans.links.push(Link {
                    to: to as u32,
                    from: from as u32,
                });
                if !is_reached[to] {
                    is_reached[to] = true;
                    waiting.push(to);
                }
            }
        }
        plans.links.sort_unstable();
        plans
    }
}
