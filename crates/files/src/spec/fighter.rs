//! A character, a follower or a creature.

use fracas_engine::{Role, Side};
use fracas_games::GameId;
use fracas_games::characters::{Character, Refusal};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::fragment::Fragment;
use super::other_keys::{OtherKeys, checked, value};
use super::references::Target;
use crate::vocabulary::CREATURES;
use crate::{Draft, Library, NoFiles, Problem, Problems};

/// The keys that give a fighter its place in one encounter, beside those of its role.
const PLACE: [&str; 4] = ["side", "at", "hidden", "count"];

/// One fighter with its gear spelled out, and no place in any encounter.
#[derive(Clone, Debug, PartialEq)]
pub struct FighterSpec<R = String> {
    pub name: String,
    pub commander: Option<R>,
    pub(super) sheet: OtherKeys,
}

impl<R> FighterSpec<R> {
    pub fn description(&self) -> &str {
        self.sheet.text("description").unwrap_or_default()
    }

    pub fn is_mob(&self) -> bool {
        self.sheet.has("mob")
    }

    /// How many squares it covers each way.
    pub fn size(&self) -> u8 {
        self.sheet.0.get("size").map_or(1, |size| checked(size.clone()))
    }

    /// Its gear is a copy, which refers to nothing but the rest of that gear.
    pub fn map_references<S>(&self, mut map: impl FnMut(Target, &R) -> S) -> FighterSpec<S> {
        let commander = self.commander.as_ref().map(|it| map(Target::Commander, it));
        FighterSpec { name: self.name.clone(), commander, sheet: self.sheet.clone() }
    }
}

impl FighterSpec {
    /// Checks a fighter's keys, and spells out what they name.
    pub fn resolve(library: &Library, keys: Fragment) -> Result<Self, Problems> {
        let fighter = library.fighters(&value(unplaced(keys)), Side::Heroes)?.pop();
        let fighter = fighter.ok_or_else(|| Problem::new("", "That is not a fighter.", ""))?;
        Ok(Self::from_entry(&fighter))
    }

    /// The fighter in a character's file.
    pub fn from_draft(draft: &Draft, library: &Library) -> Result<Self, Problems> {
        draft.character(library, &NoFiles).map(|entry| Self::from_entry(&entry))
    }

    /// Every creature in a library, with the name by which it is used.
    pub fn all_in(library: &Library) -> impl Iterator<Item = (&str, Self)> {
        library.list(CREATURES).into_iter().map(|(id, creature)| (id, checked(creature.clone())))
    }

    fn from_entry(entry: &impl Serialize) -> Self {
        checked(unplaced(Fragment::of(entry)).0)
    }

    pub fn character(&self, game: GameId) -> Result<Character, Refusal> {
        Character::from_value(game, value(self))
    }

    /// Makes the change from `before` to `after`. A game's types write out keys that a person
    /// leaves unstated, so the keys that did not change are left as they were written.
    pub fn update(&mut self, before: &impl Serialize, after: &impl Serialize) {
        let [before, after] = [Fragment::of(before), Fragment::of(after)].map(unplaced);
        *self = checked(Fragment::of(self).updated(before, after).0);
    }
}

fn unplaced(mut keys: Fragment) -> Fragment {
    keys.0.retain(|key, _| !PLACE.iter().chain(&Role::KEYS).any(|it| it == key));
    keys
}

impl From<&Character> for FighterSpec {
    fn from(character: &Character) -> Self {
        Self::from_entry(character)
    }
}

impl<R: Serialize> Serialize for FighterSpec<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = [("name", value(&self.name)), ("commander", value(&self.commander))];
        self.sheet.with(fields).serialize(serializer)
    }
}

impl<'de, R: DeserializeOwned> Deserialize<'de> for FighterSpec<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut sheet = OtherKeys::deserialize(deserializer)?;
        let name = sheet.take("name")?.unwrap_or_default();
        Ok(Self { name, commander: sheet.take("commander")?, sheet })
    }
}
