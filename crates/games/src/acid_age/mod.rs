//! Acid Age.

mod action;
mod attack;
mod carry;
mod casualties;
mod character;
mod content;
mod control;
mod encounter;
mod event;
mod forms;
mod legality;
mod mob;
mod movement;
mod narrate;
mod power;
mod power_use;
mod reach;
mod round;
mod save;
mod sheet;
mod stat;
mod state;
mod tactics;
mod terror;
mod turn;

pub use action::Action;
pub use encounter::AcidAge;
pub use power::{Power, PowerEffect};
pub use sheet::*;
pub use stat::{Stat, pool, reaction_damage};

use fracas_engine::{
    ActionLabel, Ask, Choice, Driver, Effect, FighterId, Game, Headcount, Reach, Roster,
    StateParts, Status, StepResult, Turn,
};
use fracas_grid::Square;

use self::turn::Step;

type State = fracas_engine::State<AcidAge>;

impl StateParts for AcidAge {
    type FighterState = state::FighterState;
    type SharedState = state::SharedState;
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

    fn open<D: Driver<Self>>(&self, state: &mut State, driver: &mut D) -> StepResult<Self, D> {
        Step { game: self, state, driver }.roll_initiative()
    }

    #[inline(always)]
    fn start_turn<D: Driver<Self>>(
        &self,
        state: &mut State,
        driver: &mut D,
        who: FighterId,
    ) -> StepResult<Self, D, Turn> {
        Step { game: self, state, driver }.start_turn(who)
    }

    #[inline(always)]
    fn act<D: Driver<Self>>(
        &self,
        state: &mut State,
        driver: &mut D,
        who: FighterId,
        choice: Choice<Self>,
    ) -> StepResult<Self, D, Turn> {
        Step { game: self, state, driver }.act(who, choice)
    }

    #[inline(always)]
    fn end_turn<D: Driver<Self>>(
        &self,
        state: &mut State,
        _: &mut D,
        who: FighterId,
    ) -> StepResult<Self, D> {
        turn::end_turn(state, who);
        Ok(())
    }

    #[inline(always)]
    fn end_round<D: Driver<Self>>(&self, state: &mut State, driver: &mut D) -> StepResult<Self, D> {
        match round::needs_rolls(state) {
            true => Step { game: self, state, driver }.end_round(),
            false => Ok(()),
        }
    }

    #[inline(always)]
    fn round_end_is_a_step(&self, state: &State) -> bool {
        round::needs_rolls(state)
    }

    fn candidates(&self, state: &State, ask: Ask<Self>, out: &mut Vec<Action>) {
        self.each_action(state, ask.who, |action| out.push(action));
    }

    fn check(&self, state: &State, ask: Ask<Self>, action: Action) -> Result<(), Self::Refusal> {
        self.legality(state, ask.who, action)
    }

    fn label(&self, state: &State, who: FighterId, action: Action) -> ActionLabel {
        self.label_action(state, who, action)
    }

    fn squares(&self, state: &State, ask: Ask<Self>, action: Action) -> Vec<Square> {
        self.destinations(state, ask.who, action)
    }

    #[inline(always)]
    fn basic(&self, state: &State, ask: Ask<Self>) -> Choice<Self> {
        Choice { action: tactics::basic::decide(self, state, ask.who), square: None }
    }

    #[inline(always)]
    fn smart(&self, state: &State, ask: Ask<Self>) -> Choice<Self> {
        tactics::smart::decide(self, state, ask)
    }

    fn rule(action: Action) -> &'static str {
        action.rule()
    }

    #[inline(always)]
    fn effect(event: Self::Event) -> Option<Effect> {
        event.effect()
    }

    #[inline]
    fn headcount(&self, state: &State, id: FighterId) -> Headcount {
        let fled = self.troops(state, id).iter().map(|troop| troop.fled).sum();
        Headcount { standing: state[id].figures, fled }
    }

    fn furthest_reach(&self, state: &State, id: FighterId) -> Option<Reach> {
        reach::furthest(self, state, id)
    }

    #[inline]
    fn forget(&self, state: &mut State) {
        if !self.has(PowerEffect::Rally) {
            state.shared.troops.iter_mut().for_each(|troop| troop.fled = 0);
        }
        if !self.has(PowerEffect::Raise) {
            state.each_mut().for_each(|own| own.corpses = 0);
            let heroes = |id| self.profile(id).fallen == Status::Down;
            state.board.iter_mut().for_each(|board| board.keep_lying(heroes));
        }
    }
}
