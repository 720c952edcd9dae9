//! What a campaign is made of: its characters, followers, creatures, gear and encounters.

use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Id, Keys, json, variant};
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    Character,
    Follower,
    Creature,
    /// A pack's weapons, items, spells, powers and ancestries.
    Gear,
    Encounter,
}

impl Kind {
    pub(crate) const fn key(self) -> &'static str {
        match self {
            Self::Character => "character",
            Self::Follower => "follower",
            Self::Creature => "creature",
            Self::Gear => "gear",
            Self::Encounter => "encounter",
        }
    }

    /// Whether players may see it.
    pub(crate) const fn in_party(self) -> bool {
        matches!(self, Self::Character | Self::Follower)
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Document {
    pub(crate) id: Id,
    pub(crate) kind: Kind,
    /// The body's `name`.
    pub(crate) name: String,
    pub(crate) body: Keys,
    /// Goes up with each change.
    pub(crate) revision: i64,
    pub(crate) player: Option<Id>,
    #[serde(skip_serializing_if = "Keys::is_empty")]
    pub(crate) staging: Keys,
    pub(crate) deleted: bool,
}

const SELECT: &str =
    "SELECT id, kind, body, revision, player, staging, deleted FROM documents WHERE campaign = ?";

pub(crate) fn name_in(body: &Keys) -> &str {
    body.get("name").and_then(Value::as_str).unwrap_or_default()
}

fn read(row: &Row<'_>) -> rusqlite::Result<Document> {
    let body = json(row, 2)?;
    Ok(Document {
        id: row.get(0)?,
        kind: variant(row, 1)?,
        name: name_in(&body).to_owned(),
        body,
        revision: row.get(3)?,
        player: row.get(4)?,
        staging: json(row, 5)?,
        deleted: row.get(6)?,
    })
}

/// Those of one kind that are not deleted, oldest first.
pub(crate) fn list(db: &Connection, campaign: Id, kind: Kind) -> Result<Vec<Document>> {
    let mut query =
        db.prepare_cached(&format!("{SELECT} AND kind = ? AND NOT deleted ORDER BY id"))?;
    Ok(query.query_map(params![campaign, kind.key()], read)?.collect::<Result<_, _>>()?)
}

/// Those of every kind, the deleted ones included, oldest first.
pub(crate) fn all(db: &Connection, campaign: Id) -> Result<Vec<Document>> {
    let mut query = db.prepare_cached(&format!("{SELECT} ORDER BY id"))?;
    Ok(query.query_map([campaign], read)?.collect::<Result<_, _>>()?)
}

pub(crate) fn missing() -> Error {
    Error::missing("There is no such thing in this campaign.")
}

/// Finds a deleted one too.
pub(crate) fn get(db: &Connection, campaign: Id, id: Id) -> Result<Document> {
    let mut query = db.prepare_cached(&format!("{SELECT} AND id = ?"))?;
    query.query_row([campaign, id], read).optional()?.ok_or_else(missing)
}

pub(crate) fn add(db: &Connection, campaign: Id, kind: Kind, body: &Keys) -> Result<Document> {
    db.prepare_cached("INSERT INTO documents (campaign, kind, body) VALUES (?, ?, ?)")?
        .execute(params![campaign, kind.key(), serde_json::to_string(body)?])?;
    get(db, campaign, db.last_insert_rowid())
}

pub(crate) fn replace(db: &Connection, id: Id, body: &Keys) -> Result<()> {
    set(db, id, "body", serde_json::to_string(body)?)
}

pub(crate) fn stage(db: &Connection, id: Id, staging: &Keys) -> Result<()> {
    set(db, id, "staging", serde_json::to_string(staging)?)
}

pub(crate) fn assign(db: &Connection, id: Id, player: Option<Id>) -> Result<()> {
    set(db, id, "player", player)
}

/// Puts it in the bin.
pub(crate) fn discard(db: &Connection, id: Id) -> Result<()> {
    set(db, id, "deleted", true)
}

pub(crate) fn restore(db: &Connection, id: Id) -> Result<()> {
    set(db, id, "deleted", false)
}

fn set(db: &Connection, id: Id, column: &'static str, value: impl rusqlite::ToSql) -> Result<()> {
    let update = format!("UPDATE documents SET {column} = ?, revision = revision + 1 WHERE id = ?");
    db.prepare_cached(&update)?.execute(params![value, id])?;
    Ok(())
}

/// Deletes for good whatever is in a campaign's bin.
pub(crate) fn empty_bin(db: &Connection, campaign: Id) -> Result<()> {
    db.execute("DELETE FROM documents WHERE campaign = ? AND deleted", [campaign])?;
    Ok(())
}
