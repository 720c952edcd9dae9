//! `ending`: how far a fighter could ever do harm.

use fracas_engine::{FighterId, Reach, Status};

use super::sheet::{ItemEffect, SpellEffect};
use super::{Pwc, State};

pub(super) fn furthest(game: &Pwc, state: &State, id: FighterId) -> Option<Reach> {
    let (profile, supplies) = (game.profile(id), &state.shared.supplies);
    let items = (0..).zip(&profile.items).filter(|&(nth, _)| supplies[profile.item_slot(nth)] > 0);
    let spells =
        (0..).zip(&profile.spells).filter(|&(nth, _)| supplies[profile.spell_slot(nth)] > 0);
    let (mut range, mut heals) = (profile.weapons.iter().map(|it| it.range).max()?, false);
    for (_, item) in items {
        match item.effect {
            ItemEffect::Attack => range = range.max(item.range),
            ItemEffect::Heal => heals = true,
            ItemEffect::Ready => {}
        }
    }
    for (_, spell) in spells {
        match spell.effect {
            SpellEffect::Damage | SpellEffect::Stun => range = range.max(spell.range),
            SpellEffect::Heal => heals = true,
        }
    }
    let is_needed =
        || state.fighters().iter().any(|it| it.status == Status::Down && it.side == state[id].side);
    (!(heals && is_needed())).then_some(Reach { range, moves: profile.speed > 0 })
}
