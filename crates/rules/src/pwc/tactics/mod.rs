//! How a PWC fighter plays when no person plays it.

mod basic;

use super::{Fray, Pwc};
use crate::game::{Ask, Choice};
use crate::setup::Tactics;

#[inline(always)]
pub(super) fn decide(game: &Pwc, fray: &Fray, ask: Ask<Pwc>, _: Tactics) -> Choice<Pwc> {
    basic::decide(game, fray, ask)
}
