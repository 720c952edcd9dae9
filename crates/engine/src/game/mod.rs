//! The seam between a game's rules and whoever runs them.
//!
//! A game is a step machine. [`Game::step`] plays one action, written as plain code, and asks its
//! [`Driver`] whenever it needs a choice or a roll. The simulator answers at once. The table may
//! not be able to, so it pauses the step, and later runs it again from the same state with the
//! answers so far. The solver runs it once for each outcome. A step must therefore depend on
//! nothing but the state and the answers.

mod deadlock;
mod driver;
mod effect_rules;
mod options;
mod scenario_rules;
mod turn_loop;

use std::fmt::Debug;
use std::hash::Hash;

pub use deadlock::{DEADLOCK_ROUNDS, Reach};
pub(crate) use driver::is_certain;
pub use driver::{Answer, Ask, Choice, Driver, Pick, Resist, Roll, Silent, StepResult, Unaffected};
pub use effect_rules::{
    Aim, Attack, BRINK_DAMAGE, Caught, EffectRules, Means, PackedCounters, Scene, speed_with,
};
pub(crate) use effect_rules::{Standing, Triggers};
use fracas_dice::Pool;
use fracas_grid::{FighterId, Square};
pub use options::{ActionLabel, choices_to_solve, legal_actions, legal_choices};
pub use scenario_rules::{Outlook, PlaysScenarios, ScenarioRules};
pub(crate) use scenario_rules::{ScenarioStep, Situation, set_quantity};
pub use turn_loop::Turn;

use crate::effects::{self, Effects, Place};
pub use crate::effects::{Impact, ImpactKind};
use crate::roster::Roster;
use crate::scenario;
use crate::setup::{Side, Tactics};
use crate::state::{State, StateParts, Status};

