//! Conflict-based search: plan each robot alone, and where two collide, try constraining each in
//! turn.
//!
//! The heuristic is the weighted dependency graph: what each colliding pair must pay on its own,
//! found by the same search on those two. Collisions that cost both robots something are split
//! first, and a track that collides less at the same cost is taken over without a split.
//!
//! Throughout, `known` is the cost of the best plan in hand, which a node must beat.

use std::rc::Rc;

use grid_core::{Limit, Meter};
use hashbrown::HashMap;
use itertools::Itertools;

use super::branching::{self, Branch};
use super::constraint::Constraint;
use super::mdd::{MddBuilder, are_dependent};
use super::node::{Agent, Node, OpenList, Pair};
use super::vertex_cover::{self, Edge};
use crate::fleet::instance::Instance;
use crate::fleet::track::{Track, cost};

/// The search on a pair gives its lower bound after this many nodes.
const MOST_PAIR_NODES: u64 = 24;
const BYTES_PER_WEIGHT: usize = 64;

pub(super) enum Verdict {
    Cheaper(Vec<Track>),
    NoneCheaper,
    Undecided,
}

pub(super) struct Cbs<'a> {
    instance: &'a Instance,
    builder: MddBuilder<'a>,
    open: OpenList,
    /// By the ids of two agents: a lower bound on what they must pay beyond their own costs.
    weights: HashMap<[u64; 2], u32>,
    last_id: u64,
    lower_bound: u64,
}

impl<'a> Cbs<'a> {
    /// What it takes before it has any node.
    pub(super) fn bytes(instance: &Instance) -> usize {
        instance.floor.len() * MddBuilder::BYTES_PER_VERTEX
    }

    pub(super) fn new(instance: &'a Instance) -> Self {
        Self {
            instance,
            builder: MddBuilder::new(instance),
            open: OpenList::default(),
            weights: HashMap::new(),
            last_id: 0,
            lower_bound: 0,
        }
    }

