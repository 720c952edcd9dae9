//! An encounter, which may be unfinished.

use std::collections::HashSet;

use fracas_engine::Side;
use fracas_engine::spelling::slug;
use fracas_games::GameId;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::fragment::Fragment;
use super::house_rules::HouseRules;
use super::listing::Listing;
use super::other_keys::{OtherKeys, checked, value};
use super::pack::{PackSpec, id_of};
use super::references::{Target, mapped};
use crate::vocabulary::{CONDITIONS, Field, items, vocabulary};
use crate::{Draft, FileKind, Library, Problems};

/// An encounter that is well formed. It may lack a side, or name something unknown.
#[derive(Clone, Debug, PartialEq)]
pub struct EncounterSpec<R = String> {
    pub name: String,
    pub rules: HouseRules,
    pub heroes: Vec<Listing<R>>,
    pub foes: Vec<Listing<R>>,
    pub(super) terms: OtherKeys,
}

impl<R> EncounterSpec<R> {
    pub fn description(&self) -> Option<&str> {
        self.terms.text("description")
    }

    pub fn has_map(&self) -> bool {
        self.terms.has("map")
    }

    pub fn map(&self) -> Option<&str> {
        self.terms.text("map")
    }

    /// The names of its zones, in order.
    pub fn zones(&self) -> Vec<&str> {
        self.list("zones").iter().filter_map(|zone| zone["name"].as_str()).collect()
    }

    /// Whether there is something to do in it even with no foes.
    pub fn is_scene(&self) -> bool {
        self.has_map() || ["objectives", "challenges"].iter().any(|key| !self.list(key).is_empty())
    }

    /// Its walls, windows and doors, each as the points that it goes through.
    pub fn lines(&self) -> Vec<Vec<[f64; 2]>> {
        let point = |it: &Value| Some([it[0].as_f64()?, it[1].as_f64()?]);
        let lines = self.list("walls").iter().chain(self.list("windows"));
        let lines = lines.map(|line| items(line).iter().filter_map(point).collect());
        let ends =
            |door: &Value| [&door["from"], &door["to"]].map(point).into_iter().flatten().collect();
        lines.chain(self.list("doors").iter().map(ends)).collect()
    }

    pub(super) fn list(&self, key: &str) -> &[Value] {
        self.terms.0.get(key).map_or(&[], items)
    }

    pub fn side(&self, side: Side) -> &[Listing<R>] {
        match side {
            Side::Heroes => &self.heroes,
            Side::Foes => &self.foes,
        }
    }

    /// A name that its own lists define is not a reference.
    pub fn map_references<S: Serialize + DeserializeOwned>(
        &self,
        game: GameId,
        map: impl FnMut(Target, &R) -> S,
    ) -> EncounterSpec<S>
    where
        R: Serialize + DeserializeOwned,
    {
        mapped(game, vocabulary(game).encounter(), self, map)
    }
}

impl EncounterSpec {
    /// Checks an encounter's keys. It can name no pack, since no file is at hand.
    pub fn check(library: &Library, keys: Fragment) -> Result<Self, Problems> {
        let draft = keys.into_draft(library.game(), FileKind::Encounter)?;
        if !items(&draft.to_json()["packs"]).is_empty() {
            library.with(&draft)?;
        }
        Ok(Self::from_draft(&draft))
    }

    /// Of an encounter's draft.
    pub fn from_draft(draft: &Draft) -> Self {
        checked(Fragment::from_draft(draft).0)
    }

    pub fn to_draft(&self, game: GameId) -> Result<Draft, Problems> {
        Fragment::of(self).into_draft(game, FileKind::Encounter)
    }

    /// What its fighters can name: `library`, with its own lists over it.
    pub fn library(&self, library: &Library) -> Result<Library, Problems> {
        library.with(&self.terms().to_draft(library.game())?)
    }

    /// The names of the entries in one of its own lists.
    pub fn own(&self, list: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.list(list).iter().map(id_of)
    }

    /// With no creatures or gear of its own, so that their names are references.
    pub fn without_lists(mut self, game: GameId) -> Self {
        self.terms.0.retain(|key, _| Field::exactly(vocabulary(game).lists(), key).is_none());
        self
    }

    /// Its name and terms, with no rules and no fighters. Any that it is given are written last.
    pub fn terms(&self) -> Self {
        let mut terms = self.terms.clone();
        terms.0.retain(|key, _| !["rules", "heroes", "foes"].contains(&key.as_str()));
        let (rules, heroes, foes) = Default::default();
        Self { name: self.name.clone(), rules, heroes, foes, terms }
    }

