//! Expands a share of a sharded search's round, and sorts the successors by their shards.

use std::hash::Hash;
use std::mem::needs_drop;
use std::ops::Range;

use super::shard::{Label, Message, Shard, StateId, shard_of};
use super::sieve::push_if;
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
    /// Messages wait here until there are enough to be sent together.
    unsent: Vec<Addressed<S, L>>,
    memory: Memory,
}

impl<S: Eq + Hash, L: Label> Worker<S, L> {
    const SENT_TOGETHER: usize = if needs_drop::<S>() { 16 } else { 128 };

    pub(super) fn new(shards: usize, memory: Memory) -> Self {
        Self {
            share: Vec::new(),
            outboxes: std::iter::repeat_with(Vec::new).take(shards).collect(),
            unsent: Vec::new(),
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
        Ok(())
    }

    fn expand_stretch<P: StateSpace<State = S> + ?Sized>(
        &mut self,
        problem: &Problem<'_, P>,
        shards: &[Shard<S, L>],
        stretch: Stretch,
    ) -> Result<(), Limit> {
        let mut next = Successors::with_room();
        let mut unsent = std::mem::take(&mut self.unsent);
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
                let leads_back = !needs_drop::<S>() && parent == Some(&state);
                let long_hash = long_hash(&state);
                let shard = shard_of(long_hash, shards.len());
                let message = Message {
                    state,
                    label: label.inherit(StateId::new::<S>(stretch.shard, number)),
                    hash: long_hash as u32,
                };
                if needs_drop::<S>() {
                    shards[shard].store.prefetch(message.hash);
                }
                push_if(&mut unsent, Addressed { shard, message }, !leads_back);
            }
            if unsent.len() >= Self::SENT_TOGETHER {
                self.send(&mut unsent, shards)?;
            }
        }
        self.send(&mut unsent, shards)?;
        self.unsent = unsent;
        Ok(())
    }

    /// States that own heap memory are sent only if they are not known already: an allocator is quick
    /// only where a thread soon frees what it has taken.
    fn send(
        &mut self,
        unsent: &mut Vec<Addressed<S, L>>,
        shards: &[Shard<S, L>],
    ) -> Result<(), Limit> {
        if needs_drop::<S>() {
            for Addressed { shard, message } in &*unsent {
                shards[*shard].store.prefetch_item(message.hash);
            }
        }
        let outboxes = self.outboxes.as_mut_slice();
        for Addressed { shard, message } in unsent.drain(..) {
            if needs_drop::<S>() && shards[shard].has_no_use_for(&message) {
                continue;
            }
            let outbox = &mut outboxes[shard];
            self.memory.push(outbox, message)?;
            // There are more boxes than the processor can follow by itself.
            if let Some(later) = outbox.spare_capacity_mut().get(OUTBOX_AHEAD) {
                prefetch(later);
            }
        }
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
