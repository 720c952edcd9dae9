//! How a PWC encounter, character and pack are written down.

use std::fmt;

use fracas_engine::effects::{Qualities, Usage, removable};
use fracas_engine::{First, Label, Means, is_default, one, one_item};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::virtue::{Die, Success, Virtue};

/// The keys of an encounter that are PWC's own.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Terms {
    /// Who acts first.
    pub first: First,
    /// Who loses their first turn.
    pub surprised: Surprised,
    /// House rules.
    pub rules: Switches,
}

impl Default for Terms {
    fn default() -> Self {
        Self { first: First::Heroes, surprised: Surprised::Foes, rules: Switches::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Surprised {
    Foes,
    Heroes,
    Nobody,
    Roll,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Switches {
    /// When exhausted virtues come back.
    pub refresh: Refresh,
    /// The most dice that momentum builds to.
    #[schemars(range(min = 1, max = 6))]
    pub momentum_cap: u8,
    /// Whether every success left over hurts, or only the first.
    pub damage: Damage,
    /// The lowest face that succeeds.
    #[schemars(with = "u8", range(min = 2, max = 12))]
    pub success: Success,
    /// The die of a defender with no virtue ready.
    pub last_defence: Die,
    /// Actions and counter-actions that are not offered.
    #[schemars(schema_with = "removable::<Sheet>")]
    pub without: Vec<String>,
}

impl Default for Switches {
    fn default() -> Self {
        Self {
            refresh: Refresh::OwnTurn,
            momentum_cap: 3,
            damage: Damage::PerSuccess,
            success: Success::default(),
            last_defence: Die::D4,
            without: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Refresh {
    OwnTurn,
    Round,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Damage {
    PerSuccess,
    Once,
}

/// A hero or a creature.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Sheet {
    /// Raises one virtue to d8, unless that virtue is stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ancestry: Option<Ancestry>,
    /// The Power die: d6 unless stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub power: Option<Die>,
    /// The Wisdom die: d6 unless stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wisdom: Option<Die>,
    /// The Courage die: d6 unless stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub courage: Option<Die>,
    /// Heart containers: 3 unless stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 1000))]
    pub hearts: Option<u16>,
    /// Hearts lost, and not yet healed.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 1000))]
    pub wounds: u16,
    /// Squares in one move: 4 unless stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 30))]
    pub speed: Option<u8>,
    /// Weapons carried. The first is in hand.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 16))]
    pub weapons: Vec<Weapon>,
    /// Items carried.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 16))]
    pub items: Vec<Item>,
    /// Spells known.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 16))]
    pub spells: Vec<Spell>,
    /// That of the house rules, for its rolls outside a fight.
    #[serde(skip)]
    pub success: Success,
}

impl Sheet {
    /// `pwc.new-hero`
    pub fn die(&self, virtue: Virtue) -> Die {
        let stated = [self.power, self.wisdom, self.courage][virtue as usize];
        let raised = self.ancestry.as_ref().is_some_and(|ancestry| ancestry.virtue == virtue);
        stated.unwrap_or(if raised { Die::D8 } else { Die::D6 })
    }

    pub fn full_hearts(&self) -> u16 {
        self.hearts.unwrap_or(3)
    }

    /// `pwc.gear`
    pub fn full_speed(&self) -> u8 {
        self.speed.unwrap_or(4)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ancestry {
    #[serde(flatten)]
    pub label: Label,
    /// The virtue that starts at d8.
    pub virtue: Virtue,
    #[serde(flatten)]
    pub qualities: Qualities<Sheet>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Weapon {
    #[serde(flatten)]
    pub label: Label,
    /// Its reach in squares. 1 is melee.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 200))]
    pub range: u8,
    /// Hearts lost for each success.
    #[serde(default = "one")]
    #[schemars(range(max = 100))]
    pub damage: u8,
    /// The virtue that it needs, if it needs one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub virtue: Option<Virtue>,
    #[serde(flatten)]
    pub qualities: Qualities<Sheet>,
}

impl Weapon {
    pub(super) fn bare_hands() -> Self {
        Self {
            label: Label::named("Bare hands"),
            range: 1,
            damage: 1,
            virtue: None,
            qualities: Qualities::default(),
        }
    }

    #[inline]
    pub(super) fn means(&self) -> Means<'_> {
        Means { tags: &self.qualities.tags, range: self.range }
    }

    #[inline]
    pub(crate) const fn is_melee(&self) -> bool {
        self.range == 1
    }

    /// `pwc.gear`: a ranged weapon rolls a step smaller with an enemy adjacent.
    #[inline(always)]
    pub(super) fn die(&self, die: Die, engaged: impl FnOnce() -> bool) -> Die {
        if !self.is_melee() && engaged() { die.stepped(-1).unwrap_or(die) } else { die }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Item {
    #[serde(flatten)]
    pub label: Label,
    /// What it does.
    #[serde(default)]
    pub effect: ItemEffect,
    /// How many are carried.
    #[serde(default = "one_item")]
    #[schemars(range(max = 9999))]
    pub quantity: u16,
    /// How far away it can be used, in squares. 0 is on oneself alone.
    #[serde(default = "one")]
    #[schemars(range(max = 200))]
    pub range: u8,
    /// Hearts that it heals, or takes for each success.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 100))]
    pub hearts: u8,
    /// How many dice it is rolled with.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 20))]
    pub dice: u8,
    /// The size of those dice.
    #[serde(default)]
    pub die: Die,
    /// Using it does not use it up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reusable: bool,
    /// For `apply`: it is a counter-action to an attack, and not an action.
    #[serde(default, skip_serializing_if = "is_default")]
    pub answers: bool,
    #[serde(flatten)]
    pub usage: Usage<Sheet>,
}

impl Item {
    /// `things`: it is only carried, as a key or a coin is.
    pub fn is_plain(&self) -> bool {
        self.effect == ItemEffect::None && !self.usage.has_standing_effects()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ItemEffect {
    Heal,
    Attack,
    Ready,
    Apply,
    /// It is only carried, for its traits or as a plain thing.
    #[default]
    None,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Spell {
    #[serde(flatten)]
    pub label: Label,
    /// What it does.
    pub effect: SpellEffect,
    /// The virtue that it needs, if it needs one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub virtue: Option<Virtue>,
    /// How far it reaches, in squares. 0 is the caster alone.
    #[serde(default = "one")]
    #[schemars(range(max = 200))]
    pub range: u8,
    /// Hearts taken or healed for each success.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 100))]
    pub hearts: u8,
    /// Castings between one night's sleep and the next.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 99))]
    pub uses: u8,
    /// Castings spent since the last sleep.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 99))]
    pub spent: u8,
    /// For `apply`: it is a counter-action to an attack, and not an action.
    #[serde(default, skip_serializing_if = "is_default")]
    pub answers: bool,
    #[serde(flatten)]
    pub usage: Usage<Sheet>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SpellEffect {
    Damage,
    Heal,
    Stun,
    Apply,
}

/// What a PWC pack lists beside its creatures. A sheet may name any of these in place of a table.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Gear {
    /// Peoples that a hero can come from.
    pub ancestries: Vec<Ancestry>,
    /// Weapons.
    pub weapons: Vec<Weapon>,
    /// Items.
    pub items: Vec<Item>,
    /// Spells.
    pub spells: Vec<Spell>,
}

fn hearts(count: u8) -> String {
    fracas_engine::words::counted(count, "heart")
}

fn reaching(f: &mut fmt::Formatter<'_>, range: u8, answers: bool) -> fmt::Result {
    if answers { f.write_str(" in answer to an attack") } else { write!(f, ", range {range}") }
}

fn needing(f: &mut fmt::Formatter<'_>, virtue: Option<Virtue>) -> fmt::Result {
    virtue.map_or(Ok(()), |virtue| write!(f, ", needs {virtue}"))
}

/// What it does, without its name.
impl fmt::Display for Weapon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, damage {}", fracas_engine::words::range(self.range), self.damage)?;
        needing(f, self.virtue)?;
        self.qualities.fmt(f)
    }
}

/// What it does, without its name.
impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.effect {
            ItemEffect::Heal => write!(f, "heals {}", hearts(self.hearts)),
            ItemEffect::Attack => {
                write!(f, "attacks with {}{}, damage {}", self.dice, self.die, self.hearts)
            }
            ItemEffect::Ready => write!(f, "readies virtues"),
            ItemEffect::Apply => write!(f, "rolls {}{}", self.dice, self.die),
            ItemEffect::None => return write!(f, "carried{}", self.usage),
        }?;
        reaching(f, self.range, self.answers)?;
        write!(f, "{}{}", if self.reusable { ", reusable" } else { "" }, self.usage)
    }
}

/// What it does, without its name.
impl fmt::Display for Spell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.effect {
            SpellEffect::Damage => write!(f, "takes {} a success", hearts(self.hearts)),
            SpellEffect::Heal => write!(f, "heals {} a success", hearts(self.hearts)),
            SpellEffect::Stun => write!(f, "stuns"),
            SpellEffect::Apply => write!(f, "rolls a virtue"),
        }?;
        reaching(f, self.range, self.answers)?;
        needing(f, self.virtue)?;
        self.usage.fmt(f)
    }
}
