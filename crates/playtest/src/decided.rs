//! `objective`: what decides a fight, and how often.

use fracas_engine::scenario::Decider;
use fracas_engine::{Ending, Game, State};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Decided {
    /// The objective that was met, or what could not be reached.
    pub text: String,
    pub ending: Ending,
    pub chance: f64,
}

/// An ending that is more than the fall of a side.
pub(crate) type Decision = (Decider, Ending);

#[inline]
pub(crate) fn decision<G: Game>(state: &State<G>) -> Option<Decision> {
    Some((state.decider()?, state.ending()?))
}

pub(crate) fn words<G: Game>(game: &G, state: &State<G>, decider: Decider) -> String {
    let name = |id| game.roster().member(id).name.clone();
    state.scenario().map(|it| it.decided_by(decider, name)).unwrap_or_default()
}

/// The likeliest first.
pub(crate) fn ranked(all: impl Iterator<Item = (String, Ending, f64)>) -> Vec<Decided> {
    let mut all: Vec<_> =
        all.map(|(text, ending, chance)| Decided { text, ending, chance }).collect();
    all.sort_by(|a, b| b.chance.total_cmp(&a.chance).then_with(|| a.text.cmp(&b.text)));
    all
}
