//! `basic`, which is fixed for good so that published numbers stay checkable.

use fracas_engine::FighterId;

use crate::acid_age::{AcidAge, Action, State};

#[inline(always)]
pub(in crate::acid_age) fn decide(game: &AcidAge, state: &State, who: FighterId) -> Action {
    let action = match state.board {
        _ if state.shared.spent.acted => None,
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
    gathers.into_iter().chain(attacks).chain(closes).find(legal)
}
