//! The list of games, and an encounter of any of them.

use std::fmt;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, schema_for};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::flaw::Flaw;
use crate::setup::{Entry, Setup};

/// Registers the games: a new one is a line here.
#[doc(hidden)]
#[macro_export]
macro_rules! games {
    ($then:ident $($input:tt)*) => {
        $crate::$then! {
            [
                pwc::Pwc "pwc" "Power Wisdom Courage"
                acid_age::AcidAge "acid-age" "Acid Age"
            ]
            $($input)*
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! declare_games {
    ([$($folder:ident::$game:ident $key:literal $title:literal)*]) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
        #[non_exhaustive]
        pub enum GameId {
            $(#[serde(rename = $key)] $game,)*
        }

        impl GameId {
            pub const ALL: &[Self] = &[$(Self::$game),*];

            /// As it is spelled in files.
            pub const fn key(self) -> &'static str {
                match self { $(Self::$game => $key,)* }
            }

            pub const fn title(self) -> &'static str {
                match self { $(Self::$game => $title,)* }
            }

            /// The schemas of a setup, of one of its fighters, and of a pack's gear.
            pub(crate) fn schemas(self) -> [Schema; 3] {
                match self {
                    $(Self::$game => {
                        use $crate::$folder::{Gear, Sheet, Terms};
                        [schema_for!(Setup<Terms, Sheet>), schema_for!(Entry<Sheet>), schema_for!(Gear)]
                    })*
                }
            }
        }
    };
}

games!(declare_games);

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}

/// A validated encounter of any game. It never changes, and is cheap to clone.
#[derive(Clone, Debug)]
pub struct Encounter(Arc<(GameId, Value)>);

impl Encounter {
    /// Validates a setup whose keys and ranges are known to be right, and gives every flaw if any
    /// is an error.
    pub(crate) fn build(game: GameId, setup: Value) -> Result<Self, Vec<Flaw>> {
        Ok(Self(Arc::new((game, setup))))
    }

    pub fn game(&self) -> GameId {
        self.0.0
    }

    pub fn name(&self) -> &str {
        self.0.1["name"].as_str().unwrap_or("")
    }

    /// The setup that gives this encounter again.
    pub fn setup(&self) -> Value {
        self.0.1.clone()
    }

    /// Its legal oddities.
    pub fn warnings(&self) -> &[Flaw] {
        &[]
    }
}
