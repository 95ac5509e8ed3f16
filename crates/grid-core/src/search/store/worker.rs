//! Expands a share of a sharded search's round, and sorts the successors by their shards.

use std::hash::Hash;
use std::mem::needs_drop;
use std::ops::Range;

use super::shard::{Label, Message, Shard, StateId, shard_of};
use super::table::long_hash;
use crate::Limit;
use crate::limits::memory::{Memory, prefetch};
use crate::search::problem::Problem;
use crate::search::space::StateSpace;
use crate::search::successors::Successors;

/// How many states ahead a state's parent is loaded.
const PARENT_AHEAD: usize = 16;
/// How many messages ahead an outbox is loaded.
const OUTBOX_AHEAD: usize = 8;
/// How many states that own heap memory are looked up together.
const SIFTED_TOGETHER: usize = 16;

/// Some states of one shard that follow each other.
#[derive(Clone)]
pub(super) struct Stretch {
    pub(super) shard: usize,
    pub(super) numbers: Range<usize>,
}

struct Addressed<S, L> {
    shard: usize,
    message: Message<S, L>,
}

/// It has cache lines of its own, since neighbours are written by different threads.
#[repr(align(128))]
pub(crate) struct Worker<S, L> {
    pub(super) share: Vec<Stretch>,
    /// One for each shard.
    pub(super) outboxes: Vec<Vec<Message<S, L>>>,
    /// States that own heap memory wait here, and are sent only if they are not known already. An
    /// allocator is quick only where a thread soon frees what it has taken.
    unsifted: Vec<Addressed<S, L>>,
    memory: Memory,
}

impl<S: Eq + Hash, L: Label> Worker<S, L> {
    pub(super) fn new(shards: usize, memory: Memory) -> Self {
        Self {
            share: Vec::new(),
            outboxes: std::iter::repeat_with(Vec::new).take(shards).collect(),
            unsifted: Vec::new(),
            memory,
        }
    }

    pub(super) fn expand<P: StateSpace<State = S> + ?Sized>(
        &mut self,
        problem: &Problem<'_, P>,
        shards: &[Shard<S, L>],
    ) -> Result<(), Limit> {
        for index in 0..self.share.len() {
            self.expand_stretch(problem, shards, self.share[index].clone())?;
        }
        self.sift(shards)
    }

    fn expand_stretch<P: StateSpace<State = S> + ?Sized>(
        &mut self,
        problem: &Problem<'_, P>,
        shards: &[Shard<S, L>],
        stretch: Stretch,
    ) -> Result<(), Limit> {
        let mut next = Successors::with_room();
        let home = &shards[stretch.shard];
        for number in stretch.numbers {
            if let Some(later) = home.labels.get(number + PARENT_AHEAD)
                && let Some(state) = state_at(shards, later.parent())
            {
                prefetch(state);
            }
            let label = &home.labels[number];
            let parent = state_at(shards, label.parent());
            for (_, state) in next.of(problem.puzzle, &home.store.items()[number]) {
                let state = problem.canonical(state);
                if !needs_drop::<S>() && parent == Some(&state) {
                    continue;
                }
                let long_hash = long_hash(&state);
                let shard = shard_of(long_hash, shards.len());
                let message = Message {
                    state,
                    label: label.inherit(StateId::new::<S>(stretch.shard, number)),
                    hash: long_hash as u32,
                };
                if needs_drop::<S>() {
                    shards[shard].store.prefetch(message.hash);
                    self.unsifted.push(Addressed { shard, message });
                } else {
                    self.send(shard, message)?;
                }
            }
            if needs_drop::<S>() && self.unsifted.len() >= SIFTED_TOGETHER {
                self.sift(shards)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn send(&mut self, shard: usize, message: Message<S, L>) -> Result<(), Limit> {
        let outbox = &mut self.outboxes[shard];
        self.memory.push(outbox, message)?;
        // There are more boxes than the processor can follow by itself.
        if let Some(later) = outbox.spare_capacity_mut().get(OUTBOX_AHEAD) {
            prefetch(later);
        }
        Ok(())
    }

    fn sift(&mut self, shards: &[Shard<S, L>]) -> Result<(), Limit> {
        let mut unsifted = std::mem::take(&mut self.unsifted);
        for Addressed { shard, message } in &unsifted {
            shards[*shard].store.prefetch_item(message.hash);
        }
        for Addressed { shard, message } in unsifted.drain(..) {
            if !shards[shard].has_no_use_for(&message) {
                self.send(shard, message)?;
            }
        }
        self.unsifted = unsifted;
        Ok(())
    }
}

#[inline]
fn state_at<S, L>(shards: &[Shard<S, L>], id: StateId) -> Option<&S> {
    if id == StateId::NONE {
        return None;
    }
    Some(&shards[id.shard::<S>()].store.items()[id.number::<S>()])
}
