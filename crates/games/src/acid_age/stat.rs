//! The four stats, and the pools that they roll.

use std::fmt;

use fracas_dice::{Pass, Pool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Stat {
    #[default]
    Fierce,
    Dark,
    Primal,
    Presence,
}

impl Stat {
    pub const ALL: [Self; 4] = [Self::Fierce, Self::Dark, Self::Primal, Self::Presence];

    pub const fn name(self) -> &'static str {
        ["Fierce", "Dark", "Primal", "Presence"][self as usize]
    }
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The numbers at the heart of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Core {
    /// The lowest face that succeeds.
    #[schemars(range(min = 2, max = 10))]
    pub success: u8,
    /// What Fierce is added to, for Health.
    #[schemars(range(min = 1, max = 100))]
    pub health_base: u8,
    /// What Primal is added to, for Speed.
    #[schemars(range(max = 25))]
    pub speed_base: u8,
    /// What Fierce and Primal are taken from, for Defense.
    #[schemars(range(max = 20))]
    pub defense_base: u8,
}

impl Default for Core {
    fn default() -> Self {
        Self { success: 7, health_base: 4, speed_base: 4, defense_base: 10 }
    }
}

impl Core {
    /// `acid.check` and `acid.no-dots`: a d10 for each dot, with `extra` dice beside them.
    #[inline]
    pub const fn pool(self, dots: u32, extra: u32) -> Pool {
        Pool::new(dots + extra, 10, Pass::AtLeast(self.success)).with_pair(dots == 0)
    }

    /// `modifier`: a check with so many more dots.
    #[inline]
    pub(super) const fn check(self, dots: u32, more: i32) -> Pool {
        self.pool(dots.saturating_add_signed(more), 0)
    }
}

/// `acid.reaction-check`: the increment, for each success that the figures together fall short.
pub const fn reaction_damage(figures: u32, successes: u32, difficulty: u8, increment: u8) -> u64 {
    (figures as u64 * difficulty as u64).saturating_sub(successes as u64) * increment as u64
}
