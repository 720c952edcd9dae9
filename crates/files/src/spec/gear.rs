//! A weapon, an item, a spell or whatever else a game lists in its packs.

use std::marker::PhantomData;

use fracas_games::GameId;
use fracas_games::characters::{GearSummary, Refusal};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};

use super::fragment::Fragment;
use super::other_keys::{OtherKeys, checked, value};
use super::references::{Target, mapped};
use crate::vocabulary::{CREATURES, Field, TRAITS, vocabulary};
use crate::{Library, ListedFighter, Problems, Setting};

/// Outside a pack, this key says which of a pack's lists a piece of gear belongs in.
const LIST: &str = "list";

/// A piece of gear, spelled out.
#[derive(Clone, Debug, PartialEq)]
pub struct GearSpec<R = String> {
    pub name: String,
    list: String,
    keys: OtherKeys,
    /// Its references are among its keys.
    references: PhantomData<R>,
}

impl<R> GearSpec<R> {
    pub fn list(&self) -> &str {
        &self.list
    }

    pub fn map_references<S: Serialize>(
        &self,
        game: GameId,
        map: impl FnMut(Target, &R) -> S,
    ) -> GearSpec<S>
    where
        R: DeserializeOwned,
    {
        mapped(game, vocabulary(game).gear(&self.list), self, map)
    }
}

impl GearSpec {
    /// Checks a piece of gear. Gives none if its `list` is missing, or is that of the creatures.
    pub fn resolve(library: &Library, mut keys: Fragment) -> Result<Option<Self>, Problems> {
        let list = keys.0.shift_remove(LIST);
        let Some(list) = list.as_ref().and_then(Value::as_str).filter(|&it| it != CREATURES) else {
            return Ok(None);
        };
        Ok(Some(Self::in_list(list, library.gear(list, &keys.0.into())?)))
    }

    /// The names of a library's lists of gear.
    pub fn lists(library: &Library) -> impl Iterator<Item = &'static str> + use<> {
        library.lists().into_iter().filter(|&list| list != CREATURES)
    }

    /// Every piece in one of a library's lists, with the name by which it is used.
    pub fn all_in<'a>(library: &'a Library, list: &str) -> impl Iterator<Item = (&'a str, Self)> {
        library.list(list).into_iter().map(|(id, piece)| (id, Self::in_list(list, piece.clone())))
    }

    /// What a fighter has in one of its lists.
    pub fn held_by(fighter: &ListedFighter, list: &str) -> Vec<Self> {
        fighter.list(list).iter().map(|piece| Self::in_list(list, piece.clone())).collect()
    }

    pub(super) fn in_list(list: &str, piece: Value) -> Self {
        Self { list: list.to_owned(), ..checked(piece) }
    }

    pub fn description(&self) -> &str {
        self.keys.text("description").unwrap_or_default()
    }

    /// A key's value, or what leaving it out means.
    pub fn setting(&self, game: GameId, key: &str) -> Option<Setting> {
        let default = || Field::exactly(vocabulary(game).gear(&self.list), key)?.default_setting();
        self.keys.0.get(key).map(Setting::of).or_else(default)
    }

    /// The same with one key set, unchecked.
    #[must_use]
    pub fn with(mut self, key: &str, setting: impl Into<Setting>) -> Self {
        self.keys.0.insert(key.to_owned(), value(setting.into()));
        self
    }

    /// A trait that only takes an action away.
    pub fn forbidding(action: &str) -> Self {
        let name = format!("No {action}");
        Self::in_list(TRAITS, json!({ "name": name, "effects": [{ "forbid": action }] }))
    }

    pub fn summary(&self, game: GameId) -> Result<GearSummary, Refusal> {
        game.describe_gear(&self.list, value(self.entry()))
    }

    /// Its keys as a pack or a sheet has them, with no `list`.
    pub fn entry(&self) -> Fragment {
        Fragment(self.keys.with([("name", value(&self.name))]))
    }
}

impl<R> Serialize for GearSpec<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = [("name", value(&self.name)), (LIST, value(&self.list))];
        self.keys.with(fields).serialize(serializer)
    }
}

impl<'de, R> Deserialize<'de> for GearSpec<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut keys = OtherKeys::deserialize(deserializer)?;
        let name = keys.take("name")?.unwrap_or_default();
        let list = keys.take(LIST)?.unwrap_or_default();
        Ok(Self { name, list, keys, references: PhantomData })
    }
}
