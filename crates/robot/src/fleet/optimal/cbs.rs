//! Conflict-based search: plan each robot alone, and where two collide, try constraining each in turn.
//!
//! The heuristic is the weighted dependency graph: what each colliding pair must pay on its own, found by the same
//! search on those two. Collisions that cost both robots something are split first, and a track that collides less at
//! the same cost is taken over without a split.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use grid_core::{Limit, Meter};
use hashbrown::HashMap;
use itertools::Itertools;

use super::branching::{self, Branch, collisions};
use super::mdd::{Constraint, MddBuilder, are_dependent};
use super::vertex_cover;
use crate::fleet::instance::{Instance, Track, at, cost};

/// The search on a pair gives its lower bound after this many nodes.
const MOST_PAIR_NODES: usize = 24;

pub(super) enum Verdict {
    Cheaper(Vec<Track>),
    NoneCheaper,
    Undecided,
}

/// One robot under its constraints.
#[derive(Clone)]
struct Agent {
    robot: usize,
    /// The same just for the same robot and constraints.
    id: u64,
    constraints: Vec<Constraint>,
    track: Track,
    /// By tick: whether all its cheapest tracks are on the same vertex.
    is_forced: Vec<bool>,
}

#[derive(Clone)]
struct Node {
    agents: Vec<Rc<Agent>>,
    /// The places of the agents that collide.
    pairs: Vec<[usize; 2]>,
    cost: u64,
    /// No plan below this node costs less.
    bound: u64,
}

impl Node {
    fn tracks(&self, pair: [usize; 2]) -> [&[u32]; 2] {
        pair.map(|place| &self.agents[place].track[..])
    }

    fn set(&mut self, place: usize, agent: Agent) {
        self.cost =
            self.cost - u64::from(cost(&self.agents[place].track)) + u64::from(cost(&agent.track));
        self.bound = self.bound.max(self.cost);
        self.agents[place] = Rc::new(agent);
        self.pairs.retain(|pair| !pair.contains(&place));
        for other in (0..self.agents.len()).filter(|&other| other != place) {
            if collisions(&self.agents[place].track, &self.agents[other].track)
                .next()
                .is_some()
            {
                self.pairs.push([other.min(place), other.max(place)]);
            }
        }
    }

    /// The pair's collision that is most surely costly, and for how many of the two it is.
    fn worst_collision(&self, pair: [usize; 2]) -> (usize, usize) {
        let [a, b] = self.tracks(pair);
        let rated = |tick: usize| {
            let first = tick - usize::from(at(a, tick) != at(b, tick));
            let must_pay = |place: &&usize| {
                self.agents[**place]
                    .is_forced
                    .iter()
                    .take(tick + 1)
                    .skip(first)
                    .all(|&it| it)
            };
            (
                pair.iter().filter(must_pay).count(),
                branching::target([a, b], tick).is_some(),
                Reverse(tick),
            )
        };
        collisions(a, b)
            .map(rated)
            .max()
            .map_or((0, 0), |(payers, _, tick)| (tick.0, payers))
    }
}

/// Nodes by bound, then by fewest collisions, then newest first.
#[derive(Default)]
struct Open {
    nodes: BTreeMap<(u64, usize, Reverse<u64>), Node>,
    pushed: u64,
}

impl Open {
    fn push(&mut self, node: Node) {
        self.pushed += 1;
        self.nodes
            .insert((node.bound, node.pairs.len(), Reverse(self.pushed)), node);
    }

    fn pop(&mut self) -> Option<Node> {
        self.nodes.pop_first().map(|(_, node)| node)
    }
}

pub(super) struct Cbs<'a> {
    instance: &'a Instance,
    builder: MddBuilder<'a>,
    open: Open,
    /// By the ids of two agents: a lower bound on what they must pay beyond their own costs.
    weights: HashMap<[u64; 2], u32>,
    ids: u64,
}

impl<'a> Cbs<'a> {
    pub(super) fn new(instance: &'a Instance) -> Self {
        Self {
            instance,
            builder: MddBuilder::new(instance),
            open: Open::default(),
            weights: HashMap::new(),
            ids: 0,
        }
    }

