//! How an Acid Age fighter plays when no person plays it.

mod basic;
mod smart;

use super::{AcidAge, Fray};
use crate::fray::FighterId;
use crate::game::Choice;
use crate::setup::Tactics;

/// Where nobody has solved the fight, `best` plays as `smart`.
#[inline(always)]
pub(super) fn decide(
    game: &AcidAge,
    fray: &Fray,
    who: FighterId,
    tactics: Tactics,
) -> Choice<AcidAge> {
    match tactics {
        Tactics::Basic => Choice { action: basic::decide(game, fray, who), square: None },
        Tactics::Smart | Tactics::Best => smart::decide(game, fray, who),
    }
}
