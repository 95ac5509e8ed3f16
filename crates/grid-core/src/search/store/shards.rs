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
//! Between rounds, and at the end of a layer, the threads share the [sweeping](super::sweep) of the shards.

use std::hash::Hash;
use std::iter::{Peekable, repeat_with};
use std::mem::{needs_drop, swap};
use std::time::Duration;

use super::message::{Label, Message, Reached, StateId, shard_count, shard_of};
use super::order::Order;
use super::pile::Pile;
use super::shard::{Check, Shard};
use super::sweep::Sweeper;
use super::table::{Table, long_hash};
use super::threads::{OneThread, ShardJob, Threads};
use super::worker::{Ending, Worker};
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
const MOST_MESSAGE_BYTES: usize = 4 << 20;
/// Or this for each worker, if that is more, since each has a box for every shard.
const MESSAGE_BYTES_PER_WORKER: usize = 1 << 20;
/// What the messages may take however few states are stored.
const FEWEST_MESSAGE_BYTES: usize = 512 << 10;
/// In between, what they may take for each stored state, so that a small search stays small.
const MESSAGE_BYTES_PER_STATE: usize = 3;
/// What a state that owns heap memory counts for in a round. Allocators reuse few blocks faster.
const HEAP_STATE_BYTES: usize = 1024;
/// Limits and progress are seen to after sweeping about this many states.
const STATES_SWEPT_TOGETHER: usize = 4 << 20;

/// What came of a round.
enum Round<S, L> {
    Sent { messages: usize },
    Goal(Reached<S, L>),
}

pub(crate) struct Shards<S, L> {
    by_hash: Vec<Shard<S, L>>,
    workers: Vec<Worker<S, L>>,
    sweepers: Vec<Sweeper>,
    unexpanded: Order,
    round_size: usize,
    /// For the messages of all workers.
    message_budget: usize,
}

impl<S: Clone + Eq + Hash, L: Label> Shards<S, L> {
    /// For a search whose layers are wide. It takes at most this many bytes.
    pub(crate) fn many(workers: usize, bytes: usize) -> Self {
        Self::new(shard_count::<S>(), workers, bytes)
    }

    /// For a search that may stay small.
    pub(crate) fn one(workers: usize, bytes: usize) -> Self {
        Self::new(1, workers, bytes)
    }

    fn new(count: usize, workers: usize, bytes: usize) -> Self {
        // A lone shard is never swept: its layers are narrow, or its states are slow to read.
        let is_swept = count > 1;
        let new_check = || {
            if is_swept {
                Check::Later(Pile::default())
            } else {
                Check::AtOnce(Table::new())
            }
        };
        let message_budget = bytes / 8;
        let workers = workers
            .min(message_budget / MESSAGE_BYTES_PER_WORKER)
            .max(1);
        // A sweeper takes up to 16 bytes a state, and a shard mostly 8 or more.
        let sweeper_shares = if is_swept { 2 } else { 0 };
        let shard_budget = (bytes - message_budget) / (count + workers * sweeper_shares);
        let new_shard = || Shard::new(new_check(), workers, Memory::among(workers, shard_budget));
        let new_sweeper = || Sweeper::new(Memory::new(sweeper_shares * shard_budget));
        Self {
            by_hash: repeat_with(new_shard).take(count).collect(),
            workers: Worker::team(workers, count, message_budget),
            sweepers: repeat_with(new_sweeper).take(workers).collect(),
            unexpanded: Order::default(),
            round_size: FIRST_ROUND,
            message_budget,
        }
    }

    /// Whether it has fewer shards than a wide search.
    pub(crate) fn can_spread(&self) -> bool {
        self.by_hash.len() < shard_count::<S>()
    }

    /// Adds a state to the next layer. It must be new, unless [`Shards::one`] made the store: that
    /// merges the labels.
    pub(crate) fn insert(&mut self, state: S, label: L) -> Result<StateId, Limit> {
        let long_hash = long_hash(&state);
        let index = shard_of(long_hash, self.by_hash.len());
        let hash = long_hash as u32;
        let number = self.by_hash[index].insert(Message { state, label, hash })?;
        Ok(StateId::new::<S>(index, number))
    }

    pub(crate) fn state(&self, id: StateId) -> &S {
        &self.by_hash[id.shard::<S>()].states[id.number::<S>()]
    }

    pub(crate) fn label(&self, id: StateId) -> &L {
        &self.by_hash[id.shard::<S>()].labels[id.number::<S>()]
    }

    /// The states that are held. Only between layers are they sure to be distinct.
    pub(crate) fn len(&self) -> usize {
        self.by_hash.iter().map(|shard| shard.states.len()).sum()
    }

    /// Makes the next layer the one to expand, and returns its size.
    pub(crate) fn begin_layer(&mut self) -> usize {
        for shard in &mut self.by_hash {
            shard.layer = shard.layer.end..shard.states.len();
        }
        let parts = self.by_hash.iter().map(|shard| shard.layer.clone());
        self.unexpanded.begin(parts);
        self.unexpanded.len()
    }

    /// The states of the layer that are yet to be expanded.
    pub(crate) fn layer_len(&self) -> usize {
        self.unexpanded.len()
    }

    pub(crate) fn is_layer_expanded(&self) -> bool {
        self.unexpanded.len() == 0
    }

    /// The states of the layer to expand, with their labels.
    pub(crate) fn layer(&self) -> impl Iterator<Item = (&S, &L)> {
        self.by_hash.iter().flat_map(|shard| {
            let states = &shard.states[shard.layer.clone()];
            states.iter().zip(&shard.labels[shard.layer.clone()])
        })
    }

