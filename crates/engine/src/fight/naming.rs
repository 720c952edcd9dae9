//! Numbering namesakes, so that no number tells players of someone whom they have never seen.

use fracas_grid::FighterId;
use serde_json::Value;

use super::command::Change;
use super::edit::fields;
use super::{Audience, Fight, secrets};
use crate::encounter::Encounter;
use crate::save::Playable;
use crate::setup::{Arrives, Entry, RESERVED_KEYS};
use crate::spelling::{slug, stem};
use crate::state::State;
use crate::words::possessive;

/// The key of an entry that holds another's name.
pub(super) const COMMANDER: &str = "commander";

/// A second Raptor becomes Raptor 2.
pub(super) fn apart(name: &str, taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{} {number}", stem(name)));
    let mut names = std::iter::once(name.to_owned()).chain(numbered);
    names.find(|name| !taken(name)).unwrap_or_default()
}

/// Everyone's names, with a new number for any other who has the name of one of the `kept`.
pub(super) fn name_apart<Sheet>(entries: &[Entry<Sheet>], kept: &[FighterId]) -> Vec<String> {
    let mut names: Vec<_> = entries.iter().map(|entry| entry.name.clone()).collect();
    let reserved: Vec<_> = kept.iter().map(|id| slug(&names[id.index()])).collect();
    for at in (0..names.len()).filter(|&at| !kept.contains(&FighterId::at(at))) {
        if reserved.contains(&slug(&names[at])) {
            names[at] = apart(&names[at], |name| names.iter().any(|it| slug(it) == slug(name)));
        }
    }
    names
}

impl<G: Playable> Encounter<G> {
    /// With nobody else called what one of these is.
    pub fn named_apart(&self, kept: &[FighterId]) -> Result<Self, String> {
        renamed(self, &name_apart(&self.setup().fighters, kept))
    }
}

impl<G: Playable> Fight<G> {
    /// Whoever first comes into sight is named as if the unseen did not exist, and swaps names with
    /// any of them who had that one. It gives the encounter again if any name has changed.
    pub(super) fn name_arrivals(
        &self,
        change: &Change,
        encounter: &Encounter<G>,
        state: &State<G>,
    ) -> Result<Option<Encounter<G>>, String> {
        let (entries, listed) =
            (&encounter.setup().fighters, self.encounter.setup().fighters.len());
        let mut unknown: Vec<_> = state
            .ids()
            .filter(|id| !entries[id.index()].is_reserved())
            .filter(|&id| id.index() >= listed || !self.is_known(id))
            .collect();
        let arrives = |&id: &FighterId| {
            let is_fallen_unseen =
                !state[id].stands() && !secrets::was_seen(id, encounter, &self.snapshot.fighters);
            Audience::Players.sees(state[id].status) && !is_fallen_unseen
        };
        let mut names: Vec<_> = entries.iter().map(|entry| entry.name.clone()).collect();
        for id in unknown.clone().into_iter().filter(arrives) {
            let name = names[id.index()].clone();
            let holder = |among: &[FighterId], wanted: &dyn Fn(&str) -> bool| {
                among.iter().copied().find(|&it| it != id && wanted(&names[it.index()]))
            };
            if holder(&unknown, &|other| stem(other) == stem(&name)).is_some() {
                let known: Vec<_> = state.ids().filter(|it| !unknown.contains(it)).collect();
                let taken = |name: &str| holder(&known, &|other| other == name).is_some();
                let wanted = match id.index().checked_sub(listed) {
                    Some(nth) => apart(change.name_asked(nth).unwrap_or(&name), taken),
                    None if stem(&name).is_empty() => name.clone(),
                    // The first of several has a number that those to come must not repeat.
                    None => apart(stem(&name), |it| {
                        taken(it) || (it == stem(&name) && taken(&format!("{it} 1")))
                    }),
                };
                if let Some(other) = holder(&unknown, &|other| other == wanted) {
                    names[other.index()] = name;
                }
                names[id.index()] = wanted;
            }
            unknown.retain(|&it| it != id);
        }
        let same = entries.iter().map(|entry| &entry.name).eq(&names);
        (!same).then(|| renamed(encounter, &names)).transpose()
    }
}

impl Change {
    /// What the GM called the `nth` of those whom this brings in.
    fn name_asked(&self, nth: usize) -> Option<&str> {
        let Self::Add { fighters } = self else { return None };
        fighters.get(nth)?["name"].as_str()
    }
}

/// A mob keeps its commander, objectives and waves keep whom they name, and an entry that is reserved
/// for someone is still called after them.
pub(super) fn renamed<G: Playable>(
    encounter: &Encounter<G>,
    names: &[String],
) -> Result<Encounter<G>, String> {
    let olds = &encounter.setup().fighters;
    let changed = olds.iter().map(|entry| &entry.name).zip(names).filter(|(old, new)| old != new);
    let changed: Vec<_> = changed.collect();
    if changed.is_empty() {
        return Ok(encounter.clone());
    }
    let mut setup = encounter.setup().clone();
    let named =
        setup.scenario.objectives.iter_mut().flat_map(|it| it.defeat.iter_mut().chain(&mut it.who));
    let awaited = setup.fighters.iter_mut().filter_map(|it| match it.role.arrives.as_mut()? {
        Arrives::Upon(name) => Some(name),
        Arrives::Round(_) => None,
    });
    for name in named.chain(awaited) {
        if let Some((_, new)) = changed.iter().find(|it| slug(it.0) == slug(name)) {
            name.clone_from(new);
        }
    }
    let mut setup = fields(setup);
    let entries = setup.get_mut("fighters").and_then(Value::as_array_mut).into_iter().flatten();
    for ((entry, name), Entry { side, .. }) in entries.zip(names).zip(olds) {
        let after_owner = changed.iter().find_map(|(old, new)| {
            let rest = name.strip_prefix(&possessive(old))?;
            RESERVED_KEYS.iter().find_map(|&key| entry.get(key)).map(|_| possessive(new) + rest)
        });
        entry["name"] = after_owner.unwrap_or_else(|| name.clone()).into();
        if let Some(commander) = entry[COMMANDER].as_str().map(slug)
            && let Some(at) =
                olds.iter().position(|it| it.side == *side && slug(&it.name) == commander)
        {
            entry[COMMANDER] = names[at].as_str().into();
        }
    }
    Encounter::checked(setup, encounter.check())
}
