//! Counts and lists the plans with the fewest moves in an explored space.

use std::hash::Hash;

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::exploration::Exploration;
use crate::search::{Plan, StateSpace, Successors};

impl<S, M> Exploration<S, M> {
    /// The number of plans with the fewest moves, in one pass over the moves. Parallel moves make
    /// different plans.
    #[must_use]
    pub fn shortest_plan_count(&self) -> BigUint {
        let Some(&nearest) = self.goals.first() else {
            return BigUint::ZERO;
        };
        let length = self.layers.distance_of(nearest as usize);
        let last_layer = self.layers.range(length);

        // For the states of one layer after another, backwards: the shortest routes on to a goal.
        let mut routes: HashMap<usize, BigUint> = HashMap::new();
        for &goal in &self.goals {
            if last_layer.contains(&(goal as usize)) {
                routes.insert(goal as usize, 1_u8.into());
            }
        }
        for distance in (0..length).rev() {
            let layer = self.layers.range(distance);
            for (to, onward) in std::mem::take(&mut routes) {
                for edge in self.edges.entering(to) {
                    let from = self.edges.source(edge);
                    if layer.contains(&from) {
                        *routes.entry(from).or_default() += &onward;
                    }
                }
            }
        }
        routes.into_values().sum()
    }

    /// The plans with the fewest moves, one at a time, each in time linear in its length.
    ///
    /// `puzzle` must be the one that was explored. It is played again, so that plans are legal where equal states differ.
    ///
    /// ```
    /// use grid_core::{Search, search};
    ///
    /// let clock = search::from_fn(0_u8, |&hour| [((hour + 1) % 12, 1), ((hour + 11) % 12, 1)]);
    /// let space = Search::new(&clock).goal(|&hour| hour == 6).explore()?;
    /// assert_eq!(space.shortest_plans(&clock).count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shortest_plans<'a, P>(&'a self, puzzle: &'a P) -> impl Iterator<Item = Plan<S, M>> + 'a
    where
        P: StateSpace<State = S, Move = M> + ?Sized,
        S: Clone + Eq + Hash,
        M: Clone,
    {
        let starts = self.layers.iter().next().unwrap_or_default();
        let length = (0..starts.len())
            .filter_map(|start| self.distance(start))
            .min();
        let mut waiting = Vec::new();
        for (number, start) in starts.iter().enumerate().rev() {
            if length.is_some() && self.distance(number) == length {
                waiting.push(Waiting {
                    state: start.clone(),
                    step: None,
                    distance: 0,
                    cost: 0,
                });
            }
        }
        ShortestPlans {
            space: self,
            puzzle,
            length: length.unwrap_or(0),
            waiting,
            states: Vec::new(),
            moves: Vec::new(),
        }
    }
}

/// A state of a shortest plan that the depth-first search is yet to enter.
struct Waiting<S, M> {
    state: S,
    /// The move to it, unless it is a start.
    step: Option<M>,
    distance: usize,
    cost: u64,
}

struct ShortestPlans<'a, P: StateSpace + ?Sized> {
    space: &'a Exploration<P::State, P::Move>,
    puzzle: &'a P,
    length: usize,
    waiting: Vec<Waiting<P::State, P::Move>>,
    /// Of the current route.
    states: Vec<P::State>,
    moves: Vec<P::Move>,
}

impl<P: StateSpace + ?Sized> Iterator for ShortestPlans<'_, P> {
    type Item = Plan<P::State, P::Move>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut next = Successors::new();
        loop {
            let node = self.waiting.pop()?;
            self.states.truncate(node.distance);
            self.moves.truncate(node.distance.saturating_sub(1));
            self.states.push(node.state);
            self.moves.extend(node.step);
            if node.distance == self.length {
                let plan = Plan::of_parts(self.states.clone(), self.moves.clone(), node.cost);
                return Some(plan);
            }

            let first_child = self.waiting.len();
            let distance = node.distance + 1;
            for successor in next.with_costs(self.puzzle, &self.states[node.distance]) {
                if self.space.distance_to_goal(&successor.state) == Some(self.length - distance) {
                    self.waiting.push(Waiting {
                        state: successor.state,
                        step: Some(successor.step),
                        distance,
                        cost: node.cost.saturating_add(successor.cost),
                    });
                }
            }
            self.waiting[first_child..].reverse();
        }
    }
}