    /// With its map, walls and doors, but nothing of its scenario that could be at fault by name.
    pub fn without_plot(mut self) -> Self {
        const PLOT: [&str; 8] =
            ["zones", "chests", "piles", "levers", "signs", "traps", "challenges", "objectives"];
        self.terms.0.retain(|key, _| !PLOT.contains(&key.as_str()));
        let doors = self.terms.0.get_mut("doors").and_then(Value::as_array_mut);
        for door in doors.into_iter().flatten().filter_map(Value::as_object_mut) {
            door.retain(|key, _| key == "from" || key == "to");
        }
        self
    }

    /// With every fighter as a table, and no list stated that is empty.
    pub fn tidied(mut self) -> Self {
        self.heroes.iter_mut().chain(&mut self.foes).for_each(|it| *it = it.as_table());
        let mut keys = Fragment::of(&self).0;
        keys.retain(|_, value| !value.as_array().is_some_and(Vec::is_empty));
        checked(keys)
    }

    /// Defines in the encounter itself whatever it may need of a pack, so that it stands alone.
    /// Gear that is in `library` is given by name.
    pub fn include(&mut self, pack: &PackSpec, library: &Library) {
        let own = self.library(library);
        own.iter().for_each(|own| self.spell_out_namesakes(pack, own));
        let library = own.as_ref().unwrap_or(library);
        let mut named = HashSet::new();
        names_in(&value(&*self), &mut named);
        // A built-in creature may give one of these without the encounter naming it.
        let built_in = Library::built_in(library.game());
        let conditions =
            pack.gear.iter().filter(|it| it.list() == CONDITIONS).map(|it| slug(&it.name));
        named.extend(conditions.filter(|id| built_in.get(CONDITIONS, id).is_some()));
        // What is brought in may name more.
        let needed = loop {
            let (used, known) = (pack.filtered(|name| named.contains(&slug(name))), named.len());
            names_in(&value((&used.creatures, &used.gear)), &mut named);
            if named.len() == known {
                break used;
            }
        };
        for (list, entries) in needed.lists(Some(library)) {
            let name = |entry: &Value| slug(id_of(entry));
            let mut all = self.list(&list).to_vec();
            let defined: HashSet<_> = all.iter().map(name).collect();
            all.extend(items(&entries).iter().filter(|it| !defined.contains(&name(it))).cloned());
            self.terms.0.insert(list, all.into());
        }
    }

    /// An entry of its own may build on its namesake in the pack, and one list cannot hold both.
    fn spell_out_namesakes(&mut self, pack: &PackSpec, library: &Library) {
        for (list, entries) in pack.lists(None) {
            let ids: HashSet<_> = items(&entries).iter().map(|it| slug(id_of(it))).collect();
            let own = self.terms.0.get_mut(&list).and_then(Value::as_array_mut);
            for entry in own.into_iter().flatten().filter(|it| ids.contains(&slug(id_of(it)))) {
                if let Some(whole) = library.get(&list, id_of(entry)) {
                    entry.clone_from(whole);
                }
            }
        }
    }
}

/// Every text in a value, as an id, since any of them might name something.
fn names_in(value: &Value, names: &mut HashSet<String>) {
    match value {
        Value::String(text) => drop(names.insert(slug(text))),
        Value::Array(items) => items.iter().for_each(|item| names_in(item, names)),
        Value::Object(table) => table.values().for_each(|value| names_in(value, names)),
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}

impl<R: Serialize> Serialize for EncounterSpec<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // What is empty is written only if it was stated.
        let field = |key, is_empty: bool, value| {
            (key, if is_empty && !self.terms.has(key) { Value::Null } else { value })
        };
        let fields = [
            field("name", self.name.is_empty(), value(&self.name)),
            field("rules", self.rules.is_empty(), value(&self.rules)),
            field("heroes", self.heroes.is_empty(), value(&self.heroes)),
            field("foes", self.foes.is_empty(), value(&self.foes)),
        ];
        self.terms.with(fields).serialize(serializer)
    }
}

impl<'de, R: DeserializeOwned> Deserialize<'de> for EncounterSpec<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut terms = OtherKeys::deserialize(deserializer)?;
        Ok(Self {
            name: terms.take("name")?.unwrap_or_default(),
            rules: terms.take("rules")?.unwrap_or_default(),
            heroes: terms.take("heroes")?.unwrap_or_default(),
            foes: terms.take("foes")?.unwrap_or_default(),
            terms,
        })
    }
}
