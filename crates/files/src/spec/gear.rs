//! A weapon, an item, a spell or whatever else a game lists in its packs.

use std::marker::PhantomData;

use fracas_games::GameId;
use fracas_games::characters::{GearSummary, Refusal};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::fragment::Fragment;
use super::other_keys::{OtherKeys, checked, value};
use super::references::{Target, mapped};
use crate::vocabulary::{CREATURES, vocabulary};
use crate::{Library, Problems};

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

    pub(super) fn in_list(list: &str, piece: Value) -> Self {
        Self { list: list.to_owned(), ..checked(piece) }
    }

    pub fn description(&self) -> &str {
        self.keys.text("description").unwrap_or_default()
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
