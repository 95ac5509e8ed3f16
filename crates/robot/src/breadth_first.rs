//! A breadth-first search for callers that keep their own table of what it has met.

use std::ops::ControlFlow;

/// Visits nodes in order of their distance from `start`, until there are no more or `expand` breaks.
///
/// `expand` is given a node and its distance. It marks those neighbours that are new, and pushes them.
pub(crate) fn breadth_first<Node: Copy, Break>(
    start: Node,
    mut expand: impl FnMut(Node, u32, &mut Vec<Node>) -> ControlFlow<Break>,
) -> Option<Break> {
    let mut frontier = vec![start];
    let mut next = Vec::new();
    let mut distance = 0;
    while !frontier.is_empty() {
        for node in frontier.drain(..) {
            if let ControlFlow::Break(result) = expand(node, distance, &mut next) {
                return Some(result);
            }
        }
        std::mem::swap(&mut frontier, &mut next);
        distance += 1;
    }
    None
}
