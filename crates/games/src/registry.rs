//! The list of games.

use std::fmt;

use schemars::{JsonSchema, Schema, schema_for};
use serde::{Deserialize, Serialize};

use crate::flaw::Flaw;
use crate::position::Moment;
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

        /// A moment in a fight of any game. `with_moment!` reaches the game's own.
        #[derive(Clone, Debug)]
        pub enum Position {
            $($game(Moment<$crate::$folder::$game>),)*
        }

        $(impl From<Moment<$crate::$folder::$game>> for Position {
            fn from(moment: Moment<$crate::$folder::$game>) -> Self {
                Self::$game(moment)
            }
        })*

        impl GameId {
            /// Validates a setup, and gives the moment before its first roll.
            pub(crate) fn open(self, setup: &mut serde_json::Value, flaws: &mut Vec<Flaw>) -> Option<Position> {
                match self {
                    $(Self::$game => $crate::encounter::open(setup, flaws).map(Position::$game),)*
                }
            }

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

/// Runs generic code on the [`Moment`] inside a [`Position`].
#[macro_export]
macro_rules! with_moment {
    ($position:expr, $moment:ident => $body:expr) => {
        $crate::games!(match_games $position, $moment => $body)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! match_games {
    ([$($folder:ident::$game:ident $key:literal $title:literal)*] $position:expr, $moment:ident => $body:expr) => {
        match $position {
            $($crate::Position::$game($moment) => $body,)*
        }
    };
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}
