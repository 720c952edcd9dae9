//! A validated PWC encounter, and what follows from a sheet.

use fracas_dice::Pool;
use fracas_engine::effects::Effects;
use fracas_engine::tactics::Caches;
use fracas_engine::{
    Build, Diagnostic, EffectRules, Entry, Fighter, FighterId, Roster, Setup, Side, Status, lay_out,
};

use super::State;
use super::action::{Action, Blow, Deed, counter_action, unaimed_action};
use super::gear::{Usable, Use};
use super::sheet::{Damage, Item, ItemEffect, Sheet, Spell, SpellEffect, Terms, Weapon};
use super::state::{FighterState, SharedState};
use super::virtue::{Die, Virtue};

#[derive(Debug)]
pub struct Pwc {
    pub(super) roster: Roster,
    pub(super) terms: Terms,
    /// The virtue that each challenge needs.
    challenges: Vec<Virtue>,
    pub(super) effects: Effects,
    profiles: Vec<Profile>,
    /// Whether anyone could stand the downed up.
    pub(super) heals: bool,
    pub(super) has_map: bool,
    pub(super) caches: Caches<Self>,
}

#[derive(Debug)]
pub(super) struct Profile {
    dice: [Die; 3],
    /// The largest ready virtue, for each set of exhausted ones.
    largest: [Option<Virtue>; 8],
    pub(super) hearts: u16,
    pub(super) speed: u8,
    /// Never empty.
    pub(super) weapons: Vec<Weapon>,
    pub(super) items: Vec<Item>,
    pub(super) spells: Vec<Spell>,
    /// How many of those are on its own sheet. The rest are places for what it may find.
    pub(super) own_weapons: u8,
    pub(super) own_items: usize,
    /// Where its part of `SharedState::supplies` starts.
    supplies: usize,
    /// `pwc.down`
    pub(super) fallen: Status,
    /// Those that it starts without.
    pub(super) wounds: u16,
    /// For `smart`: two bits for each item and spell that matters on a turn in which it is not used.
    pub(super) standing_stock: u64,
}

impl Profile {
    fn new(
        Entry { sheet, side, summoned, .. }: &Entry<Sheet>,
        own: &Sheet,
        supplies: usize,
    ) -> Self {
        let largest = |exhausted| {
            let own = FighterState { exhausted: exhausted as u8, ..FighterState::default() };
            let ready = Virtue::ALL.into_iter().filter(|&virtue| own.is_ready(virtue));
            ready.min_by_key(|&virtue| std::cmp::Reverse(sheet.die(virtue)))
        };
        let items = sheet
            .items
            .iter()
            .map(|it| it.answers || it.reusable || it.usage.has_standing_effects());
        let stands = items.chain(sheet.spells.iter().map(|it| it.answers));
        let unarmed = sheet.weapons.is_empty();
        Self {
            dice: Virtue::ALL.map(|virtue| sheet.die(virtue)),
            largest: std::array::from_fn(largest),
            hearts: sheet.full_hearts(),
            speed: sheet.full_speed(),
            weapons: if unarmed { vec![Weapon::bare_hands()] } else { sheet.weapons.clone() },
            items: sheet.items.clone(),
            spells: sheet.spells.clone(),
            own_weapons: own.weapons.len().max(1) as u8,
            own_items: own.items.len(),
            supplies,
            fallen: if *side == Side::Heroes && summoned.is_none() {
                Status::Down
            } else {
                Status::Dead
            },
            wounds: sheet.wounds,
            standing_stock: stands
                .enumerate()
                .fold(0, |bits, (nth, it)| bits | (3 * u64::from(it)) << (2 * nth)),
        }
    }

    /// `pwc.refresh`: with no virtue to use, it is a d4.
    #[inline]
    pub(super) fn die(&self, virtue: Option<Virtue>) -> Die {
        virtue.map_or(Die::D4, |virtue| self.dice[virtue as usize])
    }

    #[inline]
    pub(super) fn largest_ready(&self, exhausted: u8) -> Option<Virtue> {
        self.largest[usize::from(exhausted & 0b111)]
    }

    pub(super) fn item_slot(&self, item: u8) -> usize {
        self.supplies + usize::from(item)
    }

    pub(super) fn spell_slot(&self, spell: u8) -> usize {
        self.supplies + self.items.len() + usize::from(spell)
    }

    /// Where the item or the spell that a deed spends is counted.
    pub(super) fn slot(&self, deed: Deed) -> Option<usize> {
        match deed {
            Deed::UseItem(item, _) => Some(self.item_slot(item)),
            Deed::CastMagic(spell, _) => Some(self.spell_slot(spell)),
            Deed::Attack(_) | Deed::Charge(_) | unaimed_action!() | counter_action!() => None,
        }
    }

