//! What a campaign's bin holds beside its documents: deleted fights and handouts, and pictures that
//! nothing shows.

use rusqlite::{Connection, Params};
use serde::{Deserialize, Serialize};

use super::Id;
use crate::error::{Error, Result};
use crate::hash::hash;

/// The pictures of campaign `?1` that nothing shows, in the bin or out of it.
pub(super) const UNUSED_PICTURES: &str = "
    FROM pictures WHERE campaign = ?1
    AND NOT EXISTS (SELECT 1 FROM documents
                    WHERE campaign = ?1 AND staging ->> '$.picture.key' = pictures.key)
    AND NOT EXISTS (SELECT 1 FROM fights
                    WHERE campaign = ?1 AND seating ->> '$.picture.url' LIKE '%/' || pictures.key)
    AND NOT EXISTS (SELECT 1 FROM portraits WHERE campaign = ?1 AND picture = pictures.key)
    AND NOT EXISTS (SELECT 1 FROM handouts WHERE campaign = ?1 AND picture = pictures.key)";

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct DeletedFight {
    id: Id,
    name: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct DeletedHandout {
    id: Id,
    title: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct UnusedPictures {
    count: u32,
    bytes: i64,
}

/// Stands for what a bin holds, and differs when that does.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct BinRevision(u32);

impl BinRevision {
    pub(crate) fn of_campaign(db: &Connection, campaign: Id) -> Result<Self> {
        let held = format!(
            "SELECT 'document ' || id FROM documents WHERE campaign = ?1 AND deleted
             UNION SELECT 'fight ' || id FROM fights WHERE campaign = ?1 AND deleted
             UNION SELECT 'handout ' || id FROM handouts WHERE campaign = ?1 AND deleted
             UNION SELECT key {UNUSED_PICTURES} ORDER BY 1"
        );
        Self::of(db, &held, [campaign])
    }

    pub(crate) fn of_deleted_campaigns(db: &Connection) -> Result<Self> {
        Self::of(db, "SELECT 'campaign ' || id FROM campaigns WHERE deleted ORDER BY 1", [])
    }

    fn of(db: &Connection, query: &str, values: impl Params) -> Result<Self> {
        let mut query = db.prepare(query)?;
        let held = query.query_map(values, |row| row.get(0))?;
        let held: Vec<String> = held.collect::<Result<_, _>>()?;
        Ok(Self(hash(held) as u32))
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct SeenBin {
    /// That of the bin that you saw. If it has changed since, nothing is erased.
    revision: Option<BinRevision>,
}

impl SeenBin {
    pub(crate) fn require(&self, present: BinRevision) -> Result<()> {
        if self.revision.is_none_or(|seen| seen == present) {
            return Ok(());
        }
        Err(Error::conflict("The bin has just changed, so nothing was erased. Look again."))
    }
}

/// Newest first.
pub(crate) fn fights(db: &Connection, campaign: Id) -> Result<Vec<DeletedFight>> {
    let mut query =
        db.prepare("SELECT id, name FROM fights WHERE campaign = ? AND deleted ORDER BY id DESC")?;
    let read = query
        .query_map([campaign], |row| Ok(DeletedFight { id: row.get(0)?, name: row.get(1)? }))?;
    Ok(read.collect::<Result<_, _>>()?)
}

/// Newest first.
pub(crate) fn handouts(db: &Connection, campaign: Id) -> Result<Vec<DeletedHandout>> {
    let deleted = super::handouts::all(db, campaign)?.into_iter().filter(|it| it.deleted);
    Ok(deleted.map(|it| DeletedHandout { id: it.id, title: it.title }).collect())
}

pub(crate) fn pictures(db: &Connection, campaign: Id) -> Result<UnusedPictures> {
    let query = format!("SELECT count(*), coalesce(sum(length(bytes)), 0) {UNUSED_PICTURES}");
    Ok(db.query_row(&query, [campaign], |row| {
        Ok(UnusedPictures { count: row.get(0)?, bytes: row.get(1)? })
    })?)
}

/// Erases the deleted fights and handouts, and then the pictures that are left unused.
pub(crate) fn empty(db: &Connection, campaign: Id) -> Result<()> {
    db.execute("DELETE FROM fights WHERE campaign = ? AND deleted", [campaign])?;
    db.execute("DELETE FROM handouts WHERE campaign = ? AND deleted", [campaign])?;
    db.execute(&format!("DELETE {UNUSED_PICTURES}"), [campaign])?;
    Ok(())
}
