//! The rules of the problem, one pose at a time: the reference for the wavefront.

use grid_core::draw::{Ink, Picture};
use grid_core::{Bidirectional, Draw, Indexed, StateSpace, Successors};

use super::body::Body;
use super::moves::{Move, Pose};
use super::problem::Robot;

impl StateSpace for Robot {
    type State = Pose;
    type Move = Move;

    fn start(&self) -> Pose {
        self.start
    }

    #[inline]
    fn is_goal(&self, &pose: &Pose) -> bool {
        let goal = self.goal() - pose.corner;
        let near = 0..Body::MAX_SIDE as i32;
        near.contains(&goal.rows)
            && near.contains(&goal.cols)
            && self.orientation(pose).cells.contains(&goal)
    }

    #[inline]
    fn successors(&self, &pose: &Pose, next: &mut Successors<Move, Pose>) {
        for rule in &self.orientation(pose).rules {
            rule.push_if_legal(self.map(), pose, next);
        }
    }

    #[inline]
    fn estimate(&self, &pose: &Pose) -> u64 {
        self.estimate.moves(pose, self.goal()).into()
    }
}

impl Indexed for Robot {
    fn state_count(&self) -> u64 {
        self.map().size().area() as u64 * self.orientations.len() as u64
    }

    #[inline]
    fn index(&self, pose: &Pose) -> u64 {
        let cell =
            pose.corner.row as u64 * self.map().size().width() as u64 + pose.corner.col as u64;
        (cell << self.orientations.len().ilog2()) | u64::from(pose.quarter_turns)
    }

    #[inline]
    fn state_at(&self, index: u64) -> Pose {
        let bits = self.orientations.len().ilog2();
        Pose {
            corner: self.map().size().cell((index >> bits) as usize),
            quarter_turns: (index & ((1 << bits) - 1)) as u8,
        }
    }
}

impl Bidirectional for Robot {
    fn goals(&self) -> Vec<Pose> {
        let mut goals = Vec::new();
        for (quarter_turns, orientation) in (0..).zip(&self.orientations) {
            for &on_goal in &orientation.cells {
                goals.extend(self.pose(self.goal() - on_goal, quarter_turns));
            }
        }
        goals
    }

    /// Every move can be undone through the same cells.
    fn predecessors(&self, pose: &Pose, previous: &mut Successors<Move, Pose>) {
        let mut next = Successors::new();
        self.successors(pose, &mut next);
        for (step, earlier) in next.drain() {
            previous.push(step.inverse(), earlier);
        }
    }
}

impl Draw for Robot {
    fn draw(&self, &pose: &Pose) -> Picture<'_> {
        Picture::of(self.map())
            .with([self.goal()], Ink::Target, "")
            .with(self.cells(pose), Ink::Piece(4), "")
    }
}
