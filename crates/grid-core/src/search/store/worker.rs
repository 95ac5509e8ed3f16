//! Expands a share of a sharded search's round, and sorts the successors by their shards.

use std::hash::Hash;
use std::iter::repeat_with;
use std::mem::{needs_drop, replace, take};

use super::message::{Label, Message, Reached, StateId, shard_of};
use super::order::Stretch;
use super::shard::Shard;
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
const OUTBOX_AHEAD: usize = 4;

/// What ends a search in the middle of a round.
pub(super) enum Ending<S, L> {
    Goal(Reached<S, L>),
    Stopped(Limit),
}

/// It has cache lines of its own, since neighbours are written by different threads.
#[repr(align(128))]
pub(crate) struct Worker<S, L> {
    pub(super) share: Vec<Stretch>,
    /// One for each shard.
    pub(super) outboxes: Vec<Vec<Message<S, L>>>,
    /// What ended its share early.
    pub(super) ending: Option<Ending<S, L>>,
    /// Successors wait here until there are enough to be sent together.
    unsent: Vec<Reached<S, L>>,
    memory: Memory,
}

impl<S: Clone + Eq + Hash, L: Label> Worker<S, L> {
    const SENT_TOGETHER: usize = if needs_drop::<S>() { 16 } else { 128 };

    /// Workers whose messages take at most this many bytes in all.
    pub(super) fn team(workers: usize, shards: usize, bytes: usize) -> Vec<Self> {
        let new_worker = || Self {
            share: Vec::new(),
            outboxes: repeat_with(Vec::new).take(shards).collect(),
            ending: None,
            unsent: Vec::new(),
            memory: Memory::among(workers, bytes / workers),
        };
        repeat_with(new_worker).take(workers).collect()
    }

    pub(super) fn expand<P: StateSpace<State = S> + ?Sized>(
        &mut self,
        problem: &Problem<'_, P>,
        shards: &[Shard<S, L>],
    ) {
        self.ending = self.expand_share(problem, shards).err();
    }

    fn expand_share<P: StateSpace<State = S> + ?Sized>(
        &mut self,
        problem: &Problem<'_, P>,
        shards: &[Shard<S, L>],
    ) -> Result<(), Ending<S, L>> {
        let mut next = Successors::with_room();
        let mut unsent = take(&mut self.unsent);
        for place in 0..self.share.len() {
            let Stretch { shard, numbers } = self.share[place].clone();
            let states = &shards[shard].states[numbers.clone()];
            let labels = &shards[shard].labels[numbers.clone()];
            let load_parent = |index: usize| load(shards, labels.get(index)?.parent());
            let mut parent_ring: [_; PARENT_AHEAD] = std::array::from_fn(load_parent);

            for (index, (state, label)) in states.iter().zip(labels).enumerate() {
                let id = StateId::new::<S>(shard, numbers.start + index);
                let later_parent = load_parent(index + PARENT_AHEAD);
                let parent = replace(&mut parent_ring[index % PARENT_AHEAD], later_parent);
                for (_, state) in next.of(problem.puzzle, state) {
                    let state = problem.canonical(state);
                    let leads_back = parent == Some(&state);
                    let label = label.inherit(id);
                    push_if(&mut unsent, Reached { state, label }, !leads_back);
                }
                if unsent.len() >= Self::SENT_TOGETHER {
                    self.send(&mut unsent, problem, shards)?;
                }
            }
        }
        self.send(&mut unsent, problem, shards)?;
        self.unsent = unsent;
        Ok(())
    }

    /// Puts the successors into the outboxes, up to a goal.
    ///
    /// States that own heap memory are sent only if they are not known already: an allocator is quick
    /// only where a thread soon frees what it has taken.
    #[inline(never)]
    fn send<P: StateSpace<State = S> + ?Sized>(
        &mut self,
        unsent: &mut Vec<Reached<S, L>>,
        problem: &Problem<'_, P>,
        shards: &[Shard<S, L>],
    ) -> Result<(), Ending<S, L>> {
        let outboxes = self.outboxes.as_mut_slice();
        let sent_before = outboxes[0].len();
        for Reached { state, label } in unsent.drain(..) {
            if L::SEEKS_GOAL && problem.is_goal(&state) {
                return Err(Ending::Goal(Reached { state, label }));
            }
            let long_hash = long_hash(&state);
            let hash = long_hash as u32;
            let outbox = &mut outboxes[shard_of(long_hash, outboxes.len())];
            let message = Message { state, label, hash };
            self.memory.push(outbox, message).map_err(Ending::Stopped)?;
            // There are more boxes than the processor can follow by itself.
            if let Some(later) = outbox.spare_capacity_mut().get(OUTBOX_AHEAD) {
                prefetch(later);
            }
        }
        if needs_drop::<S>() {
            shards[0].drop_known(&mut outboxes[0], sent_before);
        }
        Ok(())
    }
}

/// The state, on its way into the cache. It is `None` for [`StateId::NONE`], and for a state that owns
/// heap memory, which is not worth a comparison.
#[inline]
fn load<S, L>(shards: &[Shard<S, L>], id: StateId) -> Option<&S> {
    if needs_drop::<S>() || id == StateId::NONE {
        return None;
    }
    let state = &shards[id.shard::<S>()].states[id.number::<S>()];
    prefetch(state);
    Some(state)
}
