//! What a step asks of whoever runs it.

use std::hint::black_box;

use fracas_dice::Pool;
use fracas_grid::{FighterId, Square};

use super::Game;
use crate::state::State;

/// Where a step's choices and chance come from, and where its events go.
pub trait Driver<G: Game> {
    /// Why it could not answer.
    type Pause;

    /// False only for [`Unaffected`].
    const MEETS_EFFECTS: bool = true;

    /// The answer must be legal.
    fn choose(&mut self, game: &G, state: &State<G>, ask: Ask<G>)
    -> Result<Choice<G>, Self::Pause>;

    /// The count of successes.
    fn roll(&mut self, roll: Roll<G>) -> Result<u32, Self::Pause>;

    /// The successes left after the defender has rolled against each. That equals one draw, which
    /// is all that a driver needs unless it shows the dice.
    #[inline(always)]
    fn roll_against(&mut self, roll: Roll<G>, resist: Resist<G>) -> Result<u32, Self::Pause> {
        self.roll(Roll { pool: roll.pool.surviving(resist.bar), ..roll })
    }

    /// The count of successes, and then how many of the other dice show 1. That is a second draw, which
    /// `asking` is the question for, and a driver that has the faces need not make it.
    #[inline]
    fn roll_with_ones(&mut self, roll: Roll<G>, asking: G::Event) -> Result<[u32; 2], Self::Pause> {
        let successes = self.roll(roll)?;
        let pool = roll.pool.ones_among_failures(successes);
        let ones = match is_certain(pool) {
            true => pool.dice,
            false => self.roll(Roll { who: roll.who, pool, why: asking })?,
        };
        Ok([successes, ones])
    }

    /// An even pick, as an index.
    fn pick(&mut self, among: &[FighterId], how: Pick) -> Result<usize, Self::Pause>;

    fn note(&mut self, _event: G::Event) {}

    fn begin_round(&mut self) {}
}

/// Whether failed dice can only all be 1s, so that there is nothing to draw.
#[inline]
pub(crate) const fn is_certain(ones: Pool) -> bool {
    ones.dice == 0 || ones.sides == 1
}

pub type StepResult<G, D, T = ()> = Result<T, <D as Driver<G>>::Pause>;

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

    /// Has a function that is not inlined answer it, through copies. If that saw the question or the
    /// answer themselves, every other way of answering would have to keep them in memory too.
    #[inline(always)]
    pub fn out_of_line(self, answer: impl FnOnce(Self) -> Choice<G>) -> Choice<G> {
        *black_box(&answer(black_box(self)))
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
    pub fn apart<D: Driver<G>>(
        self,
        pool: Pool,
        successes: u32,
        driver: &mut D,
    ) -> StepResult<G, D, u32> {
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

/// A driver for a rule that no effect can bear on. The same code is then compiled without them, since
/// even asking after each would make a plain attack half as slow again.
pub struct Unaffected<'a, D>(pub(super) &'a mut D);

impl<G: Game, D: Driver<G>> Driver<G> for Unaffected<'_, D> {
    type Pause = D::Pause;

    const MEETS_EFFECTS: bool = false;

    #[inline(always)]
    fn choose(&mut self, game: &G, state: &State<G>, ask: Ask<G>) -> Result<Choice<G>, D::Pause> {
        self.0.choose(game, state, ask)
    }

    #[inline(always)]
    fn roll(&mut self, roll: Roll<G>) -> Result<u32, D::Pause> {
        self.0.roll(roll)
    }

    #[inline(always)]
    fn roll_against(&mut self, roll: Roll<G>, resist: Resist<G>) -> Result<u32, D::Pause> {
        self.0.roll_against(roll, resist)
    }

    fn roll_with_ones(&mut self, roll: Roll<G>, asking: G::Event) -> Result<[u32; 2], D::Pause> {
        self.0.roll_with_ones(roll, asking)
    }

    fn pick(&mut self, among: &[FighterId], how: Pick) -> Result<usize, D::Pause> {
        self.0.pick(among, how)
    }

    #[inline(always)]
    fn note(&mut self, event: G::Event) {
        self.0.note(event);
    }

    fn begin_round(&mut self) {
        self.0.begin_round();
    }
}

/// For running a rule that asks nothing, with nobody to hear of it.
pub struct Silent;

impl<G: Game> Driver<G> for Silent {
    type Pause = ();

    fn choose(&mut self, _: &G, _: &State<G>, _: Ask<G>) -> Result<Choice<G>, ()> {
        Err(())
    }

    fn roll(&mut self, _: Roll<G>) -> Result<u32, ()> {
        Err(())
    }

    fn pick(&mut self, _: &[FighterId], _: Pick) -> Result<usize, ()> {
        Err(())
    }
}
