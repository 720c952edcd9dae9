//! The seam between a game's rules and whoever runs them.
//!
//! A game is a step machine. [`Game::step`] plays one action, written as plain code, and asks its
//! [`Driver`] whenever it needs a choice or a roll. The simulator answers at once. The table may
//! not be able to, so it pauses the step, and later runs it again from the same state with the
//! answers so far. The solver runs it once for each outcome. A step must therefore depend on
//! nothing but the state and the answers.

use std::fmt::Debug;
use std::hash::Hash;

use fracas_dice::Pool;

use crate::fray::{FighterId, Fray, Status};
use crate::map::Square;
use crate::roster::Roster;
use crate::setup::Tactics;

/// A validated encounter of one game, and that game's rules.
pub trait Game: Sized + Debug + Send + Sync + 'static {
    /// What the game keeps for each fighter.
    type Own: Copy + Debug + Eq + Hash + Send + Sync;
    /// What else it keeps.
    type Shared: Clone + Debug + Eq + Hash + Send + Sync;
    type Question: Copy + Debug + PartialEq + Send + Sync;
    type Action: Copy + Debug + PartialEq + Send + Sync;
    type Refusal: Copy + Debug + PartialEq;
    type Event: Copy + Eq + Hash + Debug + Send + Sync;

    /// The question that a fighter's own turn asks. It is only ever asked from a state that a step
    /// could start at.
    const TURN: Self::Question;

    fn roster(&self) -> &Roster;

    /// Plays on to the end of the next action, or of whatever comes between turns. After a pause
    /// the state is good for looking at, but not for playing on.
    fn step<D: Driver<Self>>(&self, fray: &mut Fray<Self>, driver: &mut D) -> Stepped<Self, D>;

    /// Whether the next step begins a round, which is then the first thing that it does.
    fn begins_round(&self, fray: &Fray<Self>) -> bool;

    /// Ends the turn that is waiting for its choice.
    fn skip(&self, fray: &mut Fray<Self>);

    /// Every action worth listing, whether or not it is legal.
    fn candidates(&self, fray: &Fray<Self>, ask: Ask<Self>, out: &mut Vec<Self::Action>);

    /// The one legality check.
    fn check(
        &self,
        fray: &Fray<Self>,
        ask: Ask<Self>,
        action: Self::Action,
    ) -> Result<(), Self::Refusal>;

    /// The id of the offer that a person would take to choose this action.
    fn offer(&self, fray: &Fray<Self>, who: FighterId, action: Self::Action) -> String;

    /// The squares that a legal action has to choose among, the most natural first.
    fn squares(&self, fray: &Fray<Self>, ask: Ask<Self>, action: Self::Action) -> Vec<Square>;

    /// What these tactics choose. It is legal, and depends on nothing else.
    fn decide(&self, fray: &Fray<Self>, ask: Ask<Self>, tactics: Tactics) -> Choice<Self>;

    /// What the fighter's own tactics choose.
    #[inline(always)]
    fn by_tactics(&self, fray: &Fray<Self>, ask: Ask<Self>) -> Choice<Self> {
        self.decide(fray, ask, self.roster().tactics(ask.who))
    }

    /// The id of an action's rule.
    fn rule(action: Self::Action) -> &'static str;

    /// What an action is called, whoever it is aimed at. Reports count it by this.
    fn action_name(&self, fray: &Fray<Self>, who: FighterId, action: Self::Action) -> String;

    fn effect(event: Self::Event) -> Option<Effect>;

    fn headcount(&self, fray: &Fray<Self>, id: FighterId) -> Headcount {
        let status = fray[id].status;
        Headcount {
            standing: matches!(status, Status::Standing | Status::Hidden).into(),
            fled: (status == Status::Fled).into(),
        }
    }

    /// Clears what can no longer matter to the ending, so that the solver meets fewer states.
    fn forget(&self, fray: &mut Fray<Self>);
}

/// Where a step's choices and chance come from, and where its events go.
pub trait Driver<G: Game> {
    /// Why it could not answer.
    type Pause;

    /// The answer must be legal.
    fn choose(&mut self, game: &G, fray: &Fray<G>, ask: Ask<G>) -> Result<Choice<G>, Self::Pause>;

    /// The count of successes.
    fn roll(&mut self, roll: Roll<G>) -> Result<u32, Self::Pause>;

    /// The successes left after the defender has rolled against each. That equals one draw, which
    /// is all that a driver needs unless it shows the dice.
    #[inline(always)]
    fn roll_against(&mut self, roll: Roll<G>, resist: Resist<G>) -> Result<u32, Self::Pause> {
        self.roll(Roll { pool: roll.pool.surviving(resist.bar), ..roll })
    }

