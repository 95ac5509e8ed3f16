//! Jump point search on a [`JumpMap`], for ground of one weight where no corner is cut.
//!
//! Diagonals are never queued: their cells' straight jumps are made at once. The tree's scores are
//! the complements of whole-numbered lengths.

use super::graph::Graph;
use super::jump_map::{JumpMap, JumpPoint, Place};
use super::layout::Layout;
use super::polyline::Path;
use super::scratch::Scratch;
use super::steps::{Lengths, STEPS};
use super::tree::UNREACHED;
use crate::grid::ones;
use crate::{Limit, Meter, Offset, Pos};

const STRAIGHT: u64 = Lengths::OCTILE.straight as u64;
const DIAGONAL: u64 = Lengths::OCTILE.diagonal as u64;

const UP: usize = 0;
const RIGHT: usize = 2;
const DOWN: usize = 4;
const LEFT: usize = 6;

/// The part of a search that is not in its [`Scratch`].
#[derive(Clone, Copy, Debug)]
pub(super) struct JumpSearch {
    start: Pos,
    goal: Pos,
    /// The total of the jump point that was taken last.
    total: u64,
}

impl JumpSearch {
    /// Both ends must be open, and the scratch's tree empty.
    #[inline]
    pub(super) fn new(graph: &Graph, start: Pos, goal: Pos, scratch: &mut Scratch) -> Self {
        let index = graph.layout.index_inside(start);
        let total = start.octile(goal, STRAIGHT, DIAGONAL);
        scratch.jump_points.clear();
        scratch.tied_jump_points.clear();
        scratch.tied_jump_points.push(JumpPoint {
            total,
            cell: start,
            steps: graph.moves[index],
        });
        scratch.reached.push(index as u32);
        scratch.tree.scores[index] = !0;
        Self { start, goal, total }
    }

    /// Searches until it has a shortest path or none is left to try, or the meter stops it.
    pub(super) fn run(
        &mut self,
        graph: &Graph,
        map: &JumpMap,
        scratch: &mut Scratch,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Path>, Limit> {
        let mut jumper = Jumper {
            map,
            layout: graph.layout,
            moves: &graph.moves,
            scratch,
            goal: self.goal,
            parent: 0,
            total: 0,
        };
        while let Some(point) = jumper.next_jump_point() {
            if point.cell == self.goal {
                return Ok(Some(self.path_to(graph, jumper.scratch, self.goal)));
            }
            let index = graph.layout.index_inside(point.cell);
            let length = !jumper.scratch.tree.scores[index];
            if length + point.cell.octile(self.goal, STRAIGHT, DIAGONAL) < point.total {
                continue;
            }
            if let Err(limit) = meter.tick(1) {
                jumper.scratch.tied_jump_points.push(point);
                self.total = point.total;
                return Err(limit);
            }
            jumper.expand(point, index, length);
        }
        Ok(None)
    }

    /// From one jump point to the next the way is diagonal first, and then straight.
    fn path_to(&self, graph: &Graph, scratch: &Scratch, end: Pos) -> Path {
        let mut backwards = Path::at(end);
        let mut point = end;
        let mut length = 0;
        while point != self.start {
            let parent = scratch.parents[graph.layout.index_inside(point)];
            let before = graph.layout.cell(parent as usize);
            let Offset { rows, cols } = point - before;
            let diagonal_steps = rows.abs().min(cols.abs());
            backwards.extend(before + Offset::new(rows.signum(), cols.signum()) * diagonal_steps);
            backwards.extend(before);
            length += before.octile(point, STRAIGHT, DIAGONAL);
            point = before;
        }
        backwards.reversed().costing(cost_of(graph, length))
    }

    /// The path to the jump point that is nearest to the goal so far.
    pub(super) fn closest(&self, graph: &Graph, scratch: &Scratch) -> Option<Path> {
        let points = scratch
            .reached
            .iter()
            .map(|&index| graph.layout.cell(index as usize));
        let end = points.min_by_key(|point| point.octile(self.goal, STRAIGHT, DIAGONAL))?;
        Some(self.path_to(graph, scratch, end))
    }

    /// No path is cheaper, as of the moment when it was stopped.
    pub(super) fn lower_bound(&self, graph: &Graph) -> f64 {
        cost_of(graph, self.total)
    }
}

#[expect(clippy::cast_precision_loss, reason = "it has more bits than a weight")]
fn cost_of(graph: &Graph, length: u64) -> f64 {
    length as f64 / Lengths::OCTILE.scale() * f64::from(graph.weights.lightest())
}

struct Jumper<'a> {
    map: &'a JumpMap,
    layout: Layout,
    moves: &'a [u8],
    scratch: &'a mut Scratch,
    goal: Pos,
    /// The index of the jump point that is being expanded.
    parent: u32,
    /// Its total.
    total: u64,
}

