//! The games, a folder each, and the registry through which everything above reaches them.
//!
//! A game's folder holds its rules, tactics, words, saves, characters, content and rulebook, and
//! implements [`Ruleset`]. Code above this crate names no game: it works through [`GameId`] and the
//! `Any` types. This crate is internal: use the `fracas` library, whose API is kept.

pub mod acid_age;
mod any;
mod character_rules;
pub mod characters;
mod forms;
pub mod pwc;
mod registry;
pub mod rulebook;
mod ruleset;
pub mod travel;

pub use any::{
    AnyEncounter, AnyFight, AnyPosition, AnySerialize, AnyTravel, Character, ErasedEncounter,
    ErasedFight, Example, GameId,
};
pub use forms::{Forms, GearForm, LeftOut};
pub use registry::{examples, heroes};
pub use ruleset::{Content, Ruleset};
