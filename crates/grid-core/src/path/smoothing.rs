//! A path as a few lines at any angle.

use itertools::Itertools;

use super::polyline::Path;
use super::terrain::Terrain;
use crate::Pos;

/// A cell that the smoothed path may bend at.
#[derive(Clone, Copy)]
struct Bend {
    cell: Pos,
    /// The cost of the path up to here, with each step priced by the lighter of its two cells.
    least_cost: f64,
}

impl Path {
    /// Fewer waypoints, joined by straight lines at any angle, which **never cost more** than the path.
    ///
    /// A line replaces a stretch of the path only if it touches no solid cell, and if its length,
    /// times the heaviest cell that it touches, is no more than that stretch costs. So a corner is
    /// cut only where the path itself cuts it.
    /// Pass the terrain that gave the path: for a larger unit, [that unit's](Terrain::for_unit).
    ///
    /// ```
    /// use grid_core::{Pos, path::Terrain};
    ///
    /// let terrain = Terrain::new(&"....\n....".parse()?);
    /// let path = terrain.path(Pos::ORIGIN, Pos::new(1, 3))?;
    /// assert_eq!(path.smoothed(&terrain), [path.start(), path.end()]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    #[doc(alias = "string pulling", alias = "any-angle")]
    pub fn smoothed(&self, terrain: &Terrain) -> Vec<Pos> {
        let mut kept: Vec<Bend> = Vec::new();
        for bend in self.bends(terrain) {
            while let [.., before, _] = kept[..]
                && is_shortcut(terrain, before, bend)
            {
                kept.pop();
            }
            kept.push(bend);
        }

        let mut waypoints: Vec<Pos> = Vec::new();
        for Bend { cell, .. } in kept {
            if let [.., before, last] = waypoints[..]
                && is_between(before, last, cell)
            {
                waypoints.pop();
            }
            waypoints.push(cell);
        }
        waypoints
    }

    /// The ends of its steps, less those inside a straight run over cells of one weight.
    fn bends(&self, terrain: &Terrain) -> Vec<Bend> {
        let weight = |cell| terrain.weight(cell).unwrap_or(0.0);
        let mut least_cost = 0.0;
        let mut bends = vec![Bend {
            cell: self.start(),
            least_cost,
        }];
        for (from, to) in self.cells().tuple_windows() {
            if let [.., before, last] = bends[..]
                && is_between(before.cell, last.cell, to)
                && [before.cell, from, to]
                    .map(|cell| weight(cell).to_bits())
                    .iter()
                    .all_equal()
            {
                bends.pop();
            }
            least_cost += length(from, to) * weight(from).min(weight(to));
            bends.push(Bend {
                cell: to,
                least_cost,
            });
        }
        bends
    }
}

fn length(from: Pos, to: Pos) -> f64 {
    f64::from(to.row - from.row).hypot((to.col - from.col).into())
}

/// Whether the middle cell lies on the line from the first to the last.
fn is_between(first: Pos, middle: Pos, last: Pos) -> bool {
    let there = middle - first;
    let onward = last - middle;
    let product = |a: i32, b: i32| i64::from(a) * i64::from(b);
    let is_in_line = product(there.rows, onward.cols) == product(there.cols, onward.rows);
    is_in_line && product(there.rows, onward.rows) + product(there.cols, onward.cols) > 0
}

fn is_shortcut(terrain: &Terrain, from: Bend, to: Bend) -> bool {
    const ROUNDING: f64 = 1.0 + 1e-9;
    let heaviest_allowed =
        (to.least_cost - from.least_cost) / length(from.cell, to.cell) * ROUNDING;
    let is_light = |cell| {
        terrain
            .weight(cell)
            .is_some_and(|weight| weight <= heaviest_allowed)
    };
    from.cell.touched_towards(to.cell).all(is_light)
}
