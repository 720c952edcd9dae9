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

/// `acid.check` and `acid.no-dots`: a d10 for each dot, with `extra` dice beside them.
#[inline]
pub const fn pool(dots: u32, extra: u32) -> Pool {
    Pool::new(dots + extra, 10, Pass::AtLeast(7)).with_pair(dots == 0)
}

/// `acid.reaction-check`: the increment, for each success that the figures together fall short.
pub const fn reaction_damage(figures: u32, successes: u32, difficulty: u8, increment: u8) -> u64 {
    (figures as u64 * difficulty as u64).saturating_sub(successes as u64) * increment as u64
}