    /// Expands what is left of the layer, or up to the first move to a goal if the search seeks one.
    pub(crate) fn expand_layer<P, T>(
        &mut self,
        problem: &Problem<'_, P>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Reached<S, L>>, Limit>
    where
        P: StateSpace<State = S> + ?Sized,
        T: Threads<P>,
    {
        while !self.is_layer_expanded() {
            let size = meter.grant(self.round_size.min(self.layer_len()))?;
            let began = meter.stats().elapsed;
            let round = if size < LEAST_SHARED_ROUND {
                self.run_round::<P, OneThread>(problem, size)?
            } else {
                self.run_round::<P, T>(problem, size)?
            };
            match round {
                Round::Goal(goal) => {
                    meter.count(self.expanded_up_to(goal.label.parent()) as u64);
                    return Ok(Some(goal));
                }
                Round::Sent { messages } => {
                    meter.count(size as u64);
                    let took = meter.stats().elapsed.saturating_sub(began);
                    self.resize_round(size, messages, took);
                }
            }
            if self.by_hash.iter().any(Shard::has_high_pile) {
                self.sweep::<P, T>(meter)?;
            }
        }
        if self.by_hash.iter().any(Shard::has_pile) {
            self.sweep::<P, T>(meter)?;
        }
        Ok(None)
    }

    fn run_round<P, T>(
        &mut self,
        problem: &Problem<'_, P>,
        size: usize,
    ) -> Result<Round<S, L>, Limit>
    where
        P: StateSpace<State = S> + ?Sized,
        T: Threads<P>,
    {
        let workers = T::workers().min(self.workers.len());
        let team = &mut self.workers[..workers];
        let mut left = size;
        for (index, worker) in team.iter_mut().enumerate() {
            let count = left / (workers - index);
            self.unexpanded.take(count, &mut worker.share);
            left -= count;
        }
        T::expand(team, problem, &self.by_hash);
        match team.iter_mut().find_map(|worker| worker.ending.take()) {
            Some(Ending::Goal(goal)) => return Ok(Round::Goal(goal)),
            Some(Ending::Stopped(limit)) => return Err(limit),
            None => {}
        }
        let messages = team.iter().flat_map(|it| &it.outboxes).map(Vec::len).sum();
        self.exchange_boxes(workers);
        T::for_each_shard(&mut self.by_hash, &mut self.sweepers, Shard::receive)?;
        self.exchange_boxes(workers);
        Ok(Round::Sent { messages })
    }

    fn sweep<P, T>(&mut self, meter: &mut Meter<'_>) -> Result<(), Limit>
    where
        P: StateSpace<State = S> + ?Sized,
        T: Threads<P>,
    {
        let states_per_shard = self.len().div_ceil(self.by_hash.len());
        let shards_per_sweeper = STATES_SWEPT_TOGETHER / states_per_shard / self.sweepers.len();
        let together = shards_per_sweeper.max(1) * self.sweepers.len();
        for shards in self.by_hash.chunks_mut(together) {
            meter.tick(0)?;
            T::for_each_shard(shards, &mut self.sweepers, Shard::sweep)?;
        }
        Ok(())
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
        let bytes = messages.saturating_mul(size_of::<Message<S, L>>() + heap_bytes);
        let ceiling = MOST_MESSAGE_BYTES.max(self.workers.len() * MESSAGE_BYTES_PER_WORKER);
        let fitting_bytes =
            (self.len() * MESSAGE_BYTES_PER_STATE).clamp(FEWEST_MESSAGE_BYTES, ceiling);
        // Boxes grow by doubling, and a round may have more moves than the one before.
        let most_bytes = fitting_bytes.min(self.message_budget / 8);
        if bytes > most_bytes || took > 2 * LONGEST_ROUND {
            self.round_size = (size / 2).max(1);
        } else if bytes <= most_bytes / 2 && took < LONGEST_ROUND {
            self.round_size = self.round_size.max(2 * size);
        }
    }

    /// How many states the latest round expanded up to this one, which is included.
    fn expanded_up_to(&self, last: StateId) -> usize {
        let mut count = 0;
        let number = last.number::<S>();
        for stretch in self.workers.iter().flat_map(|worker| &worker.share) {
            if stretch.shard == last.shard::<S>() && stretch.numbers.contains(&number) {
                return count + number + 1 - stretch.numbers.start;
            }
            count += stretch.numbers.len();
        }
        count
    }

    /// Drops the layers before the one that was expanded last, and that one too unless it is kept.
    pub(crate) fn forget<P, T>(&mut self, keeps_last: bool) -> Result<(), Limit>
    where
        P: StateSpace<State = S> + ?Sized,
        T: Threads<P>,
    {
        let job: ShardJob<S, L> = if keeps_last {
            |shard, _| shard.forget_earlier_layers()
        } else {
            |shard, _| shard.forget_expanded_layers()
        };
        if self.by_hash.len() == 1 {
            <OneThread as Threads<P>>::for_each_shard(&mut self.by_hash, &mut self.sweepers, job)
        } else {
            T::for_each_shard(&mut self.by_hash, &mut self.sweepers, job)
        }
    }

    /// The same search on many shards. The layer to expand must be untouched.
    pub(crate) fn spread(self, bytes: usize) -> Result<Self, Limit> {
        let mut spread = Self::many(self.workers.len(), bytes);
        let mut layer = Vec::new();
        for shard in self.by_hash {
            let mut states = shard.states.into_iter().zip(shard.labels);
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
            workers: Worker::team(self.workers.len(), shards.len(), self.message_budget),
            by_hash: shards,
            sweepers: self.sweepers,
            unexpanded: self.unexpanded,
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
            .map(|shard| shard.states.into_iter().zip(shard.labels).peekable())
            .collect()
    }
}
