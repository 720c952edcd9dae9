//! Numbers for states, found by a packed key.

use std::hash::{Hash, Hasher};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxHasher;

/// Gives each distinct state a number, counting from 0.
///
/// A state's key is all that its `Hash` writes. That tells unequal states apart, so nothing rests
/// on the luck of a hash, and a game needs no second description of its state.
#[derive(Default)]
pub struct States {
    index: HashTable<Slot>,
    /// Every key, end to end. None is the start of another, so their lengths are not kept.
    keys: Vec<u8>,
    key: Key,
}

struct Slot {
    start: usize,
    hash: u32,
    number: u32,
}

impl Slot {
    #[inline]
    fn holds(&self, hash: u32, key: &[u8], keys: &[u8]) -> bool {
        self.hash == hash && keys[self.start..].starts_with(key)
    }
}

impl States {
    /// The state's number, and whether it is new.
    #[inline]
    pub fn intern(&mut self, state: &impl Hash) -> (u32, bool) {
        self.key.0.clear();
        state.hash(&mut self.key);
        let (key, hash, number) = (&self.key.0, self.key.finish() as u32, self.index.len() as u32);
        let same = |slot: &Slot| slot.holds(hash, key, &self.keys);
        match self.index.entry(widen(hash), same, |slot| widen(slot.hash)) {
            Entry::Occupied(found) => (found.get().number, false),
            Entry::Vacant(room) => {
                room.insert(Slot { start: self.keys.len(), hash, number });
                self.keys.extend_from_slice(key);
                (number, true)
            }
        }
    }

    /// The state's number, if it has one.
    pub fn find(&self, state: &impl Hash) -> Option<u32> {
        let mut key = Key(Vec::with_capacity(self.key.0.len()));
        state.hash(&mut key);
        let hash = key.finish() as u32;
        let same = |slot: &Slot| slot.holds(hash, &key.0, &self.keys);
        self.index.find(widen(hash), same).map(|slot| slot.number)
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.keys.len() + self.index.allocation_size()
    }
}

/// The table reads both ends of a hash.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

#[derive(Default)]
struct Key(Vec<u8>);

impl Hasher for Key {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    /// Lengths and variants' numbers are nearly always small.
    #[inline]
    fn write_usize(&mut self, number: usize) {
        self.0.push(number.min(255) as u8);
        if number >= 255 {
            self.write_u64(number as u64);
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        let mut hasher = FxHasher::default();
        hasher.write(&self.0);
        hasher.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::States;

    #[test]
    fn states_share_a_number_only_if_they_are_equal() {
        let mut states = States::default();
        let lists = || (0..600).map(|length| (vec![0_u8; length], vec![0_u8; 600 - length]));
        assert!((0..).zip(lists()).all(|(nth, state)| states.intern(&state) == (nth, true)));
        assert!((0..).zip(lists()).all(|(nth, state)| states.intern(&state) == (nth, false)));
    }
}
