//! The swap rule, for two robots that must change places in a corridor.
//!
//! PIBT alone sends them to and fro. By this rule one backs away to a junction, and pulls the other
//! after it.

use super::corridors::{Corridors, Step};
use super::floor::{Floor, NONE, Vertex};

/// Where each robot wants to go.
pub(super) trait Guide {
    fn floor(&self) -> &Floor;

    /// From the vertex to the robot's goal. It is 0 everywhere for a robot that has none.
    fn distance(&self, robot: usize, vertex: Vertex) -> u32;

    /// Where the robot would like to go next from this vertex, if it follows a route there.
    fn next_on_route(&self, robot: usize, vertex: Vertex) -> Option<Vertex>;

    fn has_goal(&self, robot: usize) -> bool;
}

/// What lies beyond a step.
enum Beyond {
    DeadEnd,
    Corridor(Step),
    Junction,
}

pub(super) struct SwapRule<'a, G> {
    pub(super) guide: &'a G,
    pub(super) corridors: &'a Corridors,
    /// By vertex.
    pub(super) occupants: &'a [u32],
}

impl<G: Guide> SwapRule<'_, G> {
    /// The robot that this one must change places with to make its step: one ahead that has not
    /// moved yet, or one that would follow it in.
    pub(super) fn partner(
        &self,
        robot: usize,
        step: Step,
        has_moved: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let ahead = self
            .occupant(step.to)
            .filter(|&other| !has_moved(other) && self.must_swap(robot, other, step));
        let partner = ahead.or_else(|| {
            let neighbours = self.guide.floor().neighbours(step.from).iter();
            neighbours
                .filter(|&&near| near != step.to)
                .filter_map(|&near| self.occupant(near))
                .find(|&other| self.guide.has_goal(other) && self.must_swap(other, robot, step))
        });
        partner.filter(|_| self.reaches_junction(step.reversed()))
    }

    fn occupant(&self, vertex: Vertex) -> Option<usize> {
        let robot = self.occupants[vertex as usize];
        (robot != NONE).then_some(robot as usize)
    }

    /// A dead end of one cell where a robot is at home is no way on.
    fn beyond(&self, step: Step) -> Beyond {
        let floor = self.guide.floor();
        let is_home = |vertex: Vertex| {
            let is_at_goal = |robot| self.guide.distance(robot, vertex) == 0;
            floor.neighbours(vertex).len() == 1 && self.occupant(vertex).is_some_and(is_at_goal)
        };
        let neighbours = floor.neighbours(step.to).iter();
        let mut ways = neighbours.filter(|&&way| way != step.from && !is_home(way));
        match (ways.next(), ways.next()) {
            (None, _) => Beyond::DeadEnd,
            (Some(&to), None) => Beyond::Corridor(Step { from: step.to, to }),
            _ => Beyond::Junction,
        }
    }

    fn is_on_its_way(&self, robot: usize, step: Step) -> bool {
        match self.guide.next_on_route(robot, step.from) {
            Some(next) => next == step.to,
            None => self.guide.distance(robot, step.to) < self.guide.distance(robot, step.from),
        }
    }

    /// Whether pushing the other along the corridor leaves it no place to step aside, and wanting
    /// to come back.
    fn must_swap(&self, pusher: usize, other: usize, mut step: Step) -> bool {
        // A route may lead the long way round a ring, so the walk is bounded.
        let mut steps_left = self.guide.floor().len();
        while steps_left > 0 && self.is_on_its_way(pusher, step) {
            steps_left -= 1;
            // Its way goes on along the chain, unless it ends there.
            step = self
                .corridors
                .advance(step, self.guide.distance(pusher, step.to));
            match self.beyond(step) {
                Beyond::DeadEnd => break,
                Beyond::Corridor(next) => step = next,
                Beyond::Junction => return false,
            }
        }
        let is_pushed_on =
            self.guide.distance(pusher, step.from) == 0 || self.is_on_its_way(pusher, step);
        if self.guide.has_goal(other) {
            is_pushed_on && self.is_on_its_way(other, step.reversed())
        } else {
            // One without a goal is in the way only where it cannot be pushed out.
            is_pushed_on && !self.reaches_junction(step)
        }
    }

    fn reaches_junction(&self, step: Step) -> bool {
        let first = self.corridors.advance(step, NONE);
        let mut step = first;
        loop {
            match self.beyond(step) {
                Beyond::DeadEnd => return false,
                Beyond::Corridor(next) => step = self.corridors.advance(next, NONE),
                Beyond::Junction => return true,
            }
            if step == first {
                return false;
            }
        }
    }
}
