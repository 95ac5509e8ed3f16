//! A lower bound on the turns from a pose to the goal, by breadth-first search on whole masks.
//!
//! Driving is free here, in either direction, so each round floods along every heading and then turns once.

use grid_core::{Limit, Mask, Meter};

use super::frame::AHEAD;
use super::{GridPose, Vehicle};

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
        vehicle: &Vehicle,
        steps: &[Mask],
        turns: &[Mask],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let (headings, open) = (steps.len(), Mask::new(vehicle.map.size()));
        let arrivals: Vec<Mask> = steps
            .iter()
            .zip(AHEAD)
            .map(|(step, ahead)| step.eroded([-ahead]))
            .collect();
        let mut counts = vec![[(); BITS].map(|()| open.clone()); headings];
        // By heading: open where the turns so far are enough.
        let mut reached = vec![!&open; headings];
        for heading in (0..8).filter(|heading| vehicle.goal_headings >> heading & 1 == 1) {
            reached[heading % headings].set(vehicle.goal, false);
        }
        for count in 1..1_usize << BITS {
            for (now, mask) in reached.iter_mut().enumerate() {
                meter.tick(0)?;
                *mask = mask
                    .flooded_along(-AHEAD[now], &steps[now])
                    .flooded_along(AHEAD[now], &arrivals[now]);
                // Wherever it is still solid, the count rises from `count - 1`, which flips these bits.
                for bit in &mut counts[now][..=count.trailing_zeros() as usize] {
                    *bit = &*bit ^ mask;
                }
            }
            let turned = |now: usize| {
                let (left, right) = ((now + 1) % headings, (now + headings - 1) % headings);
                &(&reached[now] & &(&reached[left] | &turns[now]))
                    & &(&reached[right] | &turns[right])
            };
            reached = (0..headings).map(turned).collect();
        }
        Ok(Self { counts })
    }

    #[inline]
    pub(super) fn at(&self, pose: GridPose) -> u64 {
        let bits = &self.counts[usize::from(pose.heading) & (self.counts.len() - 1)];
        (0..BITS)
            .map(|bit| u64::from(bits[bit].is_solid(pose.cell)) << bit)
            .sum()
    }
}
