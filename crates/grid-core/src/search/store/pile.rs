//! When a shard should sweep its arrivals, and when sweeps no longer pay.

/// What a pile may take for each distinct state, which is about what a table would.
const BYTES_PER_STATE: usize = 12;
/// A sweep beats a table while it reads at most this much of the old states for each arrival.
const REREAD_BYTES_PER_ARRIVAL: u64 = 32;
/// A smaller state is read no faster.
const LEAST_STATE_BYTES: usize = 8;

/// The states at the end of a shard that may repeat earlier ones.
#[derive(Clone, Copy, Default)]
pub(super) struct Pile {
    pub(super) arrivals: usize,
    /// The bytes of old states that sweeps may still read. So their time is linear in the arrivals.
    credit: u64,
}

impl Pile {
    /// Whether it should be swept before the layer ends.
    pub(super) fn is_high<S, L>(self, distinct: usize) -> bool {
        self.arrivals * (size_of::<S>() + size_of::<L>()) > distinct * BYTES_PER_STATE
    }

    /// The empty pile that a sweep leaves, or `None` if it is time for a table.
    pub(super) fn swept<S>(self, distinct: usize) -> Option<Self> {
        let earned = self.arrivals as u64 * REREAD_BYTES_PER_ARRIVAL;
        let spent = distinct as u64 * size_of::<S>().max(LEAST_STATE_BYTES) as u64;
        Some(Self {
            arrivals: 0,
            credit: (self.credit + earned).checked_sub(spent)?,
        })
    }
}
