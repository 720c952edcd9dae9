//! Traits, conditions and what gear has of them, as they are written down.
//!
//! `S` is a game's sheet, which says what else an effect may name, and is what a summons brings.

use std::borrow::Cow;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::effect::{Effect, Moment, Number};
use super::loot::HasScenario;
use super::{Entry, Label, is_default, one};
use crate::carry::Named;

/// The highest that a condition's severity goes.
pub const MAX_SEVERITY: u8 = 20;

/// What a game's sheet tells effects.
pub trait HasEffects: HasScenario {
    /// The keys of the stats that can resist. The first keeps a fighter from going over a brink.
    const STATS: &[&str];
    /// The ids of its actions, each with what follows "cannot".
    const ACTIONS: &[(&str, &str)] = &[];
    /// The same for what can be forbidden but is no action of its own.
    const ALSO_FORBIDDABLE: &[(&str, &str)] = &[];
    /// The numbers that its rules let an effect change.
    const NUMBERS: &[Number] = &[];

    /// Its gear, in listed order. `entries` are those of its encounter, if it is in one.
    fn gear<'a>(&'a self, _entries: &'a [Entry<Self>]) -> Vec<GearEffects<'a, Self>> {
        Vec::new()
    }

    /// Whether validation added this entry, to keep an id for someone who may join the fight.
    fn is_reserved(&self) -> bool {
        false
    }
}

/// A piece of gear, as far as effects go.
pub struct GearEffects<'a, S> {
    pub name: &'a str,
    pub place: Place,
    /// Whether it is held as a fight starts, and so outside one.
    pub is_held: bool,
    pub traits: &'a [Trait<S>],
    pub effects: &'a [Effect<S>],
}

/// Where a fighter has something, by which its game can tell whether that is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// It cannot be put down.
    Own,
    /// A weapon of one kind of figure.
    Weapon {
        kind: u8,
        nth: u8,
    },
    Item(u8),
    /// A spell or a power.
    Power(u8),
    /// It goes with the figures of one kind.
    Kind(u8),
}

/// Something that is true of a fighter for as long as it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(bound = "S: HasEffects", rename = "Trait")]
#[serde(bound(deserialize = "S: HasEffects + Deserialize<'de>"))]
pub struct Trait<S> {
    #[serde(flatten)]
    pub label: Label,
    /// What it does.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 16), extend("x-effects-of" = "trait"))]
    pub effects: Vec<Effect<S>>,
}

/// A trait that comes and goes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(bound = "S: HasEffects", rename = "Condition")]
#[serde(bound(deserialize = "S: HasEffects + Deserialize<'de>"))]
pub struct Condition<S> {
    #[serde(flatten)]
    pub label: Label,
    /// What it does. With no effects it is only a label.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 16), extend("x-effects-of" = "condition"))]
    pub effects: Vec<Effect<S>>,
    /// When its severity falls by one.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(extend("default" = "turn-end"))]
    pub fades: Fades,
    /// Inflicting it again adds to its severity.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stacks: bool,
    /// How bad it is, for a fighter who starts with it.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[schemars(range(min = 1, max = 20), extend("default" = 1))]
    pub severity: u8,
}

const fn is_one(number: &u8) -> bool {
    *number == 1
}

