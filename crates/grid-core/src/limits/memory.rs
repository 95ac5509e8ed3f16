//! Tables that stop a job with [`Limit::Memory`] where a plain vector would abort the program.

use std::hint::black_box;

use super::Limit;

/// The bytes that a job's tables hold, and the most that they may.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory {
    held: usize,
    pub(crate) cap: usize,
}

impl Memory {
    pub(crate) fn new(cap: usize) -> Self {
        Self { held: 0, cap }
    }

    /// The bytes that may still be claimed.
    pub(crate) fn free(&self) -> usize {
        self.cap.saturating_sub(self.held)
    }

    /// Counts bytes that are about to be allocated.
    pub(crate) fn claim(&mut self, bytes: usize) -> Result<(), Limit> {
        self.held = self
            .held
            .checked_add(bytes)
            .filter(|&held| held <= self.cap)
            .ok_or(Limit::Memory)?;
        Ok(())
    }

    pub(crate) fn release<T>(&mut self, table: Vec<T>) {
        self.held = self.held.saturating_sub(table.capacity() * size_of::<T>());
        drop(table);
    }

    /// Makes room for `more` items.
    #[inline]
    pub(crate) fn reserve<T>(&mut self, table: &mut Vec<T>, more: usize) -> Result<(), Limit> {
        if table.capacity() - table.len() < more {
            self.grow(table, more)
        } else {
            Ok(())
        }
    }

    #[inline]
    pub(crate) fn push<T>(&mut self, table: &mut Vec<T>, item: T) -> Result<(), Limit> {
        self.reserve(table, 1)?;
        table.push(item);
        Ok(())
    }

    /// A large table grows by a quarter, which allocators do by moving pages rather than bytes.
    #[cold]
    fn grow<T>(&mut self, table: &mut Vec<T>, more: usize) -> Result<(), Limit> {
        let length = table.len();
        let more = more.max(if length * size_of::<T>() < 1 << 20 {
            length.max(4).max((1024 / size_of::<T>().max(1)).min(256))
        } else {
            length / 4
        });
        self.claim((more - (table.capacity() - length)).saturating_mul(size_of::<T>()))?;
        table.try_reserve_exact(more).map_err(|_| Limit::Memory)
    }

    /// [`zeros`], counted.
    pub(crate) fn zeros<T: Clone + Default>(&mut self, length: usize) -> Result<Vec<T>, Limit> {
        self.claim(length.saturating_mul(size_of::<T>()))?;
        zeros(length)
    }
}

/// Asks for the memory, unless it is very little, and hands it back untouched.
pub(crate) fn room_for<T>(length: usize) -> Result<(), Limit> {
    if length.saturating_mul(size_of::<T>()) < 1 << 16 {
        return Ok(());
    }
    let mut probe = Vec::<T>::new();
    probe.try_reserve_exact(length).map_err(|_| Limit::Memory)?;
    black_box(&probe);
    Ok(())
}

/// A table of zeros. `vec!` leaves pages that are never used untouched, but aborts on failure, so ask first.
pub(crate) fn zeros<T: Clone + Default>(length: usize) -> Result<Vec<T>, Limit> {
    room_for::<T>(length)?;
    Ok(vec![T::default(); length])
}

/// Starts to load the item into the cache, so that several cache misses overlap.
#[inline]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    safe_arch::prefetch_t0(item);
    #[cfg(not(target_arch = "x86_64"))]
    black_box(item);
}
