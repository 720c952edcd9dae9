//! `ending`: how far a fighter could ever do harm.

use fracas_engine::{FighterId, Reach, Status};

use super::gear::Use;
use super::{Pwc, State};

pub(super) fn furthest(game: &Pwc, state: &State, id: FighterId) -> Option<Reach> {
    let profile = game.profile(id);
    let (mut range, mut heals) = (profile.weapons.iter().map(|it| it.range).max()?, false);
    let is_left = |deed| profile.slot(deed).is_some_and(|slot| state.shared.supplies[slot] > 0);
    for (_, gear) in game.usables(id).filter(|it| is_left(it.0)) {
        match gear.does {
            Use::Attack | Use::Stun => range = range.max(gear.range),
            Use::Heal => heals = true,
            Use::Ready | Use::Apply | Use::None => {}
        }
        // An area reaches round corners.
        gear.usage.area.is_none().then_some(())?;
    }
    let is_needed =
        || state.fighters().iter().any(|it| it.status == Status::Down && it.side == state[id].side);
    (!(heals && is_needed())).then_some(Reach { range, moves: profile.speed > 0 })
}
