//! What stands on a map and what each side plays for, as it is written down.

use fracas_grid::{Point, Square};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::effect::{Effect, Inflicted};
use super::loot::HasScenario;
use super::traits::{Condition, EntryOf, HasEffects};
use super::{Side, is_default, one};

/// The keys of an encounter that make it more than a plain fight.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, bound(deserialize = "S: HasEffects + Deserialize<'de>"))]
#[schemars(bound = "S: HasEffects")]
pub struct ScenarioSetup<S: HasScenario> {
    /// Players know only what the party has seen.
    #[serde(skip_serializing_if = "is_default")]
    pub fog: bool,
    /// Lines through points, which block steps and sight. Whole numbers are grid lines.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub walls: Vec<Polyline>,
    /// Lines that block steps, but not sight.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub windows: Vec<Polyline>,
    /// Doors.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 250))]
    pub doors: Vec<Door>,
    /// Squares with a name, for objectives, waves and guards.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64))]
    pub zones: Vec<Zone>,
    /// Chests.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 250))]
    pub chests: Vec<Chest<S>>,
    /// Things that lie on the ground.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 250))]
    pub piles: Vec<Pile<S>>,
    /// Levers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 250))]
    pub levers: Vec<Lever>,
    /// Signs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 250))]
    pub signs: Vec<Sign>,
    /// Traps.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 250))]
    pub traps: Vec<Trap<S>>,
    /// Tasks that take so many successes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub challenges: Vec<Challenge<S>>,
    /// Ways to win.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 16))]
    pub objectives: Vec<Objective>,
}

impl<S: HasScenario> ScenarioSetup<S> {
    /// What its chests and piles hold.
    pub fn loot(&self) -> impl Iterator<Item = &S> {
        self.chests.iter().map(|it| &it.holds).chain(self.piles.iter().map(|it| &it.holds))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct Polyline(#[schemars(length(min = 2, max = 5000))] pub Vec<Point>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct Door {
    /// What it is called, for a lever or a wave to name.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// One end.
    pub from: Point,
    /// The other end.
    pub to: Point,
    /// How it starts: locked if it has a key or a challenge, and otherwise closed, unless stated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<DoorState>,
    /// It is a wall to the players until it is found.
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
    #[serde(flatten)]
    pub lock: Lock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DoorState {
    Open,
    Closed,
    Locked,
}

/// Either opens it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Lock {
    /// The name of the item that unlocks it, and is spent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-mentions" = "items"))]
    pub key: Option<String>,
    /// The name of the challenge that unlocks it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub challenge: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct Zone {
    /// What it is called.
    pub name: String,
    /// Its squares.
    #[schemars(length(min = 1, max = 5000))]
    pub squares: Vec<Square>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(bound(deserialize = "S: HasEffects + Deserialize<'de>"))]
#[schemars(bound = "S: HasEffects", inline)]
pub struct Chest<S: HasScenario> {
    /// What it is called.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Its square.
    pub at: Square,
    #[serde(flatten)]
    pub lock: Lock,
    /// A sheet that has nothing but gear.
    #[serde(flatten, skip_serializing_if = "is_default")]
    #[schemars(with = "S::Loot")]
    pub holds: S,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(bound(deserialize = "S: HasEffects + Deserialize<'de>"))]
#[schemars(bound = "S: HasEffects", inline)]
pub struct Pile<S: HasScenario> {
    /// Its square, if there is a map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Square>,
    #[serde(flatten, skip_serializing_if = "is_default")]
    #[schemars(with = "S::Loot")]
    pub holds: S,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct Lever {
    /// What it is called.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Its square.
    pub at: Square,
    /// The names of the doors that it works. It opens those that are shut, and shuts those that are open.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub doors: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct Sign {
    /// What it is called.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Its square.
    pub at: Square,
    /// What it says.
    #[serde(default)]
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(bound(deserialize = "S: HasEffects + Deserialize<'de>"))]
#[schemars(bound = "S: HasEffects", inline)]
pub struct Trap<S: HasScenario> {
    /// What it is called.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Its top left square.
    pub at: Square,
    /// How many squares it covers each way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 8))]
    pub size: Option<u8>,
    /// Deeds that it does to whoever springs it. They need no `when`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 16), extend("x-effects-of" = "trap"))]
    pub effects: Vec<Effect<S>>,
    #[serde(flatten)]
    pub hazard: S::Hazard,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(bound(deserialize = "S: HasEffects + Deserialize<'de>"))]
#[schemars(bound = "S: HasEffects", inline)]
pub struct Challenge<S: HasScenario> {
    /// What has to be done.
    pub name: String,
    #[serde(flatten)]
    pub check: S::Check,
    /// How many successes it takes.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 100))]
    pub successes: u8,
    /// The most attempts allowed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 100))]
    pub attempts: Option<u8>,
    /// What each attempt costs, in the GM's words.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub cost: String,
    /// What each attempt takes from whoever makes it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 4))]
    pub takes: Vec<Cost<S>>,
    /// The square that it stands on. Without one, it is at whatever it unlocks, or else anywhere.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Square>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", bound(deserialize = "S: HasEffects + Deserialize<'de>"))]
#[schemars(bound = "S: HasEffects", inline)]
pub struct Cost<S> {
    /// So much life.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 100))]
    pub life: u8,
    /// One of the item of this name, without which no attempt can be made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-mentions" = "items"))]
    pub item: Option<String>,
    /// A condition that it gives.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<EntryOf<Condition<S>>>")]
    pub condition: Option<Inflicted<S>>,
    /// It is taken only from an attempt with no success.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_failure: bool,
}

/// One of `defeat`, `survive`, `reach`, `hold` and `complete`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(inline)]
pub struct Objective {
    /// Whose it is.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(extend("default" = "heroes"))]
    pub side: Side,
    /// The names of enemies who must all be defeated.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64))]
    pub defeat: Vec<String>,
    /// The round that someone must be standing at the end of.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 1000))]
    pub survive: Option<u16>,
    /// The zone that everyone standing must be in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reach: Option<String>,
    /// For `reach`: the names of the only ones who have to get there.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64))]
    pub who: Vec<String>,
    /// The zone to have someone in, and no enemy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hold: Option<String>,
    /// For `hold`: how many rounds running.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 1000))]
    pub rounds: Option<u16>,
    /// The challenge that must be done.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<String>,
}

/// A round, or the name of a door that opens, a zone that a hero enters or a fighter that falls.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub enum Arrives {
    Round(#[schemars(range(min = 1, max = 1000))] u16),
    Upon(String),
}

/// An entry's part in one encounter's scenario.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Role {
    /// Off the board until this round, or until this door opens, zone is entered or fighter falls.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arrives: Option<Arrives>,
    /// The zone that its tactics keep it in or next to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guards: Option<String>,
    /// It takes no turn until something wakes it.
    #[serde(skip_serializing_if = "is_default")]
    pub unaware: bool,
}

impl Role {
    pub const KEYS: [&str; 3] = ["arrives", "guards", "unaware"];
}
