//! The cells that a turn passes through. Everything here is measured from the pivot.

use grid_core::{Offset, Symmetry};
use hashbrown::HashMap;
use itertools::iproduct;

use super::moves::Turn;

/// No cell of a 16×16 body passes further from its pivot than this, in rows or columns.
const REACH: i32 = 22;
const SIDE: usize = 2 * REACH as usize + 1;

fn dot(a: Offset, b: Offset) -> i32 {
    a.rows * b.rows + a.cols * b.cols
}

/// Whether a centre that turns clockwise from `start` passes through the cell: the cell lies within
/// the quarter, and the circle runs between its nearest and its farthest point.
fn passes_through(start: Offset, cell: Offset) -> bool {
    let end = Symmetry::CLOCKWISE.map_offset(start);
    // Lengths are doubled, so that the edges of cells are at whole numbers.
    let doubled = Offset::new(2 * cell.rows.abs(), 2 * cell.cols.abs());
    let nearest = Offset::new((doubled.rows - 1).max(0), (doubled.cols - 1).max(0));
    let farthest = Offset::new(doubled.rows + 1, doubled.cols + 1);
    let radius_squared = 4 * dot(start, start);
    dot(cell, start) >= 0
        && dot(cell, end) >= 0
        && dot(nearest, nearest) < radius_squared
        && radius_squared < dot(farthest, farthest)
}

fn clockwise_arc(start: Offset) -> Vec<Offset> {
    let reach = (start.rows.abs() + start.cols.abs()).min(REACH);
    iproduct!(-reach..=reach, -reach..=reach)
        .map(|(rows, cols)| Offset::new(rows, cols))
        .filter(|&cell| passes_through(start, cell))
        .collect()
}

/// The arc of each body cell, worked out once however many pivots and orientations share it.
#[derive(Default)]
pub(crate) struct TurnAreas {
    arcs: HashMap<Offset, Vec<Offset>>,
}

impl TurnAreas {
    /// The cells that a turn needs open, sorted.
    pub(crate) fn of(&mut self, body: impl Iterator<Item = Offset>, turn: Turn) -> Vec<Offset> {
        // A bit for each cell around the pivot.
        let mut swept = [0_u64; SIDE];
        swept[REACH as usize] = 1 << REACH;
        for cell in body {
            let start = match turn {
                Turn::Clockwise => cell,
                // That is the clockwise arc from its end.
                Turn::Counterclockwise => turn.symmetry().map_offset(cell),
            };
            for passed in self
                .arcs
                .entry(start)
                .or_insert_with(|| clockwise_arc(start))
            {
                swept[(passed.rows + REACH) as usize] |= 1 << (passed.cols + REACH);
            }
        }
        let mut cells = Vec::new();
        for (rows, bits) in (-REACH..).zip(swept).filter(|&(_, bits)| bits != 0) {
            let columns = (-REACH..=REACH).filter(|cols| (bits >> (cols + REACH)) & 1 == 1);
            cells.extend(columns.map(|cols| Offset::new(rows, cols)));
        }
        cells
    }
}
