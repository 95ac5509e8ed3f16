//! Where each move fits, and how far each cell is from the goal.

use grid_core::path::{Diagonals, Field, Terrain};
use grid_core::{Limit, Mask, Meter, Offset};

use super::pose::{AHEAD, Goal};
use super::swept_area;
use super::turn_bound::TurnBound;
use crate::drive::outline::Outline;

/// What the masks, the terrain and the field take together.
const BYTES_PER_CELL: usize = 24;

#[derive(Clone, Debug)]
pub(super) struct FreeSpace {
    /// By heading: open where the body can step ahead.
    pub(super) steps: Vec<Mask>,
    /// By heading: open where it can turn left.
    pub(super) turns: Vec<Mask>,
    /// The length of the shortest way of the turning point, as if turns were free.
    pub(super) field: Field,
    pub(super) turn_bound: TurnBound,
}

impl FreeSpace {
    pub(super) fn new(
        map: &Mask,
        body: &Outline,
        goal: &Goal,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let size = map.size();
        meter.hold(BYTES_PER_CELL.saturating_mul((size.height() + 2) * (size.width() + 2)))?;
        // A symmetric body sweeps the same cells at opposite headings.
        let distinct = if body.is_symmetric { 4 } else { 8 };
        let mut steps = Vec::new();
        let mut turns = Vec::new();
        let mut impassable = !&Mask::new(size);
        for (heading, ahead) in AHEAD.into_iter().enumerate().take(distinct) {
            meter.tick(0)?;
            let step = map.eroded(swept_area::stepping(body, heading));
            // A diagonal step of a path needs one of the cells beside it.
            for passed in [Offset::ZERO, ahead, Offset::new(0, ahead.cols)] {
                impassable = &impassable & &step.eroded([-passed]);
            }
            steps.push(step);
            meter.tick(0)?;
            turns.push(map.eroded(swept_area::turning(body, heading)));
        }
        impassable.set(goal.cell, goal.headings.is_empty());
        let terrain = Terrain::new(&impassable).diagonals(Diagonals::Cutting);
        let field = terrain.finder().within(meter).field([goal.cell])?;
        let turn_bound = TurnBound::new(goal, &steps, &turns, meter)?;
        for (heading, ahead) in AHEAD.into_iter().enumerate().skip(distinct) {
            steps.push(steps[heading - 4].eroded([ahead]));
            turns.push(turns[heading - 4].clone());
        }
        Ok(Self {
            steps,
            turns,
            field,
            turn_bound,
        })
    }
}
