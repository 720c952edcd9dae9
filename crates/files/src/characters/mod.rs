//! What characters need of files: the gear that they choose from, their own files, and the
//! bestiary's list of all that can be named.

mod bestiary;
mod catalog;
mod rewrite;

pub use bestiary::BestiaryEntry;
use fracas_games::Character;
pub use rewrite::rewrite_character;
use serde_json::Value;

use crate::Table;
use crate::draft::{Draft, Library};
use crate::source::Problems;
use crate::vocabulary::FileKind;

impl Draft {
    /// Only built-in gear goes by its name, so that the file needs no pack beside it.
    pub fn of_character(character: &Character) -> Result<Self, Problems> {
        let game = character.game();
        let mut keys = Table::from_iter([("game".to_owned(), game.key().into())]);
        if let Value::Object(sheet) = Library::built_in(game).shorten(&keys_of(character)) {
            keys.extend(sheet);
        }
        Self::from_json(&keys.into(), FileKind::Character)
    }
}

fn keys_of(character: &Character) -> Value {
    serde_json::to_value(character).expect("a sheet is plain data")
}
