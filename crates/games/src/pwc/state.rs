//! What changes in a PWC fight.

use std::hash::{Hash, Hasher};

use fracas_engine::pack;

use super::action::Deed;
use super::virtue::Virtue;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FighterState {
    pub(super) hearts: u16,
    /// A bit for each virtue.
    pub(super) exhausted: u8,
    pub(super) in_hand: u8,
    /// Last round's deed, and the dice that repeating it would add.
    pub(super) chain: Option<Deed>,
    pub(super) momentum: u8,
    pub(super) surprised: bool,
    /// Resting has given its one heart.
    pub(super) rested: bool,
    /// An item will ready its virtues when it runs out of them.
    pub(super) wide_awake: bool,
}

impl Hash for FighterState {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self { hearts, exhausted, in_hand, chain, momentum, surprised, rested, wide_awake } =
            *self;
        hasher.write_u32(pack([
            (hearts.into(), 16),
            (exhausted.into(), 3),
            (in_hand.into(), 7),
            (wide_awake.into(), 1),
            (surprised.into(), 1),
            (rested.into(), 1),
            (chain.is_some().into(), 1),
        ]) as u32);
        if let Some(deed) = chain {
            (deed, momentum).hash(hasher);
        }
    }
}

impl FighterState {
    #[inline]
    pub(super) const fn is_ready(&self, virtue: Virtue) -> bool {
        self.exhausted & (1 << virtue as u8) == 0
    }

    #[inline]
    pub(super) const fn nothing_ready(&self) -> bool {
        self.exhausted == 0b111
    }

    /// `pwc.exhaustion`
    #[inline]
    pub(super) fn exhaust(&mut self, virtue: Option<Virtue>) {
        self.exhausted |= virtue.map_or(0, |virtue| 1 << virtue as u8);
    }

    /// `pwc.use-item`
    pub(super) fn ready_all_but(&mut self, virtue: Option<Virtue>) {
        self.exhausted = 0;
        self.exhaust(virtue);
    }

    /// `pwc.momentum`: the dice that this deed would add.
    #[inline]
    pub(super) fn momentum_for(&self, deed: Deed) -> u8 {
        // Comparing whole deeds is a call, which most turns can do without.
        let repeats = if let Deed::Attack(target) = deed {
            matches!(self.chain, Some(Deed::Attack(last)) if last == target)
        } else {
            self.chain == Some(deed)
        };
        if repeats { self.momentum } else { 0 }
    }

    #[inline]
    pub(super) fn break_chain(&mut self) {
        (self.chain, self.momentum) = (None, 0);
    }
}

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct SharedState {
    /// What is left of each fighter's items and then spells, end to end.
    pub(super) supplies: Vec<u16>,
}

impl Clone for SharedState {
    fn clone(&self) -> Self {
        Self { supplies: self.supplies.clone() }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.supplies.clone_from(&source.supplies);
    }
}
