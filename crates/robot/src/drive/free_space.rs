//! Where each move fits, and how far each cell is from the goal.

use grid_core::path::{Diagonals, Field, Terrain};
use grid_core::{Limit, Limits, Mask, Meter, Offset};

use super::frame::AHEAD;
use super::turn_bound::TurnBound;
use super::{Vehicle, swept_area};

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
        vehicle: &Vehicle,
        limits: Limits,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let (map, body) = (vehicle.map(), &vehicle.body);
        meter.hold(BYTES_PER_CELL * (map.size().height() + 2) * (map.size().width() + 2))?;
        let (mut steps, mut turns): (Vec<Mask>, Vec<Mask>) = (Vec::new(), Vec::new());
        let mut impassable = !&Mask::new(map.size());
        let is_symmetric = body.is_symmetric();
        for (heading, ahead) in AHEAD.into_iter().enumerate() {
            meter.tick(0)?;
            if heading >= 4 && is_symmetric {
                // Facing the other way, it sweeps the same cells.
                steps.push(steps[heading - 4].eroded([ahead]));
                turns.push(turns[heading - 4].clone());
                continue;
            }
            let step = map.eroded(swept_area::stepping(body, heading));
            // A diagonal step of a path needs one of the cells beside it.
            for passed in [Offset::ZERO, ahead, Offset::new(0, ahead.cols)] {
                impassable = &impassable & &step.eroded([-passed]);
            }
            steps.push(step);
            meter.tick(0)?;
            turns.push(map.eroded(swept_area::turning(body, heading)));
        }
        impassable.set(vehicle.goal, vehicle.goal_headings == 0);
        let terrain = Terrain::new(&impassable).diagonals(Diagonals::Cutting);
        let mut finder = terrain.finder().limits(limits.after(meter.stats()));
        let field = finder.field([vehicle.goal])?;
        meter.tick(finder.stats().states)?;
        // A symmetric body can do the same at opposite headings.
        let headings = if is_symmetric { 4 } else { 8 };
        let turn_bound = TurnBound::new(vehicle, &steps[..headings], &turns[..headings], meter)?;
        Ok(Self {
            steps,
            turns,
            field,
            turn_bound,
        })
    }
}
