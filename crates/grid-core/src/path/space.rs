//! A terrain one state at a time: the plain twin of its searches.

use super::terrain::STEPS;
use super::{Diagonals, Terrain};
use crate::{Offset, Pos, Search, StateSpace, Successors};

impl Terrain {
    /// A general search from one cell to another, with the Manhattan or octile distance as its heuristic.
    ///
    /// It is slower than [`path`](Terrain::path), but can run in slices, by [`Search::astar_in_steps`]. Divide a
    /// plan's cost by [`unit`](Terrain::unit) to get a path's.
    ///
    /// ```
    /// use grid_core::{Limits, Mask, Pos, Size, path::Terrain};
    ///
    /// let terrain = Terrain::new(&Mask::new(Size::new(300, 300)));
    /// let mut running = terrain.search(Pos::ORIGIN, Pos::new(0, 150)).astar_in_steps();
    /// assert!(running.advance(Limits::new().max_states(100)).is_none());
    /// assert_eq!(running.closest().map(|plan| *plan.end()), Some(Pos::new(0, 100)));
    /// ```
    pub fn search(&self, from: Pos, to: Pos) -> Search<'_, Self> {
        Search::new(self)
            .starts(self.weight(from).map(|_| from))
            .goal(move |&cell| cell == to)
            .estimate(move |&cell| self.least_cost(cell, to))
    }

    /// The cost between two cells if all were open and of the least weight.
    fn least_cost(&self, from: Pos, to: Pos) -> u64 {
        let [rows, cols] = [from.row.abs_diff(to.row), from.col.abs_diff(to.col)].map(u64::from);
        let [straight, diagonal] = self.lengths();
        (rows.abs_diff(cols) * straight + rows.min(cols) * diagonal)
            .saturating_mul(self.lightest.into())
    }

    /// What a straight step onto a cell of weight 1 costs as a [`StateSpace`], whose costs are whole numbers.
    #[must_use]
    pub fn unit(&self) -> u64 {
        self.lengths()[0]
    }
}

/// From the top left to the bottom right. For other ends, see [`Terrain::search`].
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
        for step in STEPS
            .into_iter()
            .filter(|&step| is_open(cell) && is_open(cell + step))
        {
            let beside = [Offset::new(step.rows, 0), Offset::new(0, step.cols)]
                .map(|side| is_open(cell + side));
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

    fn estimate(&self, &cell: &Pos) -> u64 {
        self.size()
            .last()
            .map_or(0, |goal| self.least_cost(cell, goal))
    }
}
