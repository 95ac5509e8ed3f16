use std::fmt;

use super::Path;
use super::polyline::in_steps;
use super::terrain::{Layout, STEPS};
use crate::{Pos, Size};

/// The least cost and the next step from every cell to the goals, from [`Terrain::field`](super::Terrain::field).
///
/// It keeps 9 bytes a cell, answers in constant time, and does not follow later changes of the terrain.
#[derive(Clone)]
#[doc(alias = "flow field", alias = "distance map", alias = "dijkstra map")]
pub struct Field {
    pub(super) layout: Layout,
    /// The length of a straight step.
    pub(super) unit: u64,
    pub(super) top: u64,
    /// By index, `top` less the cost, or 0.
    pub(super) savings: Vec<u64>,
    /// By index, the step from the next cell to this one.
    pub(super) steps: Vec<u8>,
}

impl Field {
    /// Its height and width.
    #[must_use]
    pub fn size(&self) -> Size {
        self.layout.size
    }

    #[inline]
    fn reached(&self, cell: Pos) -> Option<usize> {
        self.layout
            .index(cell)
            .filter(|&index| self.savings[index] != 0)
    }

    /// The least cost from the cell to a goal; `None` if there is no path.
    #[inline]
    #[must_use]
    pub fn cost(&self, cell: Pos) -> Option<f64> {
        Some(in_steps(
            self.top - self.savings[self.reached(cell)?],
            self.unit,
        ))
    }

    /// The next cell on a cheapest path; `None` at a goal, and where there is no path.
    #[inline]
    #[must_use]
    pub fn step(&self, cell: Pos) -> Option<Pos> {
        Some(cell - *STEPS.get(usize::from(self.steps[self.reached(cell)?]))?)
    }

    /// The cheapest path from the cell to a goal.
    #[must_use]
    pub fn path(&self, cell: Pos) -> Option<Path> {
        let cost = self.top - self.savings[self.reached(cell)?];
        Some(Path::through(
            std::iter::successors(Some(cell), |&cell| self.step(cell)),
            cost,
            self.unit,
        ))
    }

    /// Each cell that costs at most `most`, with its cost, in reading order.
    pub fn within(&self, most: f64) -> impl Iterator<Item = (Pos, f64)> {
        self.size()
            .cells()
            .filter_map(move |cell| Some((cell, self.cost(cell).filter(|&cost| cost <= most)?)))
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field")
            .field("size", &self.size())
            .finish_non_exhaustive()
    }
}
