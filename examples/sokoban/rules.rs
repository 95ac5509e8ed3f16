//! The rules, step by step, as a player knows them.

use grid_core::{Cells, Direction, Grid, Limit, Meter, Size, StateSpace, Successors, Symmetries};

use crate::board::{Board, Position};
use crate::deadlocks;
use crate::heuristic::{Distances, Motion};

/// What is to be fewest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    /// Every step, with a box or without.
    Moves,
    /// Only the steps that push a box.
    Pushes,
}

pub(crate) struct Level<const WORDS: usize, const COLS: usize> {
    pub(crate) size: Size,
    pub(crate) board: Board<WORDS, COLS>,
    pub(crate) start: Position<WORDS, COLS>,
    pub(crate) count: Count,
    pub(crate) distances: Distances<WORDS, COLS>,
    /// The turns and mirrorings that leave the walls and the goals as they are.
    pub(crate) symmetries: Symmetries<Cells<WORDS, COLS>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Walk(Direction),
    Push(Direction),
}

impl<const WORDS: usize, const COLS: usize> StateSpace for Level<WORDS, COLS> {
    type State = Position<WORDS, COLS>;
    type Move = Step;

    fn start(&self) -> Self::State {
        self.start
    }

    fn is_goal(&self, position: &Self::State) -> bool {
        position.boxes == self.board.goals
    }

    fn successors(&self, position: &Self::State, next: &mut Successors<Step, Self::State>) {
        let Position { player, boxes } = *position;
        let free = self.board.floor - boxes;
        for way in Direction::ALL {
            let ahead = player + way;
            if free.contains(ahead) {
                let player = ahead;
                next.push(Step::Walk(way), Position { player, boxes });
            } else if boxes.contains(ahead) && free.contains(ahead + way) {
                next.push(Step::Push(way), position.after_push(ahead, way));
            }
        }
    }

    fn cost(&self, _: &Self::State, step: &Step, _: &Self::State) -> u64 {
        match (step, self.count) {
            (Step::Walk(_), Count::Pushes) => 0,
            _ => 1,
        }
    }

    /// A lower bound on the pushes is one on the moves too. `u64::MAX` marks a lost position.
    fn estimate(&self, position: &Self::State) -> u64 {
        if deadlocks::is_frozen(&self.board, position.boxes) {
            return u64::MAX;
        }
        self.distances.least_total(position)
    }
}

impl<const WORDS: usize, const COLS: usize> Level<WORDS, COLS> {
    /// From the marks of the XSB format, with one player, and `#` wherever he cannot get to.
    pub(crate) fn new(
        marks: &Grid<char>,
        count: Count,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let marked = |wanted: &str| -> Cells<WORDS, COLS> {
            marks.find_all(|&mark| wanted.contains(mark)).collect()
        };
        let floor = marked(" .$*@+");
        let goals = marked(".*+");
        let start = Position {
            player: marked("@+").first().expect("a level has a player"),
            boxes: marked("$*"),
        };

        let distances = Distances::new(Motion::Push, floor, goals, meter)?;
        let live = distances.live_cells();
        let fixed_parts = Grid::from_fn(marks.size(), |cell| {
            (floor.contains(cell), goals.contains(cell))
        });
        Ok(Self {
            size: marks.size(),
            board: Board { floor, goals, live },
            start,
            count,
            distances,
            symmetries: Symmetries::of(&fixed_parts),
        })
    }
}
