//! Opening stored fights, whose setups are held to the same keys and ranges as any file.

use fracas_engine::fight::{Refused, saved_game};
use fracas_games::{AnyFight, GameId};

use crate::vocabulary::vocabulary;

/// Opens the JSON of a whole saved fight.
pub fn load_fight(json: &str) -> Result<AnyFight, Refused> {
    let game: GameId = saved_game(json)?;
    game.load_fight(json, vocabulary(game))
}

/// Opens stored records with the first `head` of them in force.
pub fn resume_fight(
    game: GameId,
    seed: u64,
    records: &[String],
    head: usize,
) -> Result<AnyFight, Refused> {
    game.resume_fight(seed, records, head, vocabulary(game))
}
