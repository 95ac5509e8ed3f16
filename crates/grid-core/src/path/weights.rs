//! The weights of a map's cells, with the least of them kept up to date.

use std::cmp::Ordering;

/// The stored weight of a solid cell.
const SOLID: f32 = 0.0;

/// The cells that are scanned when the last of the lightest among them changes.
const BLOCK: usize = 4096;

/// A user's weight as it is stored. The bounds keep the cost of a step a normal `f32`.
#[inline]
pub(super) fn stored(weight: Option<impl Into<f64>>) -> f32 {
    match weight.map(Into::into) {
        Some(weight) if weight > 0.0 && weight < f64::INFINITY => weight.clamp(1e-30, 1e30) as f32,
        _ => SOLID,
    }
}

/// The greatest power of two that is at most this positive number.
#[inline]
pub(super) fn power_of_two_below(number: f64) -> f64 {
    const EXPONENT: u64 = 0x7FF << 52;
    f64::from_bits(number.to_bits() & EXPONENT)
}

/// The least weight of some open cells, and how many of them have it.
#[derive(Clone, Copy, Debug)]
struct Lightest {
    weight: f32,
    count: usize,
}

impl Lightest {
    const NONE: Self = Self {
        weight: f32::MAX,
        count: 0,
    };

    fn of(weights: &[f32]) -> Self {
        // Positive floats sort as their bits do, and subtracting 1 sends solid cells to the end.
        let least = weights
            .iter()
            .map(|weight| weight.to_bits().wrapping_sub(1))
            .min();
        let Some(bits) = least.and_then(|least| least.checked_add(1)) else {
            return Self::NONE;
        };
        Self {
            weight: f32::from_bits(bits),
            count: weights.iter().filter(|it| it.to_bits() == bits).count(),
        }
    }

    fn merged(self, other: Self) -> Self {
        match self.weight.total_cmp(&other.weight) {
            Ordering::Less => self,
            Ordering::Greater => other,
            Ordering::Equal => Self {
                weight: self.weight,
                count: self.count + other.count,
            },
        }
    }

    /// Follows a change of one cell. A count of 0 then means that the least weight is unknown.
    fn replace(&mut self, old: f32, new: f32) {
        if old.to_bits() == self.weight.to_bits() {
            self.count -= 1;
        }
        *self = self.merged(Self::of(&[new]));
    }
}

/// A weight for each index, which is 0 where the cell is solid.
#[derive(Clone, Debug)]
pub(super) struct Weights {
    values: Vec<f32>,
    lightest_by_block: Vec<Lightest>,
    lightest: Lightest,
    open_cells: usize,
}

impl Weights {
    /// The values must be [`stored`] ones.
    pub(super) fn new(values: Vec<f32>) -> Self {
        let lightest_by_block: Vec<Lightest> = values.chunks(BLOCK).map(Lightest::of).collect();
        Self {
            lightest: lightest_of_all(&lightest_by_block),
            lightest_by_block,
            open_cells: values.iter().filter(|&&weight| weight > SOLID).count(),
            values,
        }
    }

    #[inline]
    pub(super) fn values(&self) -> &[f32] {
        &self.values
    }

    #[inline]
    pub(super) fn is_open(&self, index: usize) -> bool {
        self.values[index] > SOLID
    }

    /// The weight as users see it.
    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<f64> {
        self.is_open(index).then(|| self.values[index].into())
    }

    pub(super) fn set(&mut self, index: usize, weight: f32) {
        let old = std::mem::replace(&mut self.values[index], weight);
        self.open_cells += usize::from(weight > SOLID);
        self.open_cells -= usize::from(old > SOLID);

        let block = index / BLOCK;
        self.lightest_by_block[block].replace(old, weight);
        if self.lightest_by_block[block].count == 0 {
            let end = self.values.len().min((block + 1) * BLOCK);
            self.lightest_by_block[block] = Lightest::of(&self.values[block * BLOCK..end]);
        }
        self.lightest.replace(old, weight);
        if self.lightest.count == 0 {
            self.lightest = lightest_of_all(&self.lightest_by_block);
        }
    }

    /// The least weight of an open cell, or 1 if there is none.
    #[inline]
    pub(super) fn lightest(&self) -> f32 {
        if self.open_cells == 0 {
            1.0
        } else {
            self.lightest.weight
        }
    }

    /// Whether all open cells weigh the same.
    #[inline]
    pub(super) fn is_uniform(&self) -> bool {
        self.lightest.count == self.open_cells
    }

    /// The median weight of a sample of the open cells.
    pub(super) fn typical(&self) -> f32 {
        let open = self.values.iter().copied().filter(|&weight| weight > SOLID);
        let mut sample: Vec<f32> = open.step_by(self.open_cells / 1000 + 1).collect();
        sample.sort_unstable_by(f32::total_cmp);
        sample.get(sample.len() / 2).copied().unwrap_or(1.0)
    }
}

fn lightest_of_all(blocks: &[Lightest]) -> Lightest {
    blocks
        .iter()
        .copied()
        .fold(Lightest::NONE, Lightest::merged)
}
