//! The people at the table, and the secrets in their links.

use fracas_campaign::DocumentId;
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::Serialize;

use super::{Id, fresh_secret, json};
use crate::error::{Error, Result};

pub(crate) const MAX_PLAYERS: usize = 50;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Player {
    pub(crate) id: Id,
    pub(crate) campaign: Id,
    pub(crate) name: String,
    /// The documents of the characters that they play.
    pub(crate) characters: Vec<DocumentId>,
    #[serde(skip)]
    pub(crate) secret: String,
}

impl Player {
    /// No player has this id, and nor has the GM in the chat.
    const NOBODY: Id = -1;

    pub(crate) fn nobody(campaign: Id) -> Self {
        let (name, characters, secret) = ("Screen".to_owned(), Vec::new(), String::new());
        Self { id: Self::NOBODY, campaign, name, characters, secret }
    }

    pub(crate) fn is_nobody(&self) -> bool {
        self.id == Self::NOBODY
    }
}

const SELECT: &str = "SELECT id, campaign, name, secret,
    (SELECT json_group_array(id) FROM documents WHERE player = players.id AND NOT deleted)
    FROM players";

fn read(row: &Row<'_>) -> rusqlite::Result<Player> {
    Ok(Player {
        id: row.get(0)?,
        campaign: row.get(1)?,
        name: row.get(2)?,
        secret: row.get(3)?,
        characters: json(row, 4)?,
    })
}

pub(crate) fn list(db: &Connection, campaign: Id) -> Result<Vec<Player>> {
    let mut query = db.prepare_cached(&format!("{SELECT} WHERE campaign = ? ORDER BY id"))?;
    Ok(query.query_map([campaign], read)?.collect::<Result<_, _>>()?)
}

pub(crate) fn get(db: &Connection, campaign: Id, id: Id) -> Result<Player> {
    let mut query = db.prepare_cached(&format!("{SELECT} WHERE campaign = ? AND id = ?"))?;
    let player = query.query_row([campaign, id], read).optional()?;
    player.ok_or(Error::missing("There is no such player."))
}

pub(crate) fn holding(db: &Connection, secret: &str) -> Result<Option<Player>> {
    let mut query = db.prepare_cached(&format!("{SELECT} WHERE secret = ?"))?;
    Ok(query.query_row([secret], read).optional()?)
}

pub(crate) fn add(db: &Connection, campaign: Id, name: &str) -> Result<Player> {
    db.execute(
        "INSERT INTO players (campaign, name, secret) VALUES (?, ?, ?)",
        params![campaign, name, fresh_secret()?],
    )?;
    get(db, campaign, db.last_insert_rowid())
}

pub(crate) fn save(db: &Connection, player: &Player) -> Result<()> {
    let values = params![player.name, player.secret, player.id];
    db.execute("UPDATE players SET name = ?, secret = ? WHERE id = ?", values)?;
    Ok(())
}

/// Their characters stay in the party.
pub(crate) fn remove(db: &Connection, player: &Player) -> Result<()> {
    db.execute("DELETE FROM players WHERE id = ?", [player.id])?;
    Ok(())
}

/// None until the first start has made one.
pub(crate) fn gm_secret(db: &Connection) -> Result<Option<String>> {
    Ok(db.prepare_cached("SELECT secret FROM gm")?.query_row([], |row| row.get(0)).optional()?)
}

pub(crate) fn renew_gm_secret(db: &Connection) -> Result<String> {
    let secret = fresh_secret()?;
    db.execute("DELETE FROM gm", [])?;
    db.execute("INSERT INTO gm (secret) VALUES (?)", [&secret])?;
    Ok(secret)
}
