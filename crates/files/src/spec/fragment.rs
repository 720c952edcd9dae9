//! Keys that are on their way to being checked.

use std::borrow::Cow;

use fracas_games::GameId;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::other_keys::value;
use crate::{Draft, FileKind, Problems, Table};

/// Some keys of a file, as they were given. Nothing but a name can be read from them until they
/// have been checked, which gives a spec.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fragment(pub(super) Table);

impl Fragment {
    /// The keys of a spec or a character.
    pub fn of(table: &impl Serialize) -> Self {
        if let Value::Object(table) = value(table) { Self(table) } else { Self::default() }
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Its `name`, if it has that key. One that is not text is empty.
    pub fn name(&self) -> Option<&str> {
        self.0.get("name").map(|name| name.as_str().unwrap_or_default())
    }

    pub fn set_name(&mut self, name: String) {
        self.0.insert("name".to_owned(), name.into());
    }

    /// Whether it starts from something known, which may give it a name.
    pub fn has_use(&self) -> bool {
        self.0.contains_key("use")
    }

    /// With the patch's keys set, and those that are null in it cleared.
    pub fn patched(mut self, patch: Self) -> Self {
        self.0.extend(patch.0);
        self.0.retain(|_, value| !value.is_null());
        self
    }

    /// With the change from `before` to `after` made, and the keys that did not change as they are.
    pub(super) fn updated(mut self, Self(before): Self, Self(after): Self) -> Self {
        self.0.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
        self.0.extend(after.into_iter().filter(|(key, value)| before.get(key) != Some(value)));
        self
    }

    /// The keys of a file, but for those that say what sort of file it is.
    pub(super) fn from_draft(draft: &Draft) -> Self {
        let mut keys = Self::of(draft);
        keys.0.retain(|key, _| key != "game" && key != "format");
        keys
    }

    pub(super) fn into_draft(self, game: GameId, kind: FileKind) -> Result<Draft, Problems> {
        let mut file = Table::from_iter([("game".to_owned(), value(game))]);
        file.extend(self.0.into_iter().filter(|(key, _)| key != "game"));
        Draft::from_json(&file.into(), kind)
    }
}

impl JsonSchema for Fragment {
    fn schema_name() -> Cow<'static, str> {
        "Fragment".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A table of a file. The game's vocabulary says which keys it may have.",
            "type": "object",
            "additionalProperties": true,
        })
    }
}
