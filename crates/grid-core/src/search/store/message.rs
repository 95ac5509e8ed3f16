//! How a sharded search names its states, and what it sends from one shard to another.

use std::mem::needs_drop;

/// The shards of a wide search: enough that one fits in the cache, and few enough that their boxes do.
///
/// States that own heap memory are compared fastest in the order they were allocated. So they stay in
/// one shard, and the threads share only their expansion.
pub(super) const fn shard_count<S>() -> usize {
    if needs_drop::<S>() { 1 } else { 128 }
}

/// How many numbers there are in each shard.
pub(super) const fn shard_span<S>() -> u64 {
    (1 << 32) / shard_count::<S>() as u64
}

/// A shard and a number in it, for states of some type `S`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StateId(u32);

impl StateId {
    /// Names no state.
    pub(crate) const NONE: Self = Self(u32::MAX);

    #[inline]
    pub(super) fn new<S>(shard: usize, number: usize) -> Self {
        Self((shard as u64 * shard_span::<S>() + number as u64) as u32)
    }

    #[inline]
    pub(super) fn shard<S>(self) -> usize {
        (u64::from(self.0) / shard_span::<S>()) as usize
    }

    #[inline]
    pub(super) fn number<S>(self) -> usize {
        (u64::from(self.0) % shard_span::<S>()) as usize
    }
}

/// What a search keeps beside each state.
pub(crate) trait Label: Clone + Send + Sync {
    /// Whether [`merge`](Label::merge) does anything.
    const MERGES: bool = false;
    /// Whether the search ends at the first move to a goal. If so, it must tell its
    /// [`parent`](Label::parent).
    const SEEKS_GOAL: bool = false;

    /// What a move hands to its successor, from the state that has this label.
    fn inherit(&self, parent: StateId) -> Self;

    /// The state from which this one was reached, if the label tells. A move back there is not sent.
    fn parent(&self) -> StateId {
        StateId::NONE
    }

    /// Takes in the label of another move to the same state of the newest layer.
    fn merge(&mut self, _other: &Self) {}
}

/// A successor, with what its move has handed to it.
pub(crate) struct Reached<S, L> {
    pub(crate) state: S,
    pub(crate) label: L,
}

/// A successor on its way to its shard.
pub(crate) struct Message<S, L> {
    pub(super) state: S,
    pub(super) label: L,
    pub(super) hash: u32,
}

/// The shard of a state, among a power of two of them. Its bits are not those that a table uses.
#[inline]
pub(super) fn shard_of(long_hash: u64, shards: usize) -> usize {
    (long_hash >> 32) as usize & (shards - 1)
}
