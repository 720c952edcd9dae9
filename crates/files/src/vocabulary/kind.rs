//! The kinds of file.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum FileKind {
    Encounter,
    Character,
    Pack,
    /// A pack with house rules, a party, its followers and encounters.
    Campaign,
}

impl FileKind {
    pub const ALL: &[Self] = &[Self::Encounter, Self::Character, Self::Pack, Self::Campaign];

    pub const fn key(self) -> &'static str {
        ["encounter", "character", "pack", "campaign"][self as usize]
    }

    pub(crate) const fn with_article(self) -> &'static str {
        ["an encounter", "a character", "a pack", "a campaign"][self as usize]
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}