    /// No plan that beats the known one costs less than this.
    pub(super) fn lower_bound(&self) -> u64 {
        self.lower_bound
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
            let Some(node) = self.open.pop().filter(|node| node.bound < known) else {
                return Ok(Verdict::NoneCheaper);
            };
            self.lower_bound = self.lower_bound.max(node.bound);
            if node.pairs.is_empty() {
                let tracks = node.agents.iter().map(|agent| agent.track.clone());
                return Ok(Verdict::Cheaper(tracks.collect()));
            }
            meter.tick(node.agents.len() as u64)?;
            let bytes = self.open.len() * node.bytes() + self.weights.len() * BYTES_PER_WEIGHT;
            self.builder.other_bytes = bytes;
            meter.hold(bytes)?;
            self.expand(node, known, meter)?;
        }
        Ok(Verdict::Undecided)
    }

    /// Puts the node back with a higher bound if the heuristic gives one, and otherwise splits it.
    fn expand(&mut self, mut node: Node, known: u64, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let mut edges = Vec::new();
        for &ends in &node.pairs {
            let agents = ends.map(|place| &node.agents[place]);
            let weight = self.weight(agents, known - node.cost, meter)?;
            edges.push(Edge { ends, weight });
        }
        let bound = node.cost + vertex_cover::lower_bound(&edges);
        if bound > node.bound {
            node.bound = bound;
            self.open.push(node);
            return Ok(());
        }
        let urgency = |edge: &Edge| (edge.weight, node.worst_collision(edge.ends).payers);
        let edge = edges.into_iter().max_by_key(urgency).unwrap_or_default();
        for child in self.children(node, edge.ends, edge.weight > 0, known, meter)? {
            self.open.push(child);
        }
        Ok(())
    }

    fn root(&mut self, meter: &mut Meter<'_>) -> Result<Node, Limit> {
        let mut root = Node::default();
        for robot in 0..self.instance.robots() {
            root.agents.push(Rc::new(Agent {
                robot,
                id: 0,
                constraints: Vec::new(),
                track: [self.instance.starts[robot]].into(),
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

    fn new_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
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
        let agent = &node.agents[place];
        let robot = agent.robot;
        let constraints = agent.constraints.iter().copied().chain(more).collect_vec();
        let least = cost(&agent.track).max(self.instance.lone_cost(robot));
        let most = cost(&agent.track) + (known - 1 - node.cost).min(1 << 30) as u32;
        let Some(mdd) = self
            .builder
            .build(robot, &constraints, least..=most, meter)?
        else {
            return Ok(None);
        };
        let others = node.agents.iter().filter(|other| other.robot != robot);
        let other_tracks = others.map(|other| &other.track[..]).collect_vec();
        Ok(Some(Agent {
            robot,
            id: self.new_id(),
            track: self
                .builder
                .least_colliding(&mdd, &constraints, &other_tracks),
            constraints,
            is_forced: mdd.iter().map(|layer| layer.len() == 1).collect(),
        }))
    }

    fn branches(&self, node: &Node, pair: Pair, is_dependent: bool) -> [Branch; 2] {
        let tracks = node.tracks(pair);
        let collision = node.worst_collision(pair);
        let tick = collision.tick();
        let by_symmetry = branching::target(tracks, tick)
            .or_else(|| branching::corridor(&self.instance.floor, tracks, tick));
        match by_symmetry {
            Some(branches) => branches,
            None if is_dependent && collision.payers < 2 => branching::dependent(tracks),
            None => branching::plain(tracks, tick),
        }
    }

    /// Splits on a collision of the pair, or returns the node itself with fewer collisions.
    fn children(
        &mut self,
        mut node: Node,
        pair: Pair,
        is_dependent: bool,
        known: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Node>, Limit> {
        let mut children = Vec::new();
        for branch in self.branches(&node, pair, is_dependent) {
            let place = pair[branch.side];
            let Some(agent) = self.replan(&node, place, Some(branch.constraint), known, meter)?
            else {
                continue;
            };
            let mut child = node.clone();
            child.set(place, agent);
            if child.cost == node.cost && child.pairs.len() < node.pairs.len() {
                Rc::make_mut(&mut node.agents[place]).track = child.agents[place].track.clone();
                node.pairs = child.pairs;
                return Ok(vec![node]);
            }
            if let Some(constraint) = branch.on_other {
                let other = Rc::make_mut(&mut child.agents[pair[1 - branch.side]]);
                other.constraints.push(constraint);
                other.id = self.new_id();
            }
            children.push(child);
        }
        Ok(children)
    }

    /// A lower bound on what two colliding agents must pay beyond their own costs. It need not be
    /// above `enough`.
    fn weight(
        &mut self,
        agents: [&Rc<Agent>; 2],
        enough: u64,
        meter: &mut Meter<'_>,
    ) -> Result<u32, Limit> {
        let ids = agents.map(|agent| agent.id);
        if let Some(&weight) = self.weights.get(&ids) {
            return Ok(weight);
        }
        let own_cost = agents.iter().map(|it| u64::from(cost(&it.track))).sum();
        let known = own_cost + enough;
        let mut open = OpenList::default();
        open.push(Node {
            agents: agents.map(Rc::clone).into(),
            pairs: vec![[0, 1]],
            cost: own_cost,
            bound: own_cost,
        });
        let bound = loop {
            let Some(node) = open.pop() else { break known };
            if node.pairs.is_empty()
                || open.pushed > MOST_PAIR_NODES
                || !self.is_dependent(&node, meter)?
            {
                break node.bound;
            }
            for child in self.children(node, [0, 1], true, known, meter)? {
                open.push(child);
            }
        };
        let weight = (bound - own_cost) as u32;
        self.weights.insert(ids, weight);
        Ok(weight)
    }

    /// Whether it is proven that the node's two agents cannot both keep their costs.
    fn is_dependent(&mut self, node: &Node, meter: &mut Meter<'_>) -> Result<bool, Limit> {
        if node.worst_collision([0, 1]).payers == 2 {
            return Ok(true);
        }
        let mut mdd = |agent: &Agent| {
            let cost = cost(&agent.track);
            self.builder
                .build(agent.robot, &agent.constraints, cost..=cost, meter)
        };
        match [mdd(&node.agents[0])?, mdd(&node.agents[1])?] {
            [Some(first), Some(second)] => {
                are_dependent(&self.instance.floor, [first, second], meter)
            }
            _ => Ok(false),
        }
    }
}
