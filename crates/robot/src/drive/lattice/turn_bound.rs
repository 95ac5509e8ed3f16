//! A lower bound on the turns from a pose to the goal, by breadth-first search on whole masks.
//!
//! Driving is free here, in either direction, so each round floods along every heading and then
//! turns once.

use grid_core::{Limit, Mask, Meter};

use super::pose::{AHEAD, Goal, GridPose};

/// The bits of a count of turns. It stops at the largest.
const BITS: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct TurnBound {
    /// By heading, then by bit: solid where the count has that bit.
    counts: Vec<[Mask; BITS]>,
}

impl TurnBound {
    /// With four masks of each kind, opposite headings count as one.
    pub(super) fn new(
        goal: &Goal,
        steps: &[Mask],
        turns: &[Mask],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let headings = steps.len();
        let open = Mask::new(steps[0].size());
        let arrivals: Vec<Mask> = steps
            .iter()
            .zip(AHEAD)
            .map(|(step, ahead)| step.eroded([-ahead]))
            .collect();
        let mut counts = vec![[(); BITS].map(|()| open.clone()); headings];
        // By heading: open where the turns so far are enough.
        let mut reached = vec![!&open; headings];
        for &heading in &goal.headings {
            reached[usize::from(heading) % headings].set(goal.cell, false);
        }
        for count in 1..1_usize << BITS {
            for (heading, mask) in reached.iter_mut().enumerate() {
                meter.tick(0)?;
                *mask = mask
                    .flooded_along(-AHEAD[heading], &steps[heading])
                    .flooded_along(AHEAD[heading], &arrivals[heading]);
                // Where it is still solid, the count rises from `count - 1`, which flips these bits.
                for bit in &mut counts[heading][..=count.trailing_zeros() as usize] {
                    *bit = &*bit ^ mask;
                }
            }
            reached = (0..headings)
                .map(|heading| with_one_more_turn(&reached, turns, heading))
                .collect();
        }
        Ok(Self { counts })
    }

    #[inline]
    pub(super) fn at(&self, pose: GridPose) -> u64 {
        // There are four or eight.
        let bits = &self.counts[usize::from(pose.heading) & (self.counts.len() - 1)];
        (0..BITS)
            .map(|bit| u64::from(bits[bit].is_solid(pose.cell)) << bit)
            .sum()
    }
}

/// Open where this heading is reached, or can turn to one that is.
fn with_one_more_turn(reached: &[Mask], turns: &[Mask], heading: usize) -> Mask {
    let left = (heading + 1) % reached.len();
    let right = (heading + reached.len() - 1) % reached.len();
    let by_left_turn = &reached[left] | &turns[heading];
    let by_right_turn = &reached[right] | &turns[right];
    &(&reached[heading] & &by_left_turn) & &by_right_turn
}
