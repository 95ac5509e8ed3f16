//! A set of keys that are all the same number of words long, stored back to back.

use std::hash::{BuildHasher, Hasher};

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

/// Keys are numbered as they are inserted.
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
    pub(crate) fn bytes_per_key(&self) -> usize {
        12 * self.width + 8
    }

    pub(crate) fn key(&self, number: usize) -> &[u64] {
        &self.words[number * self.width..][..self.width]
    }

    pub(crate) fn contains(&self, key: &[u64]) -> bool {
        let is_key = |&number: &u32| self.key(number as usize).iter().eq(key);
        self.numbers.find(hash(&self.hasher, key), is_key).is_some()
    }

    /// The key's number.
    #[inline]
    pub(crate) fn insert(&mut self, key: &[u64]) -> usize {
        let next = self.numbers.len();
        let stored = |number: u32| &self.words[number as usize * self.width..][..self.width];
        let entry = self.numbers.entry(
            hash(&self.hasher, key),
            |&number| stored(number).iter().eq(key),
            |&number| hash(&self.hasher, stored(number)),
        );
        match entry {
            Entry::Occupied(known) => *known.get() as usize,
            Entry::Vacant(free) => {
                free.insert(next as u32);
                self.words.extend_from_slice(key);
                next
            }
        }
    }
}
