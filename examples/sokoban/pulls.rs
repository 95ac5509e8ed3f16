//! The game played backwards: the boxes begin on the goals, and are pulled to where they started.
//!
//! A level whose goals must be filled in one tricky order is often easy this way round, since a
//! room is simpler to empty than to pack.

use grid_core::{Cells, Direction, Limit, Meter, StateSpace, Successors};

use crate::board::Position;
use crate::heuristic::{Distances, Motion};
use crate::pushes::Push;
use crate::rules::Level;

pub(crate) struct Pulls<'a, const WORDS: usize, const COLS: usize> {
    level: &'a Level<WORDS, COLS>,
    distances: Distances<WORDS, COLS>,
    /// The cells from which a box can be pulled to where some box started.
    live: Cells<WORDS, COLS>,
}

impl<const WORDS: usize, const COLS: usize> StateSpace for Pulls<'_, WORDS, COLS> {
    type State = Position<WORDS, COLS>;
    /// A pull is named by the push that undoes it, so a plan read backwards solves the real game.
    type Move = Push;

    /// One of the [`endings`](Pulls::endings); a search starts from them all.
    fn start(&self) -> Self::State {
        self.endings().next().expect("the player has a cell")
    }

    fn is_goal(&self, position: &Self::State) -> bool {
        let start = self.level.start;
        position.boxes == start.boxes && self.level.board.reach(position).contains(start.player)
    }

    fn successors(&self, position: &Self::State, next: &mut Successors<Push, Self::State>) {
        let reach = self.level.board.reach(position);
        for way in Direction::ALL {
            // The player stands next to a box, steps back this way, and the box takes his cell.
            let can_step_back = reach & reach.shifted(way.opposite());
            let pulling_cells = position.boxes.shifted(way) & can_step_back & self.live;
            for cell in pulling_cells.iter() {
                let pulled = Position {
                    player: cell + way,
                    boxes: position.boxes.moved(cell - way, cell),
                };
                let way = way.opposite();
                next.push(Push { cell, way }, pulled);
            }
        }
    }

    fn estimate(&self, position: &Self::State) -> u64 {
        self.distances.least_total(position)
    }

    /// Walking is free, so the player is put on the first cell of his reach.
    fn canonical(&self, position: Self::State) -> Self::State {
        let reach = self.level.board.reach(&position);
        Position {
            player: reach.first().expect("the player stands somewhere"),
            ..position
        }
    }
}

impl<'a, const WORDS: usize, const COLS: usize> Pulls<'a, WORDS, COLS> {
    pub(crate) fn new(level: &'a Level<WORDS, COLS>, meter: &mut Meter<'_>) -> Result<Self, Limit> {
        let distances = Distances::new(Motion::Pull, level.board.floor, level.start.boxes, meter)?;
        Ok(Self {
            level,
            live: distances.live_cells(),
            distances,
        })
    }

    /// Every solved position: the player may end anywhere.
    pub(crate) fn endings(&self) -> impl Iterator<Item = Position<WORDS, COLS>> {
        let boxes = self.level.board.goals;
        let free = self.level.board.floor - boxes;
        free.iter().map(move |player| Position { player, boxes })
    }
}
