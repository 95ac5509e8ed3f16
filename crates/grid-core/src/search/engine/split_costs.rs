//! Costs of 64 bits that take 32 for as long as they are small.

use crate::Limit;
use crate::limits::memory::Memory;

/// The upper halves of costs, by number. It stays empty while they all fit in 32 bits.
#[derive(Default)]
pub(super) struct HighCosts(Vec<u32>);

impl HighCosts {
    /// The whole cost, given its lower half.
    #[inline]
    pub(super) fn get(&self, number: usize, low: u32) -> u64 {
        let high = self.0.get(number).copied().unwrap_or(0);
        u64::from(high) << 32 | u64::from(low)
    }

    /// Keeps the upper half, and returns the lower.
    #[inline]
    pub(super) fn set(
        &mut self,
        number: usize,
        cost: u64,
        memory: &mut Memory,
    ) -> Result<u32, Limit> {
        let high = (cost >> 32) as u32;
        if high != 0 || !self.0.is_empty() {
            self.set_high(number, high, memory)?;
        }
        Ok(cost as u32)
    }

    #[inline(never)]
    fn set_high(&mut self, number: usize, high: u32, memory: &mut Memory) -> Result<(), Limit> {
        let missing = (number + 1).saturating_sub(self.0.len());
        memory.reserve(&mut self.0, missing)?;
        self.0.resize(self.0.len() + missing, 0);
        self.0[number] = high;
        Ok(())
    }
}
