//! Weapons and items as things: the room that they take, the dice that they add, and their wear.

use std::fmt;
use std::iter::Sum;

use fracas_dice::{Pass, Pool};
use fracas_engine::is_default;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::stat::{Core, Stat};
use crate::character_rules::Wear;

/// The switches that make things matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ThingSwitches {
    /// Whether a thing's dice wear it down.
    pub wear: bool,
    /// Whether a character's shots spend arrows.
    pub ammunition: bool,
    /// Whether too great a load costs Speed.
    pub encumbrance: bool,
}

/// What every weapon and item has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Thing {
    /// The slots that it takes.
    #[serde(skip_serializing_if = "Slots::is_one")]
    #[schemars(with = "f64", range(min = 0, max = 100), extend("default" = 1))]
    pub slots: Slots,
    /// What else its dice are added to, or it is needed for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 9))]
    pub suits: Vec<Task>,
    /// How many of its dice it has lost to wear. With one more than it has, it is broken.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 11), extend("default" = 0))]
    pub worn: u8,
    /// Claws and the like do not.
    #[serde(skip_serializing_if = "Clone::clone")]
    #[schemars(extend("default" = true))]
    pub wears: bool,
}

impl Default for Thing {
    fn default() -> Self {
        Self { slots: Slots::whole(1), suits: Vec::new(), worn: 0, wears: true }
    }
}

impl Thing {
    /// Of one that adds so many `dice` when it is new.
    #[inline]
    pub(super) const fn bonus(&self, dice: u8, switches: ThingSwitches) -> Bonus {
        let wears = switches.wear && self.wears && dice > 0;
        Bonus { full: dice, worn: if wears { self.worn } else { 0 }, wears }
    }
}

/// What a thing can suit: any roll of a stat, or one sort of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    Fierce,
    Dark,
    Primal,
    Presence,
    Butchering,
    Digging,
    Fishing,
    Grappling,
    Woodcutting,
}

impl From<Stat> for Task {
    fn from(stat: Stat) -> Self {
        [Self::Fierce, Self::Dark, Self::Primal, Self::Presence][stat as usize]
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Fierce => Stat::Fierce.name(),
            Self::Dark => Stat::Dark.name(),
            Self::Primal => Stat::Primal.name(),
            Self::Presence => Stat::Presence.name(),
            Self::Butchering => "butchering",
            Self::Digging => "digging",
            Self::Fishing => "fishing",
            Self::Grappling => "grappling",
            Self::Woodcutting => "woodcutting",
        })
    }
}

/// `acid.item-dice` and `acid.wear`: what a thing adds to a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bonus {
    /// When it is new.
    pub(super) full: u8,
    pub(super) worn: u8,
    /// Its dice are rolled apart, and each 1 among them wears it.
    pub(super) wears: bool,
}

impl Bonus {
    /// The dice that can succeed.
    #[inline]
    pub(super) const fn dice(self) -> u8 {
        self.full.saturating_sub(self.worn)
    }

    #[inline]
    pub(super) const fn is_broken(self) -> bool {
        self.worn > self.full
    }

    /// At +0 it still rolls one die, which cannot succeed.
    #[inline]
    pub(super) const fn pool(self, core: Core) -> Pool {
        match self.wears && self.worn == self.full {
            true => Pool::new(1, 10, Pass::AtLeast(11)),
            false => Pool::new(self.dice() as u32, 10, Pass::AtLeast(core.success)),
        }
    }

    /// After so many of its dice have shown 1.
    #[must_use]
    pub(super) fn after(self, ones: u32) -> Self {
        let lost = if self.wears { ones.min(u8::MAX.into()) as u8 } else { 0 };
        Self { worn: self.worn.saturating_add(lost).min(self.full + 1), ..self }
    }

    pub(super) const fn view(self) -> Wear {
        Wear { now: self.dice(), full: self.full, broken: self.is_broken(), key: "worn" }
    }
}

impl fmt::Display for Bonus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}

/// A number of slots, in thousandths so that sums are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(from = "f64")]
pub struct Slots(u64);

impl Slots {
    const WHOLE: u64 = 1000;

    pub(super) const fn whole(slots: u64) -> Self {
        Self(slots * Self::WHOLE)
    }

    const fn is_one(&self) -> bool {
        self.0 == Self::WHOLE
    }

    pub(super) const fn times(self, count: u32) -> Self {
        Self(self.0 * count as u64)
    }

    /// How many lots of so many slots, or parts of one, it is beyond `other`.
    pub(super) const fn lots_beyond(self, other: Self, lot: u64) -> u64 {
        self.0.saturating_sub(other.0).div_ceil(lot * Self::WHOLE)
    }
}

impl From<f64> for Slots {
    fn from(slots: f64) -> Self {
        Self((slots.clamp(0.0, 100.0) * Self::WHOLE as f64).round() as u64)
    }
}

impl From<Slots> for f64 {
    fn from(slots: Slots) -> Self {
        slots.0 as Self / Slots::WHOLE as Self
    }
}

impl Sum for Slots {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self(all.map(|slots| slots.0).sum())
    }
}

/// A whole number is written as one, as a person would.
impl Serialize for Slots {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % Self::WHOLE {
            0 => serializer.serialize_u64(self.0 / Self::WHOLE),
            _ => serializer.serialize_f64((*self).into()),
        }
    }
}
