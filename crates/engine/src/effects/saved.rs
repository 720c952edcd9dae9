//! A fighter's counters with names, which outlast a change to the encounter.

use std::collections::BTreeMap;

use fracas_grid::FighterId;
use serde::{Deserialize, Serialize};

use super::{ConditionId, Effects, slot};
use crate::counters::{Counters, Slot};
use crate::setup::{Condition, Fades, is_default};
use crate::spelling::slug;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct SavedEffects {
    /// Each one's severity, by the id of its name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) conditions: BTreeMap<String, u8>,
    /// How often each limited deed has been done, by its source and its place there: `bark/1`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    deeds_done: BTreeMap<String, u8>,
    #[serde(skip_serializing_if = "is_default")]
    grounded: bool,
    #[serde(skip_serializing_if = "is_default")]
    just_summoned: bool,
}

impl SavedEffects {
    pub(crate) const KEYS: [&str; 4] = ["conditions", "deeds-done", "grounded", "just-summoned"];

    /// Makes the change that a sheet's conditions have had.
    pub(crate) fn follow<S>(&mut self, before: &[Condition<S>], after: &[Condition<S>]) {
        let [before, after] = [before, after].map(|all| {
            BTreeMap::from_iter(all.iter().map(|it| (slug(&it.label.name), it.severity)))
        });
        self.conditions.retain(|name, _| after.contains_key(name) || !before.contains_key(name));
        self.conditions
            .extend(after.into_iter().filter(|(name, now)| before.get(name) != Some(now)));
    }
}

impl Effects {
    pub(crate) fn save(&self, counters: &Counters, id: FighterId) -> SavedEffects {
        let mut saved = SavedEffects::default();
        for (slot, count) in counters.from(id, 0) {
            match slot {
                ..slot::GROUNDED => {
                    let source = self.source(self.condition(ConditionId(slot as u8)).source);
                    saved.conditions.insert(source.key.clone(), count);
                }
                slot::GROUNDED => saved.grounded = true,
                slot::NEW => saved.just_summoned = true,
                slot::DONE.. => _ = saved.deeds_done.insert(self.key_of(slot - slot::DONE), count),
            }
        }
        saved
    }

    fn key_of(&self, record: u16) -> String {
        let source = self.source(self.records[usize::from(record)].source);
        format!("{}/{}", source.key, record - source.records.start)
    }

    pub(crate) fn restore(&self, counters: &mut Counters, id: FighterId, saved: &SavedEffects) {
        counters.forget(|other| other == id);
        for (name, &severity) in &saved.conditions {
            self.condition_named(name)
                .into_iter()
                .for_each(|it| counters.set(id, it.0.into(), severity));
        }
        for (key, &count) in &saved.deeds_done {
            let record = (0..self.records.len() as Slot).find(|&nth| self.key_of(nth) == *key);
            record.into_iter().for_each(|nth| counters.set(id, slot::DONE + nth, count));
        }
        counters.set(id, slot::GROUNDED, saved.grounded.into());
        counters.set(id, slot::NEW, saved.just_summoned.into());
    }

    /// `condition`: takes from a fighter all that does not outlast a fall.
    pub(crate) fn fall(&self, counters: &mut Counters, id: FighterId) {
        counters.retain(|other, slot| match slot {
            _ if other != id => true,
            ..slot::GROUNDED => self.condition(ConditionId(slot as u8)).fades != Fades::TurnEnd,
            slot::GROUNDED | slot::NEW => false,
            slot::DONE.. => true,
        });
    }

    /// Ends those of a fighter's conditions that last only for a fight.
    pub(crate) fn end_fight(&self, counters: &mut Counters, id: FighterId) {
        let ends = |slot| {
            slot < slot::GROUNDED && self.condition(ConditionId(slot as u8)).fades == Fades::Fight
        };
        counters.retain(|other, slot| other != id || !ends(slot));
    }

    /// Gives a fighter the conditions that it starts with, and nothing else.
    pub(crate) fn begin(&self, counters: &mut Counters, id: FighterId) {
        counters.forget(|other| other == id);
        for &(condition, severity) in &self.holders[id.index()].conditions {
            counters.set(id, condition.0.into(), severity);
        }
    }
}
