//! `pwc.use-item` and `pwc.cast-magic`: an item or a spell, on one target or over an area.

use arrayvec::ArrayVec;
use fracas_engine::effects::{Place, Target, Usage};
use fracas_engine::{
    Attack, Choice, Driver, EffectRules, FighterId, Game, MAX_FIGHTERS, Means, ScenarioRules,
    Status, StepResult,
};

use super::Pwc;
use super::action::{Action, Blow, Deed, Question, counter_action, unaimed_action};
use super::event::Event;
use super::sheet::{Item, ItemEffect, Sheet, Spell, SpellEffect};
use super::turn::Step;

/// What an item and a spell have in common.
#[derive(Clone, Copy)]
pub(super) struct Usable<'a> {
    pub(super) does: Use,
    pub(super) place: Place,
    pub(super) range: u8,
    pub(super) hearts: u8,
    pub(super) answers: bool,
    pub(super) is_spent: bool,
    pub(super) usage: &'a Usage<Sheet>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Attack,
    Heal,
    Ready,
    Stun,
    Apply,
    None,
}

impl<'a> Usable<'a> {
    #[inline]
    pub(super) fn item(nth: u8, item: &'a Item) -> Self {
        let &Item { range, hearts, answers, reusable, ref usage, .. } = item;
        let does = match item.effect {
            ItemEffect::Attack => Use::Attack,
            ItemEffect::Heal => Use::Heal,
            ItemEffect::Ready => Use::Ready,
            ItemEffect::Apply => Use::Apply,
            ItemEffect::None => Use::None,
        };
        Self { does, place: Place::Item(nth), range, hearts, answers, is_spent: !reusable, usage }
    }

    #[inline]
    pub(super) fn spell(nth: u8, spell: &'a Spell) -> Self {
        let &Spell { range, hearts, answers, ref usage, .. } = spell;
        let does = match spell.effect {
            SpellEffect::Damage => Use::Attack,
            SpellEffect::Heal => Use::Heal,
            SpellEffect::Stun => Use::Stun,
            SpellEffect::Apply => Use::Apply,
        };
        Self { does, place: Place::Power(nth), range, hearts, answers, is_spent: true, usage }
    }

    #[inline]
    pub(super) fn means(self) -> Means<'a> {
        Means { tags: &self.usage.qualities.tags, range: self.range }
    }

    #[inline]
    pub(super) fn target(self) -> Target {
        match self.does {
            Use::Attack | Use::Stun => Target::Enemies,
            Use::Heal | Use::Ready | Use::None => Target::Allies,
            Use::Apply => self.usage.target(),
        }
    }

    /// Whether it is something to do with a turn.
    #[inline]
    pub(super) fn is_an_action(self) -> bool {
        self.does != Use::None && !self.answers
    }
}

impl Pwc {
    /// The item or the spell that a deed uses.
    #[inline(always)]
    pub(super) fn usable(&self, id: FighterId, deed: Deed) -> Option<Usable<'_>> {
        match deed {
            Deed::UseItem(nth, _) => Some(Usable::item(nth, self.item(id, nth))),
            Deed::CastMagic(nth, _) => Some(Usable::spell(nth, self.spell(id, nth))),
            Deed::Attack(_) | Deed::Charge(_) | unaimed_action!() | counter_action!() => None,
        }
    }

    /// A fighter's items and then its spells, each with the deed that uses it on that fighter.
    #[inline]
    pub(super) fn usables(
        &self,
        id: FighterId,
    ) -> impl Iterator<Item = (Deed, Usable<'_>)> + Clone {
        let profile = self.profile(id);
        let items = (0..)
            .zip(&profile.items)
            .map(move |(nth, it)| (Deed::UseItem(nth, id), Usable::item(nth, it)));
        let spells = (0..)
            .zip(&profile.spells)
            .map(move |(nth, it)| (Deed::CastMagic(nth, id), Usable::spell(nth, it)));
        items.chain(spells)
    }
}

