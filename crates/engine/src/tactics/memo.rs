//! Values by a 64-bit hash of their keys. Among so few, two share one about once in 10⁹ caches.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;

pub(super) struct Memo<V>(HashTable<(u64, V)>);

impl<V> Default for Memo<V> {
    fn default() -> Self {
        Self(HashTable::new())
    }
}

/// A part whose length varies is best hashed apart, or last: the hasher is then all constants.
#[inline(always)]
pub(super) fn hash(key: &impl Hash) -> u64 {
    foldhash::fast::FixedState::default().hash_one(key)
}

impl<V: Clone> Memo<V> {
    #[inline]
    pub(super) fn get(&self, hash: u64) -> Option<V> {
        self.0.find(hash, |entry| entry.0 == hash).map(|entry| entry.1.clone())
    }

    pub(super) fn insert(&mut self, hash: u64, value: V) -> V {
        self.0.insert_unique(hash, (hash, value.clone()), |entry| entry.0);
        value
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }
}
