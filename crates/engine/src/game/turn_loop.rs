//! `sides`: the one loop of rounds and turns. It alone moves a fight from stage to stage.

use fracas_grid::FighterId;

use super::driver::{Ask, Driver, StepResult};
use super::{EffectRules, Game, ScenarioStep, Scene, Standing, Triggers};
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
        Stage::RoundEnd => !game.round_end_is_a_step(state) && !state.has_scenario(),
        Stage::Opening
        | Stage::TurnStart
        | Stage::TurnStarted
        | Stage::Turn
        | Stage::TurnEnd
        | Stage::Exploring => false,
    }
}

#[inline(always)]
pub(super) fn step<G: Game, D: Driver<G>>(
    game: &G,
    state: &mut State<G>,
    driver: &mut D,
) -> StepResult<G, D> {
    let actor = match state.has_scenario() {
        true if between_turns(game, state, driver)? => return Ok(()),
        true => Some(state.actor()),
        false => None,
    };
    plain_step(game, state, driver)?;
    actor.map_or(Ok(()), |actor| after_turn(game, state, driver, actor))
}

/// In a scenario, plays whatever is not part of a turn, and says whether there was any. Each such
/// thing is a step of its own, since any of them may meet an objective.
#[inline(never)]
fn between_turns<G: Game, D: Driver<G>>(
    game: &G,
    state: &mut State<G>,
    driver: &mut D,
) -> StepResult<G, D, bool> {
    let is_unsettled =
        state.scenario.as_mut().is_some_and(|it| std::mem::take(&mut it.is_unsettled));
    let mut step = ScenarioStep { game, state, driver };
    step.look_back();
    if is_unsettled && (step.settle()? | step.change_mode()) {
        return Ok(true);
    }
    match step.state.stage {
        Stage::Opening | Stage::TurnStart | Stage::TurnStarted | Stage::Turn | Stage::TurnEnd => {
            return Ok(false);
        }
        Stage::Exploring => step.explore()?,
        Stage::RoundEnd => {
            let was_over = step.state.ending().is_some();
            game.end_round(step.state, step.driver)?;
            if was_over || step.state.ending().is_none() {
                step.state.count_round();
            }
            step.state.stage = Stage::RoundStart;
        }
        Stage::RoundStart => {
            start_round(game, step.state, step.driver)?;
            step.state
                .scenario
                .iter_mut()
                .for_each(|it| it.round = it.rules.last_round.min(it.round + 1));
            step.settle()?;
            if step.state.is_exploring() { step.pass_round()? } else { step.state.first_turn() }
        }
    }
    step.settle()?;
    step.change_mode();
    Ok(true)
}

#[inline(never)]
fn after_turn<G: Game, D: Driver<G>>(
    game: &G,
    state: &mut State<G>,
    driver: &mut D,
    actor: FighterId,
) -> StepResult<G, D> {
    let mut step = ScenarioStep { game, state, driver };
    step.provoke(actor);
    step.settle()?;
    step.change_mode();
    Ok(())
}

#[inline(always)]
fn start_round<G: Game, D: Driver<G>>(
    game: &G,
    state: &mut State<G>,
    driver: &mut D,
) -> StepResult<G, D> {
    driver.begin_round();
    if !game.effects().are_idle(&state.counters) {
        state.counters.retain(|_, it| it != slot::NEW);
    }
    game.start_round(state, driver)
}

#[inline(always)]
fn plain_step<G: Game, D: Driver<G>>(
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
        start_round(game, state, driver)?;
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
