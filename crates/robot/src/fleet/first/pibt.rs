//! PIBT: one tick for all robots. The most urgent takes its best cell, and whoever stands there must move next.
//!
//! That alone sends two robots to and fro in a corridor. By the swap rule one backs away to a junction, and pulls the
//! other after it.

use crate::fleet::instance::{Instance, NONE, Vertex};

/// A robot that is looking for a cell.
struct Push {
    robot: usize,
    choices: [Vertex; 5],
    count: usize,
    tried: usize,
    /// The robot that follows if it gets its first choice.
    pulls: Option<usize>,
}

pub(super) struct Pibt<'a> {
    instance: &'a Instance,
    /// The robots that it moves. Elsewhere in this file a robot is a place in this list.
    pub(super) robots: Vec<usize>,
    pub(super) rng: fastrand::Rng,
    /// By robot.
    now: Vec<Vertex>,
    next: Vec<Vertex>,
    /// By vertex: who is there now, and who will be.
    occupant: Vec<u32>,
    claimant: Vec<u32>,
    pushes: Vec<Push>,
}

impl<'a> Pibt<'a> {
    pub(super) fn new(instance: &'a Instance) -> Self {
        let empty = vec![NONE; instance.cells.len()];
        let (occupant, claimant, rng) = (empty.clone(), empty, fastrand::Rng::with_seed(1));
        Self {
            instance,
            robots: Vec::new(),
            rng,
            now: Vec::new(),
            next: Vec::new(),
            occupant,
            claimant,
            pushes: Vec::new(),
        }
    }

    /// Where the robots go from `now`, if the first of `order` go to `fixed`.
    pub(super) fn step(
        &mut self,
        now: &[Vertex],
        order: &[usize],
        fixed: &[Vertex],
    ) -> Option<&[Vertex]> {
        now.clone_into(&mut self.now);
        self.next.clear();
        self.next.resize(now.len(), NONE);
        for (robot, &vertex) in (0..).zip(now) {
            self.occupant[vertex as usize] = robot;
        }
        let mut works = true;
        for (rank, &robot) in order.iter().enumerate() {
            works = match fixed.get(rank) {
                Some(&to) => self.claim(robot, to),
                None => self.next[robot] != NONE || self.push(robot),
            };
            if !works {
                break;
            }
        }
        for (&from, &to) in now.iter().zip(&self.next) {
            self.occupant[from as usize] = NONE;
            if to != NONE {
                self.claimant[to as usize] = NONE;
            }
        }
        works.then_some(&self.next)
    }

    fn occupant(&self, vertex: Vertex) -> Option<usize> {
        Some(self.occupant[vertex as usize])
            .filter(|&robot| robot != NONE)
            .map(|robot| robot as usize)
    }

    fn distance(&self, robot: usize, vertex: Vertex) -> u32 {
        self.instance.distance(self.robots[robot], vertex)
    }

    /// Takes the cell, unless it is taken or the step would be a swap.
    fn claim(&mut self, robot: usize, to: Vertex) -> bool {
        let is_swap = self
            .occupant(to)
            .is_some_and(|other| other != robot && self.next[other] == self.now[robot]);
        if is_swap || self.claimant[to as usize] != NONE {
            return false;
        }
        (self.claimant[to as usize], self.next[robot]) = (robot as u32, to);
        true
    }

    /// Finds a cell for the robot and for all that it pushes. One that finds none stays, and its pusher tries again.
    fn push(&mut self, first: usize) -> bool {
        self.begin_push(first);
        while let Some(push) = self.pushes.last_mut() {
            let robot = push.robot;
            let Some(&to) = push.choices[..push.count].get(push.tried) else {
                (self.claimant[self.now[robot] as usize], self.next[robot]) =
                    (robot as u32, self.now[robot]);
                self.pushes.pop();
                continue;
            };
            push.tried += 1;
            if !self.claim(robot, to) {
                continue;
            }
            if let Some(other) = self.occupant(to).filter(|&other| self.next[other] == NONE) {
                self.begin_push(other);
                continue;
            }
            while let Some(Push {
                robot,
                tried,
                pulls,
                ..
            }) = self.pushes.pop()
            {
                if let Some(follower) =
                    pulls.filter(|&follower| tried == 1 && self.next[follower] == NONE)
                {
                    self.claim(follower, self.now[robot]);
                }
            }
            return true;
        }
        false
    }

    fn begin_push(&mut self, robot: usize) {
        let (moves, mut choices) = (self.instance.moves(self.now[robot]), [NONE; 5]);
        let sorted = &mut choices[..moves.len()];
        sorted.copy_from_slice(moves);
        self.rng.shuffle(sorted);
        sorted.sort_by_key(|&to| self.distance(robot, to));
        let pulls = self.swap_partner(robot, sorted[0]);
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

    /// The robot that it must change places with to get to `best`: one ahead, or one that would follow it in.
    fn swap_partner(&self, robot: usize, best: Vertex) -> Option<usize> {
        let here = self.now[robot];
        if best == here {
            return None;
        }
        let ahead = self
            .occupant(best)
            .filter(|&it| self.next[it] == NONE && self.must_swap(robot, it, here, best));
        let others = self
            .instance
            .neighbours(here)
            .iter()
            .filter(|&&near| near != best);
        let behind = || {
            others
                .filter_map(|&near| self.occupant(near))
                .find(|&it| self.must_swap(it, robot, here, best))
        };
        ahead
            .or_else(behind)
            .filter(|_| self.reaches_junction(best, here))
    }

    /// The ways on from `to` for one who came from `from`, but for dead ends where a robot is at home.
    fn ways_on(&self, from: Vertex, to: Vertex) -> (usize, Vertex) {
        let is_home = |it: Vertex| {
            self.occupant(it)
                .is_some_and(|robot| self.distance(robot, it) == 0)
        };
        let is_way = |&&it: &&Vertex| {
            it != from && !(self.instance.neighbours(it).len() == 1 && is_home(it))
        };
        self.instance
            .neighbours(to)
            .iter()
            .filter(is_way)
            .fold((0, NONE), |(count, _), &way| (count + 1, way))
    }

    /// Whether pushing the other along the corridor leaves it no place to step aside, and wanting to come back.
    fn must_swap(&self, pusher: usize, other: usize, mut from: Vertex, mut to: Vertex) -> bool {
        let is_nearer = |robot, from, to| self.distance(robot, to) < self.distance(robot, from);
        while is_nearer(pusher, from, to) {
            match self.ways_on(from, to) {
                (0, _) => break,
                (1, way) => (from, to) = (to, way),
                _ => return false,
            }
        }
        is_nearer(other, to, from)
            && (self.distance(pusher, from) == 0 || is_nearer(pusher, from, to))
    }

    fn reaches_junction(&self, first: Vertex, mut to: Vertex) -> bool {
        let mut from = first;
        while to != first {
            match self.ways_on(from, to) {
                (1, way) => (from, to) = (to, way),
                (ways, _) => return ways > 1,
            }
        }
        false
    }
}
