//! The steps between square cells, and what they cost.

use super::weights::power_of_two_below;
use crate::{Offset, Pos};

/// Whether a path may step to a corner neighbour, at √2 times the cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Diagonals {
    /// Only to edge neighbours.
    #[default]
    Never,
    /// If both cells beside the step are open.
    NoCutting,
    /// If at least one of them is.
    Cutting,
}

/// The steps, clockwise from up. The odd ones are diagonal.
pub(super) const STEPS: [Offset; 8] = [
    Offset::new(-1, 0),
    Offset::new(-1, 1),
    Offset::new(0, 1),
    Offset::new(1, 1),
    Offset::new(1, 0),
    Offset::new(1, -1),
    Offset::new(0, -1),
    Offset::new(-1, -1),
];

/// The lengths of a straight and a diagonal step, in the scale in which searches add up costs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lengths {
    pub(super) straight: u32,
    pub(super) diagonal: u32,
}

impl Lengths {
    /// A corner neighbour is two steps away.
    pub(super) const MANHATTAN: Self = Self {
        straight: 1,
        diagonal: 2,
    };

    /// Their ratio is √2 to twelve digits.
    pub(super) const OCTILE: Self = Self {
        straight: 470_832,
        diagonal: 665_857,
    };

    #[inline]
    pub(super) const fn new(has_diagonals: bool) -> Self {
        if has_diagonals {
            Self::OCTILE
        } else {
            Self::MANHATTAN
        }
    }

    /// What a search's costs are divided by to give a path's.
    #[inline]
    pub(super) fn scale(self) -> f64 {
        f64::from(self.straight)
    }

    /// The cost of the step with this number onto a cell of this weight.
    ///
    /// It has only the 24 bits of an `f32`, so that sums of it in an `f64` are exact, and paths of
    /// the same steps in another order tie.
    #[expect(clippy::cast_precision_loss, reason = "a length has 20 bits")]
    #[inline]
    pub(super) fn cost(self, step: usize, weight: f32) -> f64 {
        let length = if step.is_multiple_of(2) {
            self.straight
        } else {
            self.diagonal
        };
        f64::from(weight * length as f32)
    }
}

/// The cost between two cells on open ground of one weight.
#[derive(Clone, Copy, Debug)]
pub(super) struct OpenGround {
    /// The costs of the two steps are whole multiples of this.
    quantum: f64,
    straight: u64,
    diagonal: u64,
}

impl OpenGround {
    #[inline]
    pub(super) fn new(lengths: Lengths, weight: f32) -> Self {
        let straight = lengths.cost(0, weight);
        let quantum = power_of_two_below(straight) * f64::from(f32::EPSILON);
        Self {
            quantum,
            straight: (straight / quantum) as u64,
            diagonal: (lengths.cost(1, weight) / quantum) as u64,
        }
    }

    #[expect(clippy::cast_precision_loss, reason = "it has more bits than a weight")]
    #[inline]
    pub(super) fn cost(self, from: Pos, to: Pos) -> f64 {
        // A signed number converts in one instruction.
        from.octile(to, self.straight, self.diagonal) as i64 as f64 * self.quantum
    }
}
