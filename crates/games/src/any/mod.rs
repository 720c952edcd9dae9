//! The engine's generic types with their game erased, so that code above the registry is written
//! and compiled once. Each wraps a trait object that any [`Ruleset`](crate::Ruleset) implements.
//! Nothing here knows a rule of any game.

mod catalog;
mod character;
mod character_rules;
mod encounter;
mod fight;
mod game;
mod lone_entry;
mod position;
mod travel;

pub use catalog::{Catalog, StartingRecipes};
pub use character::Character;
pub use encounter::{AnyEncounter, ErasedEncounter};
/// Typed data of any game, which can only be written out.
pub use erased_serde::Serialize as AnySerialize;
pub use fight::{AnyFight, ErasedFight};
pub use game::{Example, GameId};
pub use position::AnyPosition;
pub use travel::AnyTravel;
