//! States numbered in the order they were met: a vector of them, and a hash table of their numbers.

use std::hash::{BuildHasher, Hash};

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use crate::Limit;

#[derive(Clone, Debug)]
pub(super) struct Store<S> {
    states: Vec<S>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<S> Store<S> {
    pub(super) fn states(&self) -> &[S] {
        &self.states
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }
}

impl<S: Eq + Hash> Store<S> {
    pub(super) fn hash(&self, state: &S) -> u64 {
        self.hasher.hash_one(state)
    }

    pub(super) fn find(&self, state: &S) -> Option<usize> {
        let number = self.numbers.find(self.hash(state), |&number| self.states[number as usize] == *state)?;
        Some(*number as usize)
    }

    /// Makes room for `more` states, so that `insert` cannot fail.
    #[inline]
    pub(super) fn reserve(&mut self, more: usize) -> Result<(), Limit> {
        let Self { states, numbers, hasher } = self;
        u32::try_from(states.len() + more).map_err(|_| Limit::Memory)?;
        if numbers.capacity() < states.len() + more {
            // Rebuilding from the vector reads it in order, and never holds two tables at once.
            *numbers = HashTable::new();
            let rehash = |&number: &u32| hasher.hash_one(&states[number as usize]);
            numbers.try_reserve(states.len() + more, rehash).map_err(|_| Limit::Memory)?;
            for number in 0..states.len() as u32 {
                numbers.insert_unique(rehash(&number), number, rehash);
            }
            states.try_reserve_exact(numbers.capacity() - states.len()).map_err(|_| Limit::Memory)?;
        }
        Ok(())
    }

    /// The state's number, and whether it is new.
    #[inline]
    pub(super) fn insert(&mut self, state: S) -> (usize, bool) {
        let Self { states, numbers, hasher } = self;
        let hash = hasher.hash_one(&state);
        let rehash = |&number: &u32| hasher.hash_one(&states[number as usize]);
        match numbers.entry(hash, |&number| states[number as usize] == state, rehash) {
            Entry::Occupied(known) => (*known.get() as usize, false),
            Entry::Vacant(place) => {
                place.insert(states.len() as u32);
                states.push(state);
                (states.len() - 1, true)
            }
        }
    }
}

impl<S: Eq + Hash> FromIterator<S> for Store<S> {
    fn from_iter<I: IntoIterator<Item = S>>(states: I) -> Self {
        let mut store =
            Self { states: Vec::new(), numbers: HashTable::new(), hasher: DefaultHashBuilder::default() };
        for state in states {
            store.insert(state);
        }
        store
    }
}
