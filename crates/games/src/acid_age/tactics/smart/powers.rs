//! The use of a power, from where a fighter stands or after a move.

use fracas_engine::FighterId;
use serde::Deserialize;

use super::sandbox::{Act, Means};
use super::{Planner, choice};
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
            PowerEffect::Attack | PowerEffect::Hazard => 1.0,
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
            let reach = power.range.saturating_add(if closing { self.speed } else { 0 });
            let is_near = |id| {
                if id == who { !closing } else { power.range > 0 && self.is_within(id, reach) }
            };
            let may_use = |&id: &FighterId| {
                game.may_aim(state, who, power.effect, id)
                    && is_near(id)
                    && game.check_use(state, who, power, id).is_ok()
            };
            for target in self.cache.shortlist(state.ids().filter(may_use)) {
                self.weigh_power(nth, power, target, closing);
            }
        }
    }

    fn weigh_power(&mut self, nth: u8, power: &Power, target: FighterId, closing: bool) {
        let Self { game, state, who, .. } = *self;
        let (action, is_hazard) =
            (Action::Use(nth, power.effect, target), power.effect == PowerEffect::Hazard);
        let mut act = Act::new(Means::Power(nth), state[who].in_hand);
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
            | PowerEffect::Heal => 0,
        }) as u8;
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
        let caught = if is_hazard { game.caught(state, who, target, power).0 } else { u32::MAX };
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
            true => self.vantage(target, power.range, caught),
            false => self.closing(target, power.range, figures).map(|it| (it, caught.max(1))),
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
