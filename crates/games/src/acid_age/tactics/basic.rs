//! `basic`, which is fixed for good so that published numbers stay checkable.

use fracas_engine::FighterId;

use crate::acid_age::{AcidAge, Action, State};

#[inline(always)]
pub(in crate::acid_age) fn decide(game: &AcidAge, state: &State, who: FighterId) -> Action {
    let action = match state.board {
        _ if state.shared.spent.acted => None,
        _ if game.handles_things
            && let Some(action) = rearm(game, state, who) =>
        {
            Some(action)
        }
        Some(_) => on_a_map(game, state, who),
        None => game
            .enemies(state, who)
            .next()
            .map(Action::Attack)
            .filter(|&it| game.check_allowed(state, who, it).is_ok()),
    };
    action.unwrap_or(Action::EndTurn)
}

#[inline(never)]
fn on_a_map(game: &AcidAge, state: &State, who: FighterId) -> Option<Action> {
    let nearest = game.nearest_enemy(state, who)?;
    let legal = |action: &Action| game.legality(state, who, *action).is_ok();
    // A mob first brings up the figures that are out of range.
    let gathers = game.profile(who).is_mob.then_some(Action::Advance(nearest));
    let attacks = [nearest].into_iter().chain(game.enemies(state, who)).map(Action::Attack);
    let closes = [Action::Advance(nearest), Action::RunAt(nearest)];
    gathers
        .into_iter()
        .chain(attacks)
        .chain(closes)
        .find(legal)
        .or_else(|| get_going(game, state, who))
}

/// With nothing left to shoot, it takes its first weapon that is any use, or else its bare hands.
#[inline(never)]
pub(in crate::acid_age) fn rearm(game: &AcidAge, state: &State, who: FighterId) -> Option<Action> {
    game.check_shot(state, who).err()?;
    let weapons = 0..game.first(state, who).weapons.len() as u8;
    let draws = weapons.filter(|&nth| game.is_usable(state, who, nth)).map(Action::Draw);
    draws.chain([Action::Drop]).find(|&it| game.legality(state, who, it).is_ok())
}

/// What one who is prone or grappled has to do before it can go anywhere.
pub(in crate::acid_age) fn get_going(
    game: &AcidAge,
    state: &State,
    who: FighterId,
) -> Option<Action> {
    let is_held_up = game.is_prone(state, who) || game.is_grappled(state, who);
    let mut ways = [Action::StandUp, Action::BreakFree].into_iter().filter(|_| is_held_up);
    ways.find(|&it| game.legality(state, who, it).is_ok())
}
