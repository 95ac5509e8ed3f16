//! An A* for `auto` to try first: it needs no heap, and gives up when it stops getting nearer the goal.
//!
//! Every move costs 1 and changes the estimate by at most 1, so it raises the bound, moves made plus estimate, by
//! 0, 1 or 2. The poses of one bound are therefore found depth first from those of the two bounds before it. Bounds
//! are taken in rising order, so a pose is first met by a shortest route, and is never reopened.

use grid_core::Direction::{Down, Left, Right, Up};
use grid_core::{Limit, Meter, Outcome, Search, StateSpace};
use hashbrown::HashSet;

use super::rules::Rule;
use crate::{Move, Pose, Robot};

/// Expansions allowed before any progress: these, and one for each `CELLS_PER_EXPANSION` cells, a small part of what the wavefront costs.
const ALLOWANCE: u64 = 1024;
const CELLS_PER_EXPANSION: u64 = 256;
/// Expansions allowed for each move by which the best estimate has fallen. Among scattered obstacles far fewer are
/// needed; in a maze they run out soon.
const PER_MOVE: u64 = 16;
/// Keeps its tables to some tens of megabytes, since they abort when they cannot grow.
const MOST_NODES: usize = 1 << 20;

#[derive(Clone, Copy)]
struct Node {
    pose: Pose,
    /// The node before it, and the rank of the rule that leads from there; nothing for the start.
    parent: u32,
    rank: u32,
    moves: u32,
}

/// Why the search ends before it has tried every pose.
enum End {
    /// The last node is a goal.
    Arrived,
    GaveUp,
    Stopped(Limit),
}

struct BoundedAstar<'a, 'm> {
    robot: &'a Robot,
    meter: &'a mut Meter<'m>,
    nodes: Vec<Node>,
    seen: HashSet<Pose>,
    /// The lowest estimate so far.
    nearest: u32,
    credit: u64,
}

/// The outcome, or `None` if it gave up.
pub(crate) fn bounded_astar(robot: &Robot, meter: &mut Meter<'_>) -> Option<Outcome<Pose, Move>> {
    let start = robot.start();
    let nearest = robot.estimate.moves(start, robot.goal());
    let mut seen = HashSet::with_capacity(nearest.min(1 << 16) as usize);
    seen.insert(start);
    let nodes = vec![Node {
        pose: start,
        parent: 0,
        rank: 0,
        moves: 0,
    }];
    let credit = ALLOWANCE + robot.map().size().area() as u64 / CELLS_PER_EXPANSION;
    let mut search = BoundedAstar {
        robot,
        meter,
        nodes,
        seen,
        nearest,
        credit,
    };
    match if robot.is_goal(&start) {
        Err(End::Arrived)
    } else {
        search.run()
    } {
        Ok(()) => Some(Outcome::Unsolvable),
        Err(End::Arrived) => {
            let plan = Search::new(robot).replay(&search.moves());
            Some(Outcome::Solved(
                plan.expect("the search makes legal moves only"),
            ))
        }
        Err(End::GaveUp) => None,
        Err(End::Stopped(limit)) => Some(Outcome::Stopped(limit)),
    }
}

impl BoundedAstar<'_, '_> {
    fn run(&mut self) -> Result<(), End> {
        let (mut bound, mut roots, mut stack) = (self.nearest, vec![0], Vec::new());
        // Where the nodes of the bound before start, and those of this one.
        let (mut earlier, mut current) = (0, 0);
        while !roots.is_empty() {
            for &root in &roots {
                self.descend(root, bound, &mut stack)?;
            }
            roots.clear();
            roots.extend(earlier..self.nodes.len() as u32);
            // Whatever has come furthest is likely to be nearest the goal.
            roots.sort_by_key(|&node| std::cmp::Reverse(self.nodes[node as usize].moves));
            (bound, earlier, current) = (bound + 1, current, self.nodes.len() as u32);
        }
        Ok(())
    }

    /// Adds every new pose of this bound that the node leads to. The stack holds nodes, each with the rank of its next rule.
    fn descend(&mut self, node: u32, bound: u32, stack: &mut Vec<(u32, u32)>) -> Result<(), End> {
        let robot = self.robot;
        stack.push((node, 0));
        while let Some((parent, first)) = stack.pop() {
            if first == 0 {
                self.credit = self.credit.checked_sub(1).ok_or(End::GaveUp)?;
                self.meter.tick(1).map_err(End::Stopped)?;
            }
            let Node {
                pose: from, moves, ..
            } = self.nodes[parent as usize];
            let Some(left) = bound.checked_sub(moves + 1) else {
                continue;
            };
            let found = (first..robot.orientation(from).rules.len() as u32).find_map(|rank| {
                let rule = rule(robot, from, rank);
                let pose = rule.after(from);
                let is_new = robot.estimate.moves(pose, robot.goal()) == left
                    && rule.stencil.fits(robot.map(), from.corner)
                    && self.seen.insert(pose);
                is_new.then_some(Node {
                    pose,
                    parent,
                    rank,
                    moves: moves + 1,
                })
            });
            let Some(node) = found else { continue };
            if self.nodes.len() == MOST_NODES {
                return Err(End::GaveUp);
            }
            stack.extend([(parent, node.rank + 1), (self.nodes.len() as u32, 0)]);
            self.nodes.push(node);
            if left == 0 && robot.is_goal(&node.pose) {
                return Err(End::Arrived);
            }
            self.credit += PER_MOVE * u64::from(self.nearest.saturating_sub(left));
            self.nearest = self.nearest.min(left);
        }
        Ok(())
    }

    /// The moves to the last node.
    fn moves(&self) -> Vec<Move> {
        let mut node = self.nodes[self.nodes.len() - 1];
        let mut moves = Vec::with_capacity(node.moves as usize);
        while node.moves > 0 {
            let parent = self.nodes[node.parent as usize];
            moves.push(
                rule(self.robot, parent.pose, node.rank)
                    .step
                    .at(parent.pose.corner),
            );
            node = parent;
        }
        moves.reverse();
        moves
    }
}

/// The rules of a pose in the order they are tried. Closing the larger gap first keeps the body off the map's edges,
/// where an obstacle would leave it no equally good way round.
#[inline]
fn rule(robot: &Robot, pose: Pose, rank: u32) -> &Rule {
    let gap = robot.goal() - pose.corner;
    let slides = if gap.rows.abs() > gap.cols.abs() {
        &[Down, Up, Right, Left]
    } else {
        &[Right, Left, Down, Up]
    };
    &robot.orientation(pose).rules[slides
        .get(rank as usize)
        .map_or(rank as usize, |&way| way as usize)]
}
