//! The answers that a running program gives to its page.

use itertools::Itertools;

use super::json;
use crate::draw::game::Game;
use crate::draw::puzzle::Draw;
use crate::{Limits, NoSolution, Search};

impl<P: Draw + ?Sized> Game<'_, P> {
    /// What the [served page](Game::served_html) is told of the position after these moves, as JSON.
    ///
    /// A move is its index among the legal ones. Returns `None` if there is no such move.
    #[must_use]
    pub fn position_json(&self, path: &[usize]) -> Option<String> {
        let state = self.replay(path)?;
        let picture = self.puzzle.draw(&state);
        let shapes = self
            .shapes(&picture)
            .into_iter()
            .map(|shape| json::shape(&picture, shape));
        let choices = self.choices(&state);
        let moves = choices
            .iter()
            .map(|choice| json::offer(&choice.offer, picture.size()));
        Some(format!(
            r#"{{"isGoal":{},"isDeadEnd":{},"map":{},"shapes":{},"moves":{}}}"#,
            self.puzzle.is_goal(&state),
            self.puzzle.estimate(&state) == u64::MAX,
            json::map(&picture),
            json::list(shapes),
            json::list(moves),
        ))
    }

    /// What the served page is told of the way on from there: the rest of the plan, or else the best that
    /// [`anytime`](Search::anytime) finds within the limits.
    #[must_use]
    pub fn solution_json(&self, path: &[usize], limits: Limits) -> Option<String>
    where
        P: Sync,
        P::State: Send + Sync,
    {
        let state = self.replay(path)?;
        if let Some(index) = self
            .plan
            .states()
            .iter()
            .rposition(|on_plan| *on_plan == state)
        {
            return self.way_json(state, &self.plan.states()[index + 1..], false);
        }
        let report = Search::new(self.puzzle)
            .starts([state.clone()])
            .limits(limits)
            .anytime();
        let lower_bound = report.lower_bound();
        match report.into_plan() {
            Ok(plan) => {
                let counts_costs = self.unit.is_some() || plan.cost() == plan.len() as u64;
                self.way_json(
                    state,
                    &plan.states()[1..],
                    counts_costs && plan.cost() == lower_bound,
                )
            }
            Err(NoSolution::Unsolvable(_)) => Some(r#"{"way":null,"isProven":true}"#.into()),
            Err(NoSolution::Stopped { .. }) => Some(r#"{"way":null,"isProven":false}"#.into()),
        }
    }

    fn replay(&self, path: &[usize]) -> Option<P::State> {
        let mut state = self.plan.start().clone();
        for &index in path {
            state = self.choices(&state).into_iter().nth(index)?.next;
        }
        Some(state)
    }

    /// The cheapest moves through these states, each with its index and cost.
    fn way_json(&self, mut state: P::State, route: &[P::State], is_best: bool) -> Option<String> {
        let mut way = Vec::new();
        for wanted in route {
            let (index, choice) = self
                .choices(&state)
                .into_iter()
                .enumerate()
                .filter(|(_, choice)| choice.next == *wanted)
                .min_by_key(|(_, choice)| choice.offer.cost)?;
            way.push(format!(
                r#"{{"index":{index},"cost":{}}}"#,
                choice.offer.cost
            ));
            state = choice.next;
        }
        Some(format!(
            r#"{{"way":[{}],"isProven":{is_best}}}"#,
            way.iter().format(",")
        ))
    }
}
