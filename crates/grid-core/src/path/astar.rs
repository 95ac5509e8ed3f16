//! A* and Dijkstra's algorithm in arrays.
//!
//! With diagonals, a bucket of the queue holds totals within about half a step of each other, in no order. A cell
//! that is then reached more cheaply is queued again, and the search ends only when no bucket can hold a better path.

use super::finder::Scratch;
use super::terrain::STEPS;
use super::{Diagonals, Terrain};
use crate::grid::ones;
use crate::limits::memory::prefetch;
use crate::{Limit, Meter, Pos, Rect};

/// The step that leads to a cell where the search began.
pub(super) const NO_STEP: u8 = 8;

/// A lower bound on the cost to the goals: that of an empty map, to the nearest of a few rectangles around them.
pub(super) struct Heuristic {
    areas: [[Pos; 2]; 4],
    count: usize,
    lengths: [u64; 2],
}

impl Heuristic {
    pub(super) fn new(terrain: &Terrain, goals: &[usize]) -> Self {
        let (mut areas, mut count) = ([[Pos::ORIGIN; 2]; 4], 0);
        for (area, goals) in areas
            .iter_mut()
            .zip(goals.chunks(goals.len().div_ceil(4).max(1)))
        {
            let Rect { corner, size } =
                Rect::around(goals.iter().map(|&goal| terrain.layout.cell(goal)))
                    .unwrap_or_default();
            *area = [
                corner,
                corner + (size.last().unwrap_or_default() - Pos::ORIGIN),
            ];
            count += 1;
        }
        Self {
            areas,
            count,
            lengths: terrain
                .lengths()
                .map(|length| length * u64::from(terrain.lightest)),
        }
    }

    #[inline]
    fn at(&self, cell: Pos) -> u64 {
        let to = |[first, last]: &[Pos; 2]| {
            let rows = (first.row - cell.row).max(cell.row - last.row).max(0);
            let cols = (first.col - cell.col).max(cell.col - last.col).max(0);
            self.lengths[1] * rows.min(cols) as u64
                + self.lengths[0] * u64::from(rows.abs_diff(cols))
        };
        self.areas[1..self.count.max(1)]
            .iter()
            .map(to)
            .fold(to(&self.areas[0]), u64::min)
    }
}

/// Searches from the sources until the cheapest of the sorted `goals` is known, and returns it with its cost.
///
/// With `FIELD` there are no goals, and it searches against the steps: a move costs the weight of the cell that it
/// leaves. Either way, `scratch.steps` tells by which step the search came to each cell.
#[inline]
pub(super) fn search<const FIELD: bool>(
    terrain: &Terrain,
    sources: &[usize],
    goals: &[usize],
    scratch: &mut Scratch,
    meter: &mut Meter<'_>,
) -> Result<Option<(usize, u64)>, Limit> {
    let (layout, lengths, heuristic) = (
        terrain.layout,
        terrain.lengths(),
        Heuristic::new(terrain, goals),
    );
    let (jumps, shift) = (
        layout.jumps(),
        if terrain.diagonals == Diagonals::Never {
            0
        } else {
            18
        },
    );
    let Scratch {
        top,
        savings,
        steps,
        queue,
        ..
    } = scratch;
    let (top, length) = (*top, terrain.weights.len());
    let (savings, steps, weights) = (
        &mut savings[..length],
        &mut steps[..length],
        &terrain.weights[..],
    );
    let estimate = |cell| if FIELD { 0 } else { heuristic.at(cell) };
    queue.clear();
    for &source in sources {
        (savings[source], steps[source]) = (top, NO_STEP);
        queue.push(
            estimate(layout.cell(source)) >> shift,
            source as u32,
            &mut meter.memory,
        )?;
    }
    let (mut best, is_large) = ((0, u64::MAX), length > 1 << 19);
    while let Some(key) = queue
        .least(&mut meter.memory)?
        .filter(|key| key << shift < best.1)
    {
        let Some(index) = queue.pop(key).map(|index| index as usize) else {
            continue;
        };
        if is_large && let Some(later) = queue.ahead(key, 6).map(|later| later as usize) {
            for near in [later - layout.stride, later, later + layout.stride] {
                prefetch(&savings[near]);
                prefetch(&steps[near]);
            }
            prefetch(&weights[later]);
            prefetch(&terrain.moves[later]);
        }
        let (cell, saving) = (
            if FIELD {
                Pos::ORIGIN
            } else {
                layout.cell(index)
            },
            savings[index],
        );
        let (cost, left) = (top - saving, estimate(cell));
        if (cost + left) >> shift < key || cost + left >= best.1 {
            continue;
        }
        if !FIELD && left == 0 && goals.binary_search(&index).is_ok() {
            best = (index, cost);
            continue;
        }
        meter.tick(1)?;
        // Which moves gain is found without a branch, since they would be mispredicted.
        let (mut gains, came) = (0_u8, usize::from(steps[index]));
        let offer = |step: usize, next: usize| {
            saving.wrapping_sub(
                lengths[step % 2] * u64::from(weights[if FIELD { index } else { next }]),
            )
        };
        for step in (0..8).step_by(2) {
            let next = index.wrapping_add_signed(jumps[step]);
            gains |= u8::from(offer(step, next) + u64::from(step == came) > savings[next]) << step;
        }
        for step in (1..8).step_by(2).filter(|_| shift != 0) {
            let next = index.wrapping_add_signed(jumps[step]);
            gains |= u8::from(offer(step, next) + u64::from(step == came) > savings[next]) << step;
        }
        // Going straight on wins a tie, and is pushed last so as to be tried first.
        for turn in ones(
            (gains & terrain.moves[index])
                .rotate_right(came as u32 + 1)
                .into(),
        ) {
            let step = (turn as usize + came + 1) % 8;
            let next = index.wrapping_add_signed(jumps[step]);
            let saving = offer(step, next);
            steps[next] = step as u8;
            if std::mem::replace(&mut savings[next], saving) != saving {
                queue.push(
                    (top - saving + estimate(cell + STEPS[step])) >> shift,
                    next as u32,
                    &mut meter.memory,
                )?;
            }
        }
    }
    Ok((best.1 != u64::MAX).then_some(best))
}
