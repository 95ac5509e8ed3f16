//! An admissible heuristic for the moves to the goal, derived from the rules.
//!
//! A turn can carry a cell several cells far, so Manhattan distance is too high. Instead, take a compass
//! direction: the body's foremost cell must get at least as far that way as the goal, and no move takes the
//! front further than the best rule does. The bound is the worst of the eight directions.
//!
//! No move lowers it by more than 1, and since every move can be undone, none raises it by more.

use std::array::from_fn;

use grid_core::{Offset, Pos};

use super::rules::Orientation;
use crate::Pose;

#[derive(Clone, Debug)]
pub(crate) struct Estimate {
    /// How far ahead of the corner the foremost cell is, by orientation and direction.
    fronts: [[i32; 8]; 4],
    /// The most that one move advances the front, along an axis and along a diagonal; at least the 1 of a slide.
    gains: [u32; 2],
}

/// How far the offset leads in each direction: the four axes, then the four diagonals.
#[inline]
fn along(Offset { rows, cols }: Offset) -> [i32; 8] {
    [
        rows,
        cols,
        -rows,
        -cols,
        rows + cols,
        rows - cols,
        -rows - cols,
        cols - rows,
    ]
}

impl Estimate {
    pub(crate) fn new(orientations: &[Orientation]) -> Self {
        let mut fronts = [[0; 8]; 4];
        for (front, orientation) in fronts.iter_mut().zip(orientations) {
            *front = from_fn(|way| {
                orientation
                    .cells
                    .iter()
                    .map(|&cell| along(cell)[way])
                    .max()
                    .unwrap_or(0)
            });
        }
        let mut gains = [1; 2];
        for (orientation, front) in orientations.iter().zip(fronts) {
            for rule in &orientation.rules {
                for (way, shift) in along(rule.shift).into_iter().enumerate() {
                    let gain = shift + fronts[usize::from(rule.to)][way] - front[way];
                    gains[way / 4] = gains[way / 4].max(gain.max(0) as u32);
                }
            }
        }
        Self { fronts, gains }
    }

    #[inline]
    pub(crate) fn moves(&self, pose: Pose, goal: Pos) -> u32 {
        let (gap, front) = (
            along(goal - pose.corner),
            &self.fronts[usize::from(pose.quarter_turns % 4)],
        );
        let bound = |kind: usize| {
            let behind = (4 * kind..4 * kind + 4)
                .fold(0, |most, way| most.max(gap[way] - front[way]))
                as u32;
            if self.gains[kind] == 1 {
                behind
            } else {
                behind.div_ceil(self.gains[kind])
            }
        };
        bound(0).max(bound(1))
    }
}
