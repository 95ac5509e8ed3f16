//! A terrain one state at a time: the plain twin of its searches.

use super::steps::{Diagonals, STEPS};
use super::terrain::Terrain;
use super::weights::power_of_two_below;
use crate::{Offset, Pos, Search, StateSpace, Successors};

/// Where weights have fractions, the cheapest step costs at least this as a whole number.
const LEAST_WHOLE_COST: f64 = 1_048_576.0;

impl Terrain {
    /// A general search from one cell to another, with the Manhattan or octile distance as its heuristic.
    ///
    /// It is slower than [`path`](Terrain::path), and is for the other engines and analyses of
    /// [`Search`]. Divide a plan's cost by [`cost_scale`](Terrain::cost_scale) to get a path's.
    pub fn search(&self, from: Pos, to: Pos) -> Search<'_, Self> {
        Search::new(self)
            .starts(self.weight(from).map(|_| from))
            .goal(move |&cell| cell == to)
            .estimate(move |&cell| self.least_cost(cell, to))
    }

    /// What a straight step onto a cell of weight 1 costs as a [`StateSpace`], whose costs are whole.
    ///
    /// It is 1 if all weights are whole and there are no diagonals. A change of the map may change it.
    #[must_use]
    pub fn cost_scale(&self) -> f64 {
        self.graph.lengths().scale() * self.magnification()
    }

    /// The power of two by which the costs of the fast searches are multiplied and then rounded.
    fn magnification(&self) -> f64 {
        if self.has_whole_weights() {
            1.0
        } else {
            LEAST_WHOLE_COST / power_of_two_below(self.graph.cheapest_step())
        }
    }

    /// The cost between two cells if all were open and of the least weight.
    fn least_cost(&self, from: Pos, to: Pos) -> u64 {
        let cost = self.graph.open_ground().cost(from, to) * self.magnification();
        // The greatest number would mark a dead end.
        (cost as u64).min(u64::MAX - 1)
    }

    fn allows(&self, cell: Pos, step: Offset) -> bool {
        let is_open = |cell| self.weight(cell).is_some();
        if !is_open(cell) || !is_open(cell + step) {
            return false;
        }
        let is_open_in_the_column = is_open(cell + Offset::new(step.rows, 0));
        let is_open_in_the_row = is_open(cell + Offset::new(0, step.cols));
        match self.graph.diagonals {
            Diagonals::Never => step.rows == 0 || step.cols == 0,
            Diagonals::NoCutting => is_open_in_the_column && is_open_in_the_row,
            Diagonals::Cutting => is_open_in_the_column || is_open_in_the_row,
        }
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
        for step in STEPS {
            if self.allows(cell, step) {
                next.push(step, cell + step);
            }
        }
    }

    fn cost(&self, _: &Pos, step: &Offset, &to: &Pos) -> u64 {
        let is_diagonal = step.rows != 0 && step.cols != 0;
        let index = self.graph.layout.index(to);
        let cost = index.map_or(0.0, |index| self.graph.cost_onto(index, is_diagonal.into()));
        if self.has_whole_weights() {
            cost as u64
        } else {
            (cost * self.magnification()).ceil() as u64
        }
    }

    fn estimate(&self, &cell: &Pos) -> u64 {
        let goal = self.size().last();
        goal.map_or(0, |goal| self.least_cost(cell, goal))
    }
}