    fn heals(&self) -> bool {
        self.items.iter().any(|item| item.effect == ItemEffect::Heal)
            || self.spells.iter().any(|spell| spell.effect == SpellEffect::Heal)
    }
}

impl Build for Pwc {
    type Terms = Terms;
    type Sheet = Sheet;

    fn build(
        setup: &mut Setup<Terms, Sheet>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<(Self, State)> {
        let (mut profiles, mut fighters, mut supplies) = (Vec::new(), Vec::new(), Vec::new());
        let lent = &*setup.with_room_for_loot();
        for (index, (entry, own)) in lent.fighters.iter().zip(&setup.fighters).enumerate() {
            let profile = Profile::new(entry, &own.sheet, supplies.len());
            supplies.extend(profile.items.iter().map(|item| item.quantity));
            supplies.extend(
                profile.spells.iter().map(|it| u16::from(it.uses.saturating_sub(it.spent))),
            );
            let hearts = profile.hearts.saturating_sub(entry.sheet.wounds);
            if hearts == 0 {
                let message = format!("{} starts with no hearts", entry.name);
                diagnostics.push(
                    Diagnostic::warning("wounds", message, "heal it, or leave it out").of(index),
                );
            }
            if profile.weapons[0].damage == 0 {
                let message = format!("the weapon in {}'s hand deals no damage", entry.name);
                diagnostics.push(
                    Diagnostic::warning("weapons", message, "give it `damage = 1`").of(index),
                );
            }
            diagnostics.extend(gear_faults(&own.sheet).map(|it| it.of(index)));
            let status = entry.status(hearts > 0, profile.fallen);
            fighters.push(Fighter {
                status,
                side: entry.side,
                own: FighterState { hearts, ..FighterState::default() },
            });
            profiles.push(profile);
        }
        let loot = setup.scenario.loot();
        diagnostics.extend(loot.flat_map(gear_faults).map(|it| Diagnostic { key: "chests", ..it }));
        let game = Self {
            roster: Roster::new(setup, diagnostics),
            terms: setup.terms.clone(),
            challenges: setup.scenario.challenges.iter().map(|it| it.check.virtue).collect(),
            effects: super::effects::compile(lent, diagnostics)?,
            heals: profiles.iter().any(Profile::heals),
            profiles,
            has_map: setup.map.is_some(),
            caches: Caches::new(lent),
        };
        let mut state = State::new(fighters, SharedState { supplies });
        lay_out(&game, &mut state, setup, |_| 1, diagnostics)?;
        Some((game, state))
    }

    fn follow_rules(sheet: &mut Sheet, terms: &Terms) {
        sheet.success = terms.rules.success;
    }
}

/// Whether a deed exhausts no virtue.
#[inline(always)]
pub(super) fn is_free(state: &State, deed: Deed) -> bool {
    matches!(deed, Deed::Pass) || matches!(deed, Deed::Interact(it) if state.is_free(it))
}

fn gear_faults(sheet: &Sheet) -> impl Iterator<Item = Diagnostic> {
    let items = sheet.items.iter().map(|it| ("items", &it.label, Usable::item(0, it)));
    let spells = sheet.spells.iter().map(|it| ("spells", &it.label, Usable::spell(0, it)));
    items.chain(spells).filter_map(|(key, label, gear)| {
        let misfit = gear.answers && (gear.does != Use::Apply || gear.usage.area.is_some());
        let help = "give it `effect = \"apply\"` and no `area`, or remove `answers`";
        let misfit = misfit.then(|| {
            Diagnostic::error(key, format!("{} cannot answer an attack", label.name), help)
        });
        misfit.or_else(|| gear.usage.diagnose(key, label, gear.does == Use::Apply))
    })
}

impl Pwc {
    #[inline]
    pub(super) fn profile(&self, id: FighterId) -> &Profile {
        &self.profiles[id.index()]
    }

    /// `in-hand`
    #[inline]
    pub(super) fn weapon(&self, state: &State, id: FighterId) -> &Weapon {
        &self.profile(id).weapons[usize::from(state[id].in_hand)]
    }

    pub(super) fn item(&self, id: FighterId, item: u8) -> &Item {
        &self.profile(id).items[usize::from(item)]
    }

    pub(super) fn spell(&self, id: FighterId, spell: u8) -> &Spell {
        &self.profile(id).spells[usize::from(spell)]
    }

    /// `pwc.virtue-choice`: the virtue that a deed must use, if it must.
    #[inline(always)]
    pub(super) fn needed(&self, state: &State, id: FighterId, deed: Deed) -> Option<Virtue> {
        match deed {
            Deed::CastMagic(spell, _) => self.spell(id, spell).virtue,
            Deed::Improvise(Some(nth)) => Some(self.challenges[usize::from(nth)]),
            Deed::Attack(_)
            | Deed::Charge(_)
            | Deed::UseItem(..)
            | unaimed_action!()
            | counter_action!() => {
                if deed.uses_weapon() {
                    self.weapon(state, id).virtue
                } else {
                    None
                }
            }
        }
    }

