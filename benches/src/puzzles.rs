//! Puzzles with states of several kinds. The same rules serve pathfinding and our engines.

use std::hash::Hash;

use grid_core::{Indexed, Search, StateSpace, Successors};
use pathfinding::prelude::{astar, bfs, bfs_reach, dijkstra, idastar};

/// A puzzle as pathfinding wants it: successors as an iterator that allocates nothing, and costs in a `u32`.
pub trait Rules: Sync {
    /// A position.
    type State: Clone + Eq + Hash + Send + Sync;
    /// The first position.
    fn start(&self) -> Self::State;
    /// Whether it is solved.
    fn is_goal(&self, state: &Self::State) -> bool;
    /// Each successor with its cost.
    fn moves(
        &self,
        state: &Self::State,
    ) -> impl Iterator<Item = (Self::State, u32)> + use<'_, Self>;
    /// An admissible heuristic.
    fn estimate(&self, _: &Self::State) -> u32 {
        0
    }
}

/// Rules as a `StateSpace`, and pathfinding's searches of them.
#[derive(Debug)]
pub struct Puzzle<R>(pub R);

impl<R: Rules> StateSpace for Puzzle<R> {
    type State = R::State;
    type Move = u32;

    fn start(&self) -> R::State {
        self.0.start()
    }
    fn is_goal(&self, state: &R::State) -> bool {
        self.0.is_goal(state)
    }
    fn successors(&self, state: &R::State, next: &mut Successors<u32, R::State>) {
        next.extend(self.0.moves(state).map(|(to, cost)| (cost, to)));
    }
    fn cost(&self, _: &R::State, &cost: &u32, _: &R::State) -> u64 {
        cost.into()
    }
    fn estimate(&self, state: &R::State) -> u64 {
        self.0.estimate(state).into()
    }
}

impl<R: Rules> Puzzle<R> {
    /// The fewest moves, by pathfinding.
    pub fn bfs(&self) -> Option<u64> {
        let found = bfs(
            &self.start(),
            |state| self.0.moves(state).map(|(to, _)| to),
            |state| self.is_goal(state),
        );
        found.map(|route| route.len() as u64 - 1)
    }

    /// The number of states, by pathfinding.
    pub fn bfs_reach(&self) -> Option<u64> {
        Some(bfs_reach(self.start(), |state| self.0.moves(state).map(|(to, _)| to)).count() as u64)
    }

    /// The least cost, by pathfinding.
    pub fn dijkstra(&self) -> Option<u64> {
        dijkstra(
            &self.start(),
            |state| self.0.moves(state),
            |state| self.is_goal(state),
        )
        .map(|found| found.1.into())
    }

    /// The least cost, by pathfinding.
    pub fn astar(&self) -> Option<u64> {
        let (moves, estimate) = (
            |state: &R::State| self.0.moves(state),
            |state: &R::State| self.0.estimate(state),
        );
        astar(&self.start(), moves, estimate, |state| self.is_goal(state))
            .map(|found| found.1.into())
    }

    /// The least cost, by pathfinding.
    pub fn idastar(&self) -> Option<u64> {
        let (moves, estimate) = (
            |state: &R::State| self.0.moves(state),
            |state: &R::State| self.0.estimate(state),
        );
        idastar(&self.start(), moves, estimate, |state| self.is_goal(state))
            .map(|found| found.1.into())
    }
}

/// The 15-puzzle in a `u64`: four bits a place, 0 for the blank.
#[derive(Debug)]
pub struct Fifteen {
    start: u64,
    /// By place and tile.
    distances: [[u8; 16]; 16],
}

impl Fifteen {
    const SOLVED: u64 = 0xFEDC_BA98_7654_3210;

    fn at(start: u64) -> Puzzle<Self> {
        let distance = |place: usize, tile: usize| {
            (place / 4).abs_diff(tile / 4) + (place % 4).abs_diff(tile % 4)
        };
        let row = |place| {
            std::array::from_fn(|tile| {
                if tile == 0 {
                    0
                } else {
                    distance(place, tile) as u8
                }
            })
        };
        Puzzle(Self {
            start,
            distances: std::array::from_fn(row),
        })
    }

    /// The end of a seeded random walk that never steps straight back.
    #[must_use]
    pub fn scrambled(moves: usize, seed: u64) -> Puzzle<Self> {
        let (solved, mut rng) = (Self::at(Self::SOLVED).0, fastrand::Rng::with_seed(seed));
        let (mut before, mut state) = (0, Self::SOLVED);
        for _ in 0..moves {
            let onward: Vec<u64> = solved
                .moves(&state)
                .map(|(to, _)| to)
                .filter(|&to| to != before)
                .collect();
            (before, state) = (state, onward[rng.usize(..onward.len())]);
        }
        Self::at(state)
    }

