//! The nodes of conflict-based search: a track for each robot, under its constraints.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::branching::{self, collisions};
use super::constraint::Constraint;
use crate::fleet::floor::Vertex;
use crate::fleet::track::{Track, at, cost};

/// Two places in a node's list of agents.
pub(super) type Pair = [usize; 2];

/// One robot under its constraints.
#[derive(Clone)]
pub(super) struct Agent {
    pub(super) robot: usize,
    /// The same just for the same robot and constraints.
    pub(super) id: u64,
    pub(super) constraints: Vec<Constraint>,
    pub(super) track: Track,
    /// By tick: whether all its cheapest tracks are on the same vertex.
    pub(super) is_forced: Vec<bool>,
}

/// A collision of two agents. The fields are in order of their weight, and the greatest is the best
/// to split on.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Collision {
    /// For how many of the two it is sure to cost something.
    pub(super) payers: usize,
    is_on_a_goal: bool,
    earliness: Reverse<usize>,
}

impl Collision {
    pub(super) fn tick(self) -> usize {
        self.earliness.0
    }
}

#[derive(Clone, Default)]
pub(super) struct Node {
    pub(super) agents: Vec<Rc<Agent>>,
    /// The agents that collide.
    pub(super) pairs: Vec<Pair>,
    pub(super) cost: u64,
    /// No plan below this node costs less.
    pub(super) bound: u64,
}

impl Node {
    pub(super) fn tracks(&self, pair: Pair) -> [&[Vertex]; 2] {
        pair.map(|place| &self.agents[place].track[..])
    }

    /// About what a node like this one takes beside those that it shares agents with.
    pub(super) fn bytes(&self) -> usize {
        let new_agent = 5 * self.cost as usize / self.agents.len() + 600;
        8 * self.agents.len() + 16 * self.pairs.len() + new_agent
    }

    pub(super) fn set(&mut self, place: usize, agent: Agent) {
        self.cost -= u64::from(cost(&self.agents[place].track));
        self.cost += u64::from(cost(&agent.track));
        self.bound = self.bound.max(self.cost);
        self.agents[place] = Rc::new(agent);
        self.pairs.retain(|pair| !pair.contains(&place));
        for other in (0..self.agents.len()).filter(|&other| other != place) {
            let pair = [other.min(place), other.max(place)];
            if collisions(self.tracks(pair)).next().is_some() {
                self.pairs.push(pair);
            }
        }
    }

    pub(super) fn worst_collision(&self, pair: Pair) -> Collision {
        let rated = collisions(self.tracks(pair)).map(|tick| self.collision(pair, tick));
        rated.max().unwrap_or_default()
    }

    fn collision(&self, pair: Pair, tick: usize) -> Collision {
        let tracks = self.tracks(pair);
        let is_swap = at(tracks[0], tick) != at(tracks[1], tick);
        let first_tick = tick - usize::from(is_swap);
        let must_pay = |&&place: &&usize| {
            let is_forced = self.agents[place].is_forced.iter();
            is_forced.take(tick + 1).skip(first_tick).all(|&it| it)
        };
        Collision {
            payers: pair.iter().filter(must_pay).count(),
            is_on_a_goal: branching::target(tracks, tick).is_some(),
            earliness: Reverse(tick),
        }
    }
}

/// The fields are in order of their weight, and the least is expanded first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    bound: u64,
    collisions: usize,
    newness: Reverse<u64>,
}

#[derive(Default)]
pub(super) struct OpenList {
    nodes: BTreeMap<Rank, Node>,
    pub(super) pushed: u64,
}

impl OpenList {
    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn push(&mut self, node: Node) {
        self.pushed += 1;
        let rank = Rank {
            bound: node.bound,
            collisions: node.pairs.len(),
            newness: Reverse(self.pushed),
        };
        self.nodes.insert(rank, node);
    }

    pub(super) fn pop(&mut self) -> Option<Node> {
        self.nodes.pop_first().map(|(_, node)| node)
    }
}
