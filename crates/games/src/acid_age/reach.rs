//! `ending`: how far a fighter could ever do harm.

use fracas_engine::{EffectRules, FighterId, Reach, Status};

use super::power::PowerEffect;
use super::state::Mind;
use super::{AcidAge, State};

pub(super) fn furthest(game: &AcidAge, state: &State, id: FighterId) -> Option<Reach> {
    let own = &state[id];
    // It may yet run away, or turn on its own side.
    if own.terror > 0 || own.killed > 0 || own.straining || own.mind == Mind::Rampaging {
        return None;
    }
    let weapons = game.living(state, id).flat_map(|kind| (0..).zip(&kind.weapons));
    // In a scenario it may yet be handed something to shoot.
    let shoots = |nth| state.has_scenario() || game.is_usable(state, id, nth);
    let mut range = weapons.map(|(nth, it)| if shoots(nth) { it.range } else { 1 }).max()?;
    let is_held_up = game.is_prone(state, id)
        || game.is_grappled(state, id)
        || game.severity(state, id, game.surprised()) > 0;
    let is_down = |id| state[id].status == Status::Down;
    let has_runaways =
        |id| state[id].stands() && game.troops(state, id).iter().any(|it| it.fled > 0);
    let has_corpses =
        || state.board.iter().flat_map(|it| it.lying()).any(|it| game.profile(it.0).is_mob);
    for power in &game.profile(id).powers {
        match power.effect {
            // An area reaches round corners.
            _ if power.usage.area.is_some() => return None,
            // It may have been paid for already.
            PowerEffect::Control => range = range.max(power.range),
            _ if power.willpower > own.willpower && own.mind == Mind::Own => {}
            PowerEffect::Attack
            | PowerEffect::Terrify
            | PowerEffect::Hazard
            | PowerEffect::Rout => range = range.max(power.range),
            PowerEffect::Heal if state.ids().any(is_down) => return None,
            PowerEffect::Rally if state.ids().any(has_runaways) => return None,
            PowerEffect::Raise if has_corpses() => return None,
            PowerEffect::Heal
            | PowerEffect::Rally
            | PowerEffect::Raise
            | PowerEffect::Inspire
            | PowerEffect::SpreadTerror
            | PowerEffect::Apply
            | PowerEffect::None => {}
        }
    }
    Some(Reach { range, moves: is_held_up || game.speed(state, id) > 0 })
}
