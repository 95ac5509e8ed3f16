//! A terrain one state at a time: the plain twin of its searches.

use super::terrain::STEPS;
use super::{Diagonals, Terrain};
use crate::{Offset, Pos, StateSpace, Successors};

impl Terrain {
    /// What a straight step onto a cell of weight 1 costs as a [`StateSpace`], whose costs are whole numbers.
    #[must_use]
    pub fn unit(&self) -> u64 {
        self.lengths()[0]
    }
}

/// From the top left to the bottom right. For other ends, give the search its own `starts` and `goal`.
impl StateSpace for Terrain {
    type State = Pos;
    type Move = Offset;

    fn start(&self) -> Pos {
        Pos::ORIGIN
    }

    fn is_goal(&self, &cell: &Pos) -> bool {
        Some(cell) == self.size().last()
    }

    fn successors(&self, &cell: &Pos, next: &mut Successors<Offset, Pos>) {
        let is_open = |cell| self.weight(cell).is_some();
        for step in STEPS.into_iter().filter(|&step| is_open(cell) && is_open(cell + step)) {
            let beside =
                [Offset::new(step.rows, 0), Offset::new(0, step.cols)].map(|side| is_open(cell + side));
            let is_allowed = match self.diagonals {
                Diagonals::Never => step.rows == 0 || step.cols == 0,
                Diagonals::NoCutting => beside[0] && beside[1],
                Diagonals::Cutting => beside[0] || beside[1],
            };
            if is_allowed {
                next.push(step, cell + step);
            }
        }
    }

    fn cost(&self, _: &Pos, step: &Offset, &to: &Pos) -> u64 {
        self.lengths()[usize::from(step.rows != 0 && step.cols != 0)]
            * u64::from(self.weight(to).unwrap_or(0))
    }
}
