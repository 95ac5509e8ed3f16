//! A robot with one move a pose: the first that lowers the estimate.
//!
//! If that reaches the goal, it took no more moves than the estimate at the start, so no route is shorter.
//! If it does not, nothing is proven.

use grid_core::{StateSpace, Successors};

use crate::{Move, Pose, Robot};

pub(crate) struct Beeline<'a>(pub(crate) &'a Robot);

impl StateSpace for Beeline<'_> {
    type State = Pose;
    type Move = Move;

    fn start(&self) -> Pose {
        self.0.start()
    }

    fn is_goal(&self, pose: &Pose) -> bool {
        self.0.is_goal(pose)
    }

    fn successors(&self, &pose: &Pose, next: &mut Successors<Move, Pose>) {
        let (robot, left) = (self.0, self.0.estimate(&pose));
        let mut rules = robot.orientation(pose).rules.iter();
        let rule = rules.find(|rule| {
            rule.stencil.fits(robot.map(), pose.corner) && robot.estimate(&rule.after(pose)) < left
        });
        next.extend(rule.map(|rule| (rule.step.at(pose.corner), rule.after(pose))));
    }
}
