//! PIBT, priority inheritance with backtracking: one tick for all robots.
//!
//! The most urgent robot takes its best cell, and whoever stands there must move next.

use fastrand::Rng;

use super::corridors::{Corridors, Step};
use super::floor::{Floor, NONE, Vertex};
use super::swap::{Guide, SwapRule};

/// One in so many ties is broken by chance alone, or robots would repeat themselves in a jam.
const TIES_PER_RANDOM_ONE: u8 = 6;

/// A cell that a robot may take. The fields are in order of their weight, and less is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    is_off_route: bool,
    distance: u32,
    /// Only a robot without a goal has a move that is as good as staying.
    is_move: bool,
    /// How many of its neighbours it would be in the way of.
    hindrance: u8,
    chance: u16,
    vertex: Vertex,
}

/// A robot that is looking for a cell.
#[derive(Clone, Debug)]
struct Push {
    robot: usize,
    choices: [Choice; 5],
    count: usize,
    tried: usize,
    /// The robot that follows if it gets its first choice.
    pulls: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Pibt {
    corridors: Corridors,
    rng: Rng,
    /// By robot.
    now: Vec<Vertex>,
    next: Vec<Vertex>,
    /// By vertex: who is there now, and who will be.
    occupants: Vec<u32>,
    claimants: Vec<u32>,
    /// Each robot here has pushed the one after it.
    pushes: Vec<Push>,
}

impl Pibt {
    pub(super) const BYTES_PER_VERTEX: usize = Corridors::BYTES_PER_VERTEX + 8;

    pub(super) fn new(floor: &Floor) -> Self {
        Self {
            corridors: Corridors::new(floor),
            rng: Rng::with_seed(1),
            now: Vec::new(),
            next: Vec::new(),
            occupants: vec![NONE; floor.len()],
            claimants: vec![NONE; floor.len()],
            pushes: Vec::new(),
        }
    }

    /// Where the robots go from `now`, if the first of `order` go to `fixed`. `None` if it finds no
    /// way, which cannot happen while the fixed robots stay where they are.
    pub(super) fn step(
        &mut self,
        guide: &impl Guide,
        now: &[Vertex],
        order: &[usize],
        fixed: &[Vertex],
    ) -> Option<&[Vertex]> {
        now.clone_into(&mut self.now);
        self.next.clear();
        self.next.resize(now.len(), NONE);
        for (robot, &vertex) in (0..).zip(now) {
            self.occupants[vertex as usize] = robot;
        }
        let mut works = true;
        for (rank, &robot) in order.iter().enumerate() {
            works = match fixed.get(rank) {
                Some(&to) => self.claim(robot, to),
                None => self.has_moved(robot) || self.push(guide, robot),
            };
            if !works {
                break;
            }
        }
        for (&from, &to) in now.iter().zip(&self.next) {
            self.occupants[from as usize] = NONE;
            if to != NONE {
                self.claimants[to as usize] = NONE;
            }
        }
        works.then_some(&self.next)
    }

    fn has_moved(&self, robot: usize) -> bool {
        self.next[robot] != NONE
    }

    fn occupant(&self, vertex: Vertex) -> Option<usize> {
        let robot = self.occupants[vertex as usize];
        (robot != NONE).then_some(robot as usize)
    }

    fn assign(&mut self, robot: usize, to: Vertex) {
        self.claimants[to as usize] = robot as u32;
        self.next[robot] = to;
    }

    /// Takes the cell, unless it is taken or the step would be a swap.
    fn claim(&mut self, robot: usize, to: Vertex) -> bool {
        let comes_here = |other| other != robot && self.next[other] == self.now[robot];
        if self.claimants[to as usize] != NONE || self.occupant(to).is_some_and(comes_here) {
            return false;
        }
        self.assign(robot, to);
        true
    }

    /// Finds a cell for the robot and for all that it pushes. One that finds none stays, and its
    /// pusher tries again.
    fn push(&mut self, guide: &impl Guide, first: usize) -> bool {
        self.begin_push(guide, first);
        while let Some(push) = self.pushes.last_mut() {
            let robot = push.robot;
            if push.tried == push.count {
                self.pushes.pop();
                self.assign(robot, self.now[robot]);
                continue;
            }
            let to = push.choices[push.tried].vertex;
            push.tried += 1;
            if !self.claim(robot, to) {
                continue;
            }
            match self.occupant(to) {
                Some(other) if !self.has_moved(other) => self.begin_push(guide, other),
                _ => {
                    self.pull_followers();
                    return true;
                }
            }
        }
        false
    }

    /// Ends all the pushes, which have succeeded.
    fn pull_followers(&mut self) {
        while let Some(push) = self.pushes.pop() {
            if let Some(follower) = push.pulls
                && push.tried == 1
                && !self.has_moved(follower)
            {
                self.claim(follower, self.now[push.robot]);
            }
        }
    }

    fn begin_push(&mut self, guide: &impl Guide, robot: usize) {
        let here = self.now[robot];
        let moves = guide.floor().moves(here);
        let on_route = guide.next_on_route(robot, here);
        let mut choices = [Choice::default(); 5];
        for (choice, &vertex) in choices.iter_mut().zip(moves) {
            *choice = Choice {
                is_off_route: on_route != Some(vertex),
                distance: guide.distance(robot, vertex),
                is_move: vertex != here,
                hindrance: 0,
                chance: self.rng.u16(..),
                vertex,
            };
        }
        let sorted = &mut choices[..moves.len()];
        if self.rng.u8(..TIES_PER_RANDOM_ONE) > 0 || !guide.has_goal(robot) {
            self.count_hindrance(guide, here, sorted);
        }
        sorted.sort_unstable();

        let best = Step {
            from: here,
            to: sorted[0].vertex,
        };
        let rule = SwapRule {
            guide,
            corridors: &self.corridors,
            occupants: &self.occupants,
        };
        let pulls = if best.to == here {
            None
        } else {
            rule.partner(robot, best, |other| self.has_moved(other))
        };
        if pulls.is_some() {
            sorted.reverse();
        }
        self.pushes.push(Push {
            robot,
            choices,
            count: moves.len(),
            tried: 0,
            pulls,
        });
    }

    /// A choice hinders a neighbour if it lies farther along that neighbour's way through `here`.
    fn count_hindrance(&self, guide: &impl Guide, here: Vertex, choices: &mut [Choice]) {
        for &near in guide.floor().neighbours(here) {
            let Some(other) = self.occupant(near) else {
                continue;
            };
            let from_here = guide.distance(other, here);
            for choice in choices.iter_mut().filter(|choice| choice.vertex != near) {
                choice.hindrance += u8::from(guide.distance(other, choice.vertex) < from_here);
            }
        }
    }
}
