//! `sides`: the one loop of rounds and turns. It alone moves a fight from stage to stage.

use fracas_grid::FighterId;

use super::driver::{Ask, Driver, StepResult};
use super::{EffectRules, Game, Scene, Standing, Triggers};
use crate::effects::{Happening, Moment, Topics, slot};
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
        Stage::Opening | Stage::TurnStart | Stage::TurnStarted | Stage::Turn | Stage::TurnEnd => {
            false
        }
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
        if !game.effects().are_idle(&state.counters) {
            state.counters.retain(|_, it| it != slot::NEW);
        }
        game.start_round(state, driver)?;
        state.first_turn();
        // Nobody stands, so nobody has a turn.
        if state.stage == Stage::RoundEnd {
            return Ok(());
        }
    }
    let (who, is_idle) = (state.actor(), game.effects().are_idle(&state.counters));
    if state.stage == Stage::TurnStart && state[who].stands() {
        game.refresh(state, who);
        if !is_idle
            && has_effects(game, state, Moment::TurnStart)
            && start_with_effects(game, state, driver, who)?
        {
            return Ok(());
        }
    }
    if state.stage == Stage::TurnEnd {
        std::hint::cold_path();
        Triggers { game, state, driver }.set_off(who, Moment::TurnEnd, Scene::default())?;
    } else if play_turn(game, state, driver, who, is_idle)? == Turn::GoesOn {
        return Ok(());
    } else if has_effects(game, state, Moment::TurnEnd)
        && Standing::new(game, state).has_any(who, Topics::moment(Moment::TurnEnd))
    {
        state.stage = Stage::TurnEnd;
        return Ok(());
    }
    if !game.effects().are_idle(&state.counters) && state[who].stands() {
        Triggers { game, state, driver }.fade(who);
    }
    game.end_turn(state, who);
    state.pass_turn();
    Ok(())
}

#[inline(always)]
fn has_effects<G: Game>(game: &G, state: &State<G>, moment: Moment) -> bool {
    game.effects().may_be_due(Topics::moment(moment), &state.counters)
}

/// `turn-moments` and `settling`: whether that was a step of its own, as it is if any effect may
/// have run, so that the ending is checked. One who has just been summoned has no turn.
#[inline(never)]
fn start_with_effects<G: Game, D: Driver<G>>(
    game: &G,
    state: &mut State<G>,
    driver: &mut D,
    who: FighterId,
) -> StepResult<G, D, bool> {
    if state.counters.get(who, slot::NEW) > 0 {
        state.pass_turn();
        return Ok(true);
    }
    state.counters.set(who, slot::GROUNDED, 0);
    let is_a_step = Standing::new(game, state).has_any(who, Topics::moment(Moment::TurnStart));
    if is_a_step {
        Triggers { game, state, driver }.set_off(who, Moment::TurnStart, Scene::default())?;
        state.stage = Stage::TurnStarted;
    }
    Ok(is_a_step)
}

/// Plays a turn as far as the end of its next action. `is_idle` says that nobody has any effect.
#[inline(always)]
fn play_turn<G: Game, D: Driver<G>>(
    game: &G,
    state: &mut State<G>,
    driver: &mut D,
    who: FighterId,
    is_idle: bool,
) -> StepResult<G, D, Turn> {
    if !state[who].stands() {
        return Ok(Turn::Ends);
    }
    if state.stage != Stage::Turn {
        if !is_idle && let Some(source) = game.forbidder(state, who, |it| it == "turn") {
            game.forgo_turn(state, who);
            Triggers { game, state, driver }.note(source, [who; 2], Happening::LosesTurn);
            return Ok(Turn::Ends);
        }
        if game.start_turn(state, driver, who)? == Turn::Ends {
            return Ok(Turn::Ends);
        }
    }
    state.stage = Stage::Turn;
    let choice = driver.choose(game, state, Ask::turn(who))?;
    game.act(state, driver, who, choice)
}

/// `gm` and `turn-moments`: a skipped turn still has its end.
pub(super) fn skip<G: Game>(game: &G, state: &mut State<G>) {
    game.forgo_turn(state, state.actor());
    state.stage = Stage::TurnEnd;
}
