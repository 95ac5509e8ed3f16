//! Tiling as a plain state space: the twin that the fast solvers are held to.

use grid_core::draw::{Ink, Picture};
use grid_core::{Draw, Mask, StateSpace, Successors};

use super::{Placement, Puzzle};

/// The state of a [`Puzzle`]: the cells still to cover, and the pieces still at hand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Uncovered {
    board: Mask,
    copies: Vec<u32>,
}

impl Uncovered {
    /// The board, with the cells that are covered solid.
    #[must_use]
    pub fn board(&self) -> &Mask {
        &self.board
    }
}

impl StateSpace for Puzzle {
    type State = Uncovered;
    type Move = Placement;

    fn start(&self) -> Uncovered {
        Uncovered {
            board: self.board.clone(),
            copies: self.kinds.iter().map(|kind| kind.copies).collect(),
        }
    }

    fn is_goal(&self, state: &Uncovered) -> bool {
        state.board.open_cells().next().is_none()
            && self
                .required_area()
                .is_none_or(|all| all == self.open_cells as u128)
    }

    /// The first open cell must be covered by something, and can only be that piece's first cell.
    fn successors(&self, state: &Uncovered, next: &mut Successors<Placement, Uncovered>) {
        let Some(first) = state.board.open_cells().next() else {
            return;
        };
        for (number, kind) in self
            .kinds
            .iter()
            .enumerate()
            .filter(|&(number, _)| state.copies[number] > 0)
        {
            for cells in kind.forms.iter().map(|form| form.anchored(first)) {
                if cells.clone().all(|cell| state.board.is_open(cell)) {
                    let mut after = state.clone();
                    cells.clone().for_each(|cell| after.board.set(cell, true));
                    after.copies[number] -= 1;
                    next.push(
                        Placement {
                            cells: cells.collect(),
                            piece: kind.piece,
                        },
                        after,
                    );
                }
            }
        }
    }
}

impl Draw for Puzzle {
    fn draw(&self, state: &Uncovered) -> Picture<'_> {
        let covered = state
            .board
            .solid_cells()
            .filter(|&cell| self.board.is_open(cell));
        Picture::of(&self.board).with(covered, Ink::Piece(0), "")
    }
}
