//! Campaigns.

use fracas_rules::GameId;
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::Serialize;

use super::{Id, Keys, fresh_secret, json, variant};
use crate::error::{Error, Result};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Campaign {
    pub(crate) id: Id,
    pub(crate) game: GameId,
    pub(crate) name: String,
    /// The switches that differ from the game's own.
    pub(crate) rules: Keys,
    pub(crate) deleted: bool,
    #[serde(skip)]
    pub(crate) invitation: String,
}

const SELECT: &str = "SELECT id, game, name, rules, deleted, invitation FROM campaigns";

fn read(row: &Row<'_>) -> rusqlite::Result<Campaign> {
    Ok(Campaign {
        id: row.get(0)?,
        game: variant(row, 1)?,
        name: row.get(2)?,
        rules: json(row, 3)?,
        deleted: row.get(4)?,
        invitation: row.get(5)?,
    })
}

/// Every campaign, the deleted ones included.
pub(crate) fn list(db: &Connection) -> Result<Vec<Campaign>> {
    let mut query = db.prepare_cached(&format!("{SELECT} ORDER BY id"))?;
    Ok(query.query_map([], read)?.collect::<Result<_, _>>()?)
}

pub(crate) fn get(db: &Connection, id: Id) -> Result<Campaign> {
    let mut query = db.prepare_cached(&format!("{SELECT} WHERE id = ?"))?;
    query.query_row([id], read).optional()?.ok_or(Error::missing("There is no such campaign."))
}

pub(crate) fn inviting(db: &Connection, invitation: &str) -> Result<Campaign> {
    let mut query = db.prepare_cached(&format!("{SELECT} WHERE invitation = ? AND NOT deleted"))?;
    query.query_row([invitation], read).optional()?.ok_or_else(Error::no_link)
}

pub(crate) fn add(db: &Connection, game: GameId, name: &str, rules: &Keys) -> Result<Campaign> {
    db.execute(
        "INSERT INTO campaigns (game, name, rules, invitation) VALUES (?, ?, ?, ?)",
        params![game.key(), name, serde_json::to_string(rules)?, fresh_secret()?],
    )?;
    get(db, db.last_insert_rowid())
}

pub(crate) fn save(db: &Connection, campaign: &Campaign) -> Result<()> {
    let Campaign { id, name, rules, deleted, invitation, .. } = campaign;
    db.execute(
        "UPDATE campaigns SET name = ?, rules = ?, deleted = ?, invitation = ? WHERE id = ?",
        params![name, serde_json::to_string(rules)?, deleted, invitation, id],
    )?;
    Ok(())
}

/// Deletes for good the campaigns that are in the bin, with everything in them.
pub(crate) fn empty_bin(db: &Connection) -> Result<()> {
    db.execute("DELETE FROM campaigns WHERE deleted", [])?;
    Ok(())
}
