//! One shard of a wide breadth-first search.
//!
//! It piles up the states that arrive, and has the repeats [swept](super::sweep) out now and then. A
//! sweep reads all the states, which costs little while the layers grow fast. Once it has cost too
//! much, the shard builds a table and looks up each arrival. Either way it keeps the first of equal
//! states, so only time and memory depend on the way.

use std::hash::Hash;
use std::mem::take;
use std::ops::Range;
use std::vec::Drain;

use super::message::{Label, Message, shard_count, shard_span};
use super::pile::Pile;
use super::sweep::Sweeper;
use super::table::Table;
use crate::Limit;
use crate::limits::memory::{Memory, prefetch};

/// Room is made for this many messages at a time, since all of them may be repeats.
const RECEIVED_TOGETHER: usize = 4096;
/// How many messages ahead the table's slot is loaded, and then the state that it names.
const SLOT_AHEAD: usize = 48;
const STATE_AHEAD: usize = 16;

/// How a shard finds the arrivals that it has already.
pub(super) enum Check {
    Later(Pile),
    AtOnce(Table),
}

/// The states whose hashes fall to one shard, layer after layer.
///
/// It has cache lines of its own, since neighbours are written by different threads.
#[repr(align(128))]
pub(crate) struct Shard<S, L> {
    /// By number.
    pub(super) states: Vec<S>,
    /// By number.
    pub(super) labels: Vec<L>,
    /// The layer that is being expanded. The states after it are the next layer, so far.
    pub(super) layer: Range<usize>,
    /// One for each worker.
    pub(super) inboxes: Vec<Vec<Message<S, L>>>,
    check: Check,
    memory: Memory,
}

impl<S: Clone + Eq + Hash, L: Label> Shard<S, L> {
    pub(super) fn new(check: Check, workers: usize, memory: Memory) -> Self {
        Self {
            states: Vec::new(),
            labels: Vec::new(),
            layer: 0..0,
            inboxes: std::iter::repeat_with(Vec::new).take(workers).collect(),
            check,
            memory,
        }
    }

    /// Returns the state's number. Only a shard with a table may be given a state that it has.
    pub(super) fn insert(&mut self, message: Message<S, L>) -> Result<usize, Limit> {
        self.reserve(1)?;
        let number = self.states.len();
        if let Check::AtOnce(table) = &mut self.check {
            match table.probe(&self.states, message.hash, &message.state) {
                Ok(known) => {
                    self.labels[known].merge(&message.label);
                    return Ok(known);
                }
                Err(vacancy) => table.fill(vacancy, number),
            }
        }
        self.states.push(message.state);
        self.labels.push(message.label);
        Ok(number)
    }

    /// Empties the inboxes, in the order of the workers.
    pub(super) fn receive(&mut self, sweeper: &mut Sweeper) -> Result<(), Limit> {
        for worker in 0..self.inboxes.len() {
            let mut inbox = take(&mut self.inboxes[worker]);
            let mut messages = inbox.drain(..);
            while messages.len() > 0 {
                let count = messages.len().min(RECEIVED_TOGETHER);
                if self.reserve(count).is_err() {
                    // Repeats may be all that is in the way.
                    self.sweep(sweeper)?;
                    self.reserve(count)?;
                }
                self.take_in(&mut messages, count);
            }
            drop(messages);
            self.inboxes[worker] = inbox;
        }
        Ok(())
    }

    /// There must be room for `count` more states.
    fn take_in(&mut self, messages: &mut Drain<'_, Message<S, L>>, count: usize) {
        let table = match &mut self.check {
            Check::AtOnce(table) => table,
            Check::Later(pile) => {
                pile.arrivals += count;
                let mut columns = (take(&mut self.states), take(&mut self.labels));
                columns.extend(messages.take(count).map(|it| (it.state, it.label)));
                (self.states, self.labels) = columns;
                return;
            }
        };
        for message in messages.as_slice().iter().take(SLOT_AHEAD) {
            table.prefetch(message.hash);
        }
        let left_over = messages.len() - count;
        while messages.len() > left_over
            && let Some(message) = messages.next()
        {
            if let Some(later) = messages.as_slice().get(..SLOT_AHEAD) {
                table.prefetch(later[SLOT_AHEAD - 1].hash);
                let number = table.prefetch_item(&self.states, later[STATE_AHEAD - 1].hash);
                if L::MERGES
                    && let Some(label) = self.labels.get(number)
                {
                    prefetch(label);
                }
            }
            match table.probe(&self.states, message.hash, &message.state) {
                Ok(number) if L::MERGES && number >= self.layer.end => {
                    self.labels[number].merge(&message.label);
                }
                Ok(_) => {}
                Err(vacancy) => {
                    table.fill(vacancy, self.states.len());
                    self.states.push(message.state);
                    self.labels.push(message.label);
                }
            }
        }
    }

