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

    /// `pwc.success`
    #[inline]
    pub const fn pool(self, dice: u8) -> Pool {
        Pool::new(dice as u32, self.sides(), Pass::AtLeast(4))
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("d{}", self.sides()))
    }
}
