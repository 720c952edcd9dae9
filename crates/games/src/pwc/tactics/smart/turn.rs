//! The choice of an action.

use fracas_engine::effects::Target;
use fracas_engine::tactics::{BestChoice, Line, Prices, StandIn};
use fracas_engine::{Ask, Choice, FighterId, Square, Tactics};

use super::Planner;
use super::sandbox::{ANYONE, Act, Condition};
use crate::pwc::action::{counter_action, unaimed_action};
use crate::pwc::gear::Use;
use crate::pwc::{Action, Deed, Pwc, Question, SpellEffect, Weapon};

/// A deed with its best virtue, against the best answer to that.
#[derive(Clone, Copy)]
pub(super) struct Weighed {
    pub(super) action: Action,
    pub(super) worth: f32,
    pub(super) harms: bool,
}

/// A turn, as far as it has been thought through.
pub(super) struct Plan {
    actor: StandIn<Condition>,
    prices: Prices,
    pub(super) best: BestChoice<Option<Choice<Pwc>>>,
    /// Its weapon can do harm from where it stands. If so it may not idle, or a fight could stall.
    pub(super) has_attack: bool,
    /// Doing nothing, once that has been weighed.
    idle: Option<Weighed>,
}

impl Planner<'_> {
    #[inline]
    pub(super) fn take_turn(&mut self) -> Option<Choice<Pwc>> {
        let Self { game, state, ask: Ask { who, .. }, .. } = *self;
        let (profile, side) = (game.profile(who), state[who].side);
        if self.gives_up() {
            return Some(Choice { action: game.at_best(state, who, Deed::Flee), square: None });
        }
        let prices =
            self.valuation.guarding_actor(self.valuation.prices(side), side, self.incoming(who));
        let best = BestChoice { worth: f32::MIN, choice: None };
        let actor = self.cache.stand_in(game, state, who, Some(who));
        let mut plan = Plan { actor, prices, best, has_attack: false, idle: None };
        self.weigh_targets(&mut plan, Deed::Attack(ANYONE), Target::Enemies);
        for (deed, gear) in game.usables(who) {
            match gear.usage.area {
                _ if !gear.is_an_action() || game.check_stock(state, who, deed).is_err() => {}
                Some(area) => _ = self.weigh_area(&mut plan, deed, area),
                None => self.weigh_targets(&mut plan, deed, gear.target()),
            }
        }
        if game.check_standing(state, self.ask, Deed::Rest).is_ok() {
            self.weigh_standing(&mut plan, Deed::Rest, who);
        }
        if profile.weapons.len() > 1 {
            self.weigh_swaps(&mut plan);
        }
        if state.board.is_some() {
            self.weigh_moves(&mut plan);
        }
        plan.best.choice
    }

    /// Those who have been hurt, and have nothing up their sleeves, leave a fight that is lost.
    #[inline]
    fn gives_up(&self) -> bool {
        let Self { game, state, ask: Ask { who, .. }, .. } = *self;
        let (side, supplies) = (state[who].side, &state.shared.supplies);
        let ours = || state.ids().filter(|&id| state[id].side == side);
        let has_gear = |id: FighterId| {
            state[id].stands() && supplies[game.supplies(id)].iter().any(|&left| left > 0)
        };
        let is_hurt = |id: FighterId| {
            state[id].status.has_fallen()
                || (state[id].stands() && state[id].hearts < game.profile(id).hearts)
        };
        self.valuation.is_hopeless(side)
            && ours().any(is_hurt)
            && !ours().any(has_gear)
            && self.incoming(who).blows > 0.0
            && game.check_allowed(state, self.ask, Deed::Flee).is_ok()
    }

    #[inline]
    fn weigh_targets(&mut self, plan: &mut Plan, deed: Deed, target: Target) {
        let Self { game, state, ask, .. } = *self;
        let (side, range) = (state[ask.who].side, game.range(state, ask.who, deed));
        let is_legal = |&id: &FighterId| {
            target.admits(id == ask.who, state[id].side != side)
                && (state[id].stands() || target == Target::Allies)
                && state.board.as_ref().is_none_or(|it| it.gap(ask.who, id) <= range)
                && game.check_standing(state, ask, deed.aimed_at(id)).is_ok()
        };
        let targets = self.cache.shortlist(state.ids().filter(is_legal));
        let pressed = state[ask.who].chain.and_then(Deed::target);
        let pressed =
            pressed.filter(|id| targets.is_full() && !targets.contains(id) && is_legal(id));
        for target in targets.into_iter().chain(pressed) {
            self.weigh_standing(plan, deed.aimed_at(target), target);
        }
    }

    /// Weighs a deed that goes nowhere. One that does no harm has to be better than doing nothing.
    #[inline]
    pub(super) fn weigh_standing(&mut self, plan: &mut Plan, deed: Deed, target: FighterId) {
        if let Some(weighed) = self.weigh(plan, deed, target) {
            self.offer_standing(plan, weighed, None);
        }
    }

    #[inline]
    pub(super) fn offer_standing(
        &mut self,
        plan: &mut Plan,
        weighed: Weighed,
        square: Option<Square>,
    ) {
        let Weighed { action: action @ Action { deed, .. }, mut worth, harms } = weighed;
        if !matches!(deed, Deed::Attack(_)) {
            let trust = self.trust(deed, harms);
            if trust <= 1.0 && worth <= plan.best.worth {
                return;
            }
            let idle = self.idle(plan).worth;
            if !harms && worth <= idle + self.least_gain(plan) {
                return;
            }
            worth = idle + trust * (worth - idle);
        }
        plan.has_attack |= harms && deed.uses_weapon();
        if harms || !matches!(deed, Deed::Attack(_)) {
            plan.best.offer(worth, || Some(Some(Choice { action, square })));
        }
    }

    /// What a deed that does no harm must gain. An attack that is too risky to be worth much now
    /// will be no safer a turn later.
    #[inline]
    fn least_gain(&self, plan: &Plan) -> f32 {
        if plan.has_attack { 0.4 * self.turn(self.ask.who) } else { 1e-6 }
    }

    fn trust(&self, deed: Deed, harms: bool) -> f32 {
        match deed {
            Deed::CastMagic(nth, _)
                if self.game.spell(self.ask.who, nth).effect == SpellEffect::Stun =>
            {
                self.weights.stunning
            }
            _ if self.game.usable(self.ask.who, deed).is_some_and(|it| it.does == Use::Apply) => {
                1.0
            }
            Deed::UseItem(..) | Deed::CastMagic(..) if harms => self.weights.spending,
            Deed::UseItem(..) | Deed::CastMagic(..) | Deed::Rest => self.weights.healing,
            Deed::DropNDraw(_)
            | Deed::Attack(_)
            | Deed::Charge(_)
            | Deed::Move
            | Deed::Sprint
            | Deed::Flee
            | Deed::Wait
            | Deed::Improvise(_)
            | Deed::Interact(_)
            | counter_action!() => 1.0,
        }
    }

    /// Doing nothing, with the virtue that it would miss least.
    #[inline]
    pub(super) fn idle(&mut self, plan: &mut Plan) -> Weighed {
        let (who, deed) = (self.ask.who, Deed::Wait);
        let idle = plan.idle.or_else(|| self.weigh(plan, deed, who)).unwrap_or_else(|| Weighed {
            action: self.game.at_best(self.state, who, deed),
            worth: 0.0,
            harms: false,
        });
        *plan.idle.insert(idle)
    }

    /// A swap is worth what it adds to the turns ahead, and something for having a target in range.
    /// As that is so both ways, nobody swaps back and forth.
    #[inline]
    fn weigh_swaps(&mut self, plan: &mut Plan) {
        let Self { game, state, ask: Ask { who, .. }, .. } = *self;
        let within = |range| {
            game.enemies(state, who)
                .find(|&id| state.board.as_ref().is_none_or(|it| it.in_range(who, id, range)))
        };
        let has_target =
            |weapon: &Weapon| f32::from(weapon.damage > 0 && within(weapon.range).is_some());
        for (nth, weapon) in (0..)
            .zip(&game.profile(who).weapons)
            .filter(|it| it.0 != state[who].in_hand && state.has_weapon(who, it.0))
        {
            let readiness = has_target(weapon) - has_target(game.weapon(state, who));
            // It does not put away a weapon that might cross what it cannot.
            let can_close = || {
                let board = state.board.as_ref();
                let leads = |id| {
                    board
                        .is_none_or(|it| it.terrain().leads_to(it.footprint(who), it.footprint(id)))
                };
                game.speed(state, who) > 0 && game.enemies(state, who).all(leads)
            };
            if weapon.range < game.weapon(state, who).range
                && has_target(weapon) == 0.0
                && !can_close()
            {
                continue;
            }
            let Some(swap) = self.weigh(plan, Deed::DropNDraw(nth), within(1).unwrap_or(who))
            else {
                continue;
            };
            let idle = self.idle(plan).worth;
            let gain = self.weights.swapping * (swap.worth - idle)
                + self.weights.drawing * readiness * self.turn(who);
            if gain > self.least_gain(plan).max(0.05 * self.turn(who)) {
                plan.best.offer(idle + gain, || {
                    Some(Some(Choice { action: swap.action, square: None }))
                });
            }
        }
    }

    #[inline]
    pub(super) fn weigh(&mut self, plan: &Plan, deed: Deed, target: FighterId) -> Option<Weighed> {
        self.weigh_at(plan, deed, target, false)
    }

    /// `is_further` is for one more whom an area catches, which costs the actor nothing more.
    #[inline(never)]
    pub(super) fn weigh_at(
        &mut self,
        plan: &Plan,
        deed: Deed,
        target: FighterId,
        is_further: bool,
    ) -> Option<Weighed> {
        let Self { game, state, ask: Ask { who, .. }, .. } = *self;
        let Plan { mut actor, mut prices, .. } = *plan;
        let sides = [who, target].map(|id| state[id].side);
        if sides[0] == sides[1] && target != who {
            prices = self.valuation.guarding_target(prices, sides, self.incoming(target));
        } else if sides[0] != sides[1]
            && deed.target().is_some()
            && self.valuation.fighters(sides[0]) > 1.0
        {
            prices = self.valuation.focusing(prices, sides[0], self.incoming(target));
        }
        actor.condition = actor.condition.facing(state, [who, target]).spending(game, who, deed);
        actor = actor.among(game, state, [who, target]);
        let (other, mut prices) = if target == who {
            (actor, prices)
        } else {
            self.target([target, who], prices, sides[0] != sides[1])
        };
        if is_further {
            prices = prices.without_costs(sides[0] != sides[1]);
        }
        let act = Act::new(game, &actor, deed, game.roster.tactics(target) != Tactics::Basic);
        // In the sandbox a charge finds its target free to do anything.
        let charged = match deed {
            Deed::Charge(_) => {
                let blow = game.blow(state, who, game.at_best(state, who, deed), target);
                let question = Question::Charged { blow, aim: Default::default() };
                game.is_engaged(state, target).then_some(Ask { who: target, question })
            }
            Deed::Attack(_)
            | Deed::UseItem(..)
            | Deed::CastMagic(..)
            | unaimed_action!()
            | counter_action!() => None,
        };
        let is_open = |answer: Action| {
            charged.is_none_or(|it| {
                game.check_standing(state, it, answer.deed.aimed_at(target)).is_ok()
            })
        };
        let lines = self.cache.lines(game, [who, target], [&actor, &other], act);
        let mut best: Option<(f32, &Line<Pwc>)> = None;
        'virtues: for lines in lines.chunk_by(|a, b| a.action.virtue == b.action.virtue) {
            let mut worth = f32::MAX;
            for line in lines {
                let answered = prices.of(line);
                if answered < worth && line.answer.is_none_or(is_open) {
                    worth = answered;
                    if best.is_some_and(|it| worth <= it.0) {
                        continue 'virtues;
                    }
                }
            }
            best = (worth < f32::MAX).then_some((worth, &lines[0])).or(best);
        }
        let (worth, line) = best?;
        let (action, harms) = (Action { deed, ..line.action }, line.harms());
        Some(Weighed { action, worth, harms: harms || self.tells_in_time(deed) })
    }

    /// A blow that armour turns builds momentum, and one that splits its target wears it down.
    fn tells_in_time(&self, deed: Deed) -> bool {
        let Self { game, state, ask, .. } = *self;
        matches!(deed, Deed::Attack(_) | Deed::Charge(_)) && game.weapon(state, ask.who).damage > 0
    }
}
