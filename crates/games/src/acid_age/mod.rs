//! Acid Age.

mod action;
mod attack;
mod character;
mod content;
mod control;
mod encounter;
mod event;
mod legality;
mod mob;
mod movement;
mod narrate;
mod power;
mod power_use;
mod round;
mod save;
mod sheet;
mod stat;
mod state;
mod tactics;
mod turn;

pub use action::Action;
pub use encounter::AcidAge;
pub use power::{Power, PowerEffect};
pub use sheet::*;
pub use stat::{Stat, pool, reaction_damage};

use fracas_engine::{
    ActionLabel, Ask, Choice, Driver, Effect, FighterId, Game, Headcount, Roster, StateParts,
    Status, Stepped, Turn,
};
use fracas_grid::Square;

use self::turn::Scene;

type Fray = fracas_engine::Fray<AcidAge>;

impl StateParts for AcidAge {
    type Own = state::Own;
    type Shared = state::Shared;
}

impl Game for AcidAge {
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

    fn open<D: Driver<Self>>(&self, fray: &mut Fray, driver: &mut D) -> Stepped<Self, D> {
        Scene { game: self, fray, driver }.roll_initiative()
    }

    #[inline(always)]
    fn start_turn<D: Driver<Self>>(
        &self,
        fray: &mut Fray,
        driver: &mut D,
        who: FighterId,
    ) -> Stepped<Self, D, Turn> {
        Scene { game: self, fray, driver }.start_turn(who)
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

    #[inline(always)]
    fn end_turn<D: Driver<Self>>(
        &self,
        fray: &mut Fray,
        _: &mut D,
        who: FighterId,
    ) -> Stepped<Self, D> {
        turn::end_turn(fray, who);
        Ok(())
    }

    #[inline(always)]
    fn end_round<D: Driver<Self>>(&self, fray: &mut Fray, driver: &mut D) -> Stepped<Self, D> {
        match round::needs_rolls(fray) {
            true => Scene { game: self, fray, driver }.end_round(),
            false => Ok(()),
        }
    }

    #[inline(always)]
    fn round_end_is_a_step(&self, fray: &Fray) -> bool {
        round::needs_rolls(fray)
    }

    fn candidates(&self, fray: &Fray, ask: Ask<Self>, out: &mut Vec<Action>) {
        self.each_action(fray, ask.who, |action| out.push(action));
    }

    fn check(&self, fray: &Fray, ask: Ask<Self>, action: Action) -> Result<(), Self::Refusal> {
        self.legality(fray, ask.who, action)
    }

    fn label(&self, fray: &Fray, who: FighterId, action: Action) -> ActionLabel {
        self.label_action(fray, who, action)
    }

    fn squares(&self, fray: &Fray, ask: Ask<Self>, action: Action) -> Vec<Square> {
        self.destinations(fray, ask.who, action)
    }

    #[inline(always)]
    fn basic(&self, fray: &Fray, ask: Ask<Self>) -> Choice<Self> {
        Choice { action: tactics::basic::decide(self, fray, ask.who), square: None }
    }

    #[inline(always)]
    fn smart(&self, fray: &Fray, ask: Ask<Self>) -> Choice<Self> {
        tactics::smart::decide(self, fray, ask.who)
    }

    fn rule(action: Action) -> &'static str {
        action.rule()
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
