//! The choice of an action.

use fracas_engine::FighterId;
use fracas_engine::evaluation::expect;

use super::Mind;
use super::evaluation::Judge;
use crate::pwc::{Action, Deed, ItemEffect, SpellEffect};

/// How much of the healing that would go to waste now is missed later.
const THRIFT: f64 = 0.8;
/// A heart given back is worth this much of one that is there, as each is worth less than the last.
const MENDING: f64 = 0.65;
/// A swap must repay its turn within this share of the fight, whose length is a guess.
const PAYBACK: f64 = 0.6;
/// What a missile or a bolt counts for, since it could have been kept to finish a foe.
const SPENDING: f64 = 0.65;

impl Mind<'_> {
    pub(super) fn take_turn(&mut self) {
        let Self { game, fray, ask, .. } = *self;
        let engaged = game.is_engaged(fray, ask.who);
        game.each_deed(fray, ask, |deed| match deed {
            // It would be refused for each target in turn.
            Deed::Charge(_) if engaged => {}
            _ => self.weigh_action(deed),
        });
        let strikes = matches!(self.best.choice.action.deed, Deed::Attack(_) | Deed::Charge(_));
        if fray.board.is_some() {
            if strikes { self.back_away() } else { self.close_in() }
        }
    }

    #[inline]
    fn weigh_action(&mut self, deed: Deed) {
        let Self { game, fray, .. } = *self;
        let who = self.ask.who;
        let attack = |on| move |judge: &Judge, action| judge.attack(who, action, on);
        let spend = |on| move |judge: &Judge, action| SPENDING * attack(on)(judge, action);
        let roll = |action: Action| {
            game.profile(who).die(action.virtue).pool(1 + fray[who].momentum_for(deed))
        };
        match deed {
            Deed::Attack(on) | Deed::Charge(on) => self.weigh(deed, attack(on)),
            Deed::CastMagic(nth, on) => match game.spell(who, nth) {
                spell if spell.effect == SpellEffect::Heal => self.weigh(deed, |judge, action| {
                    let healing = judge.healing(on);
                    expect(roll(action), |count| healing(count * u32::from(spell.hearts)))
                }),
                spell if spell.effect == SpellEffect::Stun => self.weigh(deed, attack(on)),
                _ => self.weigh(deed, spend(on)),
            },
            Deed::UseItem(nth, on) => match game.item(who, nth) {
                item if item.effect == ItemEffect::Heal => {
                    self.weigh(deed, |judge, _| judge.healing(on)(item.hearts.into()));
                }
                item if item.effect == ItemEffect::Attack => self.weigh(deed, spend(on)),
                _ => self.weigh(deed, |judge, _| {
                    let guard = judge.guard(on);
                    guard(0) - guard(fray[on].exhausted)
                }),
            },
            Deed::Rest if !fray[who].rested && fray[who].hearts < game.profile(who).hearts => {
                self.weigh(deed, |judge, action| {
                    let heart = judge.healing(who)(1);
                    expect(roll(action), |count| if count > 0 { heart } else { 0.0 })
                });
            }
            Deed::DropNDraw(nth) => self.weigh_swap(nth),
            _ => {}
        }
    }

    /// A swap costs this turn, and gains a little on each of the rest.
    fn weigh_swap(&mut self, nth: u8) {
        let Self { game, fray, .. } = *self;
        let who = self.ask.who;
        let (spare, engaged) =
            (&game.profile(who).weapons[usize::from(nth)], game.is_engaged(fray, who));
        let fire = |weapon| self.judge.fire_with(who, weapon, engaged);
        let gain = fire(spare) - fire(game.weapon(fray, who));
        let in_range =
            |enemy| fray.board.as_ref().is_none_or(|it| it.in_range(who, enemy, spare.range));
        if gain > 0.0 && game.enemies(fray, who).any(in_range) {
            let turns = PAYBACK * (self.judge.scales.rounds_left() - 1.0);
            let worth = self.judge.fire_worth(who, gain * turns);
            self.weigh(Deed::DropNDraw(nth), |_, _| worth);
        }
    }
}

impl<'a> Judge<'a> {
    /// What it is worth to give a fighter so many hearts.
    fn healing(&self, id: FighterId) -> impl Fn(u32) -> f64 + use<'a> {
        let (hearts, full) = (self.fray[id].hearts.into(), self.game.profile(id).hearts.into());
        let life = self.life(id);

        let (rises, each) = match hearts {
            0 => (self.risen(id, 0.0), self.risen(id, 1.0) - self.risen(id, 0.0)),
            _ => (0.0, MENDING * self.stake(id).rate() / life(hearts)),
        };
        // Those who may fall before their next turn cannot wait for a deeper wound.
        let safety = (1.0 - self.peril(id).hearts / life(hearts.max(1))).max(0.0);
        move |given| {
            let (after, spilt) =
                ((hearts + given).min(full), (hearts + given).saturating_sub(full));
            let gained = life(after) - life(hearts) - THRIFT * safety * f64::from(spilt);
            f64::from(given > 0) * rises + gained * each
        }
    }
}
