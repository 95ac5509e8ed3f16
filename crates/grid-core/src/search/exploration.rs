//! What a puzzle's designer can ask of a whole space.

use std::hash::Hash;

use num_bigint::BigUint;
use petgraph::dot::{Config, Dot};
use petgraph::graph::{DiGraph, NodeIndex};

use super::Layers;
use crate::Limit;
use crate::limits::zeros;

#[derive(Clone, Debug)]
pub(super) struct Edge<M> {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) step: M,
}

/// Every reachable state and move, from [`Search::explore`](super::Search::explore). Distances count moves, not cost.
#[derive(Clone, Debug)]
pub struct Exploration<S, M> {
    layers: Layers<S>,
    /// Sorted by `from`.
    edges: Vec<Edge<M>>,
    goals: Vec<usize>,
    to_goal: Vec<Option<u32>>,
}

impl<S, M> Exploration<S, M> {
    pub(super) fn new(layers: Layers<S>, edges: Vec<Edge<M>>, goals: Vec<usize>) -> Result<Self, Limit> {
        let to_goal = distances_back(layers.len(), &edges, &goals)?;
        Ok(Self { layers, edges, goals, to_goal })
    }

    /// The states, and how many there are at each depth.
    #[must_use]
    pub fn layers(&self) -> &Layers<S> {
        &self.layers
    }

    /// The reachable goals, nearest first.
    #[must_use]
    pub fn goals(&self) -> impl ExactSizeIterator<Item = &S> {
        self.goals.iter().map(|&number| &self.layers.states()[number])
    }

    /// The fewest moves from the state to a goal; `None` for a dead end or a state that is not reachable.
    pub fn distance_to_goal(&self, state: &S) -> Option<usize>
    where
        S: Eq + Hash,
    {
        self.to_goal[self.layers.store.find(state)?].map(|moves| moves as usize)
    }

    /// The solvable state that is furthest from a goal, which is the hardest start, and its distance.
    #[must_use]
    pub fn hardest(&self) -> Option<(&S, usize)> {
        let solvable = self
            .layers
            .states()
            .iter()
            .zip(&self.to_goal)
            .filter_map(|(state, &to)| Some((state, to? as usize)));
        solvable.rev().max_by_key(|&(_, moves)| moves)
    }

    /// The states from which no goal can be reached.
    pub fn dead_ends(&self) -> impl Iterator<Item = &S> {
        self.layers.states().iter().zip(&self.to_goal).filter_map(|(state, to)| to.is_none().then_some(state))
    }

    /// The number of plans with the fewest moves, in one pass over the moves. Parallel moves make different plans.
    #[must_use]
    pub fn shortest_plan_count(&self) -> BigUint {
        let Some(&nearest) = self.goals.first() else { return BigUint::ZERO };
        let mut ways = vec![BigUint::from(1_u8); self.layers.range(0).len()];
        let mut edges = self.edges.iter().peekable();
        let length = self.layers.depth_of(nearest);
        for depth in 0..length {
            let (here, below) = (self.layers.range(depth), self.layers.range(depth + 1));
            let mut onward = vec![BigUint::ZERO; below.len()];
            while let Some(edge) = edges.next_if(|edge| here.contains(&(edge.from as usize))) {
                if let Some(to) = (edge.to as usize).checked_sub(below.start) {
                    onward[to] += &ways[edge.from as usize - here.start];
                }
            }
            ways = onward;
        }
        let last = self.layers.range(length);
        self.goals.iter().filter_map(|goal| ways.get(goal - last.start)).sum()
    }

    /// The state graph, for petgraph's algorithms. Node `i` is `layers().states()[i]`.
    #[must_use]
    pub fn graph(&self) -> DiGraph<&S, &M> {
        let mut graph = DiGraph::with_capacity(self.layers.len(), self.edges.len());
        for state in self.layers.states() {
            graph.add_node(state);
        }
        for edge in &self.edges {
            graph.add_edge(NodeIndex::from(edge.from), NodeIndex::from(edge.to), &edge.step);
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
        let text =
            |label: String| label.replace('&', "&amp;").replace(|c: char| c.is_control() && c != '\n', " ");
        // petgraph ends each line but the last with `\l`, and Graphviz centres a line without it.
        let lines =
            |label: String| if label.contains('\n') && !label.ends_with('\n') { label + "\n" } else { label };
        let graph =
            self.graph().map(|_, state| lines(text(state_label(state))), |_, step| text(move_label(step)));
        let rings = |_, (node, _): (NodeIndex, _)| {
            String::from(if self.to_goal[node.index()] == Some(0) { "peripheries = 2 " } else { "" })
        };
        let body = Dot::with_attr_getters(&graph, &[Config::GraphContentOnly], &|_, _| String::new(), &rings)
            .to_string();
        format!("digraph {{\n    node [ shape = box fontname = \"monospace\" ]\n{body}}}\n")
    }
}

/// A breadth-first search from the goals, against the moves.
fn distances_back<M>(states: usize, edges: &[Edge<M>], goals: &[usize]) -> Result<Vec<Option<u32>>, Limit> {
    // State `i` is entered from `sources[starts[i]..starts[i + 1]]`.
    let mut starts: Vec<usize> = zeros(states + 1)?;
    for edge in edges {
        starts[edge.to as usize] += 1;
    }
    for state in 0..states {
        starts[state + 1] += starts[state];
    }
    let mut sources: Vec<u32> = zeros(edges.len())?;
    for edge in edges {
        starts[edge.to as usize] -= 1;
        sources[starts[edge.to as usize]] = edge.from;
    }
    let mut distances: Vec<Option<u32>> = zeros(states)?;
    let (mut frontier, mut depth) = (goals.to_vec(), 0);
    while !frontier.is_empty() {
        frontier.retain(|&state| distances[state].is_none() && distances[state].replace(depth).is_none());
        let entries = frontier.iter().flat_map(|&state| &sources[starts[state]..starts[state + 1]]);
        frontier =
            entries.map(|&source| source as usize).filter(|&source| distances[source].is_none()).collect();
        depth += 1;
    }
    Ok(distances)
}
