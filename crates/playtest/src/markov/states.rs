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
pub(crate) struct States {
    index: HashTable<Slot>,
    /// Every key, end to end. None is the start of another, so their lengths are not kept.
    keys: Vec<u64>,
    key: Key,
}

struct Slot {
    start: usize,
    hash: u32,
    number: u32,
}

impl Slot {
    #[inline]
    fn holds(&self, hash: u32, key: &[u64], keys: &[u64]) -> bool {
        self.hash == hash && keys[self.start..].iter().zip(key).all(|(a, b)| a == b)
    }
}

impl States {
    /// The state's number, and whether it is new.
    #[inline]
    pub(crate) fn intern(&mut self, state: &impl Hash) -> (u32, bool) {
        let hash = self.key.set(state);
        let (key, number) = (&self.key.words, self.index.len() as u32);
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
    pub(crate) fn find(&self, state: &impl Hash) -> Option<u32> {
        let mut key = Key { words: Vec::with_capacity(self.key.words.len()), ..Key::default() };
        let hash = key.set(state);
        let same = |slot: &Slot| slot.holds(hash, &key.words, &self.keys);
        self.index.find(widen(hash), same).map(|slot| slot.number)
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.keys) + self.index.allocation_size()
    }
}

/// The table reads both ends of a hash.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// What a state's `Hash` writes, gathered into words.
#[derive(Default)]
struct Key {
    words: Vec<u64>,
    /// The word being filled, and how many of its bits are.
    last: u64,
    bits: u32,
}

impl Key {
    /// Makes this the key of a state, and gives its hash.
    #[inline]
    fn set(&mut self, state: &impl Hash) -> u32 {
        self.words.clear();
        state.hash(self);
        self.flush();
        self.finish() as u32
    }

    #[inline(always)]
    fn put(&mut self, value: u64, bits: u32) {
        if self.bits + bits > u64::BITS {
            self.flush();
        }
        self.last |= value << self.bits;
        self.bits += bits;
    }

    #[inline(always)]
    fn flush(&mut self) {
        self.words.push(self.last);
        (self.last, self.bits) = (0, 0);
    }
}

macro_rules! write_whole {
    ($($method:ident $number:ty)*) => {$(
        #[inline(always)]
        fn $method(&mut self, number: $number) {
            self.put(number.into(), <$number>::BITS);
        }
    )*};
}

impl Hasher for Key {
    write_whole!(write_u8 u8 write_u16 u16 write_u32 u32 write_u64 u64);

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u8(byte));
    }

    /// Lengths and variants' numbers are nearly always small.
    #[inline(always)]
    fn write_usize(&mut self, number: usize) {
        self.write_u8(number.min(255) as u8);
        if number >= 255 {
            self.write_u64(number as u64);
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        let mut hasher = FxHasher::default();
        self.words.iter().for_each(|&word| hasher.write_u64(word));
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
