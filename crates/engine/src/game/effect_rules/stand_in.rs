//! A fighter's counters as `smart`'s sandbox takes them in.

use std::hash::{Hash, Hasher};

use fracas_grid::FighterId;

use super::EffectRules;
use super::{Scene, Standing};
use crate::counters::Slot;
use crate::effects::{Topics, slot};
use crate::game::Game;
use crate::state::State;

const COUNT_BITS: u32 = 5;

/// Its first few counters, each a slot and a count, and then zeros. Conditions come first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PackedCounters([u16; 8]);

impl Hash for PackedCounters {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        if self.0[0] != 0 {
            self.0.hash(hasher);
        }
    }
}

impl PackedCounters {
    #[inline(always)]
    pub(crate) fn of<G: Game>(state: &State<G>, id: FighterId) -> Self {
        let mut packed = Self::default();
        if !state.counters.is_empty() {
            // In the sandbox every flier is within reach, as it is of whomever it attacks.
            let counters =
                state.counters.from(id, 0).filter(|it| !matches!(it.0, slot::GROUNDED | slot::NEW));
            counters.for_each(|(slot, count)| packed.push(slot, count));
        }
        packed
    }

    fn push(&mut self, slot: Slot, count: u8) {
        if let Some(free) = self.0.iter_mut().find(|it| **it == 0) {
            *free = slot << COUNT_BITS | u16::from(count).min((1 << COUNT_BITS) - 1);
        }
    }

    /// With what the rest of a fight does for a fighter, as it faces another.
    #[inline(always)]
    pub(crate) fn among<G: Game>(
        mut self,
        game: &G,
        state: &State<G>,
        [id, other]: [FighterId; 2],
    ) -> Self {
        if !game.effects().is_plain {
            self.add_others(game, state, [id, other]);
        }
        self
    }

    #[inline(never)]
    fn add_others<G: Game>(&mut self, game: &G, state: &State<G>, [id, other]: [FighterId; 2]) {
        let (effects, standing) = (game.effects(), Standing::new(game, state));
        if effects.tests_flanking && standing.is_flanking(id, Some(other)) {
            self.push(slot::FLANKING, 1);
        }
        if effects.auras != Topics::default() {
            // Their tests are tried in the sandbox, where there is an attack to try them on.
            let auras = standing
                .reaching(id, effects.auras, Scene::default())
                .filter(|it| it.holder != other);
            auras.for_each(|it| self.push(slot::AURAS + it.index, it.severity));
        }
    }

    pub(crate) fn stage<G: Game>(self, game: &G, state: &mut State<G>, id: FighterId) {
        for word in self.0.into_iter().take_while(|&it| it != 0) {
            state.counters.set(id, word >> COUNT_BITS, word as u8 & ((1 << COUNT_BITS) - 1));
        }
        if game.gait(state, id).flies() {
            state.counters.set(id, slot::GROUNDED, 1);
        }
    }
}
