use itertools::Itertools;

use crate::{Mask, Offset, Pos};

/// A cost in whole units as a number of straight steps.
#[expect(
    clippy::cast_precision_loss,
    reason = "sixteen digits are more than the units are right to"
)]
#[inline]
pub(super) fn in_steps(cost: u64, unit: u64) -> f64 {
    cost as f64 / unit as f64
}

#[inline]
fn heading(from: Pos, to: Pos) -> Offset {
    Offset::new((to.row - from.row).signum(), (to.col - from.col).signum())
}

/// A way from one cell to another, in straight and diagonal runs.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    waypoints: Vec<Pos>,
    cost: f64,
}

impl Path {
    /// There must be a cell, and each must be in line with the one before.
    pub(super) fn through(cells: impl IntoIterator<Item = Pos>, cost: u64, unit: u64) -> Self {
        let mut path = Self {
            waypoints: Vec::with_capacity(32),
            cost: in_steps(cost, unit),
        };
        for cell in cells {
            path.extend(cell);
        }
        path
    }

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
        self.waypoints
            .iter()
            .tuple_windows()
            .map(|(&from, &to)| (to - from).rows.abs().max((to - from).cols.abs()) as usize)
            .sum()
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
        let run = |pair: &[Pos]| {
            let (from, step, to) = (pair[0], heading(pair[0], pair[1]), pair[1]);
            (1..=(to.row - from.row).abs().max((to.col - from.col).abs()))
                .map(move |far| from + step * far)
        };
        std::iter::once(self.waypoints[0]).chain(self.waypoints.windows(2).flat_map(run))
    }

    /// Fewer waypoints, at any angle, of which each [sees](Mask::sees) the next, so that the line between their centres
    /// touches no solid cell of the map. Weights play no part.
    ///
    /// ```
    /// use grid_core::{Pos, path::Terrain};
    ///
    /// let terrain = Terrain::new(&"....\n....".parse()?);
    /// let path = terrain.path(Pos::ORIGIN, Pos::new(1, 3))?;
    /// assert_eq!(path.smoothed(terrain.map()), [path.start(), path.end()]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    #[doc(alias = "string pulling")]
    pub fn smoothed(&self, map: &Mask) -> Vec<Pos> {
        // A step that cuts a corner touches it, so the way goes round by the open side.
        let mut square = Self::through([self.waypoints[0]], 0, 1);
        for (from, to) in self.cells().tuple_windows() {
            let sides = [Pos::new(from.row, to.col), Pos::new(to.row, from.col)];
            if let Ok(only) = sides
                .into_iter()
                .filter(|&side| map.is_open(side))
                .exactly_one()
            {
                square.extend(only);
            }
            square.extend(to);
        }
        let mut smoothed: Vec<Pos> = Vec::new();
        for waypoint in square.waypoints {
            while smoothed.len() > 1 && map.sees(smoothed[smoothed.len() - 2], waypoint) {
                smoothed.pop();
            }
            smoothed.push(waypoint);
        }
        smoothed
    }
}
