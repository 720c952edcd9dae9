//! `sides`: the one loop of rounds and turns. It alone moves a fight from stage to stage.

use fracas_grid::FighterId;

use super::Game;
use super::driver::{Ask, Driver, Silent, StepResult};
use crate::state::{Stage, State};

/// Whether a fighter has a choice still to make this turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    GoesOn,
    Ends,
}

#[inline(always)]
pub(super) fn begins_round<G: Game>(game: &G, state: &State<G>) -> bool {
    match state.stage {
        Stage::RoundStart => true,
        Stage::RoundEnd => !game.round_end_is_a_step(state),
        Stage::Opening | Stage::TurnStart | Stage::Turn => false,
    }
}

#[inline(always)]
pub(super) fn step<G: Game, D: Driver<G>>(
    game: &G,
    state: &mut State<G>,
    driver: &mut D,
) -> StepResult<G, D> {
    if state.stage == Stage::Opening {
        game.open(state, driver)?;
        state.stage = Stage::RoundStart;
        return Ok(());
    }
    if state.stage == Stage::RoundEnd {
        let is_a_step = game.round_end_is_a_step(state);
        game.end_round(state, driver)?;
        state.stage = Stage::RoundStart;
        if is_a_step {
            return Ok(());
        }
    }
    if state.stage == Stage::RoundStart {
        driver.begin_round();
        game.start_round(state, driver)?;
        state.first_turn();
        // Nobody stands, so nobody has a turn.
        if state.stage == Stage::RoundEnd {
            return Ok(());
        }
    }
    let who = state.actor();
    if play_turn(game, state, driver, who)? == Turn::Ends {
        game.end_turn(state, driver, who)?;
        state.pass_turn();
    }
    Ok(())
}

/// Plays a turn as far as the end of its next action.
#[inline(always)]
fn play_turn<G: Game, D: Driver<G>>(
    game: &G,
    state: &mut State<G>,
    driver: &mut D,
    who: FighterId,
) -> StepResult<G, D, Turn> {
    let is_starting = state.stage == Stage::TurnStart;
    if !state[who].stands() || (is_starting && game.start_turn(state, driver, who)? == Turn::Ends) {
        return Ok(Turn::Ends);
    }
    state.stage = Stage::Turn;
    let choice = driver.choose(game, state, Ask::turn(who))?;
    game.act(state, driver, who, choice)
}

/// `gm`: a skipped turn ends outside any step, so nothing is rolled or heard at its end.
pub(super) fn skip<G: Game>(game: &G, state: &mut State<G>) {
    let who = state.actor();
    game.forgo_turn(state, who);
    _ = game.end_turn(state, &mut Silent, who);
    state.pass_turn();
}
