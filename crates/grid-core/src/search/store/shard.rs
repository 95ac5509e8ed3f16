//! One shard of a wide breadth-first search, and the worker that fills its inboxes.

use std::hash::Hash;
use std::ops::Range;

use super::states::Store;
use super::table::{Table, long_hash};
use crate::Limit;
use crate::limits::memory::{Memory, prefetch};
use crate::search::problem::Problem;
use crate::search::space::StateSpace;
use crate::search::successors::Successors;

/// The most shards that a [`StateId`] can name.
pub(super) const MOST_SHARDS: usize = 64;
const NUMBER_BITS: u32 = 32 - MOST_SHARDS.ilog2();
const MOST_STATES: usize = (1 << NUMBER_BITS) - 1;

/// A shard and a number in it. A layer is expanded in the order of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct StateId(u32);

impl StateId {
    /// Names no state.
    pub(crate) const NONE: Self = Self(u32::MAX);

    #[inline]
    pub(super) fn new(shard: usize, number: usize) -> Self {
        Self((shard << NUMBER_BITS | number) as u32)
    }

    pub(super) fn shard(self) -> usize {
        (self.0 >> NUMBER_BITS) as usize
    }

    pub(super) fn number(self) -> usize {
        self.0 as usize & MOST_STATES
    }
}

/// What a search keeps beside each state.
pub(crate) trait Label: Send + Sync + Sized {
    /// Whether [`merge`](Label::merge) does anything.
    const MERGES: bool = false;

    /// What a move hands to its successor, from the state that has this label.
    fn inherit(&self, parent: StateId) -> Self;

    /// Takes in the label of another move to the same state of the newest layer.
    fn merge(&mut self, _other: Self) {}
}

/// A successor on its way to its shard.
pub(crate) struct Message<S, L> {
    state: S,
    label: L,
    hash: u32,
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
    const SLOT_AHEAD: usize = 24;
    const STATE_AHEAD: usize = 12;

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

    pub(super) fn reserve(&mut self, more: usize) -> Result<(), Limit> {
        if self.store.len() + more > MOST_STATES {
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

/// Some states of one shard that follow each other.
#[derive(Clone)]
pub(super) struct Stretch {
    pub(super) shard: usize,
    pub(super) numbers: Range<usize>,
}

/// Expands its share of a round, and sorts the successors by their shards.
#[repr(align(128))]
pub(crate) struct Worker<S, L> {
    pub(super) share: Vec<Stretch>,
    /// One for each shard.
    pub(super) outboxes: Vec<Vec<Message<S, L>>>,
    memory: Memory,
}

impl<S: Hash, L: Label> Worker<S, L> {
    pub(super) fn new(shards: usize, memory: Memory) -> Self {
        Self {
            share: Vec::new(),
            outboxes: std::iter::repeat_with(Vec::new).take(shards).collect(),
            memory,
        }
    }

    pub(super) fn expand<P>(
        &mut self,
        problem: &Problem<'_, P>,
        shards: &[Shard<S, L>],
    ) -> Result<(), Limit>
    where
        P: StateSpace<State = S> + ?Sized,
    {
        let mut next = Successors::with_room();
        for stretch in &self.share {
            let shard = &shards[stretch.shard];
            for number in stretch.numbers.clone() {
                let parent = StateId::new(stretch.shard, number);
                let parent_label = &shard.labels[number];
                for (_, state) in next.of(problem.puzzle, &shard.store.items()[number]) {
                    let state = problem.canonical(state);
                    let long_hash = long_hash(&state);
                    let message = Message {
                        state,
                        label: parent_label.inherit(parent),
                        hash: long_hash as u32,
                    };
                    let outbox = &mut self.outboxes[shard_of(long_hash, shards.len())];
                    self.memory.push(outbox, message)?;
                }
            }
        }
        Ok(())
    }
}
