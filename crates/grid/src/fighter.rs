//! Whose a figure is.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A fighter's place in the setup's list. It is never given to another.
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
pub struct FighterId(pub u16);

impl FighterId {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    #[doc(hidden)]
    pub const fn at(index: usize) -> Self {
        Self(index as u16)
    }
}

impl fmt::Display for FighterId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