    /// Drops the messages from `first` on that would change nothing, if it can tell.
    pub(super) fn drop_known(&self, messages: &mut Vec<Message<S, L>>, first: usize) {
        let Check::AtOnce(table) = &self.check else {
            return;
        };
        for message in &messages[first..] {
            table.prefetch(message.hash);
        }
        for message in &messages[first..] {
            table.prefetch_item(&self.states, message.hash);
        }
        let changes_nothing = |message: &mut Message<S, L>| {
            let known = table.probe(&self.states, message.hash, &message.state);
            known.is_ok_and(|number| !L::MERGES || number < self.layer.end)
        };
        messages.extract_if(first.., changes_nothing).for_each(drop);
    }

    /// The pile, unless there is nothing to sweep.
    fn pile(&self) -> Option<Pile> {
        match self.check {
            Check::Later(pile) if pile.arrivals > 0 => Some(pile),
            _ => None,
        }
    }

    pub(super) fn has_pile(&self) -> bool {
        self.pile().is_some()
    }

    pub(super) fn has_high_pile(&self) -> bool {
        let is_high = |pile: Pile| pile.is_high::<S, L>(self.states.len() - pile.arrivals);
        self.pile().is_some_and(is_high)
    }

    /// Takes the repeats out of the pile.
    pub(super) fn sweep(&mut self, sweeper: &mut Sweeper) -> Result<(), Limit> {
        let Some(pile) = self.pile() else {
            return Ok(());
        };
        let distinct = self.states.len() - pile.arrivals;
        let repeats = sweeper.find_repeats(&self.states, distinct)?;
        if L::MERGES {
            repeats.merge(&mut self.labels, self.layer.end);
        }
        repeats.remove_from(&mut self.states);
        repeats.remove_from(&mut self.labels);

        self.check = if let Some(empty) = pile.swept::<S>(distinct) {
            Check::Later(empty)
        } else {
            let mut table = Table::one_of(shard_count::<S>());
            table.rebuild(&self.states, self.states.len(), &mut self.memory)?;
            Check::AtOnce(table)
        };
        Ok(())
    }

    fn reserve(&mut self, more: usize) -> Result<(), Limit> {
        let wanted = self.states.len() + more;
        if wanted as u64 >= shard_span::<S>() {
            return Err(Limit::Memory);
        }
        self.memory.reserve(&mut self.states, more)?;
        self.memory.reserve(&mut self.labels, more)?;
        if let Check::AtOnce(table) = &mut self.check
            && wanted > table.capacity()
        {
            table.rebuild(&self.states, wanted, &mut self.memory)?;
        }
        Ok(())
    }

    pub(super) fn relabel<M>(mut self, convert: impl Fn(L) -> M) -> Result<Shard<S, M>, Limit> {
        let mut labels = Vec::new();
        self.memory.reserve(&mut labels, self.labels.len())?;
        labels.extend(self.labels.drain(..).map(convert));
        self.memory.release(self.labels);
        Ok(Shard {
            states: self.states,
            labels,
            layer: self.layer,
            inboxes: self.inboxes.iter().map(|_| Vec::new()).collect(),
            check: self.check,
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

    /// A table keeps room for as many states as it had.
    fn forget(&mut self, count: usize) -> Result<(), Limit> {
        let held = self.states.len();
        self.states.drain(..count);
        self.labels.drain(..count);
        self.layer = 0..self.layer.end - count;
        match &mut self.check {
            Check::Later(_) => Ok(()),
            Check::AtOnce(table) => table.rebuild(&self.states, held, &mut self.memory),
        }
    }
}
