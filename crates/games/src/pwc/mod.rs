//! Power Wisdom Courage.

mod action;
mod attack;
mod charge;
mod encounter;
mod event;
mod keeping;
mod legality;
mod movement;
mod sheet;
mod state;
mod tactics;
mod telling;
mod turn;
mod virtue;

pub use action::{Action, Deed, Question};
pub use encounter::Pwc;
pub use sheet::*;
pub use virtue::{Die, Virtue};

use crate::fray::Stage;
use crate::fray::Status;
use crate::game::{Ask, Choice, Driver, Effect, Game, Stepped};
use crate::map::Square;
use crate::roster::Roster;
use crate::setup::Tactics;

type Fray = crate::fray::Fray<Pwc>;

impl Game for Pwc {
    type Own = state::Own;
    type Shared = state::Shared;
    type Question = Question;
    type Action = Action;
    type Refusal = legality::Refusal;
    type Event = event::Event;

    const TURN: Question = Question::Turn;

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
        matches!(fray.stage, Stage::RoundStart | Stage::RoundEnd)
    }

    fn skip(&self, fray: &mut Fray) {
        let who = fray.actor();
        fray[who].break_chain();
        fray.pass_turn();
    }

    fn candidates(&self, fray: &Fray, ask: Ask<Self>, out: &mut Vec<Action>) {
        self.list(fray, ask, out);
    }

    fn check(&self, fray: &Fray, ask: Ask<Self>, action: Action) -> Result<(), Self::Refusal> {
        self.judge(fray, ask, action)
    }

    fn offer(&self, fray: &Fray, who: crate::FighterId, action: Action) -> String {
        crate::host::Tell::label(self, fray, who, action).id()
    }

    fn squares(&self, fray: &Fray, ask: Ask<Self>, action: Action) -> Vec<Square> {
        self.destinations(fray, ask, action.deed)
    }

    #[inline(always)]
    fn decide(&self, fray: &Fray, ask: Ask<Self>, tactics: Tactics) -> Choice<Self> {
        tactics::decide(self, fray, ask, tactics)
    }

    fn rule(action: Action) -> &'static str {
        action.deed.rule()
    }

    fn action_name(&self, fray: &Fray, who: crate::FighterId, action: Action) -> String {
        crate::host::Tell::label(self, fray, who, action).action
    }

    #[inline(always)]
    fn effect(event: Self::Event) -> Option<Effect> {
        event.effect()
    }

    #[inline]
    fn forget(&self, fray: &mut Fray) {
        let gone = |status| status != Status::Standing && (status != Status::Down || !self.heals);
        for id in fray.ids() {
            let idle = |deed| match deed {
                Deed::Improvise(None) => true,
                Deed::Rest => fray[id].rested,
                _ => deed.target().is_some_and(|it| gone(fray[it].status)),
            };
            if gone(fray[id].status) {
                fray[id].own = state::Own::default();
            } else if fray[id].chain.is_some_and(idle) {
                fray[id].break_chain();
            }
        }
        if fray.stage == Stage::TurnStart {
            self.refresh_for_turn(fray);
        }
    }
}
