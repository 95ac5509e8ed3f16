//! A lower bound on the moves to the goal, derived from the rules.
//!
//! A turn can carry a cell several cells far, so Manhattan distance is too high. Instead, take a compass
//! direction: the body's foremost cell must get at least as far that way as the goal, and no move takes the
//! front further than the best rule does. The bound is the worst of the three directions that face the goal.

use grid_core::{Connectivity, Offset, Pos};

use crate::Pose;
use crate::rules::Orientation;

#[derive(Clone, Debug)]
pub(crate) struct Estimate {
    bearings: Vec<Bearing>,
}

#[derive(Clone, Debug)]
struct Bearing {
    way: Offset,
    /// How far ahead of the corner the foremost cell is, by orientation.
    fronts: [i32; 4],
    /// The most that one move advances the front; at least the 1 of a slide.
    gain: u32,
}

fn along(way: Offset, offset: Offset) -> i32 {
    way.rows * offset.rows + way.cols * offset.cols
}

impl Estimate {
    pub(crate) fn new(orientations: &[Orientation]) -> Self {
        let bearing = |&way: &Offset| {
            let mut fronts = [0; 4];
            for (front, orientation) in fronts.iter_mut().zip(orientations) {
                *front = orientation.cells.iter().map(|&cell| along(way, cell)).max().unwrap_or(0);
            }
            let rules = orientations
                .iter()
                .zip(fronts)
                .flat_map(|(from, front)| from.rules.iter().map(move |rule| (front, rule)));
            let gain = rules
                .map(|(front, rule)| along(way, rule.shift) + fronts[usize::from(rule.to)] - front)
                .fold(1, i32::max);
            Bearing { way, fronts, gain: gain as u32 }
        };
        Self { bearings: Connectivity::Eight.offsets().iter().map(bearing).collect() }
    }

    #[inline]
    pub(crate) fn moves(&self, pose: Pose, goal: Pos) -> u64 {
        let bound = |bearing: &Bearing| {
            let behind = (along(bearing.way, goal - pose.corner)
                - bearing.fronts[usize::from(pose.quarter_turns % 4)])
            .max(0) as u32;
            if bearing.gain == 1 { behind } else { behind.div_ceil(bearing.gain) }
        };
        // In reading order around the body: up left, up, up right, left, right, down left, down, down right.
        let facing = match (goal.row > pose.corner.row, goal.col > pose.corner.col) {
            (false, false) => [0, 1, 3],
            (false, true) => [2, 1, 4],
            (true, false) => [5, 6, 3],
            (true, true) => [7, 6, 4],
        };
        u64::from(facing.into_iter().map(|index| bound(&self.bearings[index])).fold(0, u32::max))
    }
}