    /// An even pick, as an index.
    fn pick(&mut self, among: &[FighterId], how: Pick) -> Result<usize, Self::Pause>;

    fn note(&mut self, _event: G::Event) {}

    fn begin_round(&mut self) {}
}

pub type Stepped<G, D, T = ()> = Result<T, <D as Driver<G>>::Pause>;

/// Derives would ask the same of `G`, which is a whole encounter.
macro_rules! plain_data {
    ($($name:ident)*) => {$(
        impl<G: Game> Copy for $name<G> {}

        impl<G: Game> Clone for $name<G> {
            fn clone(&self) -> Self {
                *self
            }
        }
    )*};
}
plain_data!(Ask Choice Roll Resist Answer);

#[derive(Debug)]
pub struct Ask<G: Game> {
    pub who: FighterId,
    pub question: G::Question,
}

impl<G: Game> Ask<G> {
    #[inline]
    pub const fn turn(who: FighterId) -> Self {
        Self { who, question: G::TURN }
    }
}

#[derive(Debug)]
pub struct Choice<G: Game> {
    pub action: G::Action,
    pub square: Option<Square>,
}

impl<G: Game> PartialEq for Choice<G> {
    fn eq(&self, other: &Self) -> bool {
        (self.action, self.square) == (other.action, other.square)
    }
}

#[derive(Debug)]
pub struct Roll<G: Game> {
    pub who: FighterId,
    pub pool: Pool,
    pub why: G::Event,
}

/// A die for each of a roll's successes, which cancels it on a face above `bar`.
#[derive(Debug)]
pub struct Resist<G: Game> {
    pub who: FighterId,
    pub bar: u8,
    pub why: G::Event,
}

impl<G: Game> Resist<G> {
    /// The successes that stand, with `driver` rolling this as a stage of its own.
    pub(crate) fn apart<D: Driver<G>>(
        self,
        pool: Pool,
        successes: u32,
        driver: &mut D,
    ) -> Stepped<G, D, u32> {
        if successes == 0 {
            return Ok(0);
        }
        let pool = pool.cancelling(successes, self.bar);
        Ok(successes - driver.roll(Roll { who: self.who, pool, why: self.why })?)
    }
}

/// How a table makes an even pick, and the rule that calls for it.
#[derive(Clone, Copy, Debug)]
pub enum Pick {
    /// The highest d10, rolled again until it settles.
    RollOff(&'static str),
    AtRandom,
}

/// An answer that has been given already.
#[derive(Debug)]
pub enum Answer<G: Game> {
    Chose(Choice<G>),
    /// A count of successes, or the index of a pick.
    Drew(u32),
}

/// What an event achieved, in terms that tallies and odds understand for any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    pub by: FighterId,
    pub on: FighterId,
    pub kind: EffectKind,
    /// Hearts or Health; for a fall or a flight, figures.
    pub amount: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectKind {
    Damage,
    Healing,
    Fall,
    Flight,
    /// Anything else, in words: "stun" and "is stunned". An amount of 0 is not shown.
    Feat {
        verb: &'static str,
        outcome: &'static str,
    },
}

/// A fighter's figures. A single creature is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Headcount {
    pub standing: u32,
    pub fled: u32,
}

/// The actions that pass the legality check.
pub fn legal_actions<G: Game>(game: &G, fray: &Fray<G>, ask: Ask<G>) -> Vec<G::Action> {
    let mut actions = Vec::new();
    game.candidates(fray, ask, &mut actions);
    actions.retain(|&action| game.check(fray, ask, action).is_ok());
    actions
}

/// Every legal choice, square by square.
pub fn legal_choices<G: Game>(game: &G, fray: &Fray<G>, ask: Ask<G>) -> Vec<Choice<G>> {
    let mut choices = Vec::new();
    for action in legal_actions(game, fray, ask) {
        let squares = game.squares(fray, ask, action);
        if squares.is_empty() {
            choices.push(Choice { action, square: None });
        }
        choices.extend(squares.into_iter().map(|square| Choice { action, square: Some(square) }));
    }
    choices
}

/// For running a rule that asks nothing, with nobody to hear of it.
pub(crate) struct Silent;

impl<G: Game> Driver<G> for Silent {
    type Pause = ();

    fn choose(&mut self, _: &G, _: &Fray<G>, _: Ask<G>) -> Result<Choice<G>, ()> {
        Err(())
    }

    fn roll(&mut self, _: Roll<G>) -> Result<u32, ()> {
        Err(())
    }

    fn pick(&mut self, _: &[FighterId], _: Pick) -> Result<usize, ()> {
        Err(())
    }
}
