//! The table under `[rules]`.

use fracas_games::{Character, GameId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fragment::Fragment;
use super::other_keys::value;
use crate::{Draft, FileKind, Problems, Setting, Table};

/// The switches that have been moved from where the game has them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct HouseRules(Fragment);

impl HouseRules {
    /// A file's, if it has any.
    pub fn of(draft: &Draft) -> Self {
        Self(Fragment::of(&draft.to_json()["rules"]))
    }

    /// Those that a new campaign has at the table.
    pub fn of_a_table(game: GameId) -> Self {
        Self(Fragment(game.table_switches().iter().map(|&key| (key.into(), true.into())).collect()))
    }

    pub fn get(&self, key: &str) -> Option<Setting> {
        self.0.0.get(key).map(Setting::of)
    }

    pub fn is_empty(&self) -> bool {
        self.0.keys().next().is_none()
    }

    /// With the patch's switches moved, and those that are null in it put back.
    pub fn patched(&self, game: GameId, patch: Fragment) -> Result<Self, Problems> {
        let file = Table::from_iter([("rules".to_owned(), value(self.0.clone().patched(patch)))]);
        Ok(Self::of(&Fragment(file).into_draft(game, FileKind::Encounter)?))
    }

    /// Both, with `other` deciding where they differ.
    pub fn overridden_by(&self, other: &Self) -> Self {
        Self(self.0.clone().patched(other.0.clone()))
    }

    /// Those switches that `other` does not have where these do.
    pub fn beyond(&self, other: &Self) -> Self {
        let mut switches = self.0.clone();
        switches.0.retain(|key, value| other.0.0.get(key) != Some(value));
        Self(switches)
    }

    /// A character as these rules make its rolls and its derived numbers.
    pub fn over(&self, character: Character) -> Character {
        character.under(Table::from_iter([("rules".to_owned(), value(self))]))
    }

    /// Makes these a draft's `[rules]`.
    pub fn apply_to(&self, draft: &mut Draft) -> Result<(), Problems> {
        draft.set_json("rules", &value(self))
    }
}
