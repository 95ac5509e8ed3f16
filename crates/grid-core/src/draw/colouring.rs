//! Colours for pieces, so that those that touch differ.

use petgraph::graph::{NodeIndex, UnGraph};

use super::ink::Ink;

/// A number below [`Ink::COLOURS`] for each node.
///
/// A planar graph always has a node with fewer than six neighbours, so taking such nodes away one by one
/// and colouring them in reverse never runs out of colours. Pieces in space may, and then two share one.
pub(super) fn colours<Node, Edge>(graph: &UnGraph<Node, Edge>) -> Vec<u8> {
    let neighbours = |node| graph.neighbors(NodeIndex::new(node)).map(NodeIndex::index);
    let nodes = 0..graph.node_count();
    let mut degrees: Vec<usize> = nodes.clone().map(|node| neighbours(node).count()).collect();
    let mut order: Vec<usize> = nodes
        .clone()
        .filter(|&node| degrees[node] < Ink::COLOURS)
        .collect();
    let mut taken = 0;
    while let Some(&node) = order.get(taken) {
        for neighbour in neighbours(node) {
            degrees[neighbour] -= 1;
            if degrees[neighbour] + 1 == Ink::COLOURS {
                order.push(neighbour);
            }
        }
        taken += 1;
    }
    order.extend(nodes.filter(|&node| degrees[node] >= Ink::COLOURS));

    let mut colours = vec![u8::MAX; graph.node_count()];
    for &node in order.iter().rev() {
        // Each node begins with another choice, so that all colours are used.
        let choice = |attempt: usize| ((node + attempt) % Ink::COLOURS) as u8;
        let is_free = |&colour: &u8| neighbours(node).all(|neighbour| colours[neighbour] != colour);
        colours[node] = (0..Ink::COLOURS)
            .map(choice)
            .find(is_free)
            .unwrap_or(choice(0));
    }
    colours
}
