//! The built-in content, the rulebook, and characters between fights.

mod characters;
mod checks;
mod packs;
mod rulebook;

use fracas_engine::Side;
use fracas_files::Library;
use fracas_games::characters::Character;
use fracas_games::{GameId, acid_age, pwc};
use fracas_testing::{ACID_AGE, PWC};
use serde_json::Value;

/// A character written as it would be under `[[heroes]]`.
fn character(game: GameId, keys: Value) -> Character {
    let fighters = Library::built_in(game).fighters(&keys, Side::Heroes).unwrap();
    Character::from_value(game, &fighters[0]).unwrap()
}

fn keys(character: &Character) -> Value {
    serde_json::to_value(character).unwrap()
}

fn pwc_sheet(character: &Character) -> &pwc::Sheet {
    &character.downcast::<pwc::Pwc>().unwrap().sheet
}

fn acid_sheet(character: &Character) -> &acid_age::Sheet {
    &character.downcast::<acid_age::AcidAge>().unwrap().sheet
}
