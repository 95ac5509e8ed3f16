//! The cells that a turn passes through.

use grid_core::{Offset, Pos, Rect, Size, Symmetry};
use hashbrown::HashMap;

use crate::Turn;

/// No cell of a 16×16 body passes further from its pivot than this, in rows or columns.
const REACH: i32 = 22;
const SIDE: usize = 2 * REACH as usize + 1;

/// Whether the centre of a cell that turns clockwise from `p` passes through the cell `q`: `q` lies within the
/// quarter, and the circle runs between its nearest and its farthest point. Lengths are doubled to stay whole.
fn passes_through(p: Offset, q: Offset) -> bool {
    let dot = |a: Offset, b: Offset| a.rows * b.rows + a.cols * b.cols;
    let reach = |edge: i32| {
        (2 * q.rows.abs() + edge).max(0).pow(2) + (2 * q.cols.abs() + edge).max(0).pow(2)
    };
    let end = Symmetry::CLOCKWISE.map_offset(p);
    dot(q, p) >= 0 && dot(q, end) >= 0 && reach(-1) < 4 * dot(p, p) && 4 * dot(p, p) < reach(1)
}

/// The arc of each body cell, worked out once however many pivots and orientations share it.
#[derive(Default)]
pub(crate) struct TurnAreas {
    arcs: HashMap<Offset, Vec<Offset>>,
}

impl TurnAreas {
    /// The cells that a turn needs open, sorted. They and the body are measured from the pivot.
    pub(crate) fn of(&mut self, body: impl Iterator<Item = Offset>, turn: Turn) -> Vec<Offset> {
        let mut rows = [0_u64; SIDE];
        rows[REACH as usize] = 1 << REACH;
        for cell in body {
            // A counterclockwise arc is the clockwise arc from its end.
            let from = if turn == Turn::Clockwise {
                cell
            } else {
                turn.symmetry().map_offset(cell)
            };
            for q in self.arcs.entry(from).or_insert_with(|| arc(from)) {
                rows[(q.rows + REACH) as usize] |= 1 << (q.cols + REACH);
            }
        }
        let swept = (-REACH..).zip(rows).filter(|&(_, bits)| bits != 0);
        swept
            .flat_map(|(row, bits)| {
                (0..SIDE as i32)
                    .filter(move |bit| bits >> bit & 1 == 1)
                    .map(move |bit| Offset::new(row, bit - REACH))
            })
            .collect()
    }
}

fn arc(from: Offset) -> Vec<Offset> {
    let reach = (from.rows.abs() + from.cols.abs()).min(REACH);
    let around = Rect::new(
        Pos::new(-reach, -reach),
        Size::new(2 * reach as usize + 1, 2 * reach as usize + 1),
    );
    around
        .cells()
        .map(|cell| cell - Pos::ORIGIN)
        .filter(|&q| passes_through(from, q))
        .collect()
}
