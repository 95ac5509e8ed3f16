//! A field by breadth-first search, where every step costs the same.

use std::hint::select_unpredictable;

use super::Terrain;
use super::astar::NO_STEP;
use super::finder::Scratch;
use crate::{Limit, Meter};

/// Fills a scratch of zeros as [`search`](super::astar::search) does for a field. There must be no diagonals.
#[expect(clippy::needless_bitwise_bool, reason = "it avoids branches")]
pub(super) fn field(
    terrain: &Terrain,
    sources: &[usize],
    scratch: &mut Scratch,
    meter: &mut Meter<'_>,
) -> Result<(), Limit> {
    let (jumps, length, weight) = (
        terrain.layout.jumps(),
        terrain.weights.len(),
        u64::from(terrain.lightest),
    );
    let (savings, steps) = (&mut scratch.savings[..length], &mut scratch.steps[..length]);
    let mut queue: Vec<u32> = crate::limits::memory::zeros(length + sources.len())?;
    for (slot, &source) in queue.iter_mut().zip(sources) {
        (*slot, savings[source], steps[source]) = (source as u32, scratch.top, NO_STEP);
    }
    let (mut head, mut tail, mut offer) = (0, sources.len(), scratch.top);
    while head < tail {
        meter.tick((tail - head) as u64)?;
        offer -= weight;
        let layer = head..tail;
        head = tail;
        for place in layer {
            let index = queue[place] as usize;
            let (moves, came) = (terrain.moves[index], usize::from(steps[index]));
            // Without branches, since they would be mispredicted. Going straight on wins a tie.
            for step in [0, 2, 4, 6] {
                let next = index.wrapping_add_signed(jumps[step]);
                let known = savings[next];
                let is_new = (moves >> step & 1 == 1) & (known == 0);
                savings[next] = select_unpredictable(is_new, offer, known);
                steps[next] = select_unpredictable(
                    is_new | (step == came) & (known == offer),
                    step as u8,
                    steps[next],
                );
                queue[tail] = next as u32;
                tail += usize::from(is_new);
            }
        }
    }
    Ok(())
}
