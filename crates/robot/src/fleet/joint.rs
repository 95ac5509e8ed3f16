//! All the robots as one plain state space, which is the twin of every planner.
//!
//! Within a tick the robots act in turn, so a state has at most six successors however many robots
//! there are.

use grid_core::{Pos, StateSpace, Successors};

use super::floor::{NONE, Vertex};
use super::instance::Instance;
use super::track::{Track, trimmed};

/// What the robot whose turn it is does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// It steps to this cell, or waits on it, at a cost of 1.
    Go(Pos),
    /// It stays on its goal for good, at no cost.
    Park,
}

/// The joint state of a fleet. [`Fleet::cells`](super::Fleet::cells) tells where the robots are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Configuration {
    robots: Box<[Standing]>,
    /// The robots before this one have acted in this tick.
    turn: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Standing {
    vertex: Vertex,
    /// Where it was as the tick began; `NONE` once it is parked.
    before: Vertex,
}

impl Standing {
    fn is_parked(self) -> bool {
        self.before == NONE
    }
}

impl Configuration {
    pub(super) fn vertices(&self) -> impl Iterator<Item = Vertex> {
        self.robots.iter().map(|robot| robot.vertex)
    }

    /// Whether the robot whose turn it is may go to this vertex.
    fn allows(&self, to: Vertex) -> bool {
        let from = self.robots[self.turn].vertex;
        let have_acted = &self.robots[..self.turn];
        let are_waiting = &self.robots[self.turn + 1..];
        let collides =
            |other: &Standing| other.vertex == to || other.before == to && other.vertex == from;
        let is_parked_there = |other: &Standing| other.is_parked() && other.vertex == to;
        !have_acted.iter().any(collides) && !are_waiting.iter().any(is_parked_there)
    }

    fn after(&self, vertex: Vertex, before: Vertex) -> Self {
        let mut robots = self.robots.clone();
        robots[self.turn] = Standing { vertex, before };
        let turn = (self.turn + 1) % robots.len();
        if turn == 0 {
            for robot in robots.iter_mut().filter(|robot| !robot.is_parked()) {
                robot.before = robot.vertex;
            }
        }
        Self { robots, turn }
    }
}

/// Each robot's track through the states of a plan.
pub(super) fn tracks(states: &[Configuration]) -> Vec<Track> {
    let ticks = || states.iter().filter(|state| state.turn == 0);
    let track = |robot: usize| trimmed(ticks().map(|state| state.robots[robot].vertex));
    (0..states[0].robots.len()).map(track).collect()
}

impl StateSpace for Instance {
    type State = Configuration;
    type Move = Action;

    fn start(&self) -> Configuration {
        let standing = |&vertex: &Vertex| Standing {
            vertex,
            before: vertex,
        };
        Configuration {
            robots: self.starts.iter().map(standing).collect(),
            turn: 0,
        }
    }

    fn is_goal(&self, state: &Configuration) -> bool {
        state.turn == 0 && state.vertices().eq(self.goals.iter().copied())
    }

    fn successors(&self, state: &Configuration, next: &mut Successors<Action, Configuration>) {
        let Some(&robot) = state.robots.get(state.turn) else {
            return;
        };
        if robot.vertex == self.goals[state.turn] && state.allows(robot.vertex) {
            next.push(Action::Park, state.after(robot.vertex, NONE));
        }
        if robot.is_parked() {
            return;
        }
        for &to in self.floor.moves(robot.vertex) {
            if state.allows(to) {
                next.push(
                    Action::Go(self.floor.cell(to)),
                    state.after(to, robot.before),
                );
            }
        }
    }

    fn cost(&self, _: &Configuration, &action: &Action, _: &Configuration) -> u64 {
        u64::from(action != Action::Park)
    }

    fn estimate(&self, state: &Configuration) -> u64 {
        let mut total = 0;
        for (robot, vertex) in state.vertices().enumerate() {
            match self.distance(robot, vertex) {
                NONE => return u64::MAX,
                distance => total += u64::from(distance),
            }
        }
        total
    }
}
