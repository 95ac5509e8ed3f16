//! One shard of a wide breadth-first search.

use std::hash::Hash;
use std::mem::needs_drop;
use std::ops::Range;

use super::states::Store;
use super::table::Table;
use crate::Limit;
use crate::limits::memory::{Memory, prefetch};

/// The shards of a wide search.
///
/// States that own heap memory are compared fastest in the order they were allocated. So they stay in
/// one shard, and the threads share only their expansion.
pub(super) const fn shard_count<S>() -> usize {
    if needs_drop::<S>() { 1 } else { 64 }
}

/// How many numbers there are in each shard.
const fn shard_span<S>() -> u64 {
    (1 << 32) / shard_count::<S>() as u64
}

/// A shard and a number in it, for states of some type `S`. A layer is expanded in the order of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
pub(crate) trait Label: Send + Sync + Sized {
    /// Whether [`merge`](Label::merge) does anything.
    const MERGES: bool = false;

    /// What a move hands to its successor, from the state that has this label.
    fn inherit(&self, parent: StateId) -> Self;

    /// The state from which this one was reached, if the label tells. A move back there is not sent.
    fn parent(&self) -> StateId {
        StateId::NONE
    }

    /// Takes in the label of another move to the same state of the newest layer.
    fn merge(&mut self, _other: Self) {}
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

/// The states whose hashes fall to one shard, layer after layer.
///
/// It has cache lines of its own, since neighbours are written by different threads.
#[repr(align(128))]
pub(crate) struct Shard<S, L> {
    pub(super) store: Store<S>,
    /// By number.
    pub(super) labels: Vec<L>,
    /// The layer that is being expanded. The states after it are the next layer, so far.
    pub(super) layer: Range<usize>,
    /// One for each worker.
    pub(super) inboxes: Vec<Vec<Message<S, L>>>,
    pub(super) memory: Memory,
}

impl<S: Eq + Hash, L: Label> Shard<S, L> {
    /// How many messages ahead the table's slot is loaded, and then the state that it names.
    const SLOT_AHEAD: usize = 48;
    const STATE_AHEAD: usize = 16;

    pub(super) fn new(shards: usize, memory: Memory) -> Self {
        Self {
            store: Store::with_table(Table::one_of(shards)),
            labels: Vec::new(),
            layer: 0..0,
            inboxes: Vec::new(),
            memory,
        }
    }

    /// Stores the states in the inboxes that are new, in the order of the workers.
    pub(super) fn receive(&mut self) -> Result<(), Limit> {
        for worker in 0..self.inboxes.len() {
            if !self.inboxes[worker].is_empty() {
                let mut inbox = std::mem::take(&mut self.inboxes[worker]);
                self.receive_from(&mut inbox)?;
                self.inboxes[worker] = inbox;
            }
        }
        Ok(())
    }

    fn receive_from(&mut self, inbox: &mut Vec<Message<S, L>>) -> Result<(), Limit> {
        self.reserve(inbox.len())?;
        for message in inbox.iter().take(Self::SLOT_AHEAD) {
            self.store.prefetch(message.hash);
        }
        let mut messages = inbox.drain(..);
        while let Some(message) = messages.next() {
            if let Some(later) = messages.as_slice().get(..Self::SLOT_AHEAD) {
                self.store.prefetch(later[Self::SLOT_AHEAD - 1].hash);
                let number = self.store.prefetch_item(later[Self::STATE_AHEAD - 1].hash);
                if L::MERGES
                    && let Some(label) = self.labels.get(number)
                {
                    prefetch(label);
                }
            }
            match self.store.probe(message.hash, &message.state) {
                Ok(number) if L::MERGES && number >= self.layer.end => {
                    self.labels[number].merge(message.label);
                }
                Ok(_) => {}
                Err(vacancy) => {
                    self.store.fill(vacancy, message.state);
                    self.labels.push(message.label);
                }
            }
        }
        Ok(())
    }

    /// Whether the message would change nothing.
    pub(super) fn has_no_use_for(&self, message: &Message<S, L>) -> bool {
        let known = self.store.probe(message.hash, &message.state);
        known.is_ok_and(|number| !L::MERGES || number < self.layer.end)
    }

    pub(super) fn reserve(&mut self, more: usize) -> Result<(), Limit> {
        if (self.store.len() + more) as u64 >= shard_span::<S>() {
            return Err(Limit::Memory);
        }
        self.store.reserve(more, &mut self.memory)?;
        self.memory.reserve(&mut self.labels, more)
    }

    pub(super) fn relabel<M>(mut self, convert: impl Fn(L) -> M) -> Result<Shard<S, M>, Limit> {
        let mut labels = Vec::new();
        self.memory.reserve(&mut labels, self.labels.len())?;
        labels.extend(self.labels.drain(..).map(convert));
        self.memory.release(self.labels);
        Ok(Shard {
            store: self.store,
            labels,
            layer: self.layer,
            inboxes: Vec::new(),
            memory: self.memory,
        })
    }

    /// Drops the states before the layer that is being expanded.
    pub(super) fn forget_earlier_layers(&mut self) -> Result<(), Limit> {
        self.forget(self.layer.start)
    }

    /// Drops the states before the next layer.
    pub(super) fn forget_expanded_layers(&mut self) -> Result<(), Limit> {
        self.forget(self.layer.end)
    }

    fn forget(&mut self, count: usize) -> Result<(), Limit> {
        self.labels.drain(..count);
        self.layer = 0..self.layer.end - count;
        self.store.forget(count, &mut self.memory)
    }
}
