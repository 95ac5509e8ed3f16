//! A body's orientations, and the moves of each wherever it stands.

use grid_core::{Direction, Mask, Offset, Pos, Stencil, Successors, Symmetry};
use itertools::{Itertools, iproduct};

use super::body::Body;
use super::moves::{Move, Pose, Turn};
use super::turn_area::TurnAreas;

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

/// The top left corner of the cells' bounding box.
fn corner_of(cells: impl Iterator<Item = Offset>) -> Offset {
    let least = |a: Offset, b: Offset| Offset::new(a.rows.min(b.rows), a.cols.min(b.cols));
    cells.reduce(least).unwrap_or_default()
}

/// The cells of the turned body, from the corner of its bounding box and sorted.
fn turned_shape(body: &Body, turn: Symmetry) -> Vec<Offset> {
    let cells = body.offsets().iter().map(|&cell| turn.map_offset(cell));
    let corner = corner_of(cells.clone());
    cells.map(|cell| cell - corner).sorted().collect()
}

/// The distinct orientations by their clockwise quarter turns: one, two or four.
pub(crate) fn orientations(body: &Body, may_turn: bool) -> Vec<Orientation> {
    let turns = &Symmetry::TURNS[..if may_turn { 4 } else { 1 }];
    let shapes = turns.iter().map(|&turn| turned_shape(body, turn));
    let shapes = shapes.unique().collect_vec();
    let count = shapes.len() as u8;
    let mut areas = TurnAreas::default();
    let mut orientations = Vec::new();
    for (number, cells) in (0..).zip(shapes) {
        let mut orientation = Orientation {
            cells,
            rules: Vec::new(),
        };
        orientation.add_slides(number);
        if may_turn {
            orientation.add_turns(number, count, &mut areas);
        }
        orientations.push(orientation);
    }
    orientations
}

impl Orientation {
    fn add_slides(&mut self, own_number: u8) {
        for way in Direction::ALL {
            let swept = self.cells.iter().map(|&cell| cell + way.offset()).collect();
            self.add_rule(Move::Slide(way), own_number, way.offset(), swept);
        }
    }

    /// Adds each turn that changes the set of cells. There are `count` orientations.
    fn add_turns(&mut self, own_number: u8, count: u8, areas: &mut TurnAreas) {
        let cells = self.cells.clone();
        for (&pivot, turn) in iproduct!(&cells, [Turn::Clockwise, Turn::Counterclockwise]) {
            let from_pivot = || cells.iter().map(|&cell| cell - pivot);
            let symmetry = turn.symmetry();
            let shift = corner_of(from_pivot().map(|cell| symmetry.map_offset(cell) + pivot));
            let to = (own_number + symmetry.quarter_turns()) % count;
            if to == own_number && shift == Offset::ZERO {
                continue;
            }
            let area = areas.of(from_pivot(), turn);
            let swept = area.into_iter().map(|cell| cell + pivot).collect();
            self.add_rule(Move::Turn(turn, Pos::ORIGIN + pivot), to, shift, swept);
        }
    }

    fn add_rule(&mut self, step: Move, to: u8, shift: Offset, mut needs: Vec<Offset>) {
        needs.retain(|cell| self.cells.binary_search(cell).is_err());
        self.rules.push(Rule {
            step,
            to,
            shift,
            stencil: needs.iter().copied().collect(),
            needs,
        });
    }
}
