//! `smart`: every deed is given the worth of its outcomes against the best answer, and the best
//! legal one is done. [`fracas_engine::tactics`] explains how.

mod answer;
mod area;
mod movement;
mod sandbox;
mod turn;

use std::sync::LazyLock;

use fracas_engine::tactics::{Cache, Incoming, Prices, StandIn, Valuation, Weighted};
use fracas_engine::{Ask, Choice, EffectRules, FighterId, Outlook};
use serde::Deserialize;

use self::sandbox::Condition;
use crate::pwc::{Deed, Pwc, Question, Refresh, State};

static FITTED: LazyLock<Weights> =
    LazyLock::new(|| toml::from_str(Pwc::WEIGHTS).expect("the weights are built in"));

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Weights {
    shared: fracas_engine::tactics::Weights,
    /// Trust in the worth of an attack that spends something, of a stun, of healing and of a swap.
    spending: f32,
    stunning: f32,
    healing: f32,
    swapping: f32,
    /// In turns: the gain in drawing a weapon that has a target, and the cost of stepping out of a
    /// melee, and of a charge that has to pass by an enemy.
    drawing: f32,
    stepping_out: f32,
    provoking: f32,
    /// The chance that an enemy who has yet to pick a target picks one that is next to it.
    neighbourly: f32,
}

#[inline]
pub(in crate::pwc) fn decide(game: &Pwc, state: &State, ask: Ask<Pwc>) -> Choice<Pwc> {
    game.smart_by(&FITTED, state, ask)
}

pub(in crate::pwc) fn outlook(game: &Pwc, state: &State, who: FighterId) -> Outlook {
    game.caches.outlook(game, state, &FITTED.shared, who)
}

impl Weighted for Pwc {
    type Weights = Weights;

    const WEIGHTS: &'static str = include_str!("weights.toml");

    #[inline(never)]
    fn smart_by(&self, weights: &Weights, state: &State, ask: Ask<Self>) -> Choice<Self> {
        if ask.question != Question::Turn && state[ask.who].nothing_ready() {
            return super::basic::decide(self, state, ask);
        }
        self.caches.with(self, |cache| {
            let valuation = Valuation::new(cache, self, state, &weights.shared);
            let mut planner = Planner { game: self, state, ask, weights, cache, valuation };
            let choice = match ask.question {
                Question::Turn => planner.take_turn(),
                Question::Attacked(blow) | Question::Charged { blow, .. } => planner.meet(blow),
                Question::Left { by, fleeing } => planner.see_off(by, fleeing),
            };
            let is_legal = |it: &Choice<Self>| {
                !self.has_restrictions(state) || self.legality(state, ask, it.action).is_ok()
            };
            choice.filter(is_legal).unwrap_or_else(|| super::basic::decide(self, state, ask))
        })
    }
}

/// One fighter, thinking over one question.
struct Planner<'a> {
    game: &'a Pwc,
    state: &'a State,
    ask: Ask<Pwc>,
    weights: &'a Weights,
    cache: &'a mut Cache<Pwc>,
    valuation: Valuation<'a>,
}

impl Planner<'_> {
    /// What a fighter's ordinary turn is worth.
    #[inline]
    fn turn(&self, id: FighterId) -> f32 {
        self.valuation.turn(self.state[id].side, self.cache.fire(id))
    }

    /// A stand-in for a target, and the prices that count the stock that it leaves out.
    #[inline(always)]
    fn target(
        &mut self,
        [id, facing]: [FighterId; 2],
        mut prices: Prices,
        is_enemy: bool,
    ) -> (StandIn<Condition>, Prices) {
        let mut target = self.cache.stand_in(self.game, self.state, id, None).among(
            self.game,
            self.state,
            [id, facing],
        );
        if let Some(conditions) = target.condition.take_stock(self.game, id).filter(|_| is_enemy) {
            let stand_ins = conditions.map(|condition| StandIn {
                condition,
                is_yet_to_act: false,
                counters: Default::default(),
                ..target
            });
            prices = self.valuation.counting_stock(prices, (self.cache, self.game), stand_ins);
        }
        (target, prices.staking(self.state, id))
    }

    /// The attacks that a fighter can expect before its virtues come back.
    #[inline]
    fn incoming(&self, on: FighterId) -> Incoming {
        let Self { game, state, .. } = *self;
        let (side, [earlier, later]) = (state[on].side, state.around_actor());
        let by_round = game.terms.rules.refresh == Refresh::Round;
        let anyone = 1.0 / self.valuation.fighters(side);
        let mut incoming = Incoming::default();
        for (ids, is_this_round) in [(later, true), (if by_round { &[] } else { earlier }, false)] {
            for &id in ids {
                let enemy = &state[id];
                if id == on && !by_round {
                    return incoming;
                }
                let is_idle = || {
                    (enemy.surprised && is_this_round)
                        || game.forbidder(state, id, |it| it == "turn").is_some()
                };
                if enemy.side == side || !enemy.stands() || is_idle() {
                    continue;
                }
                let gap = state.board.as_ref().map(|it| it.gap(id, on));
                let reach =
                    || game.weapon(state, id).range.max(game.stride(state, id, Deed::Sprint) + 1);
                let likely = match (enemy.chain, gap) {
                    (Some(Deed::Attack(target)), _) if state[target].stands() => {
                        f32::from(target == on)
                    }
                    (_, Some(1)) => anyone.max(self.weights.neighbourly.min(1.0)),
                    (_, Some(gap)) if gap > reach() => continue,
                    _ => anyone,
                };
                incoming.blows += likely;
                incoming.fire += likely * self.cache.fire(id);
            }
        }
        incoming
    }
}