    /// Goes on for about this many steps, looking for the best plan that costs less than `known`.
    pub(super) fn turn(
        &mut self,
        known: u64,
        steps: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Verdict, Limit> {
        let end = meter.stats().states + steps;
        if self.open.pushed == 0 {
            let root = self.root(meter)?;
            self.open.push(root);
        }
        while meter.stats().states < end {
            let Some(mut node) = self.open.pop().filter(|node| node.bound < known) else {
                return Ok(Verdict::NoneCheaper);
            };
            if node.pairs.is_empty() {
                return Ok(Verdict::Cheaper(
                    node.agents
                        .iter()
                        .map(|agent| agent.track.clone())
                        .collect(),
                ));
            }
            meter.tick(node.agents.len() as u64)?;
            let node_bytes = 8 * node.agents.len()
                + 16 * node.pairs.len()
                + 5 * node.cost as usize / node.agents.len()
                + 600;
            meter.hold(self.open.nodes.len() * node_bytes + 64 * self.weights.len())?;
            let mut edges = Vec::new();
            for &pair in &node.pairs {
                edges.push((
                    pair,
                    self.weight(
                        pair.map(|place| &node.agents[place]),
                        known - node.cost,
                        meter,
                    )?,
                ));
            }
            let bound = node.cost
                + vertex_cover::lower_bound(
                    edges.iter().copied().filter(|edge| edge.1 > 0).collect(),
                );
            if bound > node.bound {
                node.bound = bound;
                self.open.push(node);
                continue;
            }
            let urgency =
                |&(pair, weight): &vertex_cover::Edge| (weight, node.worst_collision(pair).1);
            let (pair, weight) = edges.into_iter().max_by_key(urgency).unwrap_or_default();
            for child in self.children(node, pair, weight > 0, known, meter)? {
                self.open.push(child);
            }
        }
        Ok(Verdict::Undecided)
    }

    fn root(&mut self, meter: &mut Meter<'_>) -> Result<Node, Limit> {
        let mut root = Node {
            agents: Vec::new(),
            pairs: Vec::new(),
            cost: 0,
            bound: 0,
        };
        for robot in 0..self.instance.robots() {
            let track = [self.instance.starts[robot]].into();
            root.agents.push(Rc::new(Agent {
                robot,
                id: 0,
                constraints: Vec::new(),
                track,
                is_forced: Vec::new(),
            }));
            let agent = self.replan(&root, robot, None, u64::MAX, meter)?;
            root.set(
                robot,
                agent.expect("a robot that is not walled off has a track"),
            );
        }
        Ok(root)
    }

    /// The agent under one more constraint, if the node can then cost less than `known`.
    fn replan(
        &mut self,
        node: &Node,
        place: usize,
        more: Option<Constraint>,
        known: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Agent>, Limit> {
        let Agent {
            robot,
            constraints,
            track,
            ..
        } = &*node.agents[place];
        let constraints = constraints.iter().copied().chain(more).collect_vec();
        let least = cost(track).max(self.instance.lone_cost(*robot));
        let most = cost(track) + (known - 1 - node.cost).min(1 << 30) as u32;
        let Some(mdd) = self
            .builder
            .build(*robot, &constraints, [least, most], meter)?
        else {
            return Ok(None);
        };
        let others = node
            .agents
            .iter()
            .filter(|other| other.robot != *robot)
            .map(|other| &other.track[..])
            .collect_vec();
        let track = self.builder.calmest(&mdd, &constraints, &others);
        self.ids += 1;
        let is_forced = mdd.iter().map(|layer| layer.len() == 1).collect();
        Ok(Some(Agent {
            robot: *robot,
            id: self.ids,
            constraints,
            track,
            is_forced,
        }))
    }

    /// Splits on a collision of the pair, or returns the node itself with fewer collisions.
    fn children(
        &mut self,
        mut node: Node,
        pair: [usize; 2],
        is_dependent: bool,
        known: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Node>, Limit> {
        let (tracks, (tick, payers)) = (node.tracks(pair), node.worst_collision(pair));
        let branches = branching::target(tracks, tick)
            .or_else(|| branching::corridor(self.instance, tracks, tick));
        let branches = branches.unwrap_or_else(|| {
            if is_dependent && payers < 2 {
                branching::dependent(tracks)
            } else {
                branching::plain(tracks, tick)
            }
        });
        let mut children = Vec::new();
        for Branch {
            side,
            constraint,
            on_other,
        } in branches
        {
            let (place, other) = (pair[side], pair[1 - side]);
            let Some(agent) = self.replan(&node, place, Some(constraint), known, meter)? else {
                continue;
            };
            let (mut child, track) = (node.clone(), agent.track.clone());
            child.set(place, agent);
            if child.cost == node.cost && child.pairs.len() < node.pairs.len() {
                Rc::make_mut(&mut node.agents[place]).track = track;
                return Ok(vec![Node {
                    pairs: child.pairs,
                    ..node
                }]);
            }
            if let Some(constraint) = on_other {
                let agent = Rc::make_mut(&mut child.agents[other]);
                agent.constraints.push(constraint);
                self.ids += 1;
                agent.id = self.ids;
            }
            children.push(child);
        }
        Ok(children)
    }

    /// A lower bound on what two colliding agents must pay beyond their own costs. It need not be above `enough`.
    fn weight(
        &mut self,
        agents: [&Rc<Agent>; 2],
        enough: u64,
        meter: &mut Meter<'_>,
    ) -> Result<u32, Limit> {
        let key = agents.map(|agent| agent.id);
        if let Some(&weight) = self.weights.get(&key) {
            return Ok(weight);
        }
        let own = agents
            .iter()
            .map(|agent| u64::from(cost(&agent.track)))
            .sum();
        let (mut open, known) = (Open::default(), own + enough);
        open.push(Node {
            agents: agents.map(Rc::clone).into(),
            pairs: vec![[0, 1]],
            cost: own,
            bound: own,
        });
        let bound = loop {
            let Some(node) = open.pop() else { break known };
            if node.pairs.is_empty()
                || open.pushed > MOST_PAIR_NODES as u64
                || !self.is_dependent(&node, meter)?
            {
                break node.bound;
            }
            for child in self.children(node, [0, 1], true, known, meter)? {
                open.push(child);
            }
        };
        self.weights.insert(key, (bound - own) as u32);
        Ok((bound - own) as u32)
    }

    /// Whether it is proven that the node's two agents cannot both keep their costs.
    fn is_dependent(&mut self, node: &Node, meter: &mut Meter<'_>) -> Result<bool, Limit> {
        if node.worst_collision([0, 1]).1 == 2 {
            return Ok(true);
        }
        let mut mdd = |agent: &Agent| {
            self.builder.build(
                agent.robot,
                &agent.constraints,
                [cost(&agent.track); 2],
                meter,
            )
        };
        let (Some(a), Some(b)) = (mdd(&node.agents[0])?, mdd(&node.agents[1])?) else {
            return Ok(false);
        };
        are_dependent(self.instance, [a, b], meter)
    }
}
