//! `smart`: every use of the turn's action is given the worth of its outcomes and of the square
//! that it leaves the fighter on, and the next step toward the best is taken.
//! [`fracas_engine::tactics`] explains how.

mod attacks;
mod items;
mod movement;
mod powers;
mod sandbox;
mod scuffles;

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use fracas_engine::tactics::{
    BestChoice, Cache, Ground, Incoming, Prices, StandIn, Valuation, Weighted,
};
use fracas_engine::{Ask, EffectRules, FighterId, Outlook};
use fracas_grid::SquareSet;
use serde::Deserialize;

pub(in crate::acid_age) use self::sandbox::HostilePowers;
use self::sandbox::{Act, Condition, Means, trimmed};
use crate::acid_age::mob::hostile;
use crate::acid_age::{AcidAge, Action, State};

type Choice = fracas_engine::Choice<AcidAge>;

static FITTED: LazyLock<Weights> =
    LazyLock::new(|| toml::from_str(AcidAge::WEIGHTS).expect("the weights are built in"));

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Weights {
    shared: fracas_engine::tactics::Weights,
    trust: powers::Trust,
    /// Trust in the worth of a defence with no attack to make, in that of one in place of an attack,
    /// and in that of an attack that a mob has yet to close for.
    waiting: f32,
    defending: f32,
    closing: f32,
    /// The chance that an enemy picks a target that is next to it.
    neighbourly: f32,
}

const fn choice(action: Action) -> Choice {
    Choice { action, square: None }
}

#[inline]
pub(in crate::acid_age) fn decide(game: &AcidAge, state: &State, ask: Ask<AcidAge>) -> Choice {
    game.smart_by(&FITTED, state, ask)
}

pub(in crate::acid_age) fn outlook(game: &AcidAge, state: &State, who: FighterId) -> Outlook {
    game.caches.outlook(game, state, &FITTED.shared, who)
}

impl Weighted for AcidAge {
    type Weights = Weights;

    const WEIGHTS: &'static str = include_str!("weights.toml");

    #[inline(never)]
    fn smart_by(&self, weights: &Weights, state: &State, Ask { who, .. }: Ask<Self>) -> Choice {
        let step = self.caches.with(self, |cache| {
            let valuation = Valuation::new(cache, self, state, &weights.shared);
            let prices = valuation.prices(state[who].side);
            let best = BestChoice { worth: f32::MIN, choice: None };
            let mut planner = Planner {
                game: self,
                state,
                who,
                speed: self.stride(state, who, Action::Move),
                weights,
                actor: cache.stand_in(self, state, who, None),
                cache,
                valuation,
                prices,
                ground: None,
                destinations: None,
                best,
                has_attack: false,
            };
            let step = if state.shared.spent.acted {
                planner.after_acting()
            } else {
                planner.before_acting()
            };
            if self.handles_things || !state.counters.is_empty() {
                planner.in_a_scuffle(step)
            } else {
                step
            }
        });
        let step = step.unwrap_or(choice(Action::EndTurn));
        let is_barred =
            self.has_restrictions(state) && self.legality(state, who, step.action).is_err();
        if is_barred { choice(super::basic::decide(self, state, who)) } else { step }
    }
}

/// One fighter, thinking over its turn.
struct Planner<'a> {
    game: &'a AcidAge,
    state: &'a State,
    who: FighterId,
    speed: u8,
    weights: &'a Weights,
    actor: StandIn<Condition>,
    cache: &'a mut Cache<AcidAge>,
    valuation: Valuation<'a>,
    prices: Prices,
    /// Once a move is worth a thought.
    ground: Option<Ground<'a, AcidAge>>,
    /// Where any of its figures could end a move, once that is asked.
    destinations: Option<SquareSet<'a>>,
    best: BestChoice<Option<Choice>>,
    /// It can do harm from where it stands. If so it may not idle, or a fight could stall.
    has_attack: bool,
}

