//! The 2×1 robot in its best plain form: a `u32` a state, a byte a cell with a solid border, and no allocation.
//!
//! The same moves serve pathfinding directly and as a `StateSpace`, so that a race compares engines alone.

use grid_core::{Indexed, Mask, Pos, Size, StateSpace, Successors};
use pathfinding::prelude::{astar, bfs, bfs_bidirectional};

/// A state is twice the place of the top or left cell, plus 1 if the robot is upright.
#[derive(Debug)]
pub struct Domino {
    open: Vec<bool>,
    stride: u32,
    goal: u32,
}

impl Domino {
    /// From the top left to the bottom right of the map.
    #[must_use]
    pub fn new(map: &Mask) -> Self {
        let height = map.size().height();
        let stride = map.size().width() + 2;
        let open = Size::new(height + 2, stride)
            .cells()
            .map(|cell| map.is_open(Pos::new(cell.row - 1, cell.col - 1)))
            .collect();
        Self {
            open,
            stride: stride as u32,
            goal: (height * stride + stride - 2) as u32,
        }
    }

    #[inline]
    fn each_move(&self, state: u32, mut emit: impl FnMut(u32)) {
        let cell = state >> 1;
        let upright = state & 1;
        let along = if upright == 1 { self.stride } else { 1 };
        let across = if upright == 1 { 1 } else { self.stride };
        let is_open = |place: u32| self.open[place as usize];
        let slid = |place: u32| (place << 1) | upright;
        let turned = |place: u32| (place << 1) | (upright ^ 1);
        if is_open(cell + 2 * along) {
            emit(slid(cell + along));
        }
        if is_open(cell - along) {
            emit(slid(cell - along));
        }
        for side in [cell + across, cell - across] {
            if is_open(side) && is_open(side + along) {
                let corner = side.min(cell);
                emit(slid(side));
                emit(turned(corner));
                emit(turned(corner + along));
            }
        }
    }

    #[inline]
    fn moves(&self, state: u32) -> impl Iterator<Item = u32> + use<> {
        let mut moves = [0; 8];
        let mut count = 0;
        self.each_move(state, |to| {
            moves[count] = to;
            count += 1;
        });
        moves.into_iter().take(count)
    }

    /// The fewest moves, by pathfinding's `bfs`.
    #[must_use]
    pub fn bfs(&self) -> Option<usize> {
        bfs(
            &self.start(),
            |&state| self.moves(state),
            |state| self.is_goal(state),
        )
        .map(|path| path.len() - 1)
    }

    /// The fewest moves, by pathfinding's `astar`.
    #[must_use]
    pub fn astar(&self) -> Option<usize> {
        let moves = |&state: &u32| self.moves(state).map(|to| (to, 1_u32));
        astar(
            &self.start(),
            moves,
            |state| self.estimate(state) as u32,
            |state| self.is_goal(state),
        )
        .map(|(_, cost)| cost as usize)
    }

    /// The fewest moves to lie flat on the goal, by pathfinding's `bfs_bidirectional`.
    #[must_use]
    pub fn bidirectional(&self) -> Option<usize> {
        let moves = |&state: &u32| self.moves(state);
        bfs_bidirectional(&self.start(), &self.flat_goal(), moves, moves).map(|path| path.len() - 1)
    }

    fn flat_goal(&self) -> u32 {
        (self.goal - 1) << 1
    }
}

impl StateSpace for Domino {
    type State = u32;
    type Move = ();

    fn start(&self) -> u32 {
        (self.stride + 1) << 1
    }

    #[inline]
    fn is_goal(&self, &state: &u32) -> bool {
        state == self.flat_goal() || state == (self.goal - self.stride) << 1 | 1
    }

    #[inline]
    fn successors(&self, &state: &u32, next: &mut Successors<(), u32>) {
        self.each_move(state, |to| next.push((), to));
    }

    /// The Manhattan distance of the nearer cell, which is exact on an open map.
    #[inline]
    fn estimate(&self, &state: &u32) -> u64 {
        let place = |cell: u32| cell / self.stride + cell % self.stride;
        u64::from(place(self.goal) - place(state >> 1) - 1)
    }
}

impl Indexed for Domino {
    fn state_count(&self) -> u64 {
        2 * self.open.len() as u64
    }

    #[inline]
    fn index(&self, &state: &u32) -> u64 {
        state.into()
    }

    #[inline]
    fn state_at(&self, index: u64) -> u32 {
        index as u32
    }
}

/// The robot that must end lying flat, since pathfinding's bidirectional search takes one goal.
#[derive(Debug)]
pub struct Flat<'a>(pub &'a Domino);

impl StateSpace for Flat<'_> {
    type State = u32;
    type Move = ();

    fn start(&self) -> u32 {
        self.0.start()
    }

    fn is_goal(&self, &state: &u32) -> bool {
        state == self.0.flat_goal()
    }

    #[inline]
    fn successors(&self, state: &u32, next: &mut Successors<(), u32>) {
        self.0.successors(state, next);
    }
}

impl grid_core::Bidirectional for Flat<'_> {
    fn goals(&self) -> Vec<u32> {
        vec![self.0.flat_goal()]
    }

    #[inline]
    fn predecessors(&self, state: &u32, previous: &mut Successors<(), u32>) {
        self.0.successors(state, previous);
    }
}
