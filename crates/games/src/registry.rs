//! The list of games, and all that follows from the list.

use std::borrow::Cow;

use fracas_engine::spelling::fold;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, de};

use crate::any::{Example, GameId};
use crate::ruleset::Ruleset;

/// Hands the list of games to another macro. A new game is one more entry here.
#[doc(hidden)]
#[macro_export]
macro_rules! with_games {
    ($($then:ident)::+ $(, $($input:tt)*)?) => {
        $($then)::+! { [$crate::pwc::Pwc, $crate::acid_age::AcidAge] $($($input)*)? }
    };
}

macro_rules! register {
    ([$($game:ty),*]) => {
        /// A static, since a constant's vtables are compiled again in every crate that uses it.
        static GAMES: [GameId; GameId::KEYS.len()] = [$(GameId::of::<$game>()),*];

        impl GameId {
            pub const ALL: &[Self] = &GAMES;
            const KEYS: &[&str] = &[$(<$game>::KEY),*];
        }
    };
}

with_games!(register);

/// Runs generic code on the game's own position inside an [`AnyPosition`](crate::AnyPosition), so
/// that a hot loop is compiled for each game.
#[macro_export]
macro_rules! with_position {
    ($any:expr, $position:ident => $body:expr) => {
        $crate::with_games!($crate::downcast_position, $any, $position => $body)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! downcast_position {
    ([$($game:ty),*] $any:expr, $position:ident => $body:expr) => {
        match $any {
            $(any if let Some($position) = $crate::AnyPosition::downcast::<$game>(any) => $body,)*
            any => unreachable!("{} is not in the registry", any.game()),
        }
    };
}

/// Every game's built-in encounters.
pub fn examples() -> impl Iterator<Item = Example> + Clone {
    GameId::ALL.iter().flat_map(|game| game.examples())
}

/// Every game's ready-made heroes.
pub fn heroes() -> impl Iterator<Item = Example> + Clone {
    GameId::ALL.iter().flat_map(|game| game.heroes())
}

impl GameId {
    /// The game with this key or title, in any letter case.
    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|game| game.is_named(word))
    }

    pub fn is_named(self, word: &str) -> bool {
        [self.key(), self.title()].map(fold).contains(&fold(word))
    }
}

impl<'de> Deserialize<'de> for GameId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let key = String::deserialize(deserializer)?;
        let game = Self::ALL.iter().copied().find(|game| game.key() == key);
        game.ok_or_else(|| de::Error::unknown_variant(&key, Self::KEYS))
    }
}

impl JsonSchema for GameId {
    fn schema_name() -> Cow<'static, str> {
        "GameId".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": Self::KEYS })
    }
}
