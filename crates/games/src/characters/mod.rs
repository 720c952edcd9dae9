//! Characters between fights, in any game: making them, growing them, their sheets and their rolls.
//!
//! This is the face that callers use. What is defined here is what needs the list of games: a
//! recipe or a growth is read before its game is known, so its keys are those of every game.

mod growth_json;
mod key;
mod recipe_json;

pub use crate::any::{Catalog, Character, StartingRecipes};
pub use crate::character_rules::*;