    /// A deed with the virtue that it needs, or else the largest that is ready.
    #[inline(always)]
    pub(super) fn at_best(&self, state: &State, id: FighterId, deed: Deed) -> Action {
        let virtue = match self.needed(state, id, deed) {
            Some(needed) if state[id].is_ready(needed) => Some(needed),
            _ if is_free(state, deed) => None,
            _ => self.profile(id).largest_ready(state[id].exhausted),
        };
        Action { deed, virtue }
    }

    /// Whether any other ready virtue would do in place of the one that [`Self::at_best`] gave.
    #[inline]
    pub(super) fn may_vary(&self, state: &State, id: FighterId, best: Action) -> bool {
        best.virtue.is_some() && best.virtue != self.needed(state, id, best.deed)
    }

    /// `pwc.virtue-choice`: the virtue that an action needs, if it goes without.
    #[inline(always)]
    pub(super) fn lacking(&self, state: &State, id: FighterId, action: Action) -> Option<Virtue> {
        self.needed(state, id, action.deed).filter(|&needed| action.virtue != Some(needed))
    }

    /// The die that an action's virtue gives it.
    #[inline(always)]
    pub(super) fn die(&self, state: &State, id: FighterId, action: Action) -> Die {
        let is_lacking = self.lacking(state, id, action).is_some();
        self.profile(id).die(if is_lacking { None } else { action.virtue })
    }

    /// `pwc.last-defence`
    #[inline(always)]
    pub(super) fn defence_die(&self, id: FighterId, virtue: Option<Virtue>) -> Die {
        if virtue.is_some() { self.profile(id).die(virtue) } else { self.terms.rules.last_defence }
    }

    /// How far a deed that goes nowhere reaches.
    #[inline(always)]
    pub(super) fn range(&self, state: &State, id: FighterId, deed: Deed) -> u8 {
        self.changed_range(state, id, self.means(state, id, deed))
    }

    /// `pwc.momentum-chain`: an item that rolls nothing has nothing to add dice to.
    #[inline(always)]
    pub(super) fn builds_momentum(&self, id: FighterId, deed: Deed) -> bool {
        let Deed::UseItem(item, _) = deed else { return deed.builds_momentum() };
        matches!(self.item(id, item).effect, ItemEffect::Attack | ItemEffect::Apply)
    }

    /// `pwc.momentum-chain`: the dice that are rolled beside an item's own, if it has momentum.
    #[inline(always)]
    pub(super) fn item_momentum(&self, blow: Blow) -> Option<Pool> {
        let has_any = matches!(blow.action.deed, Deed::UseItem(..)) && blow.momentum > 0;
        has_any.then(|| {
            self.terms
                .rules
                .success
                .pool(self.profile(blow.by).die(blow.action.virtue), blow.momentum.into())
        })
    }

    /// The attack that an action or a counter-action makes on `on`.
    #[inline(always)]
    pub(super) fn blow(&self, state: &State, by: FighterId, action: Action, on: FighterId) -> Blow {
        let momentum = state[by].momentum_for(action.deed);
        let die = self.die(state, by, action);
        let blow = Blow { by, on, action, die, dice: 1 + momentum, momentum, damage: 0 };
        match action.deed {
            Deed::UseItem(item, _) => {
                let &Item { die, dice, hearts, .. } = self.item(by, item);
                Blow { die, dice, damage: hearts, ..blow }
            }
            Deed::CastMagic(spell, _) => Blow { damage: self.spell(by, spell).hearts, ..blow },
            deed @ (Deed::Attack(_) | Deed::Charge(_) | unaimed_action!() | counter_action!()) => {
                let weapon = self.weapon(state, by);
                Blow {
                    die: weapon.die(die, || deed.uses_weapon() && self.is_engaged(state, by)),
                    dice: blow.dice
                        + u8::from(matches!(deed, Deed::Charge(_) | Deed::CounterCharge)),
                    damage: weapon.damage,
                    ..blow
                }
            }
        }
    }

    /// `pwc.momentum`: the dice for repeating a deed that had so many, and dealt no damage.
    #[inline]
    pub(super) fn momentum_after(&self, momentum: u8) -> u8 {
        (momentum + 1).min(self.terms.rules.momentum_cap - 1)
    }

    /// `pwc.damage`: the hearts that so many successes come to.
    #[inline]
    pub(super) fn hearts_for(&self, successes: u32, damage: u8) -> u32 {
        let counted = match self.terms.rules.damage {
            Damage::PerSuccess => successes,
            Damage::Once => successes.min(1),
        };
        counted * u32::from(damage)
    }
}
