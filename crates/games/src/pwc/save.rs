//! A PWC state with named fields: as it is stored, and as the GM edits it.

use fracas_engine::carry::{Named, counterpart};
use fracas_engine::scenario::Attempts;
use fracas_engine::{Control, EffectRules, Entry, FighterId, MAX_QUANTITY, Save, Status};
use serde::{Deserialize, Serialize};

use super::action::Deed;
use super::sheet::Sheet;
use super::state::FighterState;
use super::virtue::Virtue;
use super::{Pwc, State};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct SavedFighter {
    hearts: u16,
    exhausted: Vec<Virtue>,
    in_hand: u8,
    momentum: u8,
    repeating: Option<Deed>,
    surprised: bool,
    stun: Stun,
    rested: bool,
    wide_awake: bool,
    items_left: Vec<u16>,
    spells_left: Vec<u16>,
}

/// Two conditions, under the key that saves and the GM's edits have for them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Stun {
    #[default]
    None,
    Stunned,
    Recovering,
}

impl Pwc {
    fn stun(&self, state: &State, id: FighterId) -> Stun {
        match [self.stunned(), self.recovering()].map(|it| self.severity(state, id, it) > 0) {
            [true, _] => Stun::Stunned,
            [false, true] => Stun::Recovering,
            [false, false] => Stun::None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedShared {
    /// Only format 1 has them here. They are part of the scenario.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    challenges: Vec<Attempts>,
}

impl Save for Pwc {
    type SavedFighter = SavedFighter;
    type SavedShared = SavedShared;

    const CONTROLS: &[(&str, Control)] = &[
        ("exhausted", Control::SomeOf { choices: &["power", "wisdom", "courage"] }),
        ("in-hand", Control::Entry { list: "weapons" }),
        ("repeating", Control::Internal),
        ("stun", Control::OneOf { choices: &["none", "stunned", "recovering"] }),
        ("items-left", Control::Counts { list: "items" }),
        ("spells-left", Control::Counts { list: "spells" }),
    ];

    fn save(&self, state: &State, id: FighterId) -> SavedFighter {
        let (own, profile) = (&state[id], self.profile(id));
        let left = |start, count| state.shared.supplies[start..][..count].to_vec();
        SavedFighter {
            hearts: own.hearts,
            exhausted: Virtue::ALL.into_iter().filter(|&virtue| !own.is_ready(virtue)).collect(),
            in_hand: own.in_hand,
            momentum: own.momentum,
            repeating: own.chain,
            surprised: own.surprised,
            stun: self.stun(state, id),
            rested: own.rested,
            wide_awake: own.wide_awake,
            items_left: left(profile.item_slot(0), profile.own_items),
            spells_left: left(profile.spell_slot(0), profile.spells.len()),
        }
    }

    fn save_shared(&self, _: &State) -> SavedShared {
        SavedShared::default()
    }

    fn has_life(saved: &SavedFighter) -> bool {
        saved.hearts > 0
    }

    fn fallen_status(&self, id: FighterId) -> Status {
        self.profile(id).fallen
    }

    fn restore(&self, state: &mut State, id: FighterId, saved: SavedFighter) {
        let profile = self.profile(id);
        let hearts =
            if state[id].status.has_fallen() { 0 } else { saved.hearts.clamp(1, profile.hearts) };
        // Counter-actions gain no momentum, whatever a file says.
        let repeatable = |deed: &Deed| {
            deed.target()
                .map_or(matches!(deed, Deed::Rest | Deed::Flee | Deed::Improvise(_)), |target| {
                    state.has(target) && deed.builds_momentum()
                })
        };
        let is_at_hand = |deed: &Deed| {
            !matches!(*deed, Deed::UseItem(nth, _) if usize::from(nth) >= profile.items.len())
                && !matches!(*deed, Deed::CastMagic(nth, _) if usize::from(nth) >= profile.spells.len())
        };
        let chain = saved.repeating.filter(repeatable).filter(is_at_hand);
        let mut own = FighterState {
            hearts,
            exhausted: 0,
            in_hand: Some(saved.in_hand.min(profile.weapons.len() as u8 - 1))
                .filter(|&it| state.has_weapon(id, it))
                .unwrap_or(0),
            chain,
            momentum: chain.map_or(0, |_| saved.momentum.min(self.terms.rules.momentum_cap - 1)),
            surprised: saved.surprised,
            rested: saved.rested,
            wide_awake: saved.wide_awake,
        };
        saved.exhausted.into_iter().for_each(|virtue| own.exhaust(Some(virtue)));
        state[id].own = own;
        if saved.stun != self.stun(state, id) {
            self.set_severity(state, id, self.stunned(), (saved.stun == Stun::Stunned).into());
            self.set_severity(
                state,
                id,
                self.recovering(),
                (saved.stun == Stun::Recovering).into(),
            );
        }
        for (nth, left) in (0..profile.own_items as u8).zip(saved.items_left) {
            state.shared.supplies[profile.item_slot(nth)] = left.min(MAX_QUANTITY);
        }
        for (nth, left) in (0..profile.spells.len() as u8).zip(saved.spells_left) {
            state.shared.supplies[profile.spell_slot(nth)] =
                left.min(self.spell(id, nth).uses.into());
        }
    }

    fn restore_shared(&self, state: &mut State, saved: SavedShared) {
        saved
            .challenges
            .into_iter()
            .enumerate()
            .for_each(|(nth, so_far)| state.set_attempts(nth, so_far));
    }

    fn survivor(
        &self,
        state: &State,
        id: FighterId,
        entries: &[Entry<Sheet>],
        won: bool,
    ) -> Option<(Entry<Sheet>, Option<FighterId>)> {
        let (saved, mut entry) = (self.save(state, id), entries[id.index()].clone());
        let sheet = &mut entry.sheet;
        // `fallen`
        let rises = won && state[id].status == Status::Down;
        sheet.wounds = sheet.full_hearts() - saved.hearts.max(rises.into());
        let mut left = saved.items_left.into_iter();
        sheet.items.retain_mut(|item| {
            let had = std::mem::replace(&mut item.quantity, left.next().unwrap_or(0));
            item.quantity > 0 || had == 0
        });
        for (spell, left) in sheet.spells.iter_mut().zip(saved.spells_left) {
            spell.spent = spell.uses - left as u8;
        }
        Some((entry, None))
    }

    fn carry_over(sheet: &mut Sheet, before: &Sheet, after: &Sheet) {
        sheet.carry_over(before, after);
    }

    fn refit(saved: &mut SavedFighter, listed: &Sheet, sheet: &mut Sheet) {
        fn moved<T: Named>(listed: &[T], nth: u8, now: &[T]) -> Option<u8> {
            counterpart(listed, nth.into(), now, T::name).map(|nth| nth as u8)
        }
        saved.hearts = sheet.full_hearts().saturating_sub(sheet.wounds);
        saved.items_left = sheet.items.iter().map(|item| item.quantity).collect();
        saved.spells_left =
            sheet.spells.iter().map(|it| it.uses.saturating_sub(it.spent).into()).collect();
        saved.in_hand = moved(&listed.weapons, saved.in_hand, &sheet.weapons).unwrap_or(0);
        if let Some(Deed::UseItem(nth, on)) = saved.repeating {
            saved.repeating =
                moved(&listed.items, nth, &sheet.items).map(|it| Deed::UseItem(it, on));
        } else if let Some(Deed::CastMagic(nth, on)) = saved.repeating {
            saved.repeating =
                moved(&listed.spells, nth, &sheet.spells).map(|it| Deed::CastMagic(it, on));
        }
    }
}
