//! Pictures, kept as they were uploaded.

use rusqlite::{Connection, OptionalExtension, params};

use super::bin::UNUSED_PICTURES;
use super::{Id, fresh_secret};
use crate::error::{Error, Result};

/// Gives its key.
pub(crate) fn add(db: &Connection, campaign: Id, media_type: &str, bytes: &[u8]) -> Result<String> {
    let key = fresh_secret()?;
    db.execute(
        "INSERT INTO pictures (campaign, key, media_type, bytes) VALUES (?, ?, ?, ?)",
        params![campaign, key, media_type, bytes],
    )?;
    Ok(key)
}

/// Its media type and its bytes.
pub(crate) fn get(db: &Connection, campaign: Id, key: &str) -> Result<(String, Vec<u8>)> {
    let query = "SELECT media_type, bytes FROM pictures WHERE campaign = ? AND key = ?";
    let found = db.query_row(query, params![campaign, key], |row| row.try_into()).optional()?;
    found.ok_or_else(missing)
}

fn missing() -> Error {
    Error::missing("There is no such picture.")
}

/// For a player, to whom one under fog does not exist, unless a fight without fog shows it too.
pub(crate) fn get_unless_fogged(
    db: &Connection,
    campaign: Id,
    key: &str,
) -> Result<(String, Vec<u8>)> {
    let mut fogged = db.prepare_cached(
        "WITH over_it AS (
             SELECT seating ->> 'fog' IS TRUE AS fog, deleted OR seating ->> 'replay' AS closed
             FROM fights WHERE campaign = ?1 AND seating ->> '$.picture.url' LIKE '%/' || ?2)
         SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM over_it WHERE NOT fog AND NOT closed)
             AND (EXISTS (SELECT 1 FROM over_it WHERE fog)
                 OR EXISTS (SELECT 1 FROM documents WHERE campaign = ?1
                            AND staging ->> '$.picture.key' = ?2 AND body ->> 'fog' IS TRUE))",
    )?;
    if fogged.exists(params![campaign, key])? { Err(missing()) } else { get(db, campaign, key) }
}

/// Refuses to put a picture that has been erased under a map, as an undo in an open builder would.
pub(super) fn require(db: &Connection, campaign: Id, key: &str) -> Result<()> {
    let mut known = db.prepare_cached(
        "SELECT 1 FROM pictures WHERE campaign = ?1 AND key = ?2 UNION ALL
         SELECT 1 FROM documents WHERE campaign = ?1 AND staging ->> '$.picture.key' = ?2",
    )?;
    let gone = || Error::missing("That picture is no longer kept. Upload it again.");
    known.exists(params![campaign, key])?.then_some(()).ok_or_else(gone)
}

pub(super) fn erase_if_unused(db: &Connection, campaign: Id, key: &str) -> Result<()> {
    db.execute(&format!("DELETE {UNUSED_PICTURES} AND key = ?2"), params![campaign, key])?;
    Ok(())
}

pub(crate) fn copy_all(db: &Connection, from: Id, to: Id) -> Result<()> {
    db.execute(
        "INSERT INTO pictures (campaign, key, media_type, bytes)
         SELECT ?, key, media_type, bytes FROM pictures WHERE campaign = ?",
        [to, from],
    )?;
    Ok(())
}
