//! Virtues, and the ladder of dice that they stand on.

use std::fmt;

use fracas_dice::{Pass, Pool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Virtue {
    Power,
    Wisdom,
    Courage,
}

impl Virtue {
    pub const ALL: [Self; 3] = [Self::Power, Self::Wisdom, Self::Courage];

    pub const fn name(self) -> &'static str {
        ["Power", "Wisdom", "Courage"][self as usize]
    }
}

impl fmt::Display for Virtue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// `pwc.virtues`
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Die {
    D4 = 4,
    #[default]
    D6 = 6,
    D8 = 8,
    D10 = 10,
    D12 = 12,
}

impl Die {
    pub const LADDER: [Self; 5] = [Self::D4, Self::D6, Self::D8, Self::D10, Self::D12];

    #[inline]
    pub const fn sides(self) -> u8 {
        self as u8
    }

    /// The die so many rungs up the ladder, or down it.
    pub fn stepped(self, rungs: isize) -> Option<Self> {
        let rung = usize::from(self.sides() / 2 - 2).checked_add_signed(rungs)?;
        Self::LADDER.get(rung).copied()
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("d{}", self.sides()))
    }
}

/// The most that effects bring a roll to.
pub(super) const MAX_DICE: i32 = 100;

/// `pwc.success`: the lowest face that is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Success(u8);

impl Default for Success {
    fn default() -> Self {
        Self(4)
    }
}

impl Success {
    #[inline]
    pub const fn pool(self, die: Die, dice: u32) -> Pool {
        Pool::new(dice, die.sides(), Pass::AtLeast(self.0))
    }

    /// `modifier`: a roll with so many more dice, of which at least one is left.
    #[inline]
    pub(super) fn changed_pool(self, die: Die, dice: u8, more: i32) -> Pool {
        self.pool(die, (i32::from(dice) + more).clamp(1, MAX_DICE) as u32)
    }
}
