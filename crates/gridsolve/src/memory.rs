//! Whether a job on regions will fit in memory, which is asked first because a failed allocation aborts.

use grid_core::{Limit, Limits, Mask, Meter};

/// For the solid (`true`) or open regions of each mask, given the bytes for each row run and each cell.
pub(crate) fn room_for(
    masks: &[(&Mask, bool)],
    per_run: usize,
    per_cell: usize,
) -> Result<(), Limit> {
    let hold = |bytes| Meter::new(Limits::new()).hold(bytes);
    let at_worst = masks
        .iter()
        .map(|(mask, _)| mask.size().area() * (per_run + per_cell))
        .sum();
    hold(at_worst).or_else(|_| {
        let mut bytes = 0;
        for &(mask, solid) in masks {
            let mut previous = !solid;
            for (cell, value) in mask.iter() {
                if value == solid {
                    bytes += per_cell
                        + if cell.col == 0 || previous != solid {
                            per_run
                        } else {
                            0
                        };
                }
                previous = value;
            }
        }
        hold(bytes)
    })
}
