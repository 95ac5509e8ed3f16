//! What a puzzle's designer can ask of a whole space.

use std::hash::Hash;

use hashbrown::HashMap;
use num_bigint::BigUint;
use petgraph::dot::{Config, Dot};
use petgraph::graph::{DiGraph, NodeIndex};

use super::edges::Edges;
use super::layers::{Layers, walk};
use crate::Limit;
use crate::search::store::Batch;
use crate::search::{Plan, Search, StateSpace, Successors};

impl<P: StateSpace + ?Sized> Search<'_, P> {
    /// Walks every reachable state, through goals too, and keeps the moves between them for analysis.
    ///
    /// Time is linear. Memory is each state and 14 to 20 bytes beside it, and each move and 5 or 6 beside it.
    ///
    /// ```
    /// let corners = grid_core::search::from_fn(0, |&bits| [1, 2, 4].map(|bit| (bits ^ bit, 1)));
    /// let cube = corners.goal(|&bits| bits == 7).explore()?;
    /// assert_eq!(cube.distance_to_goal(&1), Some(2));
    /// assert_eq!(cube.shortest_plans(&corners).next().unwrap().states(), [0, 1, 3, 7]);
    /// # Ok::<(), grid_core::Limit>(())
    /// ```
    ///
    /// # Errors
    /// The limit that stopped the walk.
    pub fn explore(self) -> Result<Exploration<P::State, P::Move>, Limit> {
        let (problem, mut meter) = self.begin();
        let (mut batch, mut edges) = (Batch::new(), Edges::new(problem.starts.len()));
        let layers = walk(&problem.starts, &mut meter, |store, frontier, meter| {
            batch.expand(
                store,
                frontier,
                meter,
                |state, next| problem.puzzle.successors(state, next),
                &mut edges,
            )
        });
        let (layers, mut goals) = (layers.whole()?, Vec::new());
        for (number, _) in (0..)
            .zip(layers.states())
            .filter(|(_, state)| problem.is_goal(state))
        {
            meter.memory.push(&mut goals, number)?;
        }
        let to_goal = edges.distances_to(&goals, &mut meter.memory)?;
        Ok(Exploration {
            layers,
            edges,
            goals,
            to_goal,
        })
    }
}

/// Every reachable state and move, from [`Search::explore`]. Distances count moves, not cost.
#[derive(Clone, Debug)]
pub struct Exploration<S, M> {
    layers: Layers<S>,
    edges: Edges<M>,
    goals: Vec<u32>,
    /// By state: the fewest moves plus 1, or 0 for a dead end.
    to_goal: Vec<u32>,
}

impl<S, M> Exploration<S, M> {
    fn distance(&self, number: usize) -> Option<usize> {
        (self.to_goal[number] as usize).checked_sub(1)
    }

    /// The states, and how many there are at each depth.
    #[must_use]
    pub fn layers(&self) -> &Layers<S> {
        &self.layers
    }

    /// The reachable goals, nearest first.
    #[must_use]
    pub fn goals(&self) -> impl ExactSizeIterator<Item = &S> {
        self.goals
            .iter()
            .map(|&number| &self.layers.states()[number as usize])
    }

    /// The fewest moves from the state to a goal; `None` for a dead end or a state that is not reachable.
    pub fn distance_to_goal(&self, state: &S) -> Option<usize>
    where
        S: Eq + Hash,
    {
        self.distance(self.layers.store.find(state)?)
    }

    /// The solvable state that is furthest from a goal, which is the hardest start, and its distance.
    #[must_use]
    pub fn hardest(&self) -> Option<(&S, usize)> {
        let states = self.layers.states().iter().enumerate();
        let solvable = states.filter_map(|(number, state)| Some((state, self.distance(number)?)));
        solvable.rev().max_by_key(|&(_, moves)| moves)
    }

    /// The states from which no goal can be reached.
    pub fn dead_ends(&self) -> impl Iterator<Item = &S> {
        self.layers
            .states()
            .iter()
            .zip(&self.to_goal)
            .filter_map(|(state, &to)| (to == 0).then_some(state))
    }

