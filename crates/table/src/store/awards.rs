//! What the GM has lately given to characters, so that their players hear of it even if their
//! phones were asleep.

use fracas_campaign::DocumentId;
use rusqlite::{Connection, params};
use serde::Serialize;

use super::Id;
use crate::error::Result;

/// After this it is no longer news.
const MAX_SECONDS: u32 = 24 * 60 * 60;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Award {
    id: Id,
    character: Id,
    /// A sentence.
    text: String,
}

pub(crate) fn add(db: &Connection, character: DocumentId, text: &str) -> Result<()> {
    db.execute("DELETE FROM awards WHERE made < unixepoch() - ?", [MAX_SECONDS])?;
    let insert = "INSERT INTO awards (character, text, made) VALUES (?, ?, unixepoch())";
    db.execute(insert, params![character.0, text])?;
    Ok(())
}

/// Newest first.
pub(crate) fn of_player(db: &Connection, player: Id) -> Result<Vec<Award>> {
    let mut query = db.prepare_cached(
        "SELECT awards.id, character, text FROM awards JOIN documents ON documents.id = character
         WHERE player = ? AND NOT deleted AND made >= unixepoch() - ?
         ORDER BY awards.id DESC LIMIT 8",
    )?;
    let awards = query.query_map(params![player, MAX_SECONDS], |row| {
        Ok(Award { id: row.get(0)?, character: row.get(1)?, text: row.get(2)? })
    })?;
    Ok(awards.collect::<Result<_, _>>()?)
}