    /// The first scramble whose best plan has this many moves.
    ///
    /// # Panics
    /// If a thousand seeds give none.
    #[must_use]
    pub fn at_depth(moves: usize) -> Puzzle<Self> {
        let depth = |puzzle: &Puzzle<Self>| {
            Search::new(puzzle)
                .idastar()
                .into_plan()
                .map(|plan| plan.len())
        };
        (0..1000)
            .map(|seed| Self::scrambled(moves, seed))
            .find(|puzzle| depth(puzzle) == Ok(moves))
            .expect("some seed")
    }
}

impl Rules for Fifteen {
    type State = u64;

    fn start(&self) -> u64 {
        self.start
    }

    #[inline]
    fn is_goal(&self, &state: &u64) -> bool {
        state == Self::SOLVED
    }

    #[inline]
    fn moves(&self, &state: &u64) -> impl Iterator<Item = (u64, u32)> + use<'_> {
        const NEAR: [&[u32]; 16] = [
            &[1, 4],
            &[0, 2, 5],
            &[1, 3, 6],
            &[2, 7],
            &[0, 5, 8],
            &[1, 4, 6, 9],
            &[2, 5, 7, 10],
            &[3, 6, 11],
            &[4, 9, 12],
            &[5, 8, 10, 13],
            &[6, 9, 11, 14],
            &[7, 10, 15],
            &[8, 13],
            &[9, 12, 14],
            &[10, 13, 15],
            &[11, 14],
        ];
        let used = state | state >> 1 | state >> 2 | state >> 3;
        let blank = (!used & 0x1111_1111_1111_1111).trailing_zeros() % 64;
        NEAR[blank as usize / 4].iter().map(move |&from| {
            let tile = state >> (4 * from) & 15;
            (state ^ tile << (4 * from) ^ tile << blank, 1)
        })
    }

    /// Manhattan distance.
    #[inline]
    fn estimate(&self, &state: &u64) -> u32 {
        (0..16)
            .map(|place| u32::from(self.distances[place][(state >> (4 * place)) as usize & 15]))
            .sum()
    }
}

/// A walk from corner to corner of a square whose cells cost from 1 to `most`, with a tuple for a state.
#[derive(Debug)]
pub struct Hills {
    side: u32,
    costs: Vec<u32>,
}

impl Hills {
    /// The costs of the first seed.
    #[must_use]
    pub fn of(side: u32, most: u32) -> Puzzle<Self> {
        Self::seeded(side, most, 1)
    }

    /// Random costs.
    #[must_use]
    pub fn seeded(side: u32, most: u32, seed: u64) -> Puzzle<Self> {
        let mut rng = fastrand::Rng::with_seed(seed);
        Puzzle(Self {
            side,
            costs: (0..side * side).map(|_| rng.u32(1..=most)).collect(),
        })
    }
}

impl Rules for Hills {
    type State = (u32, u32);

    fn start(&self) -> (u32, u32) {
        (0, 0)
    }

    #[inline]
    fn is_goal(&self, &cell: &(u32, u32)) -> bool {
        cell == (self.side - 1, self.side - 1)
    }

    #[inline]
    fn moves(&self, &(row, col): &(u32, u32)) -> impl Iterator<Item = ((u32, u32), u32)> + use<'_> {
        let near = [
            (row.wrapping_sub(1), col),
            (row, col.wrapping_sub(1)),
            (row, col + 1),
            (row + 1, col),
        ];
        let on_map = near
            .into_iter()
            .filter(|&(row, col)| row < self.side && col < self.side);
        on_map.map(|(row, col)| ((row, col), self.costs[(row * self.side + col) as usize]))
    }
}

impl Indexed for Puzzle<Hills> {
    fn state_count(&self) -> u64 {
        self.0.costs.len() as u64
    }

    #[inline]
    fn index(&self, &(row, col): &(u32, u32)) -> u64 {
        (row * self.0.side + col).into()
    }

    #[inline]
    fn state_at(&self, index: u64) -> (u32, u32) {
        (index as u32 / self.0.side, index as u32 % self.0.side)
    }
}

/// The tower of Hanoi with four pegs and this many discs. A state is a `Vec` of each disc's peg.
#[derive(Debug)]
pub struct Hanoi(pub usize);

impl Rules for Hanoi {
    type State = Vec<u8>;

    fn start(&self) -> Vec<u8> {
        vec![0; self.0]
    }

    fn is_goal(&self, pegs: &Vec<u8>) -> bool {
        pegs.iter().all(|&peg| peg == 3)
    }

    fn moves(&self, pegs: &Vec<u8>) -> impl Iterator<Item = (Vec<u8>, u32)> + use<'_> {
        let (mut tops, mut copy, discs) = ([usize::MAX; 4], [0; 16], self.0);
        for (disc, &peg) in pegs.iter().enumerate().rev() {
            (tops[usize::from(peg)], copy[disc]) = (disc, peg);
        }
        let pairs = (0..16)
            .map(|pair| (pair / 4, pair % 4))
            .filter(move |&(from, to)| tops[from] < tops[to]);
        pairs.map(move |(from, to)| {
            let mut pegs = copy[..discs].to_vec();
            pegs[tops[from]] = to as u8;
            (pegs, 1)
        })
    }
}
