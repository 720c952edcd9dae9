//! The choice of a counter-action.

use fracas_engine::FighterId;
use fracas_engine::evaluation::{blend, expect};
use fracas_grid::Square;

use super::Planner;
use crate::pwc::Deed;
use crate::pwc::action::Blow;
use crate::pwc::charge::clash;

/// The share of an archer's turn that a charge at it must pay for, by meeting its shot.
const SHOT_FACED: f64 = 0.5;
/// A riposte is a gamble, and counts for this much.
const RIPOSTE: f64 = 0.65;

impl Planner<'_> {
    pub(super) fn meet_attack(&mut self, blow: Blow) {
        let Self { game, state, .. } = *self;
        self.weigh(Deed::Defend, |evaluator, action| {
            -evaluator.contest(blow, evaluator.success(blow.on, action))
        });
        self.weigh(Deed::FlurryRush, |evaluator, action| {
            let (harm, riposte) =
                (evaluator.outcomes(blow), game.blow(state, blow.on, action, blow.by));
            // An attacker that falls takes its momentum with it.
            let fells = game.hearts_for(1, riposte.damage) >= state[blow.by].hearts.into();
            let riposte = RIPOSTE * evaluator.contest(riposte, 0.0)
                + if fells { evaluator.success(blow.on, action) * harm(0) } else { 0.0 };
            expect(blow.pool(), |count| if count == 0 { riposte } else { 0.0 } - harm(count))
        });
    }

    pub(super) fn meet_charge(&mut self, blow: Blow, aim: Square) {
        let Self { game, state, .. } = *self;
        let (who, slowed) = (blow.on, blow.without_charge_die());
        let counter = |action| game.blow(state, who, action, blow.by);
        let room = self.elbow_room(who);
        self.weigh(Deed::StandAndReceive, |evaluator, action| {
            -evaluator.contest(slowed, evaluator.success(who, action))
        });
        self.weigh(Deed::CounterCharge, |evaluator, action| {
            let counter = counter(action);
            let (harm, gain) = (evaluator.outcomes(blow), evaluator.outcomes(counter));
            expect(blow.pool(), |theirs| {
                expect(counter.pool(), |ours| {
                    let (theirs, ours) = clash((theirs, blow), (ours, counter));
                    gain(ours) - harm(theirs)
                })
            })
        });
        self.weigh(Deed::StandAndShoot, |evaluator, action| {
            let shot = counter(action);
            let (gain, overrun) = (evaluator.outcomes(shot), -evaluator.contest(blow, 0.0));
            let stops = |count| game.hearts_for(count, shot.damage) > 0;
            expect(shot.pool(), |count| if stops(count) { gain(count) + room } else { overrun })
        });
        // Only those who shoot have a use for the distance.
        if !game.weapon(state, who).is_melee() {
            let ask = self.ask;
            let square = || super::movement::refuge(game, state, ask, blow.by, aim);
            self.weigh_at(Deed::FallBack, square, |evaluator, action| {
                blend(evaluator.success(who, action), room, -evaluator.contest(slowed, 0.0))
            });
        }
    }

    /// An enemy is leaving its reach.
    pub(super) fn see_off(&mut self, enemy: FighterId, fleeing: bool) {
        let Self { game, state, .. } = *self;
        let who = self.ask.who;
        self.weigh(Deed::Pass, |_, _| 0.0);
        self.weigh(Deed::OpportunityAttack, |evaluator, action| {
            evaluator.attack(who, action, enemy)
        });
        // One that flees is as good as beaten, and one that is faster gets away regardless.
        let keeps_up = game.profile(who).speed >= game.profile(enemy).speed;
        let shoots = |id| !game.weapon(state, id).is_melee();
        if !fleeing && keeps_up && shoots(enemy) && !shoots(who) {
            let kept = self.elbow_room(enemy)
                + SHOT_FACED * self.evaluator.turn(enemy)
                + self.evaluator.momentum(who);
            self.weigh(Deed::Pursue, |evaluator, action| evaluator.success(who, action) * kept);
        }
    }

    /// What it is worth to a fighter to have no enemy adjacent on its next turn.
    pub(super) fn elbow_room(&self, id: FighterId) -> f64 {
        let fire =
            |engaged| self.evaluator.fire_with(id, self.game.weapon(self.state, id), engaged);
        self.evaluator.fire_worth(id, fire(false) - fire(true))
    }
}