impl Jumper<'_> {
    #[inline]
    fn next_jump_point(&mut self) -> Option<JumpPoint> {
        let tied = self.scratch.tied_jump_points.pop();
        tied.or_else(|| self.scratch.jump_points.pop())
    }

    #[inline]
    fn expand(&mut self, point: JumpPoint, index: usize, length: u64) {
        let place = self.map.place(point.cell);
        self.parent = index as u32;
        self.total = point.total;
        for step in ones(point.steps.into()) {
            match step {
                0 => self.straight::<UP>(place, length),
                1 => self.diagonal::<UP, RIGHT>(place, length),
                2 => self.straight::<RIGHT>(place, length),
                3 => self.diagonal::<RIGHT, DOWN>(place, length),
                4 => self.straight::<DOWN>(place, length),
                5 => self.diagonal::<DOWN, LEFT>(place, length),
                6 => self.straight::<LEFT>(place, length),
                _ => self.diagonal::<LEFT, UP>(place, length),
            }
        }
    }

    /// Jumps from the cell by the straight step of this number.
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    fn straight<const STEP: usize>(&mut self, from: Place, length: u64) {
        let stop = match STEP {
            UP => self.map.columns.jump_backwards(from.in_columns),
            RIGHT => self.map.rows.jump_forwards(from.in_rows),
            DOWN => self.map.columns.jump_forwards(from.in_columns),
            _ => self.map.rows.jump_backwards(from.in_rows),
        };
        let way = STEPS[STEP];
        let to_goal = self.goal - from.cell;
        let aside = to_goal.rows * way.cols - to_goal.cols * way.rows;
        // A goal that lies behind wraps round to a huge distance.
        let ahead = (to_goal.rows * way.rows + to_goal.cols * way.cols) as usize;
        if aside == 0 && ahead < stop.distance {
            self.reach(self.goal, length + ahead as u64 * STRAIGHT, STEP);
        } else if stop.is_jump_point {
            let point = from.cell + way * stop.distance as i32;
            self.reach(point, length + stop.distance as u64 * STRAIGHT, STEP);
        }
    }

    /// Follows the diagonal between these two straight steps to its end.
    #[inline]
    fn diagonal<const BEFORE: usize, const AFTER: usize>(
        &mut self,
        mut place: Place,
        mut length: u64,
    ) {
        let way = STEPS[BEFORE + 1];
        let in_rows = way.rows as isize * self.map.rows.stride as isize + way.cols as isize;
        let in_columns = way.cols as isize * self.map.columns.stride as isize + way.rows as isize;
        while self.moves[self.layout.index_inside(place.cell)] >> (BEFORE + 1) & 1 == 1 {
            place = Place {
                cell: place.cell + way,
                in_rows: place.in_rows.wrapping_add_signed(in_rows),
                in_columns: place.in_columns.wrapping_add_signed(in_columns),
            };
            length += DIAGONAL;
            self.straight::<BEFORE>(place, length);
            self.straight::<AFTER>(place, length);
        }
    }

    /// Queues a jump point that was come to by this straight step, unless it is known at no more.
    #[inline]
    fn reach(&mut self, cell: Pos, length: u64, step: usize) {
        let index = self.layout.index_inside(cell);
        let known = self.scratch.tree.scores[index];
        if !length <= known {
            return;
        }
        if known == UNREACHED {
            self.scratch.reached.push(index as u32);
        }
        self.scratch.tree.scores[index] = !length;
        self.scratch.parents[index] = self.parent;
        let point = JumpPoint {
            total: length + cell.octile(self.goal, STRAIGHT, DIAGONAL),
            cell,
            steps: onward_steps(self.moves[index], step),
        };
        if point.total == self.total {
            self.scratch.tied_jump_points.push(point);
        } else {
            self.scratch.jump_points.push(point);
        }
    }
}

/// Straight on, and round each corner: to a side that the diagonal behind cannot go to.
#[inline]
fn onward_steps(moves: u8, came_by: usize) -> u8 {
    // The bits as they are for a step upwards.
    const AHEAD: u8 = 0b0000_0001;
    const TO_THE_RIGHT: u8 = 0b0000_0110;
    const BACK_RIGHT: u8 = 0b0000_1000;
    const BACK_LEFT: u8 = 0b0010_0000;
    const TO_THE_LEFT: u8 = 0b1100_0000;

    let moves = moves.rotate_right(came_by as u32);
    let mut onward = AHEAD;
    if moves & BACK_RIGHT == 0 {
        onward |= TO_THE_RIGHT;
    }
    if moves & BACK_LEFT == 0 {
        onward |= TO_THE_LEFT;
    }
    (moves & onward).rotate_left(came_by as u32)
}
