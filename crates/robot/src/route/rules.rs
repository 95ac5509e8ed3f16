//! A body's orientations, and the moves of each wherever it stands.

use grid_core::{Direction, Mask, Offset, Pos, Stencil, Successors, Symmetry};
use itertools::{Itertools, iproduct};

use super::turn_area::TurnAreas;
use crate::{Body, Move, Pose, Turn};

/// One shape that the body can have. All offsets are from the top left corner of its bounding box.
#[derive(Clone, Debug)]
pub(crate) struct Orientation {
    pub(crate) cells: Vec<Offset>,
    /// The slides in the order of `Direction::ALL`, then the turns.
    pub(crate) rules: Vec<Rule>,
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    /// The move when the corner is at the origin.
    pub(crate) step: Move,
    /// The orientation afterwards.
    pub(crate) to: u8,
    /// How far the corner moves.
    pub(crate) shift: Offset,
    /// The cells that must be open, besides those that the body already covers.
    pub(crate) needs: Vec<Offset>,
    pub(crate) stencil: Stencil,
}

impl Rule {
    #[inline]
    pub(crate) fn after(&self, from: Pose) -> Pose {
        Pose {
            corner: from.corner + self.shift,
            quarter_turns: self.to,
        }
    }

    #[inline]
    pub(crate) fn push_if_legal(&self, map: &Mask, from: Pose, next: &mut Successors<Move, Pose>) {
        if self.stencil.fits(map, from.corner) {
            next.push(self.step.at(from.corner), self.after(from));
        }
    }
}

/// The corner of the cells' bounding box, and the cells from that corner, sorted.
fn cornered(cells: impl Iterator<Item = Offset> + Clone) -> (Offset, Vec<Offset>) {
    let corner = cells
        .clone()
        .reduce(|a, b| Offset::new(a.rows.min(b.rows), a.cols.min(b.cols)))
        .unwrap_or_default();
    (corner, cells.map(|cell| cell - corner).sorted().collect())
}

/// The distinct orientations by their clockwise quarter turns: one, two or four.
pub(crate) fn orientations(body: &Body, turns: bool) -> Vec<Orientation> {
    let turned =
        |turn: Symmetry| cornered(body.offsets().iter().map(|&cell| turn.map_offset(cell))).1;
    let shapes = Symmetry::TURNS
        .into_iter()
        .take(if turns { 4 } else { 1 })
        .map(turned)
        .unique()
        .collect_vec();
    let mut areas = TurnAreas::default();
    let orientation = |(index, cells): (usize, &Vec<Offset>)| {
        let rule = |step, to: usize, shift, mut needs: Vec<Offset>| {
            needs.retain(|cell| cells.binary_search(cell).is_err());
            Rule {
                step,
                to: to as u8,
                shift,
                stencil: needs.iter().copied().collect(),
                needs,
            }
        };
        let slide = |way: Direction| {
            rule(
                Move::Slide(way),
                index,
                way.offset(),
                cells.iter().map(|&cell| cell + way.offset()).collect(),
            )
        };
        let mut rules = Vec::from(Direction::ALL.map(slide));
        for (&pivot, turn) in
            iproduct!(cells, [Turn::Clockwise, Turn::Counterclockwise]).filter(|_| turns)
        {
            let around = cells.iter().map(|&cell| cell - pivot);
            let (shift, _) = cornered(
                around
                    .clone()
                    .map(|cell| turn.symmetry().map_offset(cell) + pivot),
            );
            let to = (index + usize::from(turn.symmetry().quarter_turns())) % shapes.len();
            if (to, shift) != (index, Offset::ZERO) {
                let swept = areas
                    .of(around, turn)
                    .into_iter()
                    .map(|cell| cell + pivot)
                    .collect();
                rules.push(rule(
                    Move::Turn(turn, Pos::ORIGIN + pivot),
                    to,
                    shift,
                    swept,
                ));
            }
        }
        Orientation {
            cells: cells.clone(),
            rules,
        }
    };
    shapes.iter().enumerate().map(orientation).collect()
}
