//! `sides`: the one loop of rounds and turns. It alone moves a fight from stage to stage.

use fracas_grid::FighterId;

use super::Game;
use super::driver::{Ask, Driver, Silent, Stepped};
use crate::state::{Fray, Stage};

/// Whether a fighter has a choice still to make this turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    GoesOn,
    Ends,
}

#[inline(always)]
pub(super) fn begins_round<G: Game>(game: &G, fray: &Fray<G>) -> bool {
    match fray.stage {
        Stage::RoundStart => true,
        Stage::RoundEnd => !game.round_end_is_a_step(fray),
        Stage::Opening | Stage::TurnStart | Stage::Turn => false,
    }
}

#[inline(always)]
pub(super) fn step<G: Game, D: Driver<G>>(
    game: &G,
    fray: &mut Fray<G>,
    driver: &mut D,
) -> Stepped<G, D> {
    if fray.stage == Stage::Opening {
        game.open(fray, driver)?;
        fray.stage = Stage::RoundStart;
        return Ok(());
    }
    if fray.stage == Stage::RoundEnd {
        let is_a_step = game.round_end_is_a_step(fray);
        game.end_round(fray, driver)?;
        fray.stage = Stage::RoundStart;
        if is_a_step {
            return Ok(());
        }
    }
    if fray.stage == Stage::RoundStart {
        driver.begin_round();
        game.start_round(fray, driver)?;
        fray.first_turn();
        // Nobody stands, so nobody has a turn.
        if fray.stage == Stage::RoundEnd {
            return Ok(());
        }
    }
    let who = fray.actor();
    if play_turn(game, fray, driver, who)? == Turn::Ends {
        game.end_turn(fray, driver, who)?;
        fray.pass_turn();
    }
    Ok(())
}

/// Plays a turn as far as the end of its next action.
#[inline(always)]
fn play_turn<G: Game, D: Driver<G>>(
    game: &G,
    fray: &mut Fray<G>,
    driver: &mut D,
    who: FighterId,
) -> Stepped<G, D, Turn> {
    let is_starting = fray.stage == Stage::TurnStart;
    if !fray[who].stands() || (is_starting && game.start_turn(fray, driver, who)? == Turn::Ends) {
        return Ok(Turn::Ends);
    }
    fray.stage = Stage::Turn;
    let choice = driver.choose(game, fray, Ask::turn(who))?;
    game.act(fray, driver, who, choice)
}

/// `gm`: a skipped turn ends outside any step, so nothing is rolled or heard at its end.
pub(super) fn skip<G: Game>(game: &G, fray: &mut Fray<G>) {
    let who = fray.actor();
    game.forgo_turn(fray, who);
    _ = game.end_turn(fray, &mut Silent, who);
    fray.pass_turn();
}