impl<'a, D: Driver<Pwc>> Step<'a, D> {
    /// Whether it dealt damage. Everyone who resists it answers before it is rolled.
    pub(super) fn use_gear(
        &mut self,
        who: FighterId,
        choice: Choice<Pwc>,
        target: FighterId,
    ) -> StepResult<Pwc, D, bool> {
        let (game, action) = (self.game, choice.action);
        let Some(gear) = self.spend(who, action.deed) else { return Ok(false) };
        let (blow, aim) = (game.blow(self.state, who, action, target), game.aim(who, choice));
        aim.into_iter().for_each(|aim| game.rouse((self.state, self.driver), aim));
        let mut caught = ArrayVec::<(FighterId, Option<Action>), MAX_FIGHTERS>::new();
        match aim {
            Some(aim) => caught.extend(aim.caught(game, self.state).map(|it| (it.id, None))),
            None => caught.push((target, None)),
        }
        if let Some(at) = choice.square {
            self.driver.note(Event::Aims { who, at });
        }
        for (on, answer) in &mut caught {
            if gear.target().is_resisted(game.is_hostile(self.state, who, *on))
                && self.both_stand(who, *on)
            {
                let blow = Blow { on: *on, ..blow };
                let Some(given) = self.meet(blow, Question::Attacked(blow))? else { continue };
                *answer = Some(given.action);
            }
        }
        if !self.state[who].stands() {
            return Ok(false);
        }
        let successes = match (gear.does, action.deed) {
            (Use::Heal, Deed::CastMagic(..)) => self.roll(who, action)?,
            (Use::Attack | Use::Stun | Use::Apply, _) => self.strike(blow)?,
            (Use::Heal | Use::Ready | Use::None, _) => {
                self.driver.note(Event::Acts { who, action, momentum: 0 });
                1
            }
        };
        let mut dealt_damage = false;
        for (on, answer) in caught {
            let (blow, is_resisted) = (
                Blow { on, ..blow },
                gear.target().is_resisted(game.is_hostile(self.state, who, on)),
            );
            let left = match answer {
                _ if !self.state[on].stands() && gear.does != Use::Heal => continue,
                Some(answer) => self.defend(blow, answer, successes)?,
                // Its answer has taken it out of reach.
                None if is_resisted => continue,
                None => successes,
            };
            dealt_damage |= self.take_effect(blow, gear, left, aim.is_some())?;
        }
        Ok(dealt_damage)
    }

    fn spend(&mut self, who: FighterId, deed: Deed) -> Option<Usable<'a>> {
        let gear = self.game.usable(who, deed)?;
        self.state.shared.supplies[self.game.profile(who).slot(deed)?] -= u16::from(gear.is_spent);
        Some(gear)
    }

    /// Whether the successes left dealt damage.
    fn take_effect(
        &mut self,
        blow: Blow,
        gear: Usable,
        left: u32,
        is_area: bool,
    ) -> StepResult<Pwc, D, bool> {
        let Blow { by, on, action, .. } = blow;
        match gear.does {
            Use::Attack => return self.land(blow, left),
            Use::Heal if is_area && self.state[on].hearts == self.game.profile(on).hearts => {}
            Use::Heal => _ = self.heal(by, action, on, left * u32::from(gear.hearts)),
            Use::Ready => self.ready(by, action, on),
            Use::Stun if left > 0 => {
                self.game.inflict((self.state, self.driver), [by, on], self.game.stunned(), 1)
            }
            Use::Apply if left > 0 => {
                self.game.apply(
                    (self.state, self.driver),
                    Attack { by, on, means: gear.means() },
                    gear.place,
                    left,
                )?;
            }
            Use::Stun | Use::Apply | Use::None => {}
        }
        Ok(false)
    }

    /// `apply`: one that answers an attack is rolled first, and its other party is the attacker.
    #[inline(never)]
    pub(super) fn answer_with_gear(
        &mut self,
        who: FighterId,
        action: Action,
        attacker: FighterId,
    ) -> StepResult<Pwc, D> {
        let Some(gear) = self.spend(who, action.deed) else { return Ok(()) };
        let blow = self.game.blow(self.state, who, action, attacker);
        let successes = self.strike(blow)?;
        self.take_effect(blow, gear, successes, false).map(drop)
    }

    fn ready(&mut self, by: FighterId, action: Action, on: FighterId) {
        let own = &mut self.state[on];
        let before = own.exhausted;
        own.ready_all_but(action.virtue.filter(|_| by == on));
        if own.exhausted == before {
            own.wide_awake = true;
            self.driver.note(Event::WideAwake { by, on });
        } else {
            self.driver.note(Event::Readied { by, on });
        }
    }

    /// `pwc.down`: whether any heart came back.
    pub(super) fn heal(
        &mut self,
        by: FighterId,
        action: Action,
        on: FighterId,
        hearts: u32,
    ) -> bool {
        let down = self.state[on].status == Status::Down;
        let has_room = hearts > 0 && (self.state[on].stands() || (down && self.state.stand_up(on)));
        let hearts = if has_room { self.game.mend(self.state, on, hearts) } else { 0 };
        if hearts == 0 {
            self.driver.note(Event::HealsNothing { who: by, action });
            return false;
        }
        self.driver.note(Event::Healed { by, on, hearts, now: self.state[on].hearts, action });
        if down {
            self.driver.note(Event::Rises(on));
        }
        true
    }
}
