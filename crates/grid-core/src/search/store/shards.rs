//! Breadth-first search on a store that is split by hash.
//!
//! In one large table every lookup misses the cache, and only one thread can insert. So a layer is
//! expanded in rounds of two steps, each of which any number of threads can share:
//!
//! ```text
//!                 1. expand                          2. receive
//! the layer   -> worker 0 -> an outbox a shard -\ /-> shard 0: the inbox of worker 0, then of 1
//! in order    -> worker 1 -> an outbox a shard -/ \-> shard 1: the inbox of worker 0, then of 1
//! ```
//!
//! Workers take consecutive shares of the layer, and a shard reads their boxes in that order. So each
//! shard meets its states in the order of one thread, however the layer is cut into rounds and shares.

use std::hash::Hash;
use std::iter::Peekable;
use std::mem::{needs_drop, swap};
use std::ops::Range;
use std::time::Duration;

use super::shard::{Label, Message, Shard, StateId, shard_count, shard_of};
use super::table::long_hash;
use super::threads::{OneThread, Threads};
use super::worker::{Stretch, Worker};
use crate::limits::memory::Memory;
use crate::search::problem::Problem;
use crate::search::space::StateSpace;
use crate::{Limit, Meter};

/// A smaller round is not worth waking the threads for.
const LEAST_SHARED_ROUND: usize = 1 << 10;
const FIRST_ROUND: usize = 1 << 8;
/// Limits and progress are seen to between rounds.
const LONGEST_ROUND: Duration = Duration::from_millis(50);
/// The messages of a round should stay in the last level of the cache.
const MOST_MESSAGE_BYTES: usize = 8 << 20;
/// What they may take however few states are stored.
const FEWEST_MESSAGE_BYTES: usize = 512 << 10;
/// Between those two, what they may take for each stored state, so that a small search stays small.
const MESSAGE_BYTES_PER_STATE: usize = 3;
/// What a state that owns heap memory counts for in a round. Allocators reuse few blocks faster.
const HEAP_STATE_BYTES: usize = 1024;

pub(crate) struct Shards<S, L> {
    by_hash: Vec<Shard<S, L>>,
    workers: Vec<Worker<S, L>>,
    /// What is left of the layer, the next to be expanded last.
    unexpanded: Vec<Stretch>,
    /// The states of the latest round.
    round: Vec<Stretch>,
    /// By shard, the number of the first state that the latest round stored.
    first_new: Vec<usize>,
    round_size: usize,
    /// For the messages of all workers.
    message_budget: usize,
}

impl<S: Eq + Hash, L: Label> Shards<S, L> {
    /// For a search whose layers are wide. It takes at most this many bytes.
    pub(crate) fn many(bytes: usize) -> Self {
        Self::new(shard_count::<S>(), bytes)
    }

    /// For a search that may stay small.
    pub(crate) fn one(bytes: usize) -> Self {
        Self::new(1, bytes)
    }

    fn new(count: usize, bytes: usize) -> Self {
        let message_budget = bytes / 8;
        let shard_budget = (bytes - message_budget) / count;
        let new_shard = || Shard::new(count, Memory::new(shard_budget));
        Self {
            by_hash: std::iter::repeat_with(new_shard).take(count).collect(),
            workers: Vec::new(),
            unexpanded: Vec::new(),
            round: Vec::new(),
            first_new: vec![0; count],
            round_size: FIRST_ROUND,
            message_budget,
        }
    }

    /// Whether it has fewer shards than a wide search.
    pub(crate) fn can_spread(&self) -> bool {
        self.by_hash.len() < shard_count::<S>()
    }

    /// Adds a state to the next layer. If it is there already, the labels are merged.
    pub(crate) fn insert(&mut self, state: S, label: L) -> Result<StateId, Limit> {
        let long_hash = long_hash(&state);
        let index = shard_of(long_hash, self.by_hash.len());
        let shard = &mut self.by_hash[index];
        shard.reserve(1)?;
        let number = match shard.store.probe(long_hash as u32, &state) {
            Ok(number) => {
                shard.labels[number].merge(label);
                number
            }
            Err(vacancy) => {
                shard.labels.push(label);
                shard.store.fill(vacancy, state)
            }
        };
        Ok(StateId::new::<S>(index, number))
    }

    pub(crate) fn state(&self, id: StateId) -> &S {
        &self.by_hash[id.shard::<S>()].store.items()[id.number::<S>()]
    }

    pub(crate) fn label(&self, id: StateId) -> &L {
        &self.by_hash[id.shard::<S>()].labels[id.number::<S>()]
    }

    /// The states that are held.
    pub(crate) fn len(&self) -> usize {
        self.by_hash.iter().map(|shard| shard.store.len()).sum()
    }

