use std::fmt;
use std::sync::Arc;

#[cfg(not(feature = "rayon"))]
use super::backward_search::fill;
#[cfg(feature = "rayon")]
use super::backward_search::par_fill as fill;
use super::backward_search::{Reversible, cost_of};
use crate::ranking::{Placements, Ranking};
use crate::search::ranked::Ranked;
use crate::search::space::StateSpace;
use crate::{Limit, Limits, Places, Size, Symmetry};

/// A pattern database over some of the pieces, for a puzzle whose state is a [`Places`].
///
/// It has the least cost of bringing those pieces home with all others off the board, found by the
/// puzzle's own rules. That is a heuristic if taking a piece away never makes a move illegal or
/// dearer. [`AdditivePatterns`](crate::search::AdditivePatterns) adds up the costs of several.
///
/// The table has a byte for each way to place the pieces: the board's area to the power of their number.
#[derive(Clone)]
#[doc(alias = "pdb")]
pub struct Pattern<const ROWS: usize, const COLS: usize, const WORDS: usize = 1> {
    pub(super) placements: Placements<ROWS, COLS, WORDS>,
    /// By rank.
    pub(super) costs: Arc<Vec<u8>>,
    goal: Places<ROWS, COLS, WORDS>,
    board: Size,
    pieces: Vec<usize>,
    /// Takes the board as the table knows it to the board as it is looked up.
    symmetry: Symmetry,
}

impl<const ROWS: usize, const COLS: usize, const WORDS: usize> Pattern<ROWS, COLS, WORDS> {
    /// Searches from `goal` with only `pieces` on the board, on all cores under the feature `rayon`.
    ///
    /// Every move must be one that can be undone at the same cost. Lookups are quickest where the
    /// piece that moves most often, such as the blank, is named first.
    ///
    /// # Errors
    /// The limit that stopped it; [`Limit::Memory`] for a table above 2^32 bytes.
    ///
    /// # Panics
    /// If a piece is named twice, or is not on the board in `goal` or after a move; if the board is
    /// larger than the state.
    pub fn build_reversible<P>(
        puzzle: &P,
        goal: Places<ROWS, COLS, WORDS>,
        board: Size,
        pieces: &[usize],
        limits: Limits,
    ) -> Result<Self, Limit>
    where
        P: StateSpace<State = Places<ROWS, COLS, WORDS>> + Sync + ?Sized,
    {
        if (board.area() as u64)
            .checked_pow(pieces.len() as u32)
            .is_none()
        {
            return Err(Limit::Memory);
        }
        let is_on_board = |&piece: &usize| board.contains(goal.get(piece));
        assert!(pieces.iter().all(is_on_board), "a piece is off the board");
        let placements = Placements::of(board.cells(), pieces)
            .expect("the pieces differ, and the board fits the state");

        let smaller = Reversible {
            puzzle: &Ranked::new(puzzle, placements.clone()),
            goal: placements.rank(&goal),
        };
        let costs = fill(&smaller, limits)?;
        Ok(Self {
            placements,
            costs: Arc::new(costs),
            goal,
            board,
            pieces: pieces.to_vec(),
            symmetry: Symmetry::IDENTITY,
        })
    }

    /// The pattern of the pieces whose homes are the images of these pieces' homes. It shares the table.
    ///
    /// The rules must have the symmetry, and treat each piece and its image alike. `None` if the
    /// board does not have it, or the image of a home is no piece's home.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Option<Self> {
        if symmetry.map_size(self.board) != self.board {
            return None;
        }
        let mut pieces = Vec::new();
        for &piece in &self.pieces {
            let home = symmetry.map_cell(self.goal.get(piece), self.board);
            pieces.push(self.goal.piece_at(home)?);
        }
        let symmetry = self.symmetry.then(symmetry);
        let cells = self.board.cells();
        let images = cells.map(|cell| symmetry.map_cell(cell, self.board));
        Some(Self {
            placements: Placements::of(images, &pieces)?,
            costs: Arc::clone(&self.costs),
            pieces,
            symmetry,
            ..*self
        })
    }

    /// The pieces that it follows.
    #[must_use]
    pub fn pieces(&self) -> &[usize] {
        &self.pieces
    }

    /// The least cost of bringing its pieces home, up to 254; `u64::MAX`, a dead end, if there is no way.
    ///
    /// # Panics
    /// If one of its pieces is not on the board.
    #[inline]
    #[must_use]
    pub fn cost(&self, places: &Places<ROWS, COLS, WORDS>) -> u64 {
        cost_of(self.costs[self.placements.rank(places) as usize])
    }
}

impl<const ROWS: usize, const COLS: usize, const WORDS: usize> fmt::Debug
    for Pattern<ROWS, COLS, WORDS>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("pieces", &self.pieces)
            .field("bytes", &self.costs.len())
            .finish_non_exhaustive()
    }
}