impl Planner<'_> {
    #[inline]
    fn before_acting(&mut self) -> Option<Choice> {
        let Self { game, state, who, .. } = *self;
        if let Some(leave) = self.give_up() {
            return Some(leave);
        }
        if game.profile(who).powers.iter().any(|it| it.reckless) {
            self.prices =
                self.valuation.guarding_actor(self.prices, state[who].side, self.incoming(who));
        }
        // Attacks from here go first, since a move is weighed only if it might do better.
        let mut attacks = ArrayVec::new();
        self.list_attacks(&mut attacks);
        attacks.iter().for_each(|attack| _ = self.weigh_standing(attack));
        self.weigh_powers(false);
        if self.may_move() {
            self.weigh_closings(&attacks);
            self.weigh_powers(true);
        }
        if game.handles_things {
            self.weigh_shoves();
            self.weigh_nets();
        }
        if !self.has_attack {
            self.weigh_approach();
        }
        self.weigh_defences();
        game.kit(who).and_then(|_| self.best_item()).or(self.best.choice)
    }

    /// Whether no switch and no effect has taken an action away.
    #[inline]
    fn may(&self, action: Action) -> bool {
        self.game.check_allowed(self.state, self.who, action).is_ok()
    }

    fn legal(&self, action: Action) -> Option<Choice> {
        self.game.legality(self.state, self.who, action).is_ok().then_some(choice(action))
    }

    /// What an act on a target is worth, made by so many figures, and whether it may do harm.
    #[inline]
    fn weigh(
        &mut self,
        prices: Prices,
        act: Act,
        figures: u32,
        target: FighterId,
        caught: u32,
    ) -> (f32, bool) {
        let Self { game, state, who, .. } = *self;
        let mut actor = self.actor.among(game, state, [who, target]);
        let mut other =
            self.cache.stand_in(game, state, target, Some(who)).among(game, state, [target, who]);
        let scale = trimmed(game, [&mut actor, &mut other], figures, caught);
        let other = if target == who { &actor } else { &other };
        let line = self.cache.lines(game, [who, target], [&actor, other], act).first();
        line.map_or((0.0, false), |line| {
            (scale * prices.staking(state, target).of(line), line.harms())
        })
    }

    /// The attacks that a fighter can expect before its next turn. Enemies who are defending do not
    /// count, so that two sides cannot both defend for ever.
    fn incoming(&self, on: FighterId) -> Incoming {
        let Self { game, state, .. } = *self;
        let anyone = 1.0 / self.valuation.fighters(state[on].side);
        let mut incoming = Incoming::default();
        for (enemy, it) in state.standing() {
            let is_idle = it.guarding.is_some()
                || it.terror > 0
                || enemy == self.who
                || game.forbidder(state, enemy, |it| it == "turn").is_some();
            if is_idle || !hostile(state, on, enemy) {
                continue;
            }
            let reach = || self.range(enemy).saturating_add(game.speed(state, enemy));
            let likely = match state.board.as_ref().map(|it| it.gap(on, enemy)) {
                Some(..=1) => anyone.max(self.weights.neighbourly.min(1.0)),
                Some(gap) if gap > reach() => continue,
                _ => anyone,
            };
            incoming.blows += likely;
            incoming.fire += likely * self.cache.fire(enemy);
        }
        incoming
    }

    /// The prices of an attack on one enemy.
    #[inline]
    fn prices_against(&self, target: FighterId) -> Prices {
        let side = self.state[self.who].side;
        let has_choice =
            self.valuation.fighters(side) > 1.0 && self.valuation.fighters(side.other()) > 1.0;
        if has_choice {
            self.valuation.focusing(self.prices, side, self.incoming(target))
        } else {
            self.prices
        }
    }

    /// The prices of what is done for an ally, or for the actor itself.
    fn prices_for(&self, ally: FighterId) -> Prices {
        let (side, incoming) = (self.state[self.who].side, self.incoming(ally));
        match ally == self.who {
            true => self.valuation.guarding_actor(self.prices, side, incoming),
            false => self.valuation.guarding_target(self.prices, [side; 2], incoming),
        }
    }

    /// The longest range of a fighter's ordinary attacks, with the weapons that it can still use.
    #[inline]
    fn range(&self, id: FighterId) -> u8 {
        let Self { game, state, .. } = *self;
        let usual = self.cache.range(id);
        if !game.handles_things {
            return usual;
        }
        let weapons = &game.first(state, id).weapons;
        let usable = || (0..).zip(weapons).filter(|it| game.is_usable(state, id, it.0));
        match usable().count() < weapons.len() {
            true => usable().map(|it| it.1.range).max().unwrap_or(1).min(usual),
            false => usual,
        }
    }

    /// A defence gains only time, so it is worth only what the rest of the side does with that.
    #[inline]
    fn weigh_defences(&mut self) {
        let Self { game, state, who, .. } = *self;
        let side = state[who].side;
        let others = 1.0 - self.cache.fire(who) / self.valuation.fire(side);
        let trust =
            if self.has_attack { self.weights.defending * others } else { self.weights.waiting };
        // No defence is likely to save half of all that the enemy does in a round.
        let most = self.valuation.turn(side.other(), self.valuation.fire(side.other())) / 2.0;
        let is_moving = self.best.choice.is_some_and(|it| it.action.spends_move());
        // An enemy sits out a few shots, so to defend against it in their place could go on for ever.
        let spends = |it: Choice| matches!(it.action, Action::Use(nth, ..) if game.power(who, nth).willpower > 0);
        let is_idle = self.best.choice.is_some_and(spends)
            && !game.enemies(state, who).any(|it| self.is_within(it, 1));
        if is_moving || is_idle || trust * most <= self.best.worth {
            return;
        }
        let beside = |&id: &FighterId| !hostile(state, who, id) && self.is_within(id, 1);
        for ally in self.cache.shortlist(state.standing().map(|it| it.0).filter(beside)) {
            if self.incoming(ally).fire > 0.0 && !game.is_defended(state, ally) {
                let prices = self.prices_for(ally);
                let (worth, _) = self.weigh(prices, Act::new(Means::Defence, 0), 1, ally, u32::MAX);
                if worth > 0.0 && trust * worth > self.best.worth {
                    let legal = self.legal(Action::Defend(ally));
                    self.best.offer(trust * worth, || legal.map(Some));
                }
            }
        }
    }

    /// The hurt leave a fight that is lost, if their side has no power that might yet turn it.
    #[inline]
    fn give_up(&self) -> Option<Choice> {
        let Self { game, state, who, .. } = *self;
        let powerless = |(id, _)| hostile(state, who, id) || game.profile(id).powers.is_empty();
        let is_lost = self.valuation.is_hopeless(state[who].side)
            && game.missing_health(state, who) > 0
            && state.standing().all(powerless)
            && self.incoming(who).fire > 0.0;
        is_lost.then(|| self.legal(Action::Leave)).flatten()
    }
}
