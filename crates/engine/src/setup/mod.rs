//! An encounter as it is written down: loose, and not yet known to make sense.
//!
//! These types and each game's own are the vocabulary of every file. Their doc comments and
//! ranges become the JSON Schemas, the checks on files and the help beside forms.

mod effect;
mod loot;
mod scenario;
mod traits;

use std::fmt;

use fracas_grid::{Edge, FighterId, Square};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::effect::*;
pub use self::loot::*;
pub use self::scenario::*;
pub use self::traits::*;

/// The most fighters in an encounter. A mob is one.
pub const MAX_FIGHTERS: usize = 500;
/// The most figures on a map.
pub const MAX_ON_A_MAP: usize = 2000;

/// An encounter with every `use`, `count` and known name spelled out.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(bound(deserialize = "Terms: Deserialize<'de>, Sheet: HasEffects + Deserialize<'de>"))]
#[schemars(bound = "Terms: JsonSchema, Sheet: HasEffects + JsonSchema")]
pub struct Setup<Terms, Sheet: HasScenario> {
    /// What the encounter is called.
    #[serde(default)]
    pub name: String,
    /// A few words on what happens.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub description: String,
    /// How everyone fights when no person plays them.
    #[serde(default)]
    pub tactics: Tactics,
    /// Rows of squares: `.` open, `,` rough, `~` water or pit, `#` wall.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub map: Option<String>,
    /// What the map's open squares look like. No rule reads it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ground: Option<Ground>,
    #[serde(flatten)]
    pub terms: Terms,
    #[serde(flatten)]
    pub scenario: ScenarioSetup<Sheet>,
    /// Conditions. Each takes the place of any other of its name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "Vec<EntryOf<Condition<Sheet>>>", length(max = 64))]
    pub conditions: Vec<Condition<Sheet>>,
    /// Everyone, in listed order. A fighter's place in this list is its id.
    pub fighters: Vec<Entry<Sheet>>,
}

/// One fighter: what both games ask, and the game's own sheet.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(bound(deserialize = "Sheet: HasEffects + Deserialize<'de>"))]
pub struct Entry<Sheet> {
    /// What it is called.
    pub name: String,
    /// Whose side it starts on.
    pub side: Side,
    /// A line on what it is.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub description: String,
    /// Whose numbers these are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
    /// How it fights when no person plays it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tactics: Option<Tactics>,
    /// Its column and row, counted from 0 at the top left.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Square>,
    /// How many squares it covers each way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 8))]
    pub size: Option<u8>,
    /// Off the board until the GM reveals it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(flatten)]
    pub role: Role,
    #[serde(flatten)]
    pub sheet: Sheet,
    /// Traits that it has.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "Vec<EntryOf<Trait<Sheet>>>", length(max = 16))]
    pub traits: Vec<Trait<Sheet>>,
    /// Conditions that it has now.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "Vec<EntryOf<Condition<Sheet>>>", length(max = 64))]
    pub conditions: Vec<Condition<Sheet>>,
    /// Set on the entries that validation adds for the summoned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub summoned: Option<Summoned>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summoned {
    pub by: FighterId,
    /// The name of the creature that it is one of.
    pub creature: String,
}

/// The keys that mark an entry as reserved, which no person may set.
pub const RESERVED_KEYS: [&str; 2] = ["room", "summoned"];

impl<Sheet: HasEffects> Entry<Sheet> {
    /// Whether validation added it, to keep an id for someone who may join the fight.
    pub fn is_reserved(&self) -> bool {
        self.summoned.is_some() || self.sheet.is_reserved()
    }
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub const fn one() -> u8 {
    1
}

/// An item's quantity, unless it is stated.
pub const fn one_item() -> u16 {
    1
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    #[default]
    Heroes,
    Foes,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Heroes, Self::Foes];

    /// `deployment`
    pub(crate) const fn edge(self) -> Edge {
        match self {
            Self::Heroes => Edge::Near,
            Self::Foes => Edge::Far,
        }
    }

    #[inline]
    pub const fn other(self) -> Self {
        match self {
            Self::Heroes => Self::Foes,
            Self::Foes => Self::Heroes,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Heroes => "heroes",
            Self::Foes => "foes",
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Tactics {
    Basic,
    #[default]
    Smart,
    Best,
}

impl fmt::Display for Tactics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Basic => "basic",
            Self::Smart => "smart",
            Self::Best => "best",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ground {
    Grass,
    Forest,
    Marsh,
    Earth,
    Sand,
    Snow,
    Cave,
    Stone,
    Planks,
}

/// Whose word a rule or a number is: an author's core text, another of their posts, or ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    Core,
    Published,
    Ruling,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Core => "core",
            Self::Published => "published",
            Self::Ruling => "ruling",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum First {
    Heroes,
    Foes,
    Roll,
}

/// What every weapon, item, spell, power and ancestry has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Label {
    /// What it is called.
    pub name: String,
    /// A line on what it is.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub description: String,
    /// Whose numbers these are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
}

impl Label {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }
}
