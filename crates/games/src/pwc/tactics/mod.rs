//! How a PWC fighter plays when no person plays it.

mod basic;
mod smart;

use super::{Fray, Pwc};
use crate::game::{Ask, Choice};
use crate::setup::Tactics;

/// Where nobody has solved the fight, `best` plays as `smart`.
#[inline(always)]
pub(super) fn decide(game: &Pwc, fray: &Fray, ask: Ask<Pwc>, tactics: Tactics) -> Choice<Pwc> {
    match tactics {
        Tactics::Basic => basic::decide(game, fray, ask),
        Tactics::Smart | Tactics::Best => smart::decide(game, fray, ask),
    }
}
