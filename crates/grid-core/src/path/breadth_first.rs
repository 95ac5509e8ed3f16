//! A field by breadth-first search, where every step costs the same.

use std::hint::select_unpredictable;

use super::graph::Graph;
use super::tree::{NO_STEP, Tree, UNREACHED, score};
use crate::limits::memory::zeros;
use crate::{Limit, Meter};

/// Whether it can stand in for Dijkstra's algorithm, with room for its queue beside the tree.
pub(super) fn suits(graph: &Graph, meter: &Meter<'_>) -> bool {
    let bytes_per_cell = Tree::BYTES_PER_CELL + size_of::<u32>();
    graph.has_equal_steps()
        && bytes_per_cell.saturating_mul(graph.layout.len()) <= meter.memory.free()
}

/// Fills an empty tree from the open ones of these distinct goals.
#[expect(clippy::needless_bitwise_bool, reason = "it avoids branches")]
pub(super) fn fill(
    graph: &Graph,
    goals: &[u32],
    tree: &mut Tree,
    meter: &mut Meter<'_>,
) -> Result<(), Limit> {
    let layout = graph.layout;
    let scores = &mut tree.scores[..layout.len()];
    let steps = &mut tree.marks[..layout.len()];
    let mut queue: Vec<u32> = zeros(layout.len())?;
    let mut tail = 0;
    for &goal in goals
        .iter()
        .filter(|&&goal| graph.weights.is_open(goal as usize))
    {
        scores[goal as usize] = score(0.0);
        steps[goal as usize] = NO_STEP;
        queue[tail] = goal;
        tail += 1;
    }

    let mut head = 0;
    let mut cost = 0.0;
    while head < tail {
        let layer = head..tail;
        meter.tick(layer.len() as u64)?;
        head = tail;
        cost += graph.cheapest_step();
        let offer = score(cost);
        for place in layer {
            let index = queue[place] as usize;
            let moves = graph.moves[index];
            let came_by = usize::from(steps[index]);
            let neighbours = layout.neighbours(index);
            // Without branches, since they would be mispredicted. Going straight on wins a tie.
            for step in [0, 2, 4, 6] {
                let next = neighbours[step];
                let known = scores[next];
                let is_new = (moves >> step & 1 == 1) & (known == UNREACHED);
                let wins_a_tie = (step == came_by) & (known == offer);
                scores[next] = select_unpredictable(is_new, offer, known);
                steps[next] = select_unpredictable(is_new | wins_a_tie, step as u8, steps[next]);
                queue[tail] = next as u32;
                tail += usize::from(is_new);
            }
        }
    }
    Ok(())
}
