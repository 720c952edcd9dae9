//! What a campaign keeps of its travel: the land, the trek, the store, the journal and the steps that
//! can be undone.

use fracas_files::spec::FighterSpec;
use fracas_games::travel::{JournalLine, Land, Purpose, Trek};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::write_back::Written;

/// Its keeper stores it whole, whenever a command gives [`Change::Travelled`](crate::Change).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Travel {
    pub(crate) version: u32,
    pub(crate) land: Option<Land>,
    pub(crate) trek: Trek,
    pub(crate) store: Option<FighterSpec>,
    /// The keeper's id for the fight that came of the trek's meeting.
    pub(crate) fight: Option<i64>,
    pub(crate) journal: Vec<JournalLine>,
    /// Those that can be undone, oldest first.
    pub(crate) steps: Vec<Step>,
    pub(crate) last_step: u32,
}

/// What was so before one change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Step {
    pub(crate) number: u32,
    /// What it did.
    pub(crate) text: String,
    pub(crate) trek: Trek,
    pub(crate) fight: Option<i64>,
    pub(crate) journal_lines: usize,
    /// It raised the version, as a secret step does not.
    #[serde(default)]
    pub(crate) moved_on: bool,
    /// It is a fight's Finish, which only that fight can take back.
    #[serde(default)]
    pub(crate) is_finish: bool,
    /// These two are kept only if it changed them.
    pub(crate) land: Option<Was<Land>>,
    pub(crate) store: Option<Was<FighterSpec>>,
    pub(crate) written: Vec<Written>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Was<T> {
    pub(crate) was: Option<T>,
}

impl<T: Clone + PartialEq> Was<T> {
    pub(crate) fn if_changed(before: &Option<T>, after: &Option<T>) -> Option<Self> {
        (before != after).then(|| Self { was: before.clone() })
    }
}

impl Travel {
    /// The keeper's id for the fight that came of the trek's meeting, until that is settled.
    pub const fn fight(&self) -> Option<i64> {
        self.fight
    }

    pub(crate) fn require_version(&self, seen: Option<u32>) -> Result<()> {
        let moved_on = "The trek has just moved on, so that was not done. Look again.";
        let is_current = seen.is_none_or(|seen| seen == self.version);
        is_current.then_some(()).ok_or_else(|| Error::Conflict(moved_on.to_owned()))
    }

    /// Whatever was offered before it changed may now mean something else.
    pub(crate) fn moment(&self) -> impl PartialEq + '_ {
        let Trek { at, day, watches, pressing_on, meeting, .. } = &self.trek;
        (at, day, watches, pressing_on, meeting, self.fight)
    }

    /// With those in its steps, since undoing one must not bring back a name that is given up.
    pub(crate) fn terrain_names(&mut self) -> Vec<&mut String> {
        let earlier = self.steps.iter_mut().filter_map(|step| step.land.as_mut()?.was.as_mut());
        let legends = self.land.iter_mut().chain(earlier).flat_map(|land| &mut land.legend);
        legends.map(|entry| &mut entry.terrain).collect()
    }

    /// The same, of what is being made.
    pub(crate) fn recipe_names(&mut self) -> Vec<&mut String> {
        let treks = self.steps.iter_mut().map(|step| &mut step.trek).chain([&mut self.trek]);
        let names = treks.flat_map(|Trek { travellers, checks, .. }| {
            let rolled = checks.iter_mut().filter(|check| check.purpose == Purpose::Craft);
            travellers.iter_mut().map(|it| &mut it.making).chain(rolled.map(|it| &mut it.thing))
        });
        names.collect()
    }
}
