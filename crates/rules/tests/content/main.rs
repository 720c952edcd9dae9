//! The built-in content, the rulebook, and characters between fights.

mod characters;
mod checks;
mod packs;
mod rulebook;

use fracas_rules::GameId;
use fracas_rules::characters::Character;
use fracas_rules::files::Library;
use fracas_rules::{Side, acid_age, pwc};
use serde_json::Value;

const PWC: GameId = GameId::of::<fracas_games::pwc::Pwc>();
const ACID_AGE: GameId = GameId::of::<fracas_games::acid_age::AcidAge>();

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
