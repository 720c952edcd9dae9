//! The ids in a stored call or roll, for a campaign that moves to another database.

use super::call::CallTerms;
use super::history::Rolled;
use crate::store::Id;

/// Given a table and an id in it.
type NewId<'a> = &'a mut dyn FnMut(&'static str, Id) -> Id;

pub(crate) fn renumbered_call(stored: &str, new: NewId<'_>) -> serde_json::Result<String> {
    let mut terms: CallTerms = serde_json::from_str(stored)?;
    terms.characters.iter_mut().for_each(|id| *id = new("documents", *id));
    serde_json::to_string(&terms)
}

pub(crate) fn renumbered_roll(stored: &str, new: NewId<'_>) -> serde_json::Result<String> {
    let mut rolled = serde_json::from_str(stored)?;
    let Rolled {
        who: _,
        label: _,
        by_hand: _,
        roll: _,
        pool: _,
        character,
        call,
        outcome: _,
        apart: _,
        wore: _,
    } = &mut rolled;
    *character = character.map(|id| new("documents", id));
    *call = call.map(|id| new("calls", id));
    serde_json::to_string(&rolled)
}
