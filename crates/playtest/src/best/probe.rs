//! Playing a step as far as its answers go.

use fracas_rules::engine::{
    Answer, Ask, Choice, Draw, Driver, Fray, Game, Moment, Pick, Resumed, Roll,
};
use fracas_rules::{FighterId, Side, Tactics};

/// Who has every legal choice open: those who play `best`, and perhaps all of one side too.
#[derive(Clone, Copy)]
pub(super) struct Open(pub(super) Option<Side>);

impl Open {
    #[inline]
    pub(super) fn to<G: Game>(self, game: &G, fray: &Fray<G>, who: FighterId) -> bool {
        game.roster().tactics(who) == Tactics::Best || self.0 == Some(fray[who].side)
    }
}

/// What a step needs before it can go on.
pub(super) enum Need<G: Game> {
    Choice(Ask<G>),
    Draw(Draw),
}

/// A driver that has no answers.
struct Stop;

impl<G: Game> Driver<G> for Stop {
    type Pause = Need<G>;

    #[inline]
    fn choose(&mut self, _: &G, _: &Fray<G>, ask: Ask<G>) -> Result<Choice<G>, Need<G>> {
        Err(Need::Choice(ask))
    }

    #[inline]
    fn roll(&mut self, roll: Roll<G>) -> Result<u32, Need<G>> {
        Err(Need::Draw(Draw::Pool(roll.pool)))
    }

    fn pick(&mut self, among: &[FighterId], _: Pick) -> Result<usize, Need<G>> {
        Err(Need::Draw(Draw::Pick(among.len() as u32)))
    }
}

/// A driver that follows a script. Unlike the answers of a table, a script has one draw for a roll
/// and its resistance together.
struct Scripted<'a, G: Game>(&'a [Answer<G>]);

impl<G: Game> Driver<G> for Scripted<'_, G> {
    type Pause = Need<G>;

    #[inline]
    fn choose(&mut self, game: &G, fray: &Fray<G>, ask: Ask<G>) -> Result<Choice<G>, Need<G>> {
        match self.0.split_off_first() {
            Some(&Answer::Chose(choice)) => Ok(choice),
            _ => Stop.choose(game, fray, ask),
        }
    }

    #[inline]
    fn roll(&mut self, roll: Roll<G>) -> Result<u32, Need<G>> {
        match self.0.split_off_first() {
            Some(&Answer::Drew(successes)) => Ok(successes),
            _ => Stop.roll(roll),
        }
    }

    fn pick(&mut self, among: &[FighterId], how: Pick) -> Result<usize, Need<G>> {
        match self.0.split_off_first() {
            Some(&Answer::Drew(index)) => Ok(index as usize),
            _ => Stop.pick(among, how),
        }
    }
}

/// Plays a step with a table's answers and then a script's, and gives what more it needs.
#[inline]
pub(super) fn probe<G: Game>(
    game: &G,
    fray: &mut Fray<G>,
    answers: &[Answer<G>],
    script: &[Answer<G>],
) -> Option<Need<G>> {
    game.step(fray, &mut Resumed::new(answers, &mut Scripted(script))).err()
}

/// The choice that is asked for after the first `answers` of a moment's, with the state just then.
pub(super) fn asked<G: Game>(moment: &Moment<G>, answers: usize) -> Option<(Fray<G>, Ask<G>)> {
    let mut fray = moment.fray.clone();
    match probe(&*moment.game, &mut fray, &moment.answers[..answers], &[])? {
        Need::Choice(ask) => Some((fray, ask)),
        Need::Draw(_) => None,
    }
}
