//! Four numbered knights cross a chessboard: on `Places`, and packed by hand.

use grid_core::{Offset, Pos, StateSpace, Successors, places};

const LEAPS: [Offset; 8] = [
    Offset::new(-2, -1),
    Offset::new(-2, 1),
    Offset::new(-1, -2),
    Offset::new(-1, 2),
    Offset::new(1, -2),
    Offset::new(1, 2),
    Offset::new(2, -1),
    Offset::new(2, 1),
];

type Knights = places!(rows: 8, cols: 8, pieces: 4);

pub(crate) struct Plain {
    goal: Knights,
}

impl Plain {
    pub(crate) fn new() -> Self {
        Self {
            goal: (0..4).map(|col| Pos::new(4, col)).collect(),
        }
    }
}

impl StateSpace for Plain {
    type State = Knights;
    type Move = ();

    fn start(&self) -> Knights {
        (0..4).map(|col| Pos::new(0, col)).collect()
    }

    fn is_goal(&self, knights: &Knights) -> bool {
        *knights == self.goal
    }

    fn successors(&self, knights: &Knights, next: &mut Successors<(), Knights>) {
        for (knight, from) in knights.iter() {
            for leap in LEAPS {
                let to = from + leap;
                if Knights::SIZE.contains(to) && knights.piece_at(to).is_none() {
                    next.push((), knights.moved(knight, to));
                }
            }
        }
    }
}

/// A byte for each knight.
pub(crate) struct Packed {
    /// For each cell, a bit for each cell that is a leap away.
    leaps: [u64; 64],
}

impl Packed {
    pub(crate) fn new() -> Self {
        let leaps_from = |index| {
            let from = Knights::SIZE.cell(index);
            let targets = LEAPS
                .iter()
                .filter_map(|&leap| Knights::SIZE.index(from + leap));
            targets.map(|target| 1 << target).sum()
        };
        Self {
            leaps: std::array::from_fn(leaps_from),
        }
    }
}

impl StateSpace for Packed {
    type State = u32;
    type Move = ();

    fn start(&self) -> u32 {
        u32::from_le_bytes([0, 1, 2, 3])
    }

    fn is_goal(&self, &knights: &u32) -> bool {
        knights == u32::from_le_bytes([32, 33, 34, 35])
    }

    fn successors(&self, &knights: &u32, next: &mut Successors<(), u32>) {
        let cells = knights.to_le_bytes();
        let taken = cells.iter().fold(0_u64, |taken, cell| taken | 1 << cell);
        for (knight, from) in cells.into_iter().enumerate() {
            let mut targets = self.leaps[usize::from(from)] & !taken;
            while targets != 0 {
                let change = targets.trailing_zeros() ^ u32::from(from);
                next.push((), knights ^ change << (8 * knight));
                targets &= targets - 1;
            }
        }
    }
}
