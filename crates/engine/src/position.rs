//! A position in a fight, from which it can be simulated or solved.

use std::sync::Arc;

use fracas_grid::FighterId;

use crate::game::{Answer, Ask, Choice, Driver, EffectRules, Game, Pick, Resist, Roll};
use crate::state::State;

/// `ending`: a fight that is played by tactics alone is a stalemate when this round ends.
pub const LAST_ROUND: u32 = 1000;

#[derive(Debug)]
pub struct Position<G: Game> {
    pub game: Arc<G>,
    /// The state that the next step starts from.
    pub state: State<G>,
    /// What has been answered of that step so far.
    pub answers: Vec<Answer<G>>,
    pub round: u32,
}

impl<G: Game> Position<G> {
    pub(crate) fn reveal_all(&mut self) {
        self.state.reveal_all(|state, id| self.game.gait(state, id));
    }

    /// Whether it can only be a stalemate, with no choice under way that might be to flee.
    pub fn is_deadlocked(&self) -> bool {
        let has_chosen = self.answers.iter().any(|answer| matches!(answer, Answer::Chose(_)));
        !has_chosen && self.game.is_deadlocked(&self.state)
    }
}

impl<G: Game> Clone for Position<G> {
    fn clone(&self) -> Self {
        let (game, state) = (Arc::clone(&self.game), self.state.clone());
        Self { game, state, answers: self.answers.clone(), round: self.round }
    }
}

/// Gives a step the answers that it has had already, and then hands over to another driver, which
/// hears only what happens after them.
pub struct Resumed<'a, G: Game, D> {
    answers: &'a [Answer<G>],
    then: &'a mut D,
}

impl<'a, G: Game, D: Driver<G>> Resumed<'a, G, D> {
    pub fn new(answers: &'a [Answer<G>], then: &'a mut D) -> Self {
        Self { answers, then }
    }

    fn drawn(&mut self) -> Option<u32> {
        match self.answers.split_off_first()? {
            Answer::Drew(drawn) => Some(*drawn),
            Answer::Chose(_) => None,
        }
    }
}

impl<G: Game, D: Driver<G>> Driver<G> for Resumed<'_, G, D> {
    type Pause = D::Pause;

    fn choose(&mut self, game: &G, state: &State<G>, ask: Ask<G>) -> Result<Choice<G>, D::Pause> {
        match self.answers.split_off_first() {
            Some(Answer::Chose(choice)) => Ok(*choice),
            Some(Answer::Drew(_)) | None => self.then.choose(game, state, ask),
        }
    }

    fn roll(&mut self, roll: Roll<G>) -> Result<u32, D::Pause> {
        self.drawn().map_or_else(|| self.then.roll(roll), Ok)
    }

    fn roll_against(&mut self, roll: Roll<G>, resist: Resist<G>) -> Result<u32, D::Pause> {
        match self.drawn() {
            Some(successes) => resist.apart(roll.pool, successes, self),
            None => self.then.roll_against(roll, resist),
        }
    }

    fn pick(&mut self, among: &[FighterId], how: Pick) -> Result<usize, D::Pause> {
        self.drawn().map_or_else(|| self.then.pick(among, how), |index| Ok(index as usize))
    }

    fn note(&mut self, event: G::Event) {
        if self.answers.is_empty() {
            self.then.note(event);
        }
    }

    fn begin_round(&mut self) {
        self.then.begin_round();
    }
}
