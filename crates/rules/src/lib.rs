//! The rules of both games. This crate is internal: use the `fracas` library, whose API is kept.

pub mod acid_age;
pub mod characters;
pub mod content;
pub mod files;
mod flaw;
mod games;
pub mod import;
pub mod map;
pub mod pwc;
pub mod rulebook;
mod setup;
pub mod words;

pub use flaw::Flaw;
pub use games::{Encounter, GameId};
pub use setup::{Entry, First, Label, MOST_FIGHTERS, Origin, Setup, Side, Tactics};
