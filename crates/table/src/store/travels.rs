//! Each campaign's land, trek, store and journal, which are kept whole.

use fracas_campaign::Travel;
use rusqlite::{Connection, OptionalExtension, params};

use super::{Id, json};
use crate::error::Result;

pub(super) fn get(db: &Connection, campaign: Id) -> Result<Travel> {
    let mut query = db.prepare_cached("SELECT body FROM travels WHERE campaign = ?")?;
    Ok(query.query_row([campaign], |row| json(row, 0)).optional()?.unwrap_or_default())
}

pub(super) fn save(db: &Connection, campaign: Id, travel: &Travel) -> Result<()> {
    let mut upsert = db.prepare_cached(
        "INSERT INTO travels VALUES (?1, ?2) ON CONFLICT (campaign) DO UPDATE SET body = ?2",
    )?;
    upsert.execute(params![campaign, serde_json::to_string(travel)?])?;
    Ok(())
}

/// Whether a meeting's fight is neither finished nor in the bin.
pub(crate) fn is_under_way(db: &Connection, campaign: Id, fight: Id) -> Result<bool> {
    let find = "SELECT 1 FROM fights
                WHERE campaign = ? AND id = ? AND NOT deleted AND seating ->> 'finished' IS NOT TRUE";
    Ok(db.prepare_cached(find)?.exists([campaign, fight])?)
}
