//! LaCAM: a depth-first search over where all the robots stand, which makes one successor at a time.
//!
//! PIBT proposes the successor. Each time the search comes back to a node it fixes the next cells of its most urgent
//! robots in another way: first of none, then of one, then of two. In the end that tries every successor.

use std::cmp::Reverse;
use std::iter::successors;
use std::rc::Rc;

use grid_core::{Limit, Meter};
use hashbrown::HashMap;
use itertools::Itertools;

use super::pibt::Pibt;
use crate::fleet::instance::{Instance, Track, Vertex, trimmed};

struct Node {
    vertices: Rc<[Vertex]>,
    /// By robot: the ticks since it was last on its goal.
    urgency: Box<[u32]>,
    parent: Option<usize>,
    /// How many robots are fixed in the next try, and which of the ways to fix them it is.
    fixed: usize,
    way: u64,
}

impl Node {
    /// The next cells of the first robots of `order` for the next try; `None` after the last.
    fn next_try(
        &mut self,
        instance: &Instance,
        order: &[usize],
        salt: usize,
    ) -> Option<Vec<Vertex>> {
        let (mut rest, mut is_last, mut cells) = (self.way, true, Vec::new());
        for &robot in order.get(..self.fixed)? {
            let moves = instance.moves(self.vertices[robot]);
            let digit = (rest % moves.len() as u64) as usize;
            rest /= moves.len() as u64;
            is_last &= digit + 1 == moves.len();
            cells.push(moves[(digit + salt + robot) % moves.len()]);
        }
        (self.fixed, self.way) = if is_last {
            (self.fixed + 1, 0)
        } else {
            (self.fixed, self.way + 1)
        };
        Some(cells)
    }
}

/// The tracks of PIBT's robots, or `None` if there are none.
pub(super) fn search(
    instance: &Instance,
    pibt: &mut Pibt<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Track>>, Limit> {
    let robots = pibt.robots.clone();
    let goals = robots
        .iter()
        .map(|&robot| instance.goals[robot])
        .collect_vec();
    let start: Rc<[Vertex]> = robots.iter().map(|&robot| instance.starts[robot]).collect();
    let farthest_first = (0..robots.len())
        .sorted_by_key(|&it| Reverse(instance.lone_cost(robots[it])))
        .collect_vec();
    let mut seen: HashMap<Rc<[Vertex]>, usize> = HashMap::from([(Rc::clone(&start), 0)]);
    let mut nodes = vec![Node {
        vertices: start,
        urgency: vec![0; robots.len()].into(),
        parent: None,
        fixed: 0,
        way: 0,
    }];
    let mut stack = vec![0];
    while let Some(&number) = stack.last() {
        if nodes[number].vertices[..] == goals {
            let route =
                successors(Some(&nodes[number]), |node| Some(&nodes[node.parent?])).collect_vec();
            let track = |robot: usize| {
                trimmed(
                    &route
                        .iter()
                        .rev()
                        .map(|node| node.vertices[robot])
                        .collect_vec(),
                )
            };
            return Ok(Some((0..robots.len()).map(track).collect()));
        }
        meter.tick(1)?;
        meter.hold(nodes.len() * (8 * robots.len() + 200) + 16 * stack.len())?;
        let node = &mut nodes[number];
        let mut order = farthest_first.clone();
        order.sort_by_key(|&robot| Reverse(node.urgency[robot]));
        let Some(fixed) = node.next_try(instance, &order, number) else {
            stack.pop();
            continue;
        };
        let Some(next) = pibt.step(&node.vertices, &order, &fixed) else {
            continue;
        };
        if let Some(&known) = seen.get(next) {
            // Going back to the start now and then leaves a corner of the space that has no way out nearby.
            stack.push(if pibt.rng.u32(..1000) == 0 { 0 } else { known });
            continue;
        }
        let urgency = (0..robots.len())
            .map(|it| {
                if next[it] == goals[it] {
                    0
                } else {
                    node.urgency[it] + 1
                }
            })
            .collect();
        let vertices: Rc<[Vertex]> = next.into();
        seen.insert(Rc::clone(&vertices), nodes.len());
        stack.push(nodes.len());
        nodes.push(Node {
            vertices,
            urgency,
            parent: Some(number),
            fixed: 0,
            way: 0,
        });
    }
    Ok(None)
}
