//! What a step asks next, and whether `best` is to answer it.

use fracas_engine::{
    Answer, Ask, Cursor, FighterId, Game, Need, Pausing, Position, Side, State, Tactics,
};

/// Who has every legal choice open: those who play `best`, and perhaps all of one side too.
#[derive(Clone, Copy)]
pub(super) struct FreeChoosers(pub(super) Option<Side>);

impl FreeChoosers {
    #[inline]
    pub(super) fn include<G: Game>(self, game: &G, state: &State<G>, who: FighterId) -> bool {
        game.roster().tactics(who) == Tactics::Best || self.0 == Some(state[who].side)
    }
}

/// Plays a step as far as `answers` go, and gives the question that it then asks, if it asks one.
pub(super) fn next_question<G: Game>(
    game: &G,
    state: &mut State<G>,
    answers: &[Answer<G>],
) -> Option<Ask<G>> {
    match Cursor::new(Pausing).advance_after(answers, game, state) {
        Err(Need::Choice(ask)) => Some(ask),
        Err(Need::Chance(_)) | Ok(()) => None,
    }
}

/// The choice that is asked for after the first `answers` of a position's, with the state just then.
pub(crate) fn asked<G: Game>(position: &Position<G>, answers: usize) -> Option<(State<G>, Ask<G>)> {
    let mut state = position.state.clone();
    let ask = next_question(&*position.game, &mut state, &position.answers[..answers])?;
    Some((state, ask))
}
