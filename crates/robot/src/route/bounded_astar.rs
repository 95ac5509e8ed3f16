//! An A* for `auto` to try first: it needs no heap, and gives up when it stops getting nearer the
//! goal.
//!
//! Every move costs 1 and changes the estimate by at most 1, so it raises the bound, moves made plus
//! estimate, by 0, 1 or 2. The poses of one bound are therefore found depth first from those of the
//! two bounds before it. Bounds are taken in rising order, so a pose is first met by a shortest
//! route, and is never reopened.

use std::cmp::Reverse;

use grid_core::Direction::{Down, Left, Right, Up};
use grid_core::search::Report;
use grid_core::{Limit, Meter, Outcome, Search, StateSpace};
use hashbrown::HashSet;

use super::moves::{Move, Pose};
use super::problem::Robot;
use super::rules::Rule;

/// Expansions allowed before any progress: these, and one for each `CELLS_PER_EXPANSION` cells,
/// which is a small part of what the wavefront costs.
const ALLOWANCE: u64 = 1024;
const CELLS_PER_EXPANSION: u64 = 256;
/// Expansions allowed for each move by which the best estimate has fallen. Among scattered
/// obstacles far fewer are needed; in a maze they run out soon.
const PER_MOVE: u64 = 16;
/// Keeps its tables to some tens of megabytes.
const MOST_NODES: usize = 1 << 20;
const BYTES_PER_NODE: usize = 64;

#[derive(Clone, Copy)]
struct Node {
    pose: Pose,
    /// The node before it, and the rank of the rule that leads from there; 0 for the start.
    parent: u32,
    rank: u32,
    distance: u32,
}

/// A node on the stack of the depth-first search.
struct Visit {
    node: u32,
    next_rank: u32,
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
    stack: Vec<Visit>,
    /// No route has fewer moves.
    bound: u32,
    /// The lowest estimate so far.
    nearest: u32,
    /// The expansions that it may still make.
    credit: u64,
}

/// The report, or `None` if it gave up.
pub(crate) fn bounded_astar(robot: &Robot, meter: &mut Meter<'_>) -> Option<Report<Pose, Move>> {
    let mut search = BoundedAstar::new(robot, meter);
    let outcome = match search.run() {
        Ok(()) => Outcome::Unsolvable,
        Err(End::Arrived) => {
            let plan = Search::new(robot).replay(&search.moves());
            Outcome::Solved(plan.expect("the search makes legal moves only"))
        }
        Err(End::GaveUp) => return None,
        Err(End::Stopped(limit)) => Outcome::Stopped(limit),
    };
    let bound = search.bound.into();
    Some(Report::new(outcome, meter.stats()).with_lower_bound(bound))
}

impl<'a, 'm> BoundedAstar<'a, 'm> {
    fn new(robot: &'a Robot, meter: &'a mut Meter<'m>) -> Self {
        let pose = robot.start();
        let estimate = robot.estimate.moves(pose, robot.goal());
        let mut seen = HashSet::with_capacity(estimate.min(1 << 16) as usize);
        seen.insert(pose);
        let start = Node {
            pose,
            parent: 0,
            rank: 0,
            distance: 0,
        };
        Self {
            robot,
            meter,
            nodes: vec![start],
            seen,
            stack: Vec::new(),
            bound: estimate,
            nearest: estimate,
            credit: ALLOWANCE + robot.map().size().area() as u64 / CELLS_PER_EXPANSION,
        }
    }

    fn run(&mut self) -> Result<(), End> {
        if self.robot.is_goal(&self.nodes[0].pose) {
            return Err(End::Arrived);
        }
        let mut roots = vec![0];
        // Where the nodes of the bound before start, and those of this one.
        let mut earlier = 0;
        let mut current = 0;
        while !roots.is_empty() {
            for &root in &roots {
                self.descend(root)?;
            }
            roots.clear();
            roots.extend(earlier..self.nodes.len() as u32);
            // Whatever has come furthest is likely to be nearest the goal.
            roots.sort_by_key(|&node| Reverse(self.nodes[node as usize].distance));
            self.bound += 1;
            earlier = current;
            current = self.nodes.len() as u32;
        }
        Ok(())
    }

    /// Adds every new pose of this bound that the node leads to.
    fn descend(&mut self, root: u32) -> Result<(), End> {
        self.stack.push(Visit {
            node: root,
            next_rank: 0,
        });
        while let Some(visit) = self.stack.pop() {
            if visit.next_rank == 0 {
                self.credit = self.credit.checked_sub(1).ok_or(End::GaveUp)?;
                self.meter.tick(1).map_err(End::Stopped)?;
            }
            let Some(child) = self.next_child(&visit) else {
                continue;
            };
            let count = self.nodes.len();
            if count == MOST_NODES || self.meter.hold(count * BYTES_PER_NODE).is_err() {
                return Err(End::GaveUp);
            }
            self.stack.push(Visit {
                node: visit.node,
                next_rank: child.rank + 1,
            });
            self.stack.push(Visit {
                node: count as u32,
                next_rank: 0,
            });
            self.nodes.push(child);
            let estimate = self.bound - child.distance;
            if estimate == 0 && self.robot.is_goal(&child.pose) {
                return Err(End::Arrived);
            }
            self.credit += PER_MOVE * u64::from(self.nearest.saturating_sub(estimate));
            self.nearest = self.nearest.min(estimate);
        }
        Ok(())
    }

    /// The first new pose of this bound that the visit's remaining rules lead to.
    #[inline]
    fn next_child(&mut self, visit: &Visit) -> Option<Node> {
        let robot = self.robot;
        let from = self.nodes[visit.node as usize];
        let distance = from.distance + 1;
        let estimate = self.bound.checked_sub(distance)?;
        for rank in visit.next_rank..robot.orientation(from.pose).rules.len() as u32 {
            let rule = rule(robot, from.pose, rank);
            let pose = rule.after(from.pose);
            if robot.estimate.moves(pose, robot.goal()) == estimate
                && rule.stencil.fits(robot.map(), from.pose.corner)
                && self.seen.insert(pose)
            {
                return Some(Node {
                    pose,
                    parent: visit.node,
                    rank,
                    distance,
                });
            }
        }
        None
    }

    /// The moves to the last node.
    fn moves(&self) -> Vec<Move> {
        let mut node = self.nodes[self.nodes.len() - 1];
        let mut moves = Vec::with_capacity(node.distance as usize);
        while node.distance > 0 {
            let parent = self.nodes[node.parent as usize];
            let step = rule(self.robot, parent.pose, node.rank).step;
            moves.push(step.at(parent.pose.corner));
            node = parent;
        }
        moves.reverse();
        moves
    }
}

/// The rules of a pose in the order they are tried. Closing the larger gap first keeps the body off
/// the map's edges, where an obstacle would leave it no equally good way round.
#[inline]
fn rule(robot: &Robot, pose: Pose, rank: u32) -> &Rule {
    let gap = robot.goal() - pose.corner;
    let slides = if gap.rows.abs() > gap.cols.abs() {
        &[Down, Up, Right, Left]
    } else {
        &[Right, Left, Down, Up]
    };
    let index = match slides.get(rank as usize) {
        Some(&way) => way as usize,
        None => rank as usize,
    };
    &robot.orientation(pose).rules[index]
}