    /// Makes the next layer the one to expand, and returns its size.
    pub(crate) fn begin_layer(&mut self) -> usize {
        self.unexpanded.clear();
        let mut size = 0;
        for (index, shard) in self.by_hash.iter_mut().enumerate().rev() {
            shard.layer = shard.layer.end..shard.store.len();
            size += shard.layer.len();
            if !shard.layer.is_empty() {
                self.unexpanded.push(Stretch {
                    shard: index,
                    numbers: shard.layer.clone(),
                });
            }
        }
        size
    }

    /// The states of the layer that are yet to be expanded.
    pub(crate) fn layer_len(&self) -> usize {
        self.unexpanded.iter().map(|it| it.numbers.len()).sum()
    }

    pub(crate) fn is_layer_expanded(&self) -> bool {
        self.unexpanded.is_empty()
    }

    /// The states of the layer to expand, with their labels.
    pub(crate) fn layer(&self) -> impl Iterator<Item = (&S, &L)> {
        self.by_hash.iter().flat_map(|shard| {
            let states = &shard.store.items()[shard.layer.clone()];
            states.iter().zip(&shard.labels[shard.layer.clone()])
        })
    }

    /// Expands what is left of the layer.
    pub(crate) fn expand_layer<P, T>(
        &mut self,
        problem: &Problem<'_, P>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit>
    where
        P: StateSpace<State = S> + ?Sized,
        T: Threads<P>,
    {
        while !self.is_layer_expanded() {
            let expanded = self.expand_round::<P, T>(problem, meter)?;
            meter.count(expanded as u64);
        }
        Ok(())
    }

    /// Expands some more of the layer, and returns how many states that was, for the caller to count.
    pub(crate) fn expand_round<P, T>(
        &mut self,
        problem: &Problem<'_, P>,
        meter: &mut Meter<'_>,
    ) -> Result<usize, Limit>
    where
        P: StateSpace<State = S> + ?Sized,
        T: Threads<P>,
    {
        let size = meter.grant(self.round_size.min(self.layer_len()))?;
        let began = meter.stats().elapsed;
        self.hire(T::workers());
        for (first_new, shard) in self.first_new.iter_mut().zip(&self.by_hash) {
            *first_new = shard.store.len();
        }
        let messages = if size < LEAST_SHARED_ROUND {
            self.run_round::<P, OneThread>(problem, size)?
        } else {
            self.run_round::<P, T>(problem, size)?
        };
        let took = meter.stats().elapsed.saturating_sub(began);
        self.resize_round(size, messages, took);
        Ok(size)
    }

    fn hire(&mut self, workers: usize) {
        while self.workers.len() < workers {
            let memory = Memory::new(self.message_budget / workers);
            self.workers.push(Worker::new(self.by_hash.len(), memory));
            for shard in &mut self.by_hash {
                shard.inboxes.push(Vec::new());
            }
        }
    }

    /// Returns the number of successors.
    fn run_round<P, T>(&mut self, problem: &Problem<'_, P>, size: usize) -> Result<usize, Limit>
    where
        P: StateSpace<State = S> + ?Sized,
        T: Threads<P>,
    {
        let workers = T::workers();
        self.share_out(size, workers);
        T::expand(&mut self.workers[..workers], problem, &self.by_hash)?;
        let outboxes = self.workers[..workers].iter().flat_map(|it| &it.outboxes);
        let messages = outboxes.map(Vec::len).sum();
        self.exchange_boxes(workers);
        T::for_each_shard(&mut self.by_hash, Shard::receive)?;
        self.exchange_boxes(workers);
        Ok(messages)
    }

    /// Gives the first workers equal, consecutive shares of the next `size` states.
    fn share_out(&mut self, size: usize, workers: usize) {
        self.round.clear();
        let mut left = size;
        for (index, worker) in self.workers[..workers].iter_mut().enumerate() {
            worker.share.clear();
            let mut wanted = left / (workers - index);
            left -= wanted;
            while wanted > 0
                && let Some(rest) = self.unexpanded.last_mut()
            {
                let numbers = take_front(&mut rest.numbers, wanted);
                wanted -= numbers.len();
                let shard = rest.shard;
                if rest.numbers.is_empty() {
                    self.unexpanded.pop();
                }
                worker.share.push(Stretch { shard, numbers });
            }
            self.round.extend_from_slice(&worker.share);
        }
    }

    /// Swaps each worker's outbox for a shard with that shard's inbox for the worker.
    fn exchange_boxes(&mut self, workers: usize) {
        for (index, worker) in self.workers[..workers].iter_mut().enumerate() {
            for (outbox, shard) in worker.outboxes.iter_mut().zip(&mut self.by_hash) {
                swap(outbox, &mut shard.inboxes[index]);
            }
        }
    }

    /// Doubles the rounds until their messages take too much memory, or they take too long.
    fn resize_round(&mut self, size: usize, messages: usize, took: Duration) {
        let heap_bytes = if needs_drop::<S>() {
            HEAP_STATE_BYTES
        } else {
            0
        };
        let bytes = messages * (size_of::<Message<S, L>>() + heap_bytes);
        let fitting_bytes =
            (self.len() * MESSAGE_BYTES_PER_STATE).clamp(FEWEST_MESSAGE_BYTES, MOST_MESSAGE_BYTES);
        // Boxes grow by doubling, and a round may have more moves than the one before.
        let most_bytes = fitting_bytes.min(self.message_budget / 8);
        if bytes > most_bytes || took > 2 * LONGEST_ROUND {
            self.round_size = (size / 2).max(1);
        } else if 2 * bytes <= most_bytes && took < LONGEST_ROUND {
            self.round_size = self.round_size.max(2 * size);
        }
    }

    /// The states that the latest round stored, and that pass the test.
    pub(crate) fn new_states_where(&self, passes: impl Fn(&S) -> bool) -> Vec<StateId> {
        let mut found = Vec::new();
        for (index, (shard, &first)) in self.by_hash.iter().zip(&self.first_new).enumerate() {
            for (number, state) in (first..).zip(&shard.store.items()[first..]) {
                if passes(state) {
                    found.push(StateId::new::<S>(index, number));
                }
            }
        }
        found
    }

    /// How many states the latest round expanded up to this one, which is included.
    pub(crate) fn expanded_up_to(&self, last: StateId) -> usize {
        let mut count = 0;
        for stretch in &self.round {
            if stretch.shard < last.shard::<S>() {
                count += stretch.numbers.len();
            } else if stretch.shard == last.shard::<S>() {
                let end = stretch.numbers.end.min(last.number::<S>() + 1);
                count += end.saturating_sub(stretch.numbers.start);
            }
        }
        count
    }

    /// Drops the layers before the one that was expanded last, and that one too unless it is kept.
    pub(crate) fn forget<P, T>(&mut self, keeps_last: bool) -> Result<(), Limit>
    where
        P: StateSpace<State = S> + ?Sized,
        T: Threads<P>,
    {
        let job = if keeps_last {
            Shard::forget_earlier_layers
        } else {
            Shard::forget_expanded_layers
        };
        if self.by_hash.len() == 1 {
            <OneThread as Threads<P>>::for_each_shard(&mut self.by_hash, job)
        } else {
            T::for_each_shard(&mut self.by_hash, job)
        }
    }

    /// The same search on many shards. The layer to expand must be untouched.
    pub(crate) fn spread(self, bytes: usize) -> Result<Self, Limit> {
        let mut spread = Self::many(bytes);
        let mut layer = Vec::new();
        for shard in self.by_hash {
            let mut states = shard.store.into_items().into_iter().zip(shard.labels);
            for (state, label) in states.by_ref().take(shard.layer.start) {
                spread.insert(state, label)?;
            }
            layer.push(states);
        }
        spread.begin_layer();
        for (state, label) in layer.into_iter().flatten() {
            spread.insert(state, label)?;
        }
        spread.begin_layer();
        Ok(spread)
    }

    /// The same search with labels of another type.
    pub(crate) fn relabel<M: Label>(self, convert: impl Fn(L) -> M) -> Result<Shards<S, M>, Limit> {
        let mut shards = Vec::new();
        for shard in self.by_hash {
            shards.push(shard.relabel(&convert)?);
        }
        Ok(Shards {
            by_hash: shards,
            workers: Vec::new(),
            unexpanded: self.unexpanded,
            round: self.round,
            first_new: self.first_new,
            round_size: FIRST_ROUND,
            message_budget: self.message_budget,
        })
    }

    pub(crate) fn labels_mut(&mut self) -> impl Iterator<Item = &mut L> {
        self.by_hash.iter_mut().flat_map(|shard| &mut shard.labels)
    }

    /// Each shard's states with their labels, in the order it met them. The tables are freed.
    pub(crate) fn into_states(self) -> Vec<Peekable<impl Iterator<Item = (S, L)>>> {
        let shards = self.by_hash.into_iter();
        shards
            .map(|shard| {
                shard
                    .store
                    .into_items()
                    .into_iter()
                    .zip(shard.labels)
                    .peekable()
            })
            .collect()
    }
}

/// Splits off up to `most` numbers from the start of the range.
fn take_front(range: &mut Range<usize>, most: usize) -> Range<usize> {
    let front = range.start..range.end.min(range.start + most);
    range.start = front.end;
    front
}
