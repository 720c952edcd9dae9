//! The fighters that an encounter lists: as they are written, and as they turn out.

use fracas_engine::Side;
use fracas_games::characters::{Character, Refusal};
use fracas_games::{AnyEncounter, GameId};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Draft, Library, NoFiles, Setting};
use crate::source::Problems;
use crate::vocabulary::{CREATURES, FileKind, items, vocabulary};

/// One of `[[heroes]]` or `[[foes]]` as it is written. It is checked when it joins a [`Draft`].
#[derive(Clone, Debug, Serialize)]
pub struct FighterDraft(Value);

impl FighterDraft {
    pub fn named(name: &str) -> Self {
        Self(json!({ "name": name }))
    }

    /// One that takes its keys from a creature of the library.
    pub fn using(id: &str) -> Self {
        Self(json!({ "use": id }))
    }

    /// A resolved fighter, with the gear that `library` knows given by name.
    pub fn of(fighter: &impl Serialize, library: &Library) -> Self {
        Self(library.shorten(&json!(fighter)))
    }

    pub fn with(mut self, key: &str, value: impl Into<Setting>) -> Self {
        super::edit::as_table(&mut self.0)[key] = json!(value.into());
        self
    }

    /// With these pieces, spelled out, as the whole of one of its lists.
    pub fn with_list(mut self, list: &str, pieces: &[impl Serialize]) -> Self {
        super::edit::as_table(&mut self.0)[list] = json!(pieces);
        self
    }

    /// With the keys that differ from `before` to `after` set.
    pub fn updated(self, before: &impl Serialize, after: &impl Serialize) -> Self {
        let (before, after) = (json!(before), Self(json!(after)));
        self.with_keys_of(&after, |key| before[key] != after.0[key])
    }

    /// With those of another's keys that are `wanted` in place of its own.
    pub fn with_keys_of(self, other: &Self, wanted: impl Fn(&str) -> bool) -> Self {
        let keys = other.0.as_object().into_iter().flatten().filter(|(key, _)| wanted(key));
        keys.fold(self, |fighter, (key, value)| fighter.with(key, Setting::of(value)))
    }
}

/// One of `[[heroes]]` or `[[foes]]` as it turns out in an encounter.
pub struct ListedFighter {
    pub side: Side,
    /// Its place among that side's.
    pub index: usize,
    pub name: String,
    /// The start of a path to its keys: its name if that leads to it, and otherwise its place.
    pub path: String,
    count: u64,
    /// The first fighter that it stands for.
    resolved: Value,
}

impl ListedFighter {
    /// A key's value, whether it is stated here or in what this uses.
    pub fn setting(&self, key: &str) -> Option<Setting> {
        self.resolved.get(key).map(Setting::of)
    }

    pub fn character(&self, game: GameId) -> Result<Character, Refusal> {
        Character::from_value(game, &self.resolved)
    }

    pub(crate) fn list(&self, list: &str) -> &[Value] {
        items(&self.resolved[list])
    }

    pub fn is_mob(&self) -> bool {
        is_mob(&self.resolved)
    }

    /// The key that says how many it is, and its value. A mixed mob grows by its first kind.
    pub fn size(&self) -> (&'static str, u64) {
        match self.resolved.get("mob") {
            None => ("count", self.count),
            Some(Value::Array(kinds)) => {
                ("mob.0.figures", kinds[0]["figures"].as_u64().unwrap_or(1))
            }
            Some(figures) => ("mob", figures.as_u64().unwrap_or(1)),
        }
    }
}

impl Draft {
    /// An encounter that has no foes yet.
    pub fn of_party(game: GameId, heroes: &[FighterDraft]) -> Result<Self, Problems> {
        Self::from_json(&json!({ "game": game, "heroes": heroes }), FileKind::Encounter)
    }

    /// A character's file, as an encounter would list it without naming that file.
    pub fn to_fighter(&self, library: &Library) -> Result<FighterDraft, Problems> {
        Ok(FighterDraft::of(&self.character(library, &NoFiles)?, library))
    }

    pub fn fighters_of(&self, side: Side) -> Vec<FighterDraft> {
        self.list(&side.to_string()).iter().cloned().map(FighterDraft).collect()
    }

    pub fn set_fighters(&mut self, side: Side, fighters: &[FighterDraft]) -> Result<(), Problems> {
        self.set_json(&side.to_string(), &json!(fighters))
    }

    /// What each listed fighter became in the encounter that this draft gave.
    pub fn listed_fighters(&self, encounter: &AnyEncounter) -> Vec<ListedFighter> {
        let (mut all, mut first, setup) = (Vec::new(), 0, json!(encounter.setup()));
        for side in Side::BOTH {
            for (index, written) in self.list(&side.to_string()).iter().enumerate() {
                let resolved = setup["fighters"][first].clone();
                let count = written["count"].as_u64().unwrap_or(1);
                first += count as usize;
                let name = resolved["name"].as_str().unwrap_or_default();
                let name = name.strip_suffix(" 1").filter(|_| count > 1).unwrap_or(name).to_owned();
                let path = self.path_to(side, index, &name);
                all.push(ListedFighter { side, index, name, path, count, resolved });
            }
        }
        all
    }
}

pub fn has_mobs(encounter: &AnyEncounter) -> bool {
    items(&json!(encounter.setup())["fighters"]).iter().any(is_mob)
}

fn is_mob(fighter: &Value) -> bool {
    fighter.get("mob").is_some()
}

/// An entry of the bestiary.
#[derive(Clone, Copy, Debug)]
pub struct Creature<'a> {
    pub id: &'a str,
    pub name: &'a str,
    /// The game has mobs, and this is plain enough to be a figure in one.
    pub can_mob: bool,
}

impl Library {
    /// The bestiary, in the order of the packs.
    pub fn creatures(&self) -> Vec<Creature<'_>> {
        let has_mobs = vocabulary(self.game()).fighter().iter().any(|field| field.key == "mob");
        let creatures = self.list(CREATURES).into_iter().map(|(id, entry)| {
            let is_plain = ["mob", "powers", "size"].iter().all(|key| entry.get(key).is_none());
            Creature {
                id,
                name: entry["name"].as_str().unwrap_or(id),
                can_mob: has_mobs && is_plain,
            }
        });
        creatures.collect()
    }
}
