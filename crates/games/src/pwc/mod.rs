//! Power Wisdom Courage.

mod action;
mod attack;
mod challenge;
mod character;
mod charge;
mod content;
mod encounter;
mod event;
mod legality;
mod movement;
mod narrate;
mod save;
mod sheet;
mod state;
mod tactics;
mod turn;
mod virtue;

pub use action::{Action, Deed, Question};
pub use encounter::Pwc;
pub use sheet::*;
pub use virtue::{Die, Virtue};

use fracas_engine::{
    ActionLabel, Ask, Choice, Driver, Effect, FighterId, Game, Roster, Stage, StateParts, Status,
    Stepped, Turn,
};
use fracas_grid::Square;

use self::turn::Scene;

type Fray = fracas_engine::Fray<Pwc>;

impl StateParts for Pwc {
    type Own = state::Own;
    type Shared = state::Shared;
}

impl Game for Pwc {
    type Question = Question;
    type Action = Action;
    type Refusal = legality::Refusal;
    type Event = event::Event;

    const TURN: Question = Question::Turn;

    #[inline]
    fn roster(&self) -> &Roster {
        &self.roster
    }

    fn open<D: Driver<Self>>(&self, fray: &mut Fray, driver: &mut D) -> Stepped<Self, D> {
        Scene { game: self, fray, driver }.open()
    }

    #[inline(always)]
    fn start_round<D: Driver<Self>>(&self, fray: &mut Fray, _: &mut D) -> Stepped<Self, D> {
        self.refresh_for_round(fray);
        Ok(())
    }

    #[inline(always)]
    fn start_turn<D: Driver<Self>>(
        &self,
        fray: &mut Fray,
        driver: &mut D,
        who: FighterId,
    ) -> Stepped<Self, D, Turn> {
        Ok(Scene { game: self, fray, driver }.start_turn(who))
    }

    #[inline(always)]
    fn act<D: Driver<Self>>(
        &self,
        fray: &mut Fray,
        driver: &mut D,
        who: FighterId,
        choice: Choice<Self>,
    ) -> Stepped<Self, D, Turn> {
        Scene { game: self, fray, driver }.act(who, choice)
    }

    fn forgo_turn(&self, fray: &mut Fray, who: FighterId) {
        fray[who].break_chain();
    }

    /// `pwc.caught-out`: surprise lasts for the first round.
    #[inline(always)]
    fn end_round<D: Driver<Self>>(&self, fray: &mut Fray, _: &mut D) -> Stepped<Self, D> {
        fray.each_mut().for_each(|own| own.surprised = false);
        Ok(())
    }

    fn candidates(&self, fray: &Fray, ask: Ask<Self>, out: &mut Vec<Action>) {
        self.list(fray, ask, out);
    }

    fn check(&self, fray: &Fray, ask: Ask<Self>, action: Action) -> Result<(), Self::Refusal> {
        self.legality(fray, ask, action)
    }

    fn label(&self, fray: &Fray, who: FighterId, action: Action) -> ActionLabel {
        self.label_action(fray, who, action)
    }

    fn squares(&self, fray: &Fray, ask: Ask<Self>, action: Action) -> Vec<Square> {
        self.destinations(fray, ask, action.deed)
    }

    #[inline(always)]
    fn basic(&self, fray: &Fray, ask: Ask<Self>) -> Choice<Self> {
        tactics::basic::decide(self, fray, ask)
    }

    #[inline(always)]
    fn smart(&self, fray: &Fray, ask: Ask<Self>) -> Choice<Self> {
        tactics::smart::decide(self, fray, ask)
    }

    fn rule(action: Action) -> &'static str {
        action.deed.rule()
    }

    #[inline(always)]
    fn effect(event: Self::Event) -> Option<Effect> {
        event.effect()
    }

    #[inline]
    fn forget(&self, fray: &mut Fray) {
        let gone = |status| status != Status::Standing && (status != Status::Down || !self.heals);
        for id in fray.ids() {
            let idle = |deed: Deed| {
                deed == Deed::Improvise(None)
                    || (deed == Deed::Rest && fray[id].rested)
                    || deed.target().is_some_and(|it| gone(fray[it].status))
            };
            if gone(fray[id].status) {
                fray[id].own = state::Own::default();
            } else if fray[id].chain.is_some_and(idle) {
                fray[id].break_chain();
            }
        }
        if fray.stage() == Stage::TurnStart {
            self.refresh_for_turn(fray);
        }
    }
}
