//! A robot for A* that gives up when it stops getting nearer the goal, so that the wavefront can take over.

use std::cell::Cell;

use grid_core::Direction::{Down, Left, Right, Up};
use grid_core::{StateSpace, Successors};

use crate::{Move, Pose, Robot};

/// Expansions allowed before any headway, and for each move by which the best estimate has fallen. Among
/// scattered obstacles A* needs fewer; in a maze it runs out soon.
const ALLOWANCE: u64 = 512;
const PER_MOVE: u64 = 10;

pub(crate) struct Impatient<'a> {
    robot: &'a Robot,
    nearest: Cell<u64>,
    /// `None` once it has given up.
    credit: Cell<Option<u64>>,
}

impl<'a> Impatient<'a> {
    pub(crate) fn new(robot: &'a Robot) -> Self {
        Self { robot, nearest: Cell::new(robot.estimate(&robot.start())), credit: Cell::new(Some(ALLOWANCE)) }
    }

    /// If so, the search's outcome means nothing.
    pub(crate) fn gave_up(&self) -> bool {
        self.credit.get().is_none()
    }
}

impl StateSpace for Impatient<'_> {
    type State = Pose;
    type Move = Move;

    fn start(&self) -> Pose {
        self.robot.start()
    }

    /// A* asks this once before each expansion, and rebuilding a plan never does, so the account is kept here.
    #[inline]
    fn is_goal(&self, pose: &Pose) -> bool {
        self.credit.set(self.credit.get().and_then(|credit| credit.checked_sub(1)));
        !self.gave_up() && self.robot.is_goal(pose)
    }

    /// Of equally good moves A* tries the first. Closing the larger gap first keeps it off the map's edges,
    /// where an obstacle would leave it no equally good way round.
    #[inline]
    fn successors(&self, &pose: &Pose, next: &mut Successors<Move, Pose>) {
        if self.gave_up() {
            return;
        }
        let (gap, rules) = (self.robot.goal() - pose.corner, &self.robot.orientation(pose).rules);
        let ways =
            if gap.rows.abs() > gap.cols.abs() { [Down, Up, Right, Left] } else { [Right, Left, Down, Up] };
        for rule in ways.map(|way| &rules[way as usize]).into_iter().chain(&rules[4..]) {
            rule.push_if_legal(self.robot.map(), pose, next);
        }
    }

    #[inline]
    fn estimate(&self, pose: &Pose) -> u64 {
        let estimate = self.robot.estimate(pose);
        let headway = self.nearest.get().saturating_sub(estimate);
        self.nearest.set(self.nearest.get() - headway);
        self.credit.set(self.credit.get().map(|credit| credit + PER_MOVE * headway));
        estimate
    }
}
