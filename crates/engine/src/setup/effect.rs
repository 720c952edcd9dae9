//! One effect, as it is written down. Its keys are loose, and `effects` says which go together.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::traits::{Condition, EntryOf, HasEffects};
use super::{Entry, Origin, Tactics, is_default};

/// What can be forbidden, each with what follows "cannot".
pub(crate) fn forbiddable<S: HasEffects>() -> impl Iterator<Item = (&'static str, &'static str)> {
    let in_any_game =
        [("move", "move"), ("turn", "take a turn"), ("counter-actions", "make counter-actions")];
    let own = S::ACTIONS.iter().chain(S::ALSO_FORBIDDABLE).copied();
    in_any_game.into_iter().chain(own.filter(|it| it.0 != "move"))
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(bound = "S: HasEffects", rename = "Effect")]
#[serde(bound(deserialize = "S: HasEffects + Deserialize<'de>"))]
pub struct Effect<S> {
    /// The moment that sets off its deed. Without one it holds all the time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<Moment>,
    /// Whom it is for: its holder unless stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on: Option<Whom>,
    /// On a map, only those within so many squares of its holder, and in sight.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 200))]
    pub within: Option<u8>,
    /// The number that it changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(schema_with = "numbers::<S>")]
    pub change: Option<Number>,
    /// How much it adds to that number.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(schema_with = "by")]
    pub by: Option<Amount>,
    /// A way of getting about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grant: Option<Grant>,
    /// What it takes away.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(schema_with = "forbid::<S>")]
    pub forbid: Option<String>,
    /// A condition that cannot be inflicted.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-mentions" = "conditions"))]
    pub immune: Option<String>,
    /// Life that it takes, with no defence.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(schema_with = "up_to::<100>")]
    pub damage: Option<Amount>,
    /// Life that it restores.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(schema_with = "up_to::<100>")]
    pub heal: Option<Amount>,
    /// A condition that it gives.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<EntryOf<Condition<S>>>")]
    pub inflict: Option<Inflicted<S>>,
    /// The severity that it gives that condition: 1 unless stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(schema_with = "up_to::<20>")]
    pub severity: Option<Amount>,
    /// A condition that it ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-mentions" = "conditions"))]
    pub cure: Option<String>,
    /// Squares that it moves them straight away from its holder.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(schema_with = "up_to::<30>")]
    pub push: Option<Amount>,
    /// Squares that it moves them straight toward its holder.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(schema_with = "up_to::<30>")]
    pub pull: Option<Amount>,
    /// A creature that it adds beside its holder.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<EntryOf<Entry<S>>>")]
    pub summon: Option<Box<Creature<S>>>,
    /// How many each holder may summon in a fight: 1 unless stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 20))]
    pub most: Option<u8>,
    /// What each of them rolls, to avoid the deed with a success.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(schema_with = "stats::<S>")]
    pub resist: Option<String>,
    /// A deed is done once in a fight. An aura counts once, however many have it.
    #[serde(skip_serializing_if = "is_default")]
    pub once: bool,
    /// It applies only when all of this holds.
    #[serde(rename = "if", skip_serializing_if = "is_default")]
    pub only_if: Tests,
    /// It does not apply when all of this holds.
    #[serde(skip_serializing_if = "is_default")]
    pub unless: Tests,
}

impl<S> Effect<S> {
    /// Whether it is something that a use does to, or asks of, whoever it is used on.
    pub(super) fn needs_a_target(&self) -> bool {
        let asks = self.only_if.other_has.is_some() || self.unless.other_has.is_some();
        self.when == Some(Moment::Lands) && (self.on == Some(Whom::Other) || asks)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Tests {
    /// Its holder has this much life or less.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 1_000_000))]
    pub life_at_most: Option<u32>,
    /// Its holder has this condition.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-mentions" = "conditions"))]
    pub has: Option<String>,
    /// The other party has this condition.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-mentions" = "conditions"))]
    pub other_has: Option<String>,
    /// The attack is made with something that has this tag.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tag: Option<String>,
    /// The attack is made with something of range 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub melee: Option<bool>,
    /// An ally of its holder is adjacent to the other party, or with no map, is standing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ally_adjacent: Option<bool>,
    /// The fight is on a map.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_map: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Moment {
    TurnStart,
    TurnEnd,
    Attacks,
    Hurts,
    Misses,
    Kills,
    IsHurt,
    Falls,
    Lands,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Whom {
    #[default]
    #[serde(rename = "self")]
    Holder,
    Other,
    Allies,
    Enemies,
    Everyone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Number {
    AttackDice,
    /// Dice beside a stat's dots, as a weapon's are.
    ExtraDice,
    DefenceDice,
    Defense,
    Morale,
    /// Morale, but only where a mob rolls it for its losses or to be routed.
    MoraleRolls,
    DamageDealt,
    DamageTaken,
    Speed,
    Range,
    CheckDice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Grant {
    Flying,
    Swimming,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Amount {
    Severity,
    #[serde(rename = "-severity")]
    MinusSeverity,
    Successes,
    #[serde(untagged)]
    Fixed(i8),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[serde(bound(deserialize = "S: HasEffects + Deserialize<'de>"))]
pub enum Inflicted<S> {
    /// One that the fight knows from elsewhere, as a condition that spreads knows itself.
    Name(String),
    Spelled(Box<Condition<S>>),
}

impl<S> Inflicted<S> {
    pub(crate) fn spelled(&self) -> Option<&Condition<S>> {
        match self {
            Self::Spelled(condition) => Some(condition),
            Self::Name(_) => None,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Name(name) => name,
            Self::Spelled(condition) => &condition.label.name,
        }
    }
}

/// An entry that has no place in a fight yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "S: HasEffects + Deserialize<'de>"))]
pub struct Creature<S> {
    pub name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub description: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tactics: Option<Tactics>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<u8>,
    #[serde(flatten)]
    pub sheet: S,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub traits: Vec<super::Trait<S>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition<S>>,
}

/// The schema of a game's `without`.
pub fn removable<S: HasEffects>(_: &mut SchemaGenerator) -> Schema {
    let ids = S::ACTIONS.iter().map(|it| it.0).filter(|id| !["attack", "defend"].contains(id));
    json_schema!({ "type": "array", "items": { "enum": Vec::from_iter(ids) }, "maxItems": 32 })
}

fn numbers<S: HasEffects>(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "enum": S::NUMBERS })
}

fn stats<S: HasEffects>(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "enum": S::STATS })
}

fn forbid<S: HasEffects>(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "enum": Vec::from_iter(forbiddable::<S>().map(|it| it.0)) })
}

fn by(_: &mut SchemaGenerator) -> Schema {
    amounts(-20, 20, ["severity", "-severity"])
}

fn up_to<const MOST: i8>(_: &mut SchemaGenerator) -> Schema {
    amounts(1, MOST, ["severity", "successes"])
}

fn amounts(least: i8, most: i8, words: [&str; 2]) -> Schema {
    let number = json_schema!({ "type": "integer", "minimum": least, "maximum": most });
    json_schema!({ "anyOf": [number, { "enum": words }] })
}
