//! One of an encounter's `[[heroes]]` or `[[foes]]`.

use fracas_engine::{Role, Square};
use fracas_games::GameId;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::fighter::FighterSpec;
use super::fragment::Fragment;
use super::other_keys::{OtherKeys, checked, value};
use crate::{Draft, FileKind, Library, Problems, Table};

/// One fighter, or several alike, as a file lists them: what they name is not looked up.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing<R = String> {
    /// The creature that it starts from: its `use`.
    pub creature: Option<R>,
    pub name: Option<String>,
    count: Option<usize>,
    pub at: Option<Squares>,
    pub commander: Option<R>,
    pub(super) overrides: OtherKeys,
    /// It was written as only its creature's name, with no table.
    is_bare: bool,
}

/// Where a listing's fighters start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Squares {
    First(Square),
    Each(Vec<Square>),
}

impl<R> Listing<R> {
    /// How many fighters it stands for.
    pub fn count(&self) -> usize {
        self.count.unwrap_or(1)
    }

    /// The square that it gives to one of its `count`.
    pub fn square(&self, nth: usize) -> Option<Square> {
        match self.at.as_ref()? {
            Squares::First(square) => (nth == 0).then_some(*square),
            Squares::Each(squares) => squares.get(nth).copied(),
        }
    }
}

impl Listing {
    /// A fighter of which nothing is stated.
    pub fn blank() -> Self {
        checked(Table::new())
    }

    /// Its own name, or else that of its creature.
    pub fn known_as(&self) -> Option<&str> {
        self.name.as_deref().or(self.creature.as_deref())
    }

    /// The same, written as a table even if it was only a name.
    pub fn as_table(&self) -> Self {
        Self { is_bare: false, ..self.clone() }
    }

    pub fn keys(&self) -> Fragment {
        Fragment(self.table())
    }

    /// With the change from `before` to `after` made to the fighter that it lists.
    pub fn updated(&self, before: &impl Serialize, after: &impl Serialize) -> Self {
        checked(self.keys().updated(Fragment::of(before), Fragment::of(after)).0)
    }

    /// Takes another's part in the scenario.
    pub fn take_role_of(&mut self, other: &Self) {
        let role = other.overrides.0.iter().filter(|(key, _)| Role::KEYS.contains(&key.as_str()));
        self.overrides.0.extend(role.map(|(key, value)| (key.clone(), value.clone())));
    }

    /// Is there and awake from the start, and guards nothing.
    pub fn drop_role(&mut self) {
        self.overrides.0.retain(|key, _| !Role::KEYS.contains(&key.as_str()));
    }

    /// One of its `count` alone, and the others if there are any.
    pub fn single_out(&self, nth: usize) -> (Self, Option<Self>) {
        let squares = (0..self.count()).filter(|&it| it != nth).map_while(|it| self.square(it));
        let at = Some(squares.collect::<Vec<_>>()).filter(|it| !it.is_empty()).map(Squares::Each);
        let others = Self { count: Some(self.count() - 1), at, ..self.clone() };
        let one = Self { count: None, at: self.square(nth).map(Squares::First), ..self.clone() };
        (one, (self.count() > 1).then_some(others))
    }

    /// With the gear that is in this library given by name.
    pub fn shortened(&self, library: &Library) -> Self {
        checked(library.shorten(&self.table().into()))
    }

    /// As a character's file.
    pub fn to_draft(&self, game: GameId) -> Result<Draft, Problems> {
        self.keys().into_draft(game, FileKind::Character)
    }
}

impl From<&FighterSpec> for Listing {
    fn from(fighter: &FighterSpec) -> Self {
        let mut keys = Fragment::of(fighter).0;
        keys.shift_remove("side");
        checked(keys)
    }
}

impl<R: Serialize> Listing<R> {
    fn table(&self) -> Table {
        self.overrides.with([
            ("use", value(&self.creature)),
            ("name", value(&self.name)),
            ("count", value(self.count)),
            ("at", value(&self.at)),
            ("commander", value(&self.commander)),
        ])
    }
}

impl<R: Serialize> Serialize for Listing<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.table() {
            table if self.is_bare && table.len() == 1 => self.creature.serialize(serializer),
            table => table.serialize(serializer),
        }
    }
}

impl<'de, R: DeserializeOwned> Deserialize<'de> for Listing<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = Value::deserialize(deserializer)?;
        let is_bare = !written.is_object();
        let mut overrides = OtherKeys(if let Value::Object(table) = written {
            table
        } else {
            Table::from_iter([("use".to_owned(), written)])
        });
        Ok(Self {
            creature: overrides.take("use")?,
            name: overrides.take("name")?,
            count: overrides.take("count")?,
            at: overrides.take("at")?,
            commander: overrides.take("commander")?,
            overrides,
            is_bare,
        })
    }
}
