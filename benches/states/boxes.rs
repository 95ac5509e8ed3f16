//! Sokoban step by step in a room of 8×8: on `Cells`, and packed by hand.

use grid_core::{Cells, Direction, Grid, Pos, StateSpace, Successors};

/// The outer wall keeps the packed player from running on into the next row.
const ROOM: &str = "\
########
#@.....#
#.$.$..#
#..$...#
#.$..$.#
#......#
#......#
########";

const GOALS: [Pos; 5] = [
    Pos::new(1, 1),
    Pos::new(1, 6),
    Pos::new(6, 1),
    Pos::new(6, 6),
    Pos::new(6, 3),
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    player: Pos,
    boxes: Cells,
}

pub(crate) struct Plain {
    floor: Cells,
    goals: Cells,
    start: Position,
}

impl Plain {
    pub(crate) fn new() -> Self {
        let room: Grid<char> = ROOM.parse().expect("the room is a grid");
        Self {
            floor: room.find_all(|&mark| mark != '#').collect(),
            goals: GOALS.into_iter().collect(),
            start: Position {
                player: Pos::new(1, 1),
                boxes: room.find_all(|&mark| mark == '$').collect(),
            },
        }
    }
}

impl StateSpace for Plain {
    type State = Position;
    type Move = Direction;

    fn start(&self) -> Position {
        self.start
    }

    fn is_goal(&self, position: &Position) -> bool {
        position.boxes == self.goals
    }

    fn successors(&self, position: &Position, next: &mut Successors<Direction, Position>) {
        let free = self.floor - position.boxes;
        for way in Direction::ALL {
            let player = position.player + way;
            if free.contains(player) {
                let boxes = position.boxes;
                next.push(way, Position { player, boxes });
            } else if position.boxes.contains(player) && free.contains(player + way) {
                let boxes = position.boxes.moved(player, player + way);
                next.push(way, Position { player, boxes });
            }
        }
    }
}

/// A bit for each cell.
pub(crate) struct Packed {
    floor: u64,
    goals: u64,
    boxes: u64,
}

impl Packed {
    pub(crate) fn new() -> Self {
        let plain = Plain::new();
        let bits = |cells: Cells| {
            cells
                .iter()
                .map(|cell| 1 << (8 * cell.row + cell.col))
                .sum()
        };
        Self {
            floor: bits(plain.floor),
            goals: bits(plain.goals),
            boxes: bits(plain.start.boxes),
        }
    }
}

impl StateSpace for Packed {
    /// The boxes, and the number of the player's cell.
    type State = (u64, i8);
    type Move = i8;

    fn start(&self) -> (u64, i8) {
        (self.boxes, 9)
    }

    fn is_goal(&self, &(boxes, _): &(u64, i8)) -> bool {
        boxes == self.goals
    }

    fn successors(&self, &(boxes, player): &(u64, i8), next: &mut Successors<i8, (u64, i8)>) {
        let free = self.floor & !boxes;
        for step in [-8, 1, 8, -1] {
            let ahead = player + step;
            if free >> ahead & 1 == 1 {
                next.push(step, (boxes, ahead));
            } else if boxes >> ahead & 1 == 1 && free >> (ahead + step) & 1 == 1 {
                next.push(step, (boxes ^ 1 << ahead ^ 1 << (ahead + step), ahead));
            }
        }
    }
}
