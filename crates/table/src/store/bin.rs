//! What a campaign's bin holds beside its documents: deleted fights, and pictures that nothing shows.

use rusqlite::Connection;
use serde::Serialize;

use super::Id;
use crate::error::Result;

/// The pictures of campaign `?1` that are under no encounter and no fight, in the bin or out of it.
const UNUSED_PICTURES: &str = "
    FROM pictures WHERE campaign = ?1
    AND NOT EXISTS (SELECT 1 FROM documents
                    WHERE campaign = ?1 AND staging ->> '$.picture.key' = pictures.key)
    AND NOT EXISTS (SELECT 1 FROM fights
                    WHERE campaign = ?1 AND seating ->> '$.picture.url' LIKE '%/' || pictures.key)";

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct DeletedFight {
    id: Id,
    name: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct UnusedPictures {
    count: u32,
    bytes: i64,
}

/// Newest first.
pub(crate) fn fights(db: &Connection, campaign: Id) -> Result<Vec<DeletedFight>> {
    let mut query =
        db.prepare("SELECT id, name FROM fights WHERE campaign = ? AND deleted ORDER BY id DESC")?;
    let read = query
        .query_map([campaign], |row| Ok(DeletedFight { id: row.get(0)?, name: row.get(1)? }))?;
    Ok(read.collect::<Result<_, _>>()?)
}

pub(crate) fn pictures(db: &Connection, campaign: Id) -> Result<UnusedPictures> {
    let query = format!("SELECT count(*), coalesce(sum(length(bytes)), 0) {UNUSED_PICTURES}");
    Ok(db.query_row(&query, [campaign], |row| {
        Ok(UnusedPictures { count: row.get(0)?, bytes: row.get(1)? })
    })?)
}

/// Erases the deleted fights, and then the pictures that are left unused.
pub(crate) fn empty(db: &Connection, campaign: Id) -> Result<()> {
    db.execute("DELETE FROM fights WHERE campaign = ? AND deleted", [campaign])?;
    db.execute(&format!("DELETE {UNUSED_PICTURES}"), [campaign])?;
    Ok(())
}
