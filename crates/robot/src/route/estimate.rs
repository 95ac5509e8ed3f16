//! An admissible heuristic for the moves to the goal, derived from the rules.
//!
//! A turn can carry a cell several cells far, so Manhattan distance is too high. Instead, take a
//! compass direction: the body's foremost cell must get at least as far that way as the goal, and
//! no move takes the front further than the best rule does. The bound is the worst of the eight
//! directions.
//!
//! No move lowers it by more than 1, and since every move can be undone, none raises it by more.

use grid_core::{Offset, Pos};

use super::moves::Pose;
use super::rules::Orientation;

/// How far an offset leads in each of four directions.
type Projection = fn(Offset) -> [i32; 4];

#[inline]
fn along_axes(Offset { rows, cols }: Offset) -> [i32; 4] {
    [rows, cols, -rows, -cols]
}

#[inline]
fn along_diagonals(Offset { rows, cols }: Offset) -> [i32; 4] {
    [rows + cols, rows - cols, -rows - cols, cols - rows]
}

#[derive(Clone, Debug)]
pub(crate) struct Estimate {
    axes: Bound,
    diagonals: Bound,
}

impl Estimate {
    pub(crate) fn new(orientations: &[Orientation]) -> Self {
        Self {
            axes: Bound::new(orientations, along_axes),
            diagonals: Bound::new(orientations, along_diagonals),
        }
    }

    #[inline]
    pub(crate) fn moves(&self, pose: Pose, goal: Pos) -> u32 {
        let gap = goal - pose.corner;
        let by_axes = self.axes.moves(pose, along_axes(gap));
        by_axes.max(self.diagonals.moves(pose, along_diagonals(gap)))
    }
}

/// The bound from four directions.
#[derive(Clone, Debug)]
struct Bound {
    /// How far ahead of the corner the foremost cell is, by orientation and direction.
    fronts: [[i32; 4]; 4],
    /// The most that one move advances the front; at least the 1 of a slide.
    most_gain: u32,
}

impl Bound {
    fn new(orientations: &[Orientation], along: Projection) -> Self {
        let mut fronts = [[0; 4]; 4];
        for (front, orientation) in fronts.iter_mut().zip(orientations) {
            let foremost = |way: usize| orientation.cells.iter().map(|&it| along(it)[way]).max();
            *front = std::array::from_fn(|way| foremost(way).unwrap_or(0));
        }
        let mut most_gain = 1;
        for (orientation, front) in orientations.iter().zip(fronts) {
            for rule in &orientation.rules {
                let front_after = fronts[usize::from(rule.to)];
                for (way, shift) in along(rule.shift).into_iter().enumerate() {
                    most_gain = most_gain.max(shift + front_after[way] - front[way]);
                }
            }
        }
        Self {
            fronts,
            most_gain: most_gain as u32,
        }
    }

    #[inline]
    fn moves(&self, pose: Pose, gaps: [i32; 4]) -> u32 {
        let front = &self.fronts[usize::from(pose.quarter_turns % 4)];
        let behind = (0..4).map(|way| gaps[way] - front[way]).fold(0, i32::max) as u32;
        // Dividing is slow, and the commonest bodies need none.
        if self.most_gain == 1 {
            behind
        } else {
            behind.div_ceil(self.most_gain)
        }
    }
}