/// A validated encounter of one game, and that game's rules.
///
/// The engine's one loop calls the moments of a fight in order: [`open`](Game::open), and then for
/// each round [`start_round`](Game::start_round), everyone's turns and
/// [`end_round`](Game::end_round). A turn is [`refresh`](Game::refresh),
/// [`start_turn`](Game::start_turn), [`act`](Game::act) until that ends it, and
/// [`end_turn`](Game::end_turn).
pub trait Game: StateParts + PlaysScenarios<Self> + Sized + Debug + Send + Sync + 'static {
    type Question: Copy + Debug + PartialEq + Send + Sync;
    type Action: Copy + Debug + PartialEq + Send + Sync;
    type Refusal: Copy + Debug + PartialEq;
    type Event: Copy
        + Eq
        + Hash
        + Debug
        + Send
        + Sync
        + From<effects::Event>
        + From<scenario::Event>;

    /// The question that a fighter's own turn asks. It is only ever asked from a state that a step
    /// could start at.
    const TURN: Self::Question;

    fn roster(&self) -> &Roster;

    fn effects(&self) -> &Effects;

    /// `deployment`: the side that has first pick of the squares, if one has.
    fn laid_out_first(&self) -> Option<Side> {
        None
    }

    /// Settles the order, and whatever else comes before the first round.
    fn open<D: Driver<Self>>(&self, _: &mut State<Self>, _: &mut D) -> StepResult<Self, D> {
        Ok(())
    }

    #[inline(always)]
    fn start_round<D: Driver<Self>>(&self, _: &mut State<Self>, _: &mut D) -> StepResult<Self, D> {
        Ok(())
    }

    /// What comes back to a fighter with its turn, even if that is lost.
    #[inline(always)]
    fn refresh(&self, _: &mut State<Self>, _: FighterId) {}

    /// A turn that ends here is lost, or has been played without a choice.
    #[inline(always)]
    fn start_turn<D: Driver<Self>>(
        &self,
        _: &mut State<Self>,
        _: &mut D,
        _: FighterId,
    ) -> StepResult<Self, D, Turn> {
        Ok(Turn::GoesOn)
    }

    /// Plays a legal choice on the fighter's own turn.
    fn act<D: Driver<Self>>(
        &self,
        state: &mut State<Self>,
        driver: &mut D,
        who: FighterId,
        choice: Choice<Self>,
    ) -> StepResult<Self, D, Turn>;

    /// What it costs a fighter to have its turn skipped or forbidden, besides the turn.
    fn forgo_turn(&self, _: &mut State<Self>, _: FighterId) {}

    /// However the turn went, and whether or not the fighter still stands.
    #[inline(always)]
    fn end_turn(&self, _: &mut State<Self>, _: FighterId) {}

    #[inline(always)]
    fn end_round<D: Driver<Self>>(&self, _: &mut State<Self>, _: &mut D) -> StepResult<Self, D> {
        Ok(())
    }

    /// Whether the end of this round has anything for its driver. If so it is a step of its own,
    /// since it may end the fight before another round is counted.
    #[inline(always)]
    fn round_end_is_a_step(&self, _: &State<Self>) -> bool {
        false
    }

    /// Every action worth listing, whether or not it is legal.
    fn candidates(&self, state: &State<Self>, ask: Ask<Self>, out: &mut Vec<Self::Action>);

    /// The one legality check.
    fn check(
        &self,
        state: &State<Self>,
        ask: Ask<Self>,
        action: Self::Action,
    ) -> Result<(), Self::Refusal>;

    /// The squares that a legal action has to choose among, the most natural first.
    fn squares(&self, _: &State<Self>, _: Ask<Self>, _: Self::Action) -> Vec<Square> {
        Vec::new()
    }

    fn label(&self, state: &State<Self>, who: FighterId, action: Self::Action) -> ActionLabel;

    /// The id of an action's rule.
    fn rule(action: Self::Action) -> &'static str;

    /// What `forbid` and `without` know an action by, if it can be taken away.
    fn action_id(_: Self::Action) -> Option<&'static str> {
        None
    }

    /// What `basic` tactics choose. It is legal, and depends on nothing else.
    fn basic(&self, state: &State<Self>, ask: Ask<Self>) -> Choice<Self>;

    /// The same for `smart`.
    fn smart(&self, state: &State<Self>, ask: Ask<Self>) -> Choice<Self>;

    fn impact(event: Self::Event) -> Option<Impact>;

    fn headcount(&self, state: &State<Self>, id: FighterId) -> Headcount {
        let status = state[id].status;
        Headcount { standing: status.is_present().into(), fled: (status == Status::Fled).into() }
    }

    /// Clears what can no longer matter to the ending, so that the solver meets fewer states.
    fn forget(&self, _: &mut State<Self>) {}

    /// The most that a standing fighter could do while nobody is harmed. There is none if even so it
    /// might leave unwillingly, change sides or bring someone onto the map.
    fn furthest_reach(&self, _: &State<Self>, _: FighterId) -> Option<Reach> {
        None
    }

    // What effects need of a game.

    /// Hearts or Health, over all its standing figures.
    fn life(&self, state: &State<Self>, id: FighterId) -> u32;

    /// Takes life from a standing fighter, with no defence. In a mob it stops at one figure.
    fn wound<D: Driver<Self>>(
        &self,
        state: &mut State<Self>,
        driver: &mut D,
        by_and_on: [FighterId; 2],
        damage: u32,
    );

    /// Restores life to a standing fighter, and says how much.
    fn mend(&self, state: &mut State<Self>, id: FighterId, life: u32) -> u16;

    /// Gives a fighter who is summoned all that its entry has.
    fn muster(&self, state: &mut State<Self>, id: FighterId);

    /// The dice of a check with one of the sheet's `STATS`, with so many more.
    fn check_pool(&self, state: &State<Self>, id: FighterId, stat: usize, dice: i32) -> Pool;

    /// Rolls such a pool, with whatever else the game's rules add to a check.
    fn roll_check<D: Driver<Self>>(
        &self,
        (_, driver): (&mut State<Self>, &mut D),
        roll: Roll<Self>,
        _stat: usize,
    ) -> StepResult<Self, D, u32> {
        driver.roll(roll)
    }

    /// `trait`: whether what a fighter has at a place is held now.
    fn holds(&self, _: &State<Self>, _: FighterId, _: Place) -> bool {
        true
    }

    /// The fighter whose sheet it has.
    #[inline]
    fn model(&self, _: &State<Self>, id: FighterId) -> FighterId {
        id
    }

    #[inline]
    fn is_hostile(&self, state: &State<Self>, one: FighterId, other: FighterId) -> bool {
        state[one].side != state[other].side
    }

    fn is_mob(&self, _: FighterId) -> bool {
        false
    }

    /// The area of a choice, if it has one.
    fn aim(&self, _who: FighterId, _: Choice<Self>) -> Option<Aim> {
        None
    }

    // The rest is the engine's, and no game overrides it.

    /// Whether it is certain that the map keeps the sides from ever harming each other.
    #[inline(never)]
    fn is_deadlocked(&self, state: &State<Self>) -> bool {
        deadlock::is_deadlocked(self, state)
    }

    /// Plays on to the end of the next action, or of whatever comes between turns. After a pause
    /// the state is good for looking at, but not for playing on.
    #[inline]
    fn step<D: Driver<Self>>(
        &self,
        state: &mut State<Self>,
        driver: &mut D,
    ) -> StepResult<Self, D> {
        turn_loop::step(self, state, driver)
    }

    /// Whether the next step begins a round, which is then the first thing that its driver hears.
    #[inline]
    fn begins_round(&self, state: &State<Self>) -> bool {
        turn_loop::begins_round(self, state)
    }

    /// Gives up the turn that is waiting for its choice.
    fn skip(&self, state: &mut State<Self>) {
        turn_loop::skip(self, state);
    }

    /// What these tactics choose. Where nobody has solved the fight, `best` plays as `smart`.
    #[inline(always)]
    fn decide(&self, state: &State<Self>, ask: Ask<Self>, tactics: Tactics) -> Choice<Self> {
        if state.has_scenario()
            && let Some(situation) = Situation::of(self, state)
        {
            return ask.out_of_line(|ask| situation.decide(ask, tactics));
        }
        match tactics {
            Tactics::Basic => self.basic(state, ask),
            Tactics::Smart | Tactics::Best => ask.out_of_line(|ask| self.smart(state, ask)),
        }
    }

    /// What the fighter's own tactics choose.
    #[inline(always)]
    fn by_tactics(&self, state: &State<Self>, ask: Ask<Self>) -> Choice<Self> {
        self.decide(state, ask, self.roster().tactics(ask.who))
    }

    /// The id of the offer that a person would take to choose this action.
    fn offer(&self, state: &State<Self>, who: FighterId, action: Self::Action) -> String {
        self.label(state, who, action).id()
    }

    /// What an action is called, whoever it is aimed at. Reports count it by this.
    fn action_name(&self, state: &State<Self>, who: FighterId, action: Self::Action) -> String {
        self.label(state, who, action).action
    }
}

/// A fighter's figures. A single creature is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Headcount {
    pub standing: u32,
    pub fled: u32,
}
