//! How an Acid Age fighter plays when no person plays it.

mod basic;

use super::{AcidAge, Fray};
use crate::fray::FighterId;
use crate::game::Choice;
use crate::setup::Tactics;

#[inline(always)]
pub(super) fn decide(game: &AcidAge, fray: &Fray, who: FighterId, _: Tactics) -> Choice<AcidAge> {
    Choice { action: basic::decide(game, fray, who), square: None }
}
