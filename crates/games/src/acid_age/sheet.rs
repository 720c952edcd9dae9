//! How an Acid Age encounter, character and pack are written down.

use std::fmt;

use fracas_engine::effects::{Qualities, Usage, removable};
use fracas_engine::{First, Label, Means, is_default, one, one_item};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::power::{Power, PowerEffect};
use super::stat::{Core, Stat};
use super::things::{Bonus, Task, Thing, ThingSwitches};

/// The keys of an encounter that are Acid Age's own.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Terms {
    /// Who acts first.
    pub first: First,
    /// Who is caught off guard, and in the first round acts last and does not move.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(extend("default" = "nobody"))]
    pub surprised: Surprised,
    /// House rules.
    pub rules: Switches,
}

impl Default for Terms {
    fn default() -> Self {
        Self { first: First::Roll, surprised: Surprised::Nobody, rules: Switches::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Surprised {
    #[default]
    Nobody,
    Heroes,
    Foes,
    /// The heroes sneak, and the foes watch.
    Roll,
    /// The foes sneak, and the heroes watch.
    FoesRoll,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Switches {
    /// The lowest that Defense can count as.
    #[schemars(range(max = 10))]
    pub defense_floor: u8,
    /// Whether each figure of a mob adds its weapon's dice.
    pub mob_weapon_dice: bool,
    /// Whether a single creature's damage goes on to the next figure.
    pub lone_carry_over: bool,
    /// What becomes of damage that does not finish a figure.
    pub mob_wounds: MobWounds,
    /// How many figures follow each dot of Presence.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub command_per_dot: u32,
    /// Whether mobs roll morale.
    pub morale: bool,
    #[serde(flatten)]
    pub things: ThingSwitches,
    /// Whether a fighter can shove, and drop prone.
    pub scuffles: bool,
    #[serde(flatten)]
    pub core: Core,
    /// Actions that are not offered.
    #[schemars(schema_with = "removable::<Sheet>")]
    pub without: Vec<String>,
}

impl Default for Switches {
    fn default() -> Self {
        Self {
            defense_floor: 0,
            mob_weapon_dice: false,
            lone_carry_over: false,
            mob_wounds: MobWounds::Kept,
            command_per_dot: 5,
            morale: true,
            things: ThingSwitches::default(),
            scuffles: false,
            core: Core::default(),
            without: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum MobWounds {
    Kept,
    Dropped,
}

/// A hero, a creature or a mob.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Sheet {
    #[serde(flatten)]
    pub block: Block,
    /// Makes it a mob: a number of figures, or a list of kinds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mob: Option<Mob>,
    /// Without a map, how many of the mob's figures can attack at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 1_000_000))]
    pub frontage: Option<u32>,
    /// The name of the character who commands this mob.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commander: Option<String>,
    /// Powers that it has.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 24))]
    pub powers: Vec<Power>,
    /// Food, materials, tools and whatever else it carries.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 32))]
    pub items: Vec<Item>,
    /// Health lost, and not yet healed.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 10_000))]
    pub wounds: u16,
    /// Willpower spent since the last rest.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 100))]
    pub willpower_spent: u8,
    /// Points that a character has yet to spend.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 10_000))]
    pub points: u16,
    /// Set on the entries that validation adds, to keep room for the raised and the tamed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub room: Option<ReservedFor>,
    /// Those of the house rules.
    #[serde(skip)]
    pub switches: ThingSwitches,
}

impl Sheet {
    pub(super) fn raising(&self) -> Option<&Power> {
        self.powers.iter().find(|power| power.effect == PowerEffect::Raise)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ReservedFor {
    /// For the servants of the fighter with this id.
    Servants(u16),
    /// For one figure that leaves its mob.
    Stray,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Mob {
    Figures(#[schemars(range(min = 1, max = 1_000_000))] u32),
    Kinds(#[schemars(length(min = 1, max = 16))] Vec<Kind>),
}

impl Mob {
    pub fn figures(&self) -> u32 {
        match self {
            Self::Figures(figures) => *figures,
            Self::Kinds(kinds) => kinds.iter().map(|kind| kind.figures).sum(),
        }
    }
}

/// One kind of figure. It takes any key that it does not state from its mob.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Kind {
    /// What one of them is called.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// How many of them there are.
    #[serde(default = "one_figure")]
    #[schemars(range(min = 1, max = 1_000_000))]
    pub figures: u32,
    #[serde(flatten)]
    pub block: Block,
}

const fn one_figure() -> u32 {
    1
}

/// A stat block. The methods give each number as stated, or else as derived.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Block {
    /// Dots for fighting, strength and agility.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 5))]
    pub fierce: Option<u8>,
    /// Dots for magic.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 5))]
    pub dark: Option<u8>,
    /// Dots for nature, taming and stealth.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 5))]
    pub primal: Option<u8>,
    /// Dots for persuasion and command.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 5))]
    pub presence: Option<u8>,
    /// Inches in one move: Primal + 4 unless stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 30))]
    pub speed: Option<u8>,
    /// Damage that it takes to fell: Fierce + 4 unless stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 10_000))]
    pub health: Option<u16>,
    /// Dark + Presence unless stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 100))]
    pub willpower: Option<u8>,
    /// Lower is better: 10 − (Fierce + Primal) unless stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 10))]
    pub defense: Option<u8>,
    /// Lower is better: 6 unless stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 10))]
    pub morale: Option<u8>,
    /// What sort of creature it is, for the powers that ask.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nature: Option<Nature>,
    /// It never rolls morale.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fearless: Option<bool>,
    /// Enemy mobs next to it have Morale + 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dreadful: Option<bool>,
    /// Weapons carried. The first is in hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 16))]
    pub weapons: Option<Vec<Weapon>>,
    /// Those of the house rules, which what is derived goes by.
    #[serde(skip)]
    pub core: Core,
}

/// `acid.derived` and `acid.creatures`
impl Block {
    pub fn dots(&self, stat: Stat) -> u8 {
        [self.fierce, self.dark, self.primal, self.presence][stat as usize].unwrap_or(0)
    }

    fn sum(&self, one: Stat, other: Stat) -> u8 {
        self.dots(one).saturating_add(self.dots(other))
    }

    pub fn full_speed(&self) -> u8 {
        self.speed.unwrap_or(self.dots(Stat::Primal).saturating_add(self.core.speed_base))
    }

    pub fn full_health(&self) -> u16 {
        self.health.unwrap_or(u16::from(self.dots(Stat::Fierce)) + u16::from(self.core.health_base))
    }

    pub fn full_willpower(&self) -> u8 {
        let least = if self.nature == Some(Nature::Beast) { self.dots(Stat::Fierce) } else { 0 };
        self.willpower.unwrap_or(self.sum(Stat::Dark, Stat::Presence).max(least))
    }

    pub fn base_defense(&self) -> u8 {
        self.defense.unwrap_or(
            self.core.defense_base.saturating_sub(self.sum(Stat::Fierce, Stat::Primal)).min(10),
        )
    }

    pub fn base_morale(&self) -> u8 {
        self.morale.unwrap_or(6)
    }

    /// `acid.mixed-mob`
    pub fn within(&self, mob: &Self) -> Self {
        Self {
            fierce: self.fierce.or(mob.fierce),
            dark: self.dark.or(mob.dark),
            primal: self.primal.or(mob.primal),
            presence: self.presence.or(mob.presence),
            speed: self.speed.or(mob.speed),
            health: self.health.or(mob.health),
            willpower: self.willpower.or(mob.willpower),
            defense: self.defense.or(mob.defense),
            morale: self.morale.or(mob.morale),
            nature: self.nature.or(mob.nature),
            fearless: self.fearless.or(mob.fearless),
            dreadful: self.dreadful.or(mob.dreadful),
            weapons: self.weapons.clone().or_else(|| mob.weapons.clone()),
            core: mob.core,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Nature {
    #[default]
    Folk,
    Beast,
    Shadow,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Weapon {
    #[serde(flatten)]
    pub label: Label,
    /// Its reach in inches. 1 is melee.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 200))]
    pub range: u8,
    /// Dice that it adds to a Fierce attack.
    #[serde(default)]
    #[schemars(range(max = 10))]
    pub dice: u8,
    /// The item that each shot spends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-mentions" = "items"))]
    pub ammunition: Option<String>,
    /// Whoever it hits is grappled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grapples: bool,
    #[serde(flatten)]
    pub thing: Thing,
    #[serde(flatten)]
    pub qualities: Qualities<Sheet>,
}

impl Weapon {
    pub(super) fn bare_hands() -> Self {
        Self {
            label: Label::named("Bare hands"),
            range: 1,
            dice: 0,
            ammunition: None,
            grapples: false,
            thing: Thing::default(),
            qualities: Qualities::default(),
        }
    }

    #[inline]
    pub(super) const fn bonus(&self, switches: ThingSwitches) -> Bonus {
        self.thing.bonus(self.dice, switches)
    }

    #[inline]
    pub(super) fn means(&self) -> Means<'_> {
        Means { tags: &self.qualities.tags, range: self.range }
    }

    #[inline]
    pub(crate) const fn is_melee(&self) -> bool {
        self.range == 1
    }
}

/// What it does, without its name.
impl fmt::Display for Weapon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}, +{}{}",
            fracas_engine::words::range(self.range),
            fracas_engine::words::dice(self.dice),
            self.qualities
        )
    }
}

/// Whatever is carried and is no weapon.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub struct Item {
    #[serde(flatten)]
    pub label: Label,
    /// How many are carried.
    #[serde(default = "one_item")]
    #[schemars(range(max = 9999))]
    pub quantity: u16,
    /// What the rules between fights take it for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sort: Option<Sort>,
    /// For a material: the work that gathers it, which a tool may suit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gathered_by: Option<Task>,
    /// Dice that it adds to the rolls that it suits.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 10), extend("default" = 0))]
    pub dice: u8,
    /// How many go together in its slots.
    #[serde(default = "one_item", skip_serializing_if = "is_one")]
    #[schemars(range(min = 1, max = 9999), extend("default" = 1))]
    pub bundle: u16,
    #[serde(flatten)]
    pub thing: Thing,
    /// How far it reaches, in inches, if it is used up or grapples.
    #[serde(default = "one", skip_serializing_if = "is_adjacent")]
    #[schemars(range(min = 1, max = 200), extend("default" = 1))]
    pub range: u8,
    #[serde(flatten)]
    pub usage: Usage<Sheet>,
}

const fn is_one(number: &u16) -> bool {
    *number == 1
}

const fn is_adjacent(range: &u8) -> bool {
    *range == 1
}

impl Item {
    /// So many of something that is only carried.
    pub(super) fn plain(label: Label, quantity: u16) -> Self {
        let qualities = Qualities::default();
        Self {
            label,
            quantity,
            sort: None,
            gathered_by: None,
            dice: 0,
            bundle: 1,
            thing: Thing::default(),
            range: 1,
            usage: Usage { area: None, target: None, effects: Vec::new(), qualities },
        }
    }

    pub(super) const fn bonus(&self, switches: ThingSwitches) -> Bonus {
        self.thing.bonus(self.dice, switches)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Sort {
    /// Each is a day's eating.
    Food,
    Material,
}

/// What an Acid Age pack lists beside its creatures. A sheet may name these in place of a table.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Gear {
    /// Weapons.
    pub weapons: Vec<Weapon>,
    /// Powers.
    pub powers: Vec<Power>,
    /// Items.
    pub items: Vec<Item>,
    /// What can be crafted.
    pub recipes: Vec<super::travel::Recipe>,
    /// What a land is made of.
    pub terrains: Vec<super::travel::Terrain>,
}
