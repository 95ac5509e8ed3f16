//! Tiling as a plain state space: the twin that the fast solvers are held to.

use grid_core::draw::{Ink, Picture};
use grid_core::{Board, Draw, Site, Squares, StateSpace, Successors, Tessellation};
use itertools::Itertools;

use super::puzzle::Puzzle;
use super::tiling::Placement;

/// The state of a [`Puzzle`]: the cells still to cover, and the pieces still at hand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Uncovered<G: Tessellation = Squares> {
    board: Board<G, bool>,
    /// By kind.
    copies: Vec<usize>,
}

impl<G: Tessellation> Uncovered<G> {
    /// The board, with the cells that are covered solid.
    #[must_use]
    pub fn board(&self) -> &Board<G, bool> {
        &self.board
    }
}

impl<G: Tessellation> StateSpace for Puzzle<G> {
    type State = Uncovered<G>;
    type Move = Placement<G>;

    fn start(&self) -> Uncovered<G> {
        Uncovered {
            board: self.board.clone(),
            copies: self.encoding.kinds.iter().map(|kind| kind.copies).collect(),
        }
    }

    fn is_goal(&self, state: &Uncovered<G>) -> bool {
        let encoding = &self.encoding;
        let takes_every_piece = encoding.stock_area == Some(encoding.open_cells as u128);
        state.board.open_cells().next().is_none() && (takes_every_piece || !encoding.uses_all)
    }

    /// The least open cell must be covered by something, and can only be that piece's least cell.
    fn successors(&self, state: &Uncovered<G>, next: &mut Successors<Placement<G>, Uncovered<G>>) {
        let Some(least) = state.board.open_cells().min() else {
            return;
        };
        for (number, kind) in self.encoding.kinds.iter().enumerate() {
            for shape in kind.orientations.iter() {
                if state.copies[number] > 0
                    && let Some(cells) = laid_at::<G>(shape, least)
                    && cells.iter().all(|&cell| state.board.is_open(cell))
                {
                    let mut after = state.clone();
                    for &cell in &cells {
                        after.board[cell] = true;
                    }
                    after.copies[number] -= 1;
                    next.push(Placement::new(cells, kind.piece), after);
                }
            }
        }
    }
}

/// The cells of a shape when its least is `least`; `None` if no shift brings it there.
fn laid_at<G: Tessellation>(shape: &[Site], least: G::Cell) -> Option<Vec<G::Cell>> {
    let cells = shape.iter().copied().map(G::cell_of).sorted().collect_vec();
    cells
        .iter()
        .map(|&cell| G::shifted(cell, cells[0], least))
        .collect()
}

impl<G: Tessellation> Draw for Puzzle<G> {
    fn draw(&self, state: &Uncovered<G>) -> Picture<'_> {
        let covered = state
            .board
            .solid_cells()
            .filter(|&cell| self.board.is_open(cell));
        let grid = self.board.tessellation();
        Picture::of_board(&self.board).with_on(grid, covered, Ink::Piece(0), "")
    }
}
