//! All that effects keep in a state: one buffer of small counts, which is empty in a plain fight.

use fracas_grid::FighterId;

/// Which of a fighter's counts. [`effects`](crate::effects) gives them their meanings.
pub(crate) type Slot = u16;

/// Each word is a fighter, a slot and a count that is never 0. They are kept in order, so that equal
/// counts are equal however they came about.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Counters(Vec<u32>);

const SLOT_BITS: u32 = 12;

#[inline]
fn word(id: FighterId, slot: Slot) -> u32 {
    (u32::from(id.0) << SLOT_BITS | u32::from(slot)) << 8
}

#[inline]
const fn slot_of(word: u32) -> Slot {
    (word >> 8) as Slot & ((1 << SLOT_BITS) - 1)
}

#[inline]
const fn owner_of(word: u32) -> FighterId {
    FighterId((word >> (SLOT_BITS + 8)) as u16)
}

impl Counters {
    /// With room for a few on each fighter, so that a fight seldom has to allocate more.
    pub(crate) fn for_fighters(count: usize) -> Self {
        Self(Vec::with_capacity(8 + 2 * count))
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A fighter's counts, from a slot onward.
    #[inline]
    pub(crate) fn from(
        &self,
        id: FighterId,
        slot: Slot,
    ) -> impl Iterator<Item = (Slot, u8)> + Clone {
        let later = &self.0[self.0.partition_point(|&it| it < word(id, slot))..];
        later.iter().take_while(move |&&it| owner_of(it) == id).map(|&it| (slot_of(it), it as u8))
    }

    #[inline]
    pub(crate) fn get(&self, id: FighterId, slot: Slot) -> u8 {
        self.from(id, slot).next().filter(|it| it.0 == slot).map_or(0, |it| it.1)
    }

    pub(crate) fn set(&mut self, id: FighterId, slot: Slot, count: u8) {
        let now = word(id, slot) | u32::from(count);
        match self.0.binary_search_by_key(&(now >> 8), |it| it >> 8) {
            Ok(at) if count == 0 => _ = self.0.remove(at),
            Ok(at) => self.0[at] = now,
            Err(at) if count > 0 => self.0.insert(at, now),
            Err(_) => {}
        }
    }

    #[inline]
    pub(crate) fn retain(&mut self, keep: impl Fn(FighterId, Slot) -> bool) {
        self.0.retain(|&it| keep(owner_of(it), slot_of(it)));
    }

    /// Clears those of the fighters who are `gone`.
    #[inline]
    pub fn forget(&mut self, gone: impl Fn(FighterId) -> bool) {
        self.retain(|id, _| !gone(id));
    }
}

impl Clone for Counters {
    fn clone(&self) -> Self {
        let mut words = Vec::with_capacity(self.0.capacity());
        words.extend_from_slice(&self.0);
        Self(words)
    }

    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        self.0.clear();
        if !source.is_empty() {
            self.0.extend_from_slice(&source.0);
        }
    }
}
