//! Enumerating the ways that one step can go.
//!
//! A [`Cursor`] holds a path of answers. It *advances* by playing the step along that path, and
//! then for as long as its [`Guide`] has answers: to a choice, a chance or the end. It *backs up* to
//! the last draw that has an outcome still to try, like an odometer.
//!
//! An option's odds and the solver have guides that never pause, so they play the step once for
//! each end. `best` pauses at each chance and choice.

mod ends;
mod outcomes;

use fracas_grid::FighterId;

pub use self::ends::each_end;
pub use self::outcomes::{Chances, Draw, Outcomes};
use crate::game::{Answer, Ask, Choice, Driver, Game, Pick, Roll};
use crate::position::Resumed;
use crate::state::State;

/// Answers whatever lies past the end of a cursor's path, or pauses there.
pub trait Guide<G: Game> {
    type Pause;
    /// What one choice leaves for the next in the same step.
    type Memory: Copy + Default;

    fn choose(
        &mut self,
        game: &G,
        state: &State<G>,
        ask: Ask<G>,
        memory: &mut Self::Memory,
    ) -> Result<Choice<G>, Self::Pause>;

    /// `before` is the index of the path's last outcome.
    fn fork(&mut self, before: Option<u32>, draw: Draw) -> Result<Outcomes, Self::Pause>;

    fn note(&mut self, _event: G::Event) {}
}

/// What a step needs before it can go on.
pub enum Need<G: Game> {
    Choice(Ask<G>),
    Chance(Draw),
}

/// The guide that pauses at everything, and leaves the caller to extend the path.
pub struct Pausing;

impl<G: Game> Guide<G> for Pausing {
    type Pause = Need<G>;
    type Memory = ();

    #[inline]
    fn choose(
        &mut self,
        _: &G,
        _: &State<G>,
        ask: Ask<G>,
        (): &mut (),
    ) -> Result<Choice<G>, Need<G>> {
        Err(Need::Choice(ask))
    }

    #[inline]
    fn fork(&mut self, _: Option<u32>, draw: Draw) -> Result<Outcomes, Need<G>> {
        Err(Need::Chance(draw))
    }
}

/// A path through one step. Unlike the answers of a table, it has one draw for a roll and its
/// resistance together.
pub struct Cursor<G: Game, U: Guide<G>> {
    pub guide: U,
    choices: Vec<(Choice<G>, U::Memory)>,
    forks: Vec<Fork>,
    /// How much of the path the run in hand has used.
    used: Mark,
}

#[derive(Clone, Copy)]
struct Fork {
    outcomes: Outcomes,
    choices_before: usize,
}

/// A place on a cursor's path. The default is its start.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    choices: usize,
    forks: usize,
}

impl<G: Game, U: Guide<G>> Cursor<G, U> {
    pub fn new(guide: U) -> Self {
        Self { guide, choices: Vec::new(), forks: Vec::new(), used: Mark::default() }
    }

    /// Goes back to the start of its path, to answer a rule that its caller runs.
    #[inline]
    pub(crate) fn restart(&mut self) {
        self.used = Mark::default();
    }

    /// Plays the step from its start, until it ends or the guide pauses.
    #[inline]
    pub fn advance(&mut self, game: &G, state: &mut State<G>) -> Result<(), U::Pause> {
        self.restart();
        game.step(state, self)
    }

    /// The same, for a step that a table's `answers` began. The path starts where they end.
    #[inline]
    pub fn advance_after(
        &mut self,
        answers: &[Answer<G>],
        game: &G,
        state: &mut State<G>,
    ) -> Result<(), U::Pause> {
        self.restart();
        game.step(state, &mut Resumed::new(answers, self))
    }

    /// Answers the choice at which it paused.
    #[inline]
    pub fn push_choice(&mut self, choice: Choice<G>) {
        self.choices.push((choice, self.memory()));
    }

    /// Answers the chance at which it paused, with each of these in turn.
    #[inline]
    pub fn push_fork(&mut self, outcomes: Outcomes) {
        self.forks.push(Fork { outcomes, choices_before: self.choices.len() });
    }

    /// Moves to the next outcome. If there is none, the cursor is ready for another step.
    #[inline]
    pub fn back_up(&mut self) -> bool {
        self.back_up_to(Mark::default())
    }

    /// Moves to the next outcome past a mark. If there is none, the path ends at the mark.
    #[inline]
    pub fn back_up_to(&mut self, mark: Mark) -> bool {
        while let Some(fork) = self.forks[mark.forks..].last_mut() {
            if fork.outcomes.step() {
                self.choices.truncate(fork.choices_before);
                return true;
            }
            self.forks.pop();
        }
        self.choices.truncate(mark.choices);
        false
    }

    /// Where the path now ends.
    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { choices: self.choices.len(), forks: self.forks.len() }
    }

    /// The index of the path's last outcome.
    #[inline]
    pub fn index(&self) -> Option<u32> {
        self.index_past(Mark::default())
    }

    /// The same, if that lies past a mark.
    #[inline]
    pub fn index_past(&self, mark: Mark) -> Option<u32> {
        self.forks[mark.forks..].last().map(|fork| fork.outcomes.index)
    }

    #[inline]
    fn memory(&self) -> U::Memory {
        self.choices.last().map(|earlier| earlier.1).unwrap_or_default()
    }

    #[inline(always)]
    fn draw(&mut self, draw: Draw) -> Result<u32, U::Pause> {
        if self.used.forks == self.forks.len() {
            self.fork(draw)?;
        }
        self.used.forks += 1;
        Ok(self.forks[self.used.forks - 1].outcomes.now)
    }

    fn fork(&mut self, draw: Draw) -> Result<(), U::Pause> {
        let outcomes = self.guide.fork(self.index(), draw)?;
        self.push_fork(outcomes);
        Ok(())
    }
}

impl<G: Game, U: Guide<G>> Driver<G> for Cursor<G, U> {
    type Pause = U::Pause;

    #[inline(always)]
    fn choose(&mut self, game: &G, state: &State<G>, ask: Ask<G>) -> Result<Choice<G>, U::Pause> {
        if self.used.choices == self.choices.len() {
            let mut memory = self.memory();
            let choice = self.guide.choose(game, state, ask, &mut memory)?;
            self.choices.push((choice, memory));
        }
        self.used.choices += 1;
        Ok(self.choices[self.used.choices - 1].0)
    }

    #[inline(always)]
    fn roll(&mut self, roll: Roll<G>) -> Result<u32, U::Pause> {
        self.draw(Draw::Pool(roll.pool))
    }

    fn pick(&mut self, among: &[FighterId], _: Pick) -> Result<usize, U::Pause> {
        Ok(self.draw(Draw::Pick(among.len() as u32))? as usize)
    }

    #[inline(always)]
    fn note(&mut self, event: G::Event) {
        self.guide.note(event);
    }
}
