//! The use of a power, from where a fighter stands or after a move.

use fracas_engine::effects::Target;
use fracas_engine::tactics::{Prices, best_aim};
use fracas_engine::{Caught, EffectRules, FighterId};
use serde::Deserialize;

use super::sandbox::{Act, Means};
use super::{Choice, Planner, choice};
use crate::acid_age::attack::Spread;
use crate::acid_age::mob::hostile;
use crate::acid_age::{Action, Power, PowerEffect};

/// A power's successes seldom have a use for more corpses or runaways than this.
const PLENTY: u32 = 8;

/// The rounds that servants would otherwise fight for.
const LIFETIME: f32 = 4.0;

/// How far the worth of an effect that does no damage is believed. The sandbox has no map, and sees only a few turns.
#[derive(Debug, Deserialize)]
pub(super) struct Trust {
    terrify: f32,
    raise: f32,
    control: f32,
    rally: f32,
    inspire: f32,
    rout: f32,
    heal: f32,
}

impl Trust {
    const fn of(&self, effect: PowerEffect) -> f32 {
        match effect {
            PowerEffect::Attack | PowerEffect::Hazard | PowerEffect::Apply | PowerEffect::None => {
                1.0
            }
            PowerEffect::Terrify | PowerEffect::SpreadTerror => self.terrify,
            PowerEffect::Raise => self.raise,
            PowerEffect::Control => self.control,
            PowerEffect::Rally => self.rally,
            PowerEffect::Inspire => self.inspire,
            PowerEffect::Rout => self.rout,
            PowerEffect::Heal => self.heal,
        }
    }
}

impl Planner<'_> {
    #[inline]
    pub(super) fn weigh_powers(&mut self, closing: bool) {
        let Self { game, state, who, .. } = *self;
        for (nth, power) in (0..).zip(&game.profile(who).powers) {
            let range = game.changed_range(state, who, power.means());
            if let Some(area) = power.usage.area {
                _ = (!closing).then(|| self.weigh_area(nth, power, [range, area]));
                continue;
            }
            let reach = range.saturating_add(if closing { self.speed } else { 0 });
            let is_near = |id| {
                if id == who {
                    !closing
                } else {
                    range > 0
                        && self.is_within(id, reach)
                        && !(power.target() != Target::Allies
                            && game.is_aloft(state, [who, id], power.range))
                }
            };
            let may_use = |&id: &FighterId| {
                game.may_aim(state, who, power, id)
                    && is_near(id)
                    && game.check_use(state, who, power, id).is_ok()
            };
            for target in self.cache.shortlist(state.ids().filter(may_use)) {
                self.weigh_power(nth, power, target, closing);
            }
        }
    }

    /// It is worth the sum of what it does to each whom it catches.
    #[inline(never)]
    fn weigh_area(&mut self, nth: u8, power: &Power, [range, area]: [u8; 2]) -> Option<()> {
        let Self { game, state, who, .. } = *self;
        let may_use =
            |&id: &FighterId| game.legality(state, who, Action::Use(nth, power.effect, id)).is_ok();
        state.ids().find(may_use)?;
        let (figures, mut harms) = (game.volley(state, who, who, power.into()).figures, false);
        let worth = |Caught { id, figures: caught }| {
            game.check_target(state, who, power, id).ok()?;
            let (act, prices) = self.act_of(nth, power, id);
            // The sandbox catches only a few, and each figure that a hazard catches suffers alike.
            let few = caught.min(3);
            let scale =
                if power.effect == PowerEffect::Hazard { caught as f32 / few as f32 } else { 1.0 };
            let further =
                self.weigh(prices.without_costs(hostile(state, who, id)), act, figures, id, few);
            let cost = further.0 - self.weigh(prices, act, figures, id, few).0;
            harms |= further.1;
            Some([scale * further.0 - cost, scale * further.0])
        };
        let (aim, worth) =
            best_aim((game, state), (who, range, area), state.ids().filter(may_use), worth)?;
        let choice =
            Choice { action: Action::Use(nth, power.effect, aim.target), square: aim.square };
        (worth > 1e-6).then(|| {
            self.has_attack |= harms;
            self.best.offer(self.weights.trust.of(power.effect) * worth, || Some(Some(choice)));
        })
    }

    /// A power as the sandbox plays it on a target, and the prices of that.
    #[inline]
    fn act_of(&self, nth: u8, power: &Power, target: FighterId) -> (Act, Prices) {
        let Self { game, state, who, .. } = *self;
        let mut act = Act::new(Means::Power(nth), state[who].in_hand).made_by(game, state, who);
        let mut prices = self.prices;
        if state[target].side != state[who].side {
            (act, prices) = (act.against(game, state, target), self.prices_against(target));
        }
        act.count = PLENTY.min(match power.effect {
            PowerEffect::Raise => game.corpses(state, who, power.range),
            PowerEffect::Rally => game.troops(state, target).iter().map(|troop| troop.fled).sum(),
            PowerEffect::Control => (game.price(state, who, power, target) == 0).into(),
            PowerEffect::Attack
            | PowerEffect::Terrify
            | PowerEffect::SpreadTerror
            | PowerEffect::Hazard
            | PowerEffect::Inspire
            | PowerEffect::Rout
            | PowerEffect::Heal
            | PowerEffect::Apply
            | PowerEffect::None => 0,
        }) as u8;
        if power.effect == PowerEffect::Apply && state[target].side == state[who].side {
            prices = self.prices_for(target);
        }
        (act, prices)
    }

    fn weigh_power(&mut self, nth: u8, power: &Power, target: FighterId, closing: bool) {
        let Self { game, state, who, .. } = *self;
        let (action, is_hazard) =
            (Action::Use(nth, power.effect, target), power.effect == PowerEffect::Hazard);
        let ((act, prices), range) =
            (self.act_of(nth, power, target), game.changed_range(state, who, power.means()));
        let mut trust = self.weights.trust.of(power.effect);
        // Servants last only as long as their master.
        if power.effect == PowerEffect::Raise {
            let life = self.cache.body(who).life as f32;
            trust *= life / (life + LIFETIME * self.incoming(who).fire);
        }
        let weigh = |planner: &mut Self, figures, caught| {
            let (worth, harms) = planner.weigh(prices, act, figures, target, caught);
            (harms || worth > 1e-6).then_some((trust * worth, harms))
        };
        let figures = game.volley(state, who, target, power.into()).figures;
        let caught = if is_hazard {
            game.caught(state, who, target, (power.stat, Spread::Caught(range))).0
        } else {
            u32::MAX
        };
        if !closing {
            if figures > 0
                && caught > 0
                && let Some((worth, harms)) = weigh(self, figures, caught)
            {
                self.has_attack |= harms;
                self.best.offer(worth, || Some(Some(choice(action))));
            }
            return;
        }
        let most = if is_hazard { state[target].figures } else { caught };
        let can_gain = figures < state[who].figures || caught < most;
        if !can_gain
            || weigh(self, state[who].figures, most)
                .is_none_or(|it| self.has_attack && it.0 <= self.best.worth)
        {
            return;
        }
        let closing = match is_hazard && !game.profile(who).is_mob {
            true => self.vantage(target, range, caught),
            false => self.closing(target, range, figures).map(|it| (it, caught.max(1))),
        };
        if let Some((closing, caught)) = closing
            && let Some((worth, _)) = weigh(self, closing.figures, caught)
            && closing.place + worth > self.best.worth
        {
            let step = if game.profile(who).is_mob {
                self.legal(Action::Advance(target))
            } else {
                Some(closing.step)
            };
            self.best.offer(closing.place + worth, || step.map(Some));
        }
    }
}
