//! Tables that stop a job with [`Limit::Memory`] where a plain vector would abort the program.

use std::hint::black_box;

use super::Limit;

/// The bytes that a job's tables hold, and the most that they may.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory {
    held: usize,
    pub(crate) cap: usize,
    /// Whether the tables pass from thread to thread.
    is_shared: bool,
}

impl Memory {
    pub(crate) fn new(cap: usize) -> Self {
        Self::among(1, cap)
    }

    /// For tables that any of this many workers may make grow.
    pub(crate) fn among(workers: usize, cap: usize) -> Self {
        Self {
            held: 0,
            cap,
            is_shared: workers > 1,
        }
    }

    /// The bytes that may still be claimed.
    pub(crate) fn free(&self) -> usize {
        self.cap.saturating_sub(self.held)
    }

    /// Counts bytes that are about to be allocated.
    pub(crate) fn claim(&mut self, bytes: usize) -> Result<(), Limit> {
        if bytes > self.free() {
            return Err(Limit::Memory);
        }
        self.held += bytes;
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
        let item_bytes = size_of::<T>().max(1);
        let is_small = length * item_bytes < 1 << 20;
        let usual_growth = if is_small {
            let first_capacity = (1024 / item_bytes).clamp(4, 256);
            length.max(first_capacity)
        } else {
            length / 4
        };
        let more = more.max(usual_growth);
        let unused = table.capacity() - length;
        self.claim((more - unused).saturating_mul(size_of::<T>()))?;
        if self.is_shared && is_small {
            // While `realloc` copies, it may lock out the thread that the memory came from.
            let mut larger = Vec::new();
            let wanted = length.saturating_add(more);
            larger
                .try_reserve_exact(wanted)
                .map_err(|_| Limit::Memory)?;
            larger.append(table);
            *table = larger;
            return Ok(());
        }
        table.try_reserve_exact(more).map_err(|_| Limit::Memory)
    }

    /// [`zeros`], counted.
    pub(crate) fn zeros<T: Clone + Default>(&mut self, length: usize) -> Result<Vec<T>, Limit> {
        self.claim(length.saturating_mul(size_of::<T>()))?;
        zeros(length)
    }
}

/// Counts a large table of [`zeros`] page by page, as the system provides it.
#[derive(Debug)]
pub(crate) struct TouchedPages {
    is_touched: Vec<bool>,
}

impl TouchedPages {
    const BYTES: usize = 4096;

    /// For this table, of which nothing is written yet.
    pub(crate) fn of<T>(table: &[T]) -> Result<Self, Limit> {
        let is_touched = zeros(size_of_val(table).div_ceil(Self::BYTES))?;
        Ok(Self { is_touched })
    }

    /// Call it before the item at this index is first written.
    #[inline]
    pub(crate) fn touch<T>(&mut self, index: usize, memory: &mut Memory) -> Result<(), Limit> {
        let is_touched = &mut self.is_touched[index * size_of::<T>() / Self::BYTES];
        if !*is_touched {
            memory.claim(Self::BYTES)?;
            *is_touched = true;
        }
        Ok(())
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
