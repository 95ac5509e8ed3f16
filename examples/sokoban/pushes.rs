//! The same game with fewer positions, for the search: a move is a whole walk to a box, and a push.

use grid_core::{Cells, Direction, Plan, Pos, StateSpace, Successors, search};

use crate::board::Position;
use crate::deadlocks;
use crate::rules::{Count, Level, Step};

pub(crate) struct Pushes<'a, const WORDS: usize, const COLS: usize> {
    pub(crate) level: &'a Level<WORDS, COLS>,
    pub(crate) count: Count,
}

/// The box on `cell` is pushed one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Push {
    pub(crate) cell: Pos,
    pub(crate) way: Direction,
}

impl<const WORDS: usize, const COLS: usize> StateSpace for Pushes<'_, WORDS, COLS> {
    type State = Position<WORDS, COLS>;
    type Move = Push;

    fn start(&self) -> Self::State {
        self.level.start
    }

    fn is_goal(&self, position: &Self::State) -> bool {
        self.level.is_goal(position)
    }

    fn successors(&self, position: &Self::State, next: &mut Successors<Push, Self::State>) {
        match self.count {
            Count::Pushes => self.pushes_after_free_walks(position, next),
            Count::Moves => self.pushes_after_counted_walks(position, next),
        }
    }

    fn estimate(&self, position: &Self::State) -> u64 {
        self.level.estimate(position)
    }

    /// Where walking is free, it does not matter where in his reach the player stands, so he is put
    /// on its first cell. And on a symmetric level, the least of a position's images stands for all.
    fn canonical(&self, position: Self::State) -> Self::State {
        let as_good = match self.count {
            Count::Pushes => self.level.board.reach(&position),
            Count::Moves => Cells::from(position.player),
        };
        let with_first_cell = |(boxes, cells): (_, Cells<WORDS, COLS>)| Position {
            player: cells.first().expect("the player stands somewhere"),
            boxes,
        };
        let symmetries = &self.level.symmetries;
        if symmetries.count() == 1 {
            return with_first_cell((position.boxes, as_good));
        }
        let images = symmetries
            .images(position.boxes)
            .zip(symmetries.images(as_good));
        images.map(with_first_cell).min().unwrap_or(position)
    }
}

impl<const WORDS: usize, const COLS: usize> Pushes<'_, WORDS, COLS> {
    fn pushes_after_free_walks(
        &self,
        position: &Position<WORDS, COLS>,
        next: &mut Successors<Push, Position<WORDS, COLS>>,
    ) {
        let board = &self.level.board;
        let reach = board.reach(position);
        let urgent = deadlocks::urgent_boxes(board, position.boxes, reach);
        for way in Direction::ALL {
            for cell in (board.pushable(position.boxes, reach, way) & urgent).iter() {
                next.push(Push { cell, way }, position.after_push(cell, way));
            }
        }
    }

    /// The player spreads out in rings: the cells that are no step away, one step, two steps, and so on.
    fn pushes_after_counted_walks(
        &self,
        position: &Position<WORDS, COLS>,
        next: &mut Successors<Push, Position<WORDS, COLS>>,
    ) {
        let board = &self.level.board;
        let mut unseen = board.floor - position.boxes;
        let mut ring = Cells::from(position.player);
        let mut steps = 0;
        while !ring.is_empty() {
            for way in Direction::ALL {
                for cell in board.pushable(position.boxes, ring, way).iter() {
                    let after = position.after_push(cell, way);
                    next.push_with_cost(Push { cell, way }, after, steps + 1);
                }
            }
            unseen -= ring;
            ring = ring.spread() & unseen;
            steps += 1;
        }
    }
}

impl<const WORDS: usize, const COLS: usize> Level<WORDS, COLS> {
    /// A plan of pushes step by step, with a shortest walk before each push.
    pub(crate) fn steps(&self, pushes: &[Push]) -> Plan<Position<WORDS, COLS>, Step> {
        let mut position = self.start;
        let mut positions = vec![position];
        for push in pushes {
            let free = self.board.floor - position.boxes;
            for player in shortest_walk(free, position.player, push.cell - push.way) {
                positions.push(Position { player, ..position });
            }
            position = position.after_push(push.cell, push.way);
            positions.push(position);
        }
        Plan::from_states(self, &positions).expect("the pushes follow the rules")
    }
}

/// The cells that the player steps on.
fn shortest_walk<const WORDS: usize, const COLS: usize>(
    free: Cells<WORDS, COLS>,
    from: Pos,
    to: Pos,
) -> Vec<Pos> {
    let walking = search::from_fn(from, |&cell| {
        let neighbours = Cells::from(cell).spread() & free;
        neighbours.iter().map(|neighbour| (neighbour, 1))
    });
    let walk = walking.goal(|&cell| cell == to).shortest().into_plan();
    walk.expect("the push is within reach").states()[1..].to_vec()
}
