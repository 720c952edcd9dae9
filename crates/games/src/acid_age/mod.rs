//! Acid Age.

mod action;
mod attack;
mod control;
mod encounter;
mod event;
mod keeping;
mod legality;
mod mob;
mod movement;
mod power;
mod round;
mod sheet;
mod sorcery;
mod stat;
mod state;
mod tactics;
mod telling;
mod turn;

pub use action::Action;
pub use encounter::AcidAge;
pub use power::{Power, PowerEffect};
pub use sheet::*;
pub(crate) use stat::reaction_damage;
pub use stat::{Stat, pool};

use crate::fray::{FighterId, Stage, Status};
use crate::game::{Ask, Choice, Driver, Effect, Game, Headcount, Stepped};
use crate::map::Square;
use crate::roster::Roster;
use crate::setup::Tactics;

type Fray = crate::fray::Fray<AcidAge>;

impl Game for AcidAge {
    type Own = state::Own;
    type Shared = state::Shared;
    /// Nobody is asked anything out of turn.
    type Question = ();
    type Action = Action;
    type Refusal = legality::Refusal;
    type Event = event::Event;

    const TURN: () = ();

    #[inline]
    fn roster(&self) -> &Roster {
        &self.roster
    }

    #[inline]
    fn step<D: Driver<Self>>(&self, fray: &mut Fray, driver: &mut D) -> Stepped<Self, D> {
        turn::Scene { game: self, fray, driver }.step()
    }

    #[inline]
    fn begins_round(&self, fray: &Fray) -> bool {
        match fray.stage {
            Stage::RoundEnd => !round::needs_rolls(fray),
            stage => stage == Stage::RoundStart,
        }
    }

    fn skip(&self, fray: &mut Fray) {
        turn::end_turn(fray, fray.actor());
    }

    fn candidates(&self, fray: &Fray, ask: Ask<Self>, out: &mut Vec<Action>) {
        self.each_action(fray, ask.who, |action| out.push(action));
    }

    fn check(&self, fray: &Fray, ask: Ask<Self>, action: Action) -> Result<(), Self::Refusal> {
        self.judge(fray, ask.who, action)
    }

    fn offer(&self, fray: &Fray, who: FighterId, action: Action) -> String {
        crate::host::Tell::label(self, fray, who, action).id()
    }

    fn squares(&self, fray: &Fray, ask: Ask<Self>, action: Action) -> Vec<Square> {
        self.destinations(fray, ask.who, action)
    }

    #[inline(always)]
    fn decide(&self, fray: &Fray, ask: Ask<Self>, tactics: Tactics) -> Choice<Self> {
        tactics::decide(self, fray, ask.who, tactics)
    }

    fn rule(action: Action) -> &'static str {
        action.rule()
    }

    fn action_name(&self, fray: &Fray, who: FighterId, action: Action) -> String {
        crate::host::Tell::label(self, fray, who, action).action
    }

    #[inline(always)]
    fn effect(event: Self::Event) -> Option<Effect> {
        event.effect()
    }

    #[inline]
    fn headcount(&self, fray: &Fray, id: FighterId) -> Headcount {
        let fled = self.troops(fray, id).iter().map(|troop| troop.fled).sum();
        Headcount { standing: fray[id].figures, fled }
    }

    #[inline]
    fn forget(&self, fray: &mut Fray) {
        if !self.has(PowerEffect::Rally) {
            fray.shared.troops.iter_mut().for_each(|troop| troop.fled = 0);
        }
        if !self.has(PowerEffect::Raise) {
            fray.each_mut().for_each(|own| own.corpses = 0);
            let heroes = |id| self.profile(id).fallen == Status::Down;
            fray.board.iter_mut().for_each(|board| board.keep_lying(heroes));
        }
    }
}
