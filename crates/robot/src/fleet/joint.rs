//! The fleet as a plain state space, which is the twin of every planner.
//!
//! Within a tick the robots act in turn, so a state has at most six successors however many robots there are.

use grid_core::{Limits, Meter, Pos, StateSpace, Successors};
use itertools::Itertools;

use super::Fleet;
use super::instance::{Instance, NONE, Track, Vertex, trimmed};

/// What the robot whose turn it is does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// It steps to this cell, or waits on it, at a cost of 1.
    Go(Pos),
    /// It stays on its goal for good, at no cost.
    Park,
}

/// The joint state of a fleet. [`Fleet::cells`] tells where the robots are.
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

impl Configuration {
    fn after(&self, acted: Standing) -> Self {
        let mut robots = self.robots.clone();
        robots[self.turn] = acted;
        let turn = (self.turn + 1) % robots.len();
        if turn == 0 {
            for robot in robots.iter_mut().filter(|robot| robot.before != NONE) {
                robot.before = robot.vertex;
            }
        }
        Self { robots, turn }
    }
}

/// Each robot's track through the states of a plan.
pub(super) fn tracks(states: &[Configuration]) -> Vec<Track> {
    let ticks = states.iter().filter(|state| state.turn == 0);
    let track = |robot: usize| {
        trimmed(
            &ticks
                .clone()
                .map(|state| state.robots[robot].vertex)
                .collect_vec(),
        )
    };
    (0..states[0].robots.len()).map(track).collect()
}

impl Fleet {
    /// The cell of each robot in a state of this fleet.
    pub fn cells<'a>(&'a self, state: &'a Configuration) -> impl Iterator<Item = Pos> {
        state
            .robots
            .iter()
            .map(|robot| self.instance().cells[robot.vertex as usize])
    }

    fn instance(&self) -> &Instance {
        let unlimited = || {
            Instance::new(self, &mut Meter::new(Limits::new()))
                .expect("the fleet must fit in memory")
        };
        self.instance.get_or_init(unlimited)
    }
}

impl StateSpace for Fleet {
    type State = Configuration;
    type Move = Action;

    fn start(&self) -> Configuration {
        let robots = self
            .instance()
            .starts
            .iter()
            .map(|&vertex| Standing {
                vertex,
                before: vertex,
            })
            .collect();
        Configuration { robots, turn: 0 }
    }

    fn is_goal(&self, state: &Configuration) -> bool {
        state.turn == 0
            && state
                .robots
                .iter()
                .map(|robot| &robot.vertex)
                .eq(&self.instance().goals)
    }

    fn successors(&self, state: &Configuration, next: &mut Successors<Action, Configuration>) {
        let Some(&Standing {
            vertex: from,
            before,
        }) = state.robots.get(state.turn)
        else {
            return;
        };
        let (instance, acted, waiting) = (
            self.instance(),
            &state.robots[..state.turn],
            &state.robots[state.turn + 1..],
        );
        let is_free = |to: Vertex| {
            !acted
                .iter()
                .any(|other| other.vertex == to || (other.before, other.vertex) == (to, from))
                && !waiting
                    .iter()
                    .any(|other| (other.before, other.vertex) == (NONE, to))
        };
        if from == instance.goals[state.turn] && is_free(from) {
            next.push(
                Action::Park,
                state.after(Standing {
                    vertex: from,
                    before: NONE,
                }),
            );
        }
        for &to in instance
            .moves(from)
            .iter()
            .filter(|&&to| before != NONE && is_free(to))
        {
            next.push(
                Action::Go(instance.cells[to as usize]),
                state.after(Standing { vertex: to, before }),
            );
        }
    }

    fn cost(&self, _: &Configuration, &action: &Action, _: &Configuration) -> u64 {
        u64::from(action != Action::Park)
    }

    fn estimate(&self, state: &Configuration) -> u64 {
        let distances = state
            .robots
            .iter()
            .enumerate()
            .map(|(robot, it)| self.instance().distance(robot, it.vertex));
        distances
            .map(|steps| (steps != NONE).then_some(u64::from(steps)))
            .sum::<Option<u64>>()
            .unwrap_or(u64::MAX)
    }
}
