//! What a step asks next, and whether `best` is to answer it.

use fracas_engine::{
    Answer, Ask, Cursor, FighterId, Fray, Game, Moment, Need, Pausing, Side, Tactics,
};

/// Who has every legal choice open: those who play `best`, and perhaps all of one side too.
#[derive(Clone, Copy)]
pub(super) struct FreeChoosers(pub(super) Option<Side>);

impl FreeChoosers {
    #[inline]
    pub(super) fn include<G: Game>(self, game: &G, fray: &Fray<G>, who: FighterId) -> bool {
        game.roster().tactics(who) == Tactics::Best || self.0 == Some(fray[who].side)
    }
}

/// Plays a step as far as `answers` go, and gives the question that it then asks, if it asks one.
pub(super) fn next_question<G: Game>(
    game: &G,
    fray: &mut Fray<G>,
    answers: &[Answer<G>],
) -> Option<Ask<G>> {
    match Cursor::new(Pausing).advance_after(answers, game, fray) {
        Err(Need::Choice(ask)) => Some(ask),
        Err(Need::Chance(_)) | Ok(()) => None,
    }
}

/// The choice that is asked for after the first `answers` of a moment's, with the state just then.
pub(crate) fn asked<G: Game>(moment: &Moment<G>, answers: usize) -> Option<(Fray<G>, Ask<G>)> {
    let mut fray = moment.fray.clone();
    let ask = next_question(&*moment.game, &mut fray, &moment.answers[..answers])?;
    Some((fray, ask))
}