    /// The number of plans with the fewest moves, in one pass over the moves. Parallel moves make different plans.
    #[must_use]
    pub fn shortest_plan_count(&self) -> BigUint {
        let Some(&nearest) = self.goals.first() else {
            return BigUint::ZERO;
        };
        let length = self.layers.depth_of(nearest as usize);
        let goals = self
            .goals
            .iter()
            .map(|&goal| goal as usize)
            .take_while(|goal| self.layers.range(length).contains(goal));
        let mut ways: HashMap<usize, BigUint> = goals.map(|goal| (goal, 1_u8.into())).collect();
        for above in (0..length).rev().map(|depth| self.layers.range(depth)) {
            for (to, onward) in std::mem::take(&mut ways) {
                for from in self
                    .edges
                    .entering(to)
                    .map(|edge| self.edges.source(edge))
                    .filter(|from| above.contains(from))
                {
                    *ways.entry(from).or_default() += &onward;
                }
            }
        }
        ways.into_values().sum()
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
        let starts = self
            .layers
            .iter()
            .next()
            .unwrap_or_default()
            .iter()
            .enumerate();
        let length = starts
            .clone()
            .filter_map(|(number, _)| self.distance(number))
            .min();
        let best = starts
            .rev()
            .filter(|&(number, _)| length.is_some() && self.distance(number) == length);
        // A depth-first search. Each state waits with its depth, the move to it, and its cost.
        let mut waiting: Vec<(usize, Option<M>, S, u64)> =
            best.map(|(_, start)| (0, None, start.clone(), 0)).collect();
        let (mut states, mut moves, mut next) = (Vec::new(), Vec::new(), Successors::new());
        std::iter::from_fn(move || {
            loop {
                let (depth, step, state, cost) = waiting.pop()?;
                states.truncate(depth);
                moves.truncate(depth.saturating_sub(1));
                moves.extend(step);
                states.push(state);
                let Some(left) = length?.checked_sub(depth + 1) else {
                    return Some(Plan::of_parts(states.clone(), moves.clone(), cost));
                };
                for (step, to) in next.of(puzzle, &states[depth]).rev() {
                    if self.distance_to_goal(&to) == Some(left) {
                        let cost = cost.saturating_add(puzzle.cost(&states[depth], &step, &to));
                        waiting.push((depth + 1, Some(step), to, cost));
                    }
                }
            }
        })
    }

    /// The state graph, for petgraph's algorithms. Node `i` is `layers().states()[i]`.
    #[must_use]
    pub fn graph(&self) -> DiGraph<&S, &M> {
        let mut graph = DiGraph::with_capacity(self.layers.len(), self.edges.steps.len());
        for state in self.layers.states() {
            graph.add_node(state);
        }
        let mut targets = vec![NodeIndex::end(); self.edges.steps.len()];
        for to in graph.node_indices() {
            for edge in self.edges.entering(to.index()) {
                targets[edge as usize] = to;
            }
        }
        for ((edge, to), step) in (0..).zip(targets).zip(&self.edges.steps) {
            graph.add_edge(NodeIndex::new(self.edges.source(edge)), to, step);
        }
        graph
    }

    /// The state graph in Graphviz's DOT, with goals ringed twice. Labels are escaped, and stay text.
    pub fn dot(
        &self,
        mut state_label: impl FnMut(&S) -> String,
        mut move_label: impl FnMut(&M) -> String,
    ) -> String {
        // petgraph escapes quotes, backslashes and line ends; Graphviz would still read `&lt;` as an entity.
        let text = |label: String| {
            label
                .replace('&', "&amp;")
                .replace(|c: char| c.is_control() && c != '\n', " ")
        };
        // petgraph ends each line but the last with `\l`, and Graphviz centres a line without it.
        let lines = |label: String| {
            if label.contains('\n') && !label.ends_with('\n') {
                label + "\n"
            } else {
                label
            }
        };
        let graph = self.graph().map(
            |_, state| lines(text(state_label(state))),
            |_, step| text(move_label(step)),
        );
        let rings = |_, (node, _): (NodeIndex, _)| {
            String::from(if self.distance(node.index()) == Some(0) {
                "peripheries = 2 "
            } else {
                ""
            })
        };
        let body = Dot::with_attr_getters(
            &graph,
            &[Config::GraphContentOnly],
            &|_, _| String::new(),
            &rings,
        )
        .to_string();
        format!("digraph {{\n    node [ shape = box fontname = \"monospace\" ]\n{body}}}\n")
    }
}
