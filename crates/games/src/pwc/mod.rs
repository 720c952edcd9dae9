//! Power Wisdom Courage.

mod action;
mod attack;
mod carry;
mod character;
mod charge;
mod content;
mod effects;
mod encounter;
mod event;
mod forms;
mod gear;
mod legality;
mod movement;
mod narrate;
mod reach;
mod save;
mod scenario;
mod sheet;
mod state;
mod tactics;
mod turn;
mod virtue;

pub use action::{Action, Deed, Question};
pub use encounter::Pwc;
pub use sheet::*;
pub use virtue::{Die, Success, Virtue};

use fracas_dice::Pool;
use fracas_engine::effects::{Effects, Place};
use fracas_engine::{
    ActionLabel, Aim, Ask, Choice, Driver, FighterId, Game, Impact, Reach, Roster, Stage,
    StateParts, Status, StepResult, Turn,
};
use fracas_grid::Square;

use self::turn::Step;

type State = fracas_engine::State<Pwc>;

impl StateParts for Pwc {
    type FighterState = state::FighterState;
    type SharedState = state::SharedState;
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

    #[inline(always)]
    fn effects(&self) -> &Effects {
        &self.effects
    }

    fn open<D: Driver<Self>>(&self, state: &mut State, driver: &mut D) -> StepResult<Self, D> {
        Step { game: self, state, driver }.open()
    }

    #[inline(always)]
    fn start_round<D: Driver<Self>>(&self, state: &mut State, _: &mut D) -> StepResult<Self, D> {
        self.refresh_for_round(state);
        Ok(())
    }

    #[inline(always)]
    fn refresh(&self, state: &mut State, who: FighterId) {
        self.refresh_for_turn(state, who);
    }

    #[inline(always)]
    fn start_turn<D: Driver<Self>>(
        &self,
        state: &mut State,
        driver: &mut D,
        who: FighterId,
    ) -> StepResult<Self, D, Turn> {
        Ok(Step { game: self, state, driver }.start_turn(who))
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

    fn forgo_turn(&self, state: &mut State, who: FighterId) {
        state[who].break_chain();
    }

    /// `pwc.caught-out`: surprise lasts for the first round.
    #[inline(always)]
    fn end_round<D: Driver<Self>>(&self, state: &mut State, _: &mut D) -> StepResult<Self, D> {
        state.each_mut().for_each(|own| own.surprised = false);
        Ok(())
    }

    fn candidates(&self, state: &State, ask: Ask<Self>, out: &mut Vec<Action>) {
        self.list(state, ask, out);
    }

    fn check(&self, state: &State, ask: Ask<Self>, action: Action) -> Result<(), Self::Refusal> {
        self.legality(state, ask, action)
    }

    fn label(&self, state: &State, who: FighterId, action: Action) -> ActionLabel {
        self.label_action(state, who, action)
    }

    fn squares(&self, state: &State, ask: Ask<Self>, action: Action) -> Vec<Square> {
        self.destinations(state, ask, action.deed)
    }

    #[inline(always)]
    fn basic(&self, state: &State, ask: Ask<Self>) -> Choice<Self> {
        tactics::basic::decide(self, state, ask)
    }

    #[inline(always)]
    fn smart(&self, state: &State, ask: Ask<Self>) -> Choice<Self> {
        tactics::smart::decide(self, state, ask)
    }

    fn rule(action: Action) -> &'static str {
        action.deed.rule()
    }

    fn action_id(Action { deed, .. }: Action) -> Option<&'static str> {
        (!matches!(deed, Deed::Wait | Deed::Pass | Deed::Interact(_))).then(|| deed.id())
    }

    #[inline(always)]
    fn impact(event: Self::Event) -> Option<Impact> {
        event.impact()
    }

    fn furthest_reach(&self, state: &State, id: FighterId) -> Option<Reach> {
        reach::furthest(self, state, id)
    }

    #[inline]
    fn forget(&self, state: &mut State) {
        let (rises, comes_back) = (self.heals || state.has_scenario(), state.has_scenario());
        let gone = |status: Status| {
            !status.is_present()
                && (status != Status::Down || !rises)
                && (status != Status::Fled || !comes_back)
        };
        for id in state.ids() {
            let left = |deed| state.shared.supplies.get(self.profile(id).slot(deed)?);
            let idle = |deed: Deed| {
                matches!(deed, Deed::Improvise(None))
                    || left(deed) == Some(&0)
                    || (matches!(deed, Deed::Rest) && state[id].rested)
                    || deed.target().is_some_and(|it| gone(state[it].status))
            };
            if gone(state[id].status) {
                state[id].own = state::FighterState::default();
            } else if state[id].chain.is_some_and(idle) {
                state[id].break_chain();
            }
        }
        state.forget_counters(gone);
        if state.stage() == Stage::TurnStart {
            self.refresh_for_turn(state, state.actor());
        }
    }

    #[inline]
    fn life(&self, state: &State, id: FighterId) -> u32 {
        state[id].hearts.into()
    }

    fn wound<D: Driver<Self>>(
        &self,
        state: &mut State,
        driver: &mut D,
        ids: [FighterId; 2],
        damage: u32,
    ) {
        self.take_hearts(state, driver, ids, damage);
    }

    fn mend(&self, state: &mut State, id: FighterId, life: u32) -> u16 {
        let hearts = life.min((self.profile(id).hearts - state[id].hearts).into()) as u16;
        state[id].hearts += hearts;
        hearts
    }

    fn muster(&self, state: &mut State, id: FighterId) {
        let profile = self.profile(id);
        let hearts = profile.hearts.saturating_sub(profile.wounds).max(1);
        state[id].own = state::FighterState { hearts, ..Default::default() };
    }

    fn check_pool(&self, _: &State, id: FighterId, virtue: usize, dice: i32) -> Pool {
        self.terms.rules.success.changed_pool(
            self.profile(id).die(Some(Virtue::ALL[virtue])),
            1,
            dice,
        )
    }

    #[inline]
    fn holds(&self, state: &State, id: FighterId, place: Place) -> bool {
        match place {
            Place::Weapon { nth, .. } => state[id].in_hand == nth,
            Place::Item(nth) => state.shared.supplies[self.profile(id).item_slot(nth)] > 0,
            Place::Own | Place::Power(_) | Place::Kind(_) => true,
        }
    }

    #[inline]
    fn aim(&self, who: FighterId, Choice { action, square }: Choice<Self>) -> Option<Aim> {
        Some(Aim {
            area: self.usable(who, action.deed)?.usage.area?,
            square,
            target: action.deed.target()?,
        })
    }
}
