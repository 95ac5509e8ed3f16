//! An explored space as a graph, for petgraph and for Graphviz.

use petgraph::dot::{Config, Dot};
use petgraph::graph::{DiGraph, NodeIndex};

use super::exploration::Exploration;

impl<S, M> Exploration<S, M> {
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
        let graph = self.graph().map(
            |_, state| flush_left(plain_text(&state_label(state))),
            |_, step| plain_text(&move_label(step)),
        );
        let no_attributes = |_, _| String::new();
        let rings = |_, (node, _): (NodeIndex, _)| match self.distance(node.index()) {
            Some(0) => String::from("peripheries = 2 "),
            _ => String::new(),
        };
        let config = [Config::GraphContentOnly];
        let body = Dot::with_attr_getters(&graph, &config, &no_attributes, &rings);
        format!("digraph {{\n    node [ shape = box fontname = \"monospace\" ]\n{body}}}\n")
    }
}

/// petgraph escapes quotes, backslashes and line ends. Graphviz would still read `&lt;` as an entity.
fn plain_text(label: &str) -> String {
    let is_control = |mark: char| mark.is_control() && mark != '\n';
    label.replace('&', "&amp;").replace(is_control, " ")
}

/// petgraph ends each line but the last with `\l`, and Graphviz centres a line without it.
fn flush_left(mut label: String) -> String {
    if label.contains('\n') && !label.ends_with('\n') {
        label.push('\n');
    }
    label
}
