//! `smart`: every use of the turn's action is given a worth, and the next step toward the best
//! one is taken. [`fracas_engine::evaluation`] explains the currency.

mod evaluation;
mod movement;
mod powers;

use evaluation::Evaluator;
use fracas_engine::FighterId;
use fracas_engine::evaluation::BestChoice;

use crate::acid_age::mob::{AttackWith, Volley, hostile};
use crate::acid_age::{AcidAge, Action, PowerEffect, State};

/// Of two equal plans, the one that keeps the move or the weapon in hand is better by this much.
const BOTHER: f64 = 0.99;

type Choice = fracas_engine::Choice<AcidAge>;

const fn choice(action: Action) -> Choice {
    Choice { action, square: None }
}

#[inline(never)]
pub(in crate::acid_age) fn decide(game: &AcidAge, state: &State, who: FighterId) -> Choice {
    let planner = Planner { game, state, who, evaluator: Evaluator::new(game, state) };
    let step =
        if state.shared.spent.acted { planner.after_acting() } else { planner.before_acting() };
    step.unwrap_or(Choice { action: Action::EndTurn, square: None })
}

/// One fighter, thinking over its turn.
struct Planner<'a> {
    game: &'a AcidAge,
    state: &'a State,
    who: FighterId,
    evaluator: Evaluator<'a>,
}

impl Planner<'_> {
    fn legal(&self, action: Action) -> Option<Choice> {
        self.game.legality(self.state, self.who, action).is_ok().then_some(choice(action))
    }

    fn may_move(&self) -> bool {
        self.state.board.is_some() && !self.state.shared.spent.moved
    }

    fn before_acting(&self) -> Option<Choice> {
        let mut best = BestChoice { worth: 0.0, choice: None };
        self.weigh_weapons(&mut best);
        self.weigh_powers(&mut best);
        if best.choice.is_none() {
            return self.give_up().or_else(|| self.close_in()).or_else(|| self.brace());
        }
        self.weigh_defence(&mut best);
        let choice = best.choice?;
        let Action::Attack(target) = choice.action else { return Some(choice) };
        self.shoot_and_slip_away(target).or(Some(choice))
    }

    fn weigh_weapons(&self, best: &mut BestChoice<Option<Choice>>) {
        let Self { game, state, who, .. } = *self;
        let (in_hand, first) = (state[who].in_hand, game.first(state, who));
        let spares = (0..first.weapons.len() as u8)
            .filter(|&it| it != in_hand && !state.shared.spent.swapped);
        for nth in [in_hand].into_iter().chain(spares) {
            let means = AttackWith { drawn: Some(nth), ..AttackWith::weapon(state) };
            let draw = (nth != in_hand).then_some(choice(Action::Draw(nth)));
            let keenness = if draw.is_some() { BOTHER } else { 1.0 };
            for target in game.enemies(state, who) {
                let worth = |volley: Volley| {
                    keenness * self.evaluator.attack(who, volley.pool, target, None)
                };
                let here = game.volley(state, who, target, means);
                if here.figures > 0 {
                    best.offer(worth(here), || Some(draw.or(Some(choice(Action::Attack(target))))));
                }
                let range = first.weapon(nth).range;
                if let Some(there) =
                    self.after_closing(target, AttackWith { moving: true, ..means }, range, here)
                {
                    best.offer(BOTHER * worth(there), || {
                        let by_order = game.profile(who).is_mob;
                        let closing = match draw {
                            Some(draw) if by_order => Some(draw),
                            None if by_order => self.legal(Action::CloseIn(target)),
                            _ => self.step_within(target, range),
                        };
                        closing.map(Some)
                    });
                }
            }
        }
    }

    fn weigh_powers(&self, best: &mut BestChoice<Option<Choice>>) {
        let Self { game, state, who, .. } = *self;
        for (nth, power) in (0..).zip(&game.profile(who).powers) {
            for target in state.ids().filter(|&id| game.check_use(state, who, power, id).is_ok()) {
                let action = Action::Use(nth, power.effect, target);
                let here = game.volley(state, who, target, power.into());
                if here.figures > 0 {
                    let worth = self.evaluator.power(who, power, here.pool, target);
                    best.offer(worth, || self.legal(action).map(Some));
                }
                if power.effect == PowerEffect::Hazard {
                    if let Some((square, caught)) = self.best_vantage(target, power.range) {
                        let worth = self.evaluator.hazard_on(who, power, target, caught);
                        let step = Choice { action: Action::Move, square: Some(square) };
                        best.offer(BOTHER * worth, || Some(Some(step)));
                    }
                } else if let Some(there) =
                    self.after_closing(target, power.into(), power.range, here)
                {
                    let worth = BOTHER * self.evaluator.power(who, power, there.pool, target);
                    best.offer(worth, || {
                        let closing = if game.profile(who).is_mob {
                            self.legal(Action::Advance(target))
                        } else {
                            self.step_within(target, power.range)
                        };
                        closing.map(Some)
                    });
                }
            }
        }
    }

    /// A defence gains only time, so it is worth only what the rest of the side does with that.
    fn weigh_defence(&self, best: &mut BestChoice<Option<Choice>>) {
        let Self { game, state, who, .. } = *self;
        let side = state[who].side;
        let others = 1.0 - self.evaluator.fire(who) / self.evaluator.strengths().side(side).fire;
        if others * self.evaluator.most_saved(side) <= best.worth {
            return;
        }
        let mut ward = BestChoice { worth: 0.0, choice: who };
        for (ally, _) in state.standing().filter(|&(id, _)| !hostile(state, who, id)) {
            ward.offer(self.evaluator.appeal(ally), || {
                game.legality(state, who, Action::Defend(ally)).is_ok().then_some(ally)
            });
        }
        let ally = ward.choice;
        let worth = others * self.evaluator.defence(ally);
        best.offer(worth, || self.legal(Action::Defend(ally)).map(Some));
    }

    /// With nothing better to do, it defends itself if anyone could attack it.
    fn brace(&self) -> Option<Choice> {
        self.legal(Action::Defend(self.who)).filter(|_| self.evaluator.threat(self.who) > 0.0)
    }

    /// The hurt leave a fight in which their side can do nothing but die.
    fn give_up(&self) -> Option<Choice> {
        let Self { game, state, who, .. } = *self;
        let powerless = |(id, _)| hostile(state, who, id) || game.profile(id).powers.is_empty();
        let hopeless = game.enemies(state, who).all(|enemy| game.defense(state, enemy) == 0)
            && state.standing().all(powerless);
        let losing =
            hopeless && game.missing_health(state, who) > 0 && self.evaluator.threat(who) > 0.0;
        losing.then(|| self.legal(Action::Leave)).flatten()
    }
}
