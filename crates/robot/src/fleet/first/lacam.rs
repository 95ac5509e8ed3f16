//! LaCAM: a depth-first search over where all the robots stand, which makes one successor at a time.
//!
//! PIBT proposes the successor. Each time the search comes back to a node it fixes the next cells
//! of its most urgent robots in another way: first of none, then of one, then of two. In the end
//! that tries every successor.

use std::cmp::Reverse;
use std::iter::successors;
use std::rc::Rc;

use fastrand::Rng;
use grid_core::{Limit, Meter};
use hashbrown::HashMap;
use itertools::Itertools;

use super::routes::Routes;
use super::spread::Spreader;
use crate::fleet::floor::{Floor, Vertex};
use crate::fleet::instance::Instance;
use crate::fleet::pibt::Pibt;
use crate::fleet::track::{Track, trimmed};

/// One in so many returns to a known node goes back to the start instead. That leaves a corner of
/// the space that has no way out nearby.
const RETURNS_PER_RESTART: u32 = 1000;

struct Node {
    /// By robot.
    vertices: Rc<[Vertex]>,
    /// By robot: the ticks since it was last on its goal.
    urgency: Box<[u32]>,
    parent: Option<usize>,
    /// How many robots are fixed in the next try, and which of the ways to fix them it is.
    fixed: usize,
    way: u64,
}

impl Node {
    fn new(vertices: Rc<[Vertex]>, urgency: Box<[u32]>, parent: Option<usize>) -> Self {
        Self {
            vertices,
            urgency,
            parent,
            fixed: 0,
            way: 0,
        }
    }

    /// The next cells of the first robots of `order` for the next try; `None` after the last.
    ///
    /// `way` is read as a number with a digit for each robot's move, and `salt` shuffles the moves.
    fn next_try(&mut self, floor: &Floor, order: &[usize], salt: usize) -> Option<Vec<Vertex>> {
        let mut digits = self.way;
        let mut is_last_way = true;
        let mut cells = Vec::new();
        for &robot in order.get(..self.fixed)? {
            let moves = floor.moves(self.vertices[robot]);
            let digit = (digits % moves.len() as u64) as usize;
            digits /= moves.len() as u64;
            is_last_way &= digit + 1 == moves.len();
            cells.push(moves[(digit + salt + robot) % moves.len()]);
        }
        if is_last_way {
            self.fixed += 1;
            self.way = 0;
        } else {
            self.way += 1;
        }
        Some(cells)
    }

    fn urgency_after(&self, next: &[Vertex], goals: &[Vertex]) -> Box<[u32]> {
        itertools::izip!(&self.urgency, next, goals)
            .map(|(ticks, vertex, goal)| if vertex == goal { 0 } else { ticks + 1 })
            .collect()
    }
}

/// A track for each robot, or `None` if there is no plan.
pub(in crate::fleet) fn search(
    instance: &Instance,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Track>>, Limit> {
    let robots = instance.robots();
    let is_spread = Spreader::suits(instance);
    let spreader_bytes = if is_spread {
        Spreader::bytes(instance)
    } else {
        0
    };
    let fixed_bytes = spreader_bytes + instance.floor.len() * Pibt::BYTES_PER_VERTEX;
    // A node's own lists, its share of the tracks, and its places in the tables.
    let node_bytes = 12 * robots + 200;
    meter.hold(fixed_bytes)?;
    let mut routes = Routes::none(instance);
    let mut spreader = is_spread.then(|| Spreader::new(instance));
    let mut pibt = Pibt::new(&instance.floor);
    let mut rng = Rng::with_seed(1);
    let farthest_first = (0..robots)
        .sorted_by_key(|&robot| Reverse(instance.lone_cost(robot)))
        .collect_vec();

    let start: Rc<[Vertex]> = instance.starts[..].into();
    let mut numbers: HashMap<Rc<[Vertex]>, usize> = HashMap::from([(Rc::clone(&start), 0)]);
    let mut nodes = vec![Node::new(start, vec![0; robots].into(), None)];
    let mut stack = vec![0];
    while let Some(&number) = stack.last() {
        if nodes[number].vertices[..] == instance.goals {
            return Ok(Some(tracks_to(&nodes, number)));
        }
        meter.tick(1)?;
        meter.hold(fixed_bytes + nodes.len() * node_bytes + 16 * stack.len())?;
        let node = &mut nodes[number];
        if let Some(spreader) = &mut spreader
            && node.fixed == 0
        {
            spreader.tick(&node.vertices, &mut routes, meter)?;
        }
        let mut order = farthest_first.clone();
        order.sort_by_key(|&robot| Reverse(node.urgency[robot]));
        let Some(fixed) = node.next_try(&instance.floor, &order, number) else {
            stack.pop();
            continue;
        };
        let Some(next) = pibt.step(&routes, &node.vertices, &order, &fixed) else {
            continue;
        };
        if let Some(&known) = numbers.get(next) {
            let restarts = rng.u32(..RETURNS_PER_RESTART) == 0;
            stack.push(if restarts { 0 } else { known });
            continue;
        }
        let urgency = node.urgency_after(next, &instance.goals);
        let vertices: Rc<[Vertex]> = next.into();
        numbers.insert(Rc::clone(&vertices), nodes.len());
        stack.push(nodes.len());
        nodes.push(Node::new(vertices, urgency, Some(number)));
    }
    Ok(None)
}

fn tracks_to(nodes: &[Node], last: usize) -> Vec<Track> {
    let ancestors = successors(Some(&nodes[last]), |node| Some(&nodes[node.parent?])).collect_vec();
    let track = |robot: usize| trimmed(ancestors.iter().rev().map(|node| node.vertices[robot]));
    (0..nodes[last].vertices.len()).map(track).collect()
}
