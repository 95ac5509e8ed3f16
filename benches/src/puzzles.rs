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
        let moves = |state: &R::State| self.0.moves(state);
        let estimate = |state: &R::State| self.0.estimate(state);
        astar(&self.start(), moves, estimate, |state| self.is_goal(state))
            .map(|found| found.1.into())
    }

    /// The least cost, by pathfinding.
    pub fn idastar(&self) -> Option<u64> {
        let moves = |state: &R::State| self.0.moves(state);
        let estimate = |state: &R::State| self.0.estimate(state);
        idastar(&self.start(), moves, estimate, |state| self.is_goal(state))
            .map(|found| found.1.into())
    }
}

/// Sliding tiles on `ROWS` rows of four, in a `u64`: four bits a place, 0 for the blank.
#[derive(Debug)]
pub struct Tiles<const ROWS: usize> {
    start: u64,
    /// By place and tile.
    distances: [[u8; 16]; 16],
    /// By place.
    neighbours: [Vec<u32>; 16],
}

/// The 3×4 puzzle.
pub type Eleven = Tiles<3>;
/// The 4×4 puzzle.
pub type Fifteen = Tiles<4>;

impl<const ROWS: usize> Tiles<ROWS> {
    const PLACES: usize = 4 * ROWS;
    const SOLVED: u64 = 0xFEDC_BA98_7654_3210 & u64::MAX >> (64 - 4 * Self::PLACES);

    fn at(start: u64) -> Puzzle<Self> {
        let steps =
            |from: usize, to: usize| (from / 4).abs_diff(to / 4) + (from % 4).abs_diff(to % 4);
        let mut tiles = Self {
            start,
            distances: [[0; 16]; 16],
            neighbours: Default::default(),
        };
        for place in 0..Self::PLACES {
            for other in 0..Self::PLACES {
                if other != 0 {
                    tiles.distances[place][other] = steps(place, other) as u8;
                }
                if steps(place, other) == 1 {
                    tiles.neighbours[place].push(other as u32);
                }
            }
        }
        Puzzle(tiles)
    }

    /// The end of a seeded random walk that never steps straight back.
    #[must_use]
    pub fn scrambled(moves: usize, seed: u64) -> Puzzle<Self> {
        let rules = Self::at(Self::SOLVED).0;
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut before = 0;
        let mut state = Self::SOLVED;
        for _ in 0..moves {
            let successors = rules.moves(&state).map(|(to, _)| to);
            let onward: Vec<u64> = successors.filter(|&to| to != before).collect();
            before = state;
            state = onward[rng.usize(..onward.len())];
        }
        Self::at(state)
    }

    /// The first scramble whose best plan has this many moves.
    ///
    /// # Panics
    /// If a thousand seeds give none.
    #[must_use]
    pub fn at_distance(moves: usize) -> Puzzle<Self> {
        (0..1000)
            .map(|seed| Self::scrambled(moves, seed))
            .find(|puzzle| Search::new(puzzle).idastar().lower_bound() == moves as u64)
            .expect("some seed")
    }
}

impl<const ROWS: usize> Rules for Tiles<ROWS> {
    type State = u64;

    fn start(&self) -> u64 {
        self.start
    }

    #[inline]
    fn is_goal(&self, &state: &u64) -> bool {
        state == Self::SOLVED
    }

    #[inline]
    fn moves(&self, &state: &u64) -> impl Iterator<Item = (u64, u32)> + use<'_, ROWS> {
        // The lowest bit of each place tells whether any of its four is set.
        let used = state | state >> 1 | state >> 2 | state >> 3;
        let blank_shift = (!used & 0x1111_1111_1111_1111).trailing_zeros() % 64;
        self.neighbours[blank_shift as usize / 4]
            .iter()
            .map(move |&from| {
                let tile = state >> (4 * from) & 15;
                (state ^ tile << (4 * from) ^ tile << blank_shift, 1)
            })
    }

    /// Manhattan distance, from a table.
    #[inline]
    fn estimate(&self, &state: &u64) -> u32 {
        (0..Self::PLACES)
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
        let discs = self.0;
        let mut tops = [usize::MAX; 4];
        let mut copy = [0; 16];
        for (disc, &peg) in pegs.iter().enumerate().rev() {
            tops[usize::from(peg)] = disc;
            copy[disc] = peg;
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
