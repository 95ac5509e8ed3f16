//! What the moves of the lattice cost, in whole units.

use std::f64::consts::{FRAC_PI_4, SQRT_2};

use super::pose::Motion;
use crate::drive::steering::Steering;

/// The units in a cell. √2 times as many are a whole number to nine digits.
const UNITS_PER_CELL: f64 = 13_860.0;

#[derive(Clone, Debug)]
pub(super) struct Prices {
    /// By motion: at a straight heading, and at a diagonal one.
    by_motion: [[u64; 2]; 4],
    /// The fewest units that driving the length of a cell costs.
    pub(super) least_per_cell: f64,
    pub(super) may_reverse: bool,
}

impl Prices {
    pub(super) fn new(steering: Steering, cells: usize) -> Self {
        let may_reverse = steering.backward_cost.is_finite();
        let reverse_cost = if may_reverse {
            steering.backward_cost
        } else {
            1.0
        };
        // Cheap reversing needs finer units.
        let unit = UNITS_PER_CELL * (0.5 / reverse_cost).ceil().min(1e4);
        // No move is free, so that a route has no needless ones.
        let in_units = |cost: f64| ((cost * unit).round() as u64).max(1);
        let forward = [1.0, SQRT_2].map(in_units);
        let backward = [reverse_cost, reverse_cost * SQRT_2].map(in_units);

        // Once a turn costs more than driving through every pose, its price changes no route.
        let all_driving = 8.0 * f64::from(cells as u32) * SQRT_2 * reverse_cost.max(1.0);
        let turn = [in_units((steering.turn_cost * FRAC_PI_4).min(all_driving)); 2];

        let per_cell = |price: u64, length: f64| f64::from(price.min(1 << 31) as u32) / length;
        let least_per_cell = [forward, backward]
            .map(|[straight, diagonal]| per_cell(straight, 1.0).min(per_cell(diagonal, SQRT_2)))
            .into_iter()
            .fold(unit, f64::min);
        Self {
            by_motion: [forward, backward, turn, turn],
            least_per_cell,
            may_reverse,
        }
    }

    #[inline]
    pub(super) fn of(&self, motion: Motion, heading: u8) -> u64 {
        self.by_motion[motion as usize][usize::from(heading % 2)]
    }
}