impl<S> Condition<S> {
    /// One that does nothing, and lasts for the fight.
    pub fn label(name: &str) -> Self {
        let (label, effects) = (Label::named(name), Vec::new());
        Self { label, effects, fades: Fades::Fight, stacks: false, severity: 1 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Fades {
    #[default]
    TurnEnd,
    /// It is gone when the fight ends.
    Fight,
    Rest,
    Never,
}

impl Fades {
    pub const fn outlasts_a_fight(self) -> bool {
        matches!(self, Self::Rest | Self::Never)
    }
}

/// What any piece of gear may have.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(bound = "S: HasEffects")]
#[serde(bound(deserialize = "S: HasEffects + Deserialize<'de>"))]
pub struct Qualities<S> {
    /// Words for effects to test, such as `fire`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 8))]
    pub tags: Vec<String>,
    /// Traits that hold while it is held, or for a weapon, in hand.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "Vec<EntryOf<Trait<S>>>", length(max = 8))]
    pub traits: Vec<Trait<S>>,
}

impl<S> Qualities<S> {
    pub fn at<'a>(&'a self, label: &'a Label, place: Place, is_held: bool) -> GearEffects<'a, S> {
        GearEffects { name: &label.name, place, is_held, traits: &self.traits, effects: &[] }
    }
}

/// What a spell, an item or a power may have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(bound = "S: HasEffects")]
#[serde(bound(deserialize = "S: HasEffects + Deserialize<'de>"))]
pub struct Usage<S> {
    /// It is aimed at a square, and catches everyone within so many squares of that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 10))]
    pub area: Option<u8>,
    /// For `apply`: whom it is for. Unless stated it is for anyone, and only enemies resist it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    /// For `apply`, those whose moment is `lands` are what it does. The rest hold while it is held.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 16), extend("x-effects-of" = "gear"))]
    pub effects: Vec<Effect<S>>,
    #[serde(flatten)]
    pub qualities: Qualities<S>,
}

impl<S> Usage<S> {
    pub fn at<'a>(&'a self, label: &'a Label, place: Place, is_held: bool) -> GearEffects<'a, S> {
        GearEffects { effects: &self.effects, ..self.qualities.at(label, place, is_held) }
    }

    /// Whether it does anything by being held.
    pub fn has_standing_effects(&self) -> bool {
        !self.qualities.traits.is_empty()
            || self.effects.iter().any(|it| it.when != Some(Moment::Lands))
    }

    /// `apply`: one that does nothing to its target is only for its user.
    pub fn target(&self) -> Target {
        let is_aimed = self.area.is_some() || self.effects.iter().any(Effect::needs_a_target);
        self.target.unwrap_or(if is_aimed { Target::Anyone } else { Target::Itself })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    Enemies,
    /// Its user is one.
    Allies,
    #[serde(rename = "self")]
    Itself,
    Anyone,
}

impl Target {
    #[inline]
    pub const fn admits(self, is_user: bool, is_enemy: bool) -> bool {
        match self {
            Self::Enemies => is_enemy,
            Self::Allies => !is_enemy,
            Self::Itself => is_user,
            Self::Anyone => true,
        }
    }

    /// What is meant for enemies is resisted by any whom its area catches.
    #[inline]
    pub const fn is_resisted(self, is_enemy: bool) -> bool {
        matches!(self, Self::Enemies) || (is_enemy && matches!(self, Self::Anyone))
    }
}

/// A pack's lists of these, beside its game's `gear`.
#[derive(JsonSchema)]
#[schemars(bound = "Gear: JsonSchema, S: HasEffects")]
pub struct Lists<Gear, S> {
    #[serde(flatten)]
    pub gear: Gear,
    /// Traits.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub traits: Vec<Trait<S>>,
    /// Conditions.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition<S>>,
}

/// The schema of an entry of one of a pack's lists, which only names that list. Effects hold such
/// entries, which hold effects, so spelling them out would never end.
pub(super) struct EntryOf<T>(PhantomData<T>);

pub(super) trait Listed {
    const LIST: &str;
}

impl<S> Listed for Trait<S> {
    const LIST: &str = "traits";
}

impl<S> Listed for Condition<S> {
    const LIST: &str = "conditions";
}

impl<S> Listed for Entry<S> {
    const LIST: &str = "creatures";
}

impl<T: Listed> JsonSchema for EntryOf<T> {
    fn schema_name() -> Cow<'static, str> {
        T::LIST.into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "x-entry-of": T::LIST })
    }
}

impl<S: Clone + PartialEq> Named for Trait<S> {
    fn name(&self) -> &str {
        &self.label.name
    }

    fn set_name(&mut self, name: String) {
        self.label.name = name;
    }
}

impl<S: Clone + PartialEq> Named for Condition<S> {
    const UNIQUE: bool = true;

    fn name(&self) -> &str {
        &self.label.name
    }

    fn set_name(&mut self, name: String) {
        self.label.name = name;
    }
}
