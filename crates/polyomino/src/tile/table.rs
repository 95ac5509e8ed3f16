//! A set of keys that are all the same number of words long, stored back to back.

use std::hash::{BuildHasher, Hasher};

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

pub(crate) struct Table {
    width: usize,
    words: Vec<u64>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

fn hash(hasher: &DefaultHashBuilder, key: &[u64]) -> u64 {
    let mut state = hasher.build_hasher();
    for &word in key {
        state.write_u64(word);
    }
    state.finish()
}

impl Table {
    pub(crate) fn new(width: usize) -> Self {
        Self {
            width,
            words: Vec::new(),
            numbers: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.numbers.len()
    }

    /// About what one key costs, with the slack of growing by doubling.
    pub(crate) fn bytes_per_key(width: usize) -> usize {
        12 * width + 8
    }

    /// The key with this number; keys are numbered as they were inserted.
    pub(crate) fn key(&self, number: usize) -> &[u64] {
        &self.words[number * self.width..][..self.width]
    }

    pub(crate) fn contains(&self, key: &[u64]) -> bool {
        self.numbers
            .find(hash(&self.hasher, key), |&number| {
                self.key(number as usize).iter().eq(key)
            })
            .is_some()
    }

    /// The key's number.
    #[inline]
    pub(crate) fn insert(&mut self, key: &[u64]) -> usize {
        let Self {
            width,
            words,
            numbers,
            hasher,
        } = self;
        let stored = |number: u32| &words[number as usize * *width..][..*width];
        let next = numbers.len();
        match numbers.entry(
            hash(hasher, key),
            |&number| stored(number).iter().eq(key),
            |&number| hash(hasher, stored(number)),
        ) {
            Entry::Occupied(known) => *known.get() as usize,
            Entry::Vacant(free) => {
                free.insert(next as u32);
                words.extend_from_slice(key);
                next
            }
        }
    }
}
