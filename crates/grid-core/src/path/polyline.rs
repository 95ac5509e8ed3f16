//! A path on squares, as its bends.

use itertools::Itertools;

use crate::{Offset, Pos};

/// The step that leads from one cell towards another in line with it.
#[inline]
fn heading(from: Pos, to: Pos) -> Offset {
    Offset::new((to.row - from.row).signum(), (to.col - from.col).signum())
}

/// The number of steps between two cells in line.
#[inline]
fn run_length(from: Pos, to: Pos) -> i32 {
    (to.row - from.row).abs().max((to.col - from.col).abs())
}

/// A way from one cell to another, in straight and diagonal runs.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    waypoints: Vec<Pos>,
    cost: f64,
}

impl Path {
    /// The path of no steps.
    #[inline]
    pub(super) fn at(cell: Pos) -> Self {
        let mut waypoints = Vec::with_capacity(32);
        waypoints.push(cell);
        Self {
            waypoints,
            cost: 0.0,
        }
    }

    /// Goes on to a cell that is in line with its end.
    #[inline]
    pub(super) fn extend(&mut self, cell: Pos) {
        match &mut self.waypoints[..] {
            [.., last] if *last == cell => {}
            [.., before, last] if heading(*before, *last) == heading(*last, cell) => *last = cell,
            _ => self.waypoints.push(cell),
        }
    }

    pub(super) fn reversed(mut self) -> Self {
        self.waypoints.reverse();
        self
    }

    pub(super) fn costing(mut self, cost: f64) -> Self {
        self.cost = cost;
        self
    }

    /// The sum of the weights of the cells that it steps onto, times √2 for a diagonal step.
    #[must_use]
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// Its start, each cell at which it bends, and its end.
    #[must_use]
    pub fn waypoints(&self) -> &[Pos] {
        &self.waypoints
    }

    /// The number of steps.
    #[must_use]
    pub fn len(&self) -> usize {
        let runs = self.waypoints.iter().tuple_windows();
        runs.map(|(&from, &to)| run_length(from, to) as usize).sum()
    }

    /// Whether the start is already a goal.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.waypoints.len() < 2
    }

    /// Its first cell.
    #[must_use]
    pub fn start(&self) -> Pos {
        self.waypoints[0]
    }

    /// Its last cell.
    #[must_use]
    pub fn end(&self) -> Pos {
        self.waypoints[self.waypoints.len() - 1]
    }

    /// Every cell, from the start to the end.
    pub fn cells(&self) -> impl Iterator<Item = Pos> + Clone {
        let runs = self.waypoints.windows(2);
        std::iter::once(self.start()).chain(runs.flat_map(|run| cells_after(run[0], run[1])))
    }
}

/// The cells of a run, without its first.
#[inline]
fn cells_after(from: Pos, to: Pos) -> impl Iterator<Item = Pos> + Clone {
    let step = heading(from, to);
    (0..run_length(from, to)).map(move |steps| from + step * (steps + 1))
}
