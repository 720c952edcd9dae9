//! The choice of an action.

use fracas_engine::FighterId;
use fracas_engine::evaluation::expect;

use super::Planner;
use super::evaluation::Evaluator;
use crate::pwc::action::counter_action;
use crate::pwc::{Action, Deed, ItemEffect, SpellEffect};

/// How much of the healing that would go to waste now is missed later.
const THRIFT: f64 = 0.8;
/// A heart given back is worth this much of one that is there, as each is worth less than the last.
const MENDING: f64 = 0.65;
/// A swap must repay its turn within this share of the fight, whose length is a guess.
const PAYBACK: f64 = 0.6;
/// What a missile or a bolt counts for, since it could have been kept to finish a foe.
const SPENDING: f64 = 0.65;

impl Planner<'_> {
    pub(super) fn take_turn(&mut self) {
        let Self { game, state, ask, .. } = *self;
        let engaged = game.is_engaged(state, ask.who);
        game.each_deed(state, ask, |deed| {
            // A charge would be refused for each target in turn.
            if !(engaged && matches!(deed, Deed::Charge(_))) {
                self.weigh_action(deed);
            }
        });
        let strikes = matches!(self.best.choice.action.deed, Deed::Attack(_) | Deed::Charge(_));
        if state.board.is_some() {
            if strikes { self.back_away() } else { self.close_in() }
        }
    }

    #[inline]
    fn weigh_action(&mut self, deed: Deed) {
        let Self { game, state, .. } = *self;
        let who = self.ask.who;
        let attack = |on| move |evaluator: &Evaluator, action| evaluator.attack(who, action, on);
        let spend =
            |on| move |evaluator: &Evaluator, action| SPENDING * attack(on)(evaluator, action);
        let roll =
            |action: Action| game.die(state, who, action).pool(1 + state[who].momentum_for(deed));
        match deed {
            Deed::Attack(on) | Deed::Charge(on) => self.weigh(deed, attack(on)),
            Deed::CastMagic(nth, on) => match game.spell(who, nth).effect {
                SpellEffect::Heal => self.weigh(deed, |evaluator, action| {
                    let (healing, hearts) = (evaluator.healing(on), game.spell(who, nth).hearts);
                    expect(roll(action), |count| healing(count * u32::from(hearts)))
                }),
                SpellEffect::Stun => self.weigh(deed, attack(on)),
                SpellEffect::Damage => self.weigh(deed, spend(on)),
            },
            Deed::UseItem(nth, on) => match game.item(who, nth).effect {
                ItemEffect::Heal => {
                    let hearts = game.item(who, nth).hearts;
                    self.weigh(deed, |evaluator, _| evaluator.healing(on)(hearts.into()));
                }
                ItemEffect::Attack => self.weigh(deed, spend(on)),
                ItemEffect::Ready => self.weigh_readying(deed, on),
            },
            Deed::Rest => {
                self.weigh(deed, |evaluator, action| {
                    let heart = evaluator.healing(who)(1);
                    expect(roll(action), |count| if count > 0 { heart } else { 0.0 })
                });
            }
            Deed::DropNDraw(nth) => self.weigh_swap(nth),
            Deed::Move | Deed::Sprint | Deed::Flee | Deed::Improvise(_) | counter_action!() => {}
        }
    }

    /// For the wide awake, two virtues meet the blows that would have met a d4.
    fn weigh_readying(&mut self, deed: Deed, on: FighterId) {
        if self.game.check_standing(self.state, self.ask, deed).is_err() {
            return;
        }
        let guard = self.evaluator.guard(on);
        let worth = match self.state[on].exhausted {
            0 => {
                let ready = if on == self.ask.who { 2.0 } else { 3.0 };
                let unmet = (self.evaluator.threat(on).blows - ready).clamp(0.0, 2.0);
                unmet / 3.0 * (guard(0) - guard(0b111))
            }
            exhausted => guard(0) - guard(exhausted),
        };
        if worth > 0.0 {
            self.weigh(deed, |_, _| worth);
        }
    }

    /// A swap costs this turn, and gains a little on each of the rest.
    fn weigh_swap(&mut self, nth: u8) {
        let Self { game, state, .. } = *self;
        let who = self.ask.who;
        let (spare, engaged) =
            (&game.profile(who).weapons[usize::from(nth)], game.is_engaged(state, who));
        let fire = |weapon| self.evaluator.fire_with(who, weapon, engaged);
        let gain = fire(spare) - fire(game.weapon(state, who));
        let in_range =
            |enemy| state.board.as_ref().is_none_or(|it| it.in_range(who, enemy, spare.range));
        if gain > 0.0 && game.enemies(state, who).any(in_range) {
            let turns = PAYBACK * (self.evaluator.strengths.rounds_left() - 1.0);
            let worth = self.evaluator.fire_worth(who, gain * turns);
            self.weigh(Deed::DropNDraw(nth), |_, _| worth);
        }
    }
}

impl<'a> Evaluator<'a> {
    /// What it is worth to give a fighter so many hearts.
    fn healing(&self, id: FighterId) -> impl Fn(u32) -> f64 + use<'a> {
        let (hearts, full) = (self.state[id].hearts.into(), self.game.profile(id).hearts.into());
        let life = self.life(id);

        let (rises, each) = match hearts {
            0 => (self.risen(id, 0.0), self.risen(id, 1.0) - self.risen(id, 0.0)),
            _ => (0.0, MENDING * self.stake(id).rate() / life(hearts)),
        };
        // Those who may fall before their next turn cannot wait for a deeper wound.
        let safety = (1.0 - self.threat(id).hearts / life(hearts.max(1))).max(0.0);
        move |given| {
            let (after, spilt) =
                ((hearts + given).min(full), (hearts + given).saturating_sub(full));
            let gained = life(after) - life(hearts) - THRIFT * safety * f64::from(spilt);
            f64::from(given > 0) * rises + gained * each
        }
    }
}
