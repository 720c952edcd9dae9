//! Which picture each character or creature has.

use std::collections::BTreeMap;

use fracas_campaign::Subject;
use rusqlite::{Connection, OptionalExtension, params};

use super::subjects::{self, IS_SUBJECT, columns};
use super::{Id, pictures};
use crate::error::Result;

/// The key of each one's picture.
pub(crate) fn all(db: &Connection, campaign: Id) -> Result<BTreeMap<Subject, String>> {
    let mut query =
        db.prepare_cached("SELECT document, creature, picture FROM portraits WHERE campaign = ?")?;
    let portraits = query.query_map([campaign], |row| Ok((subjects::read(row)?, row.get(2)?)))?;
    Ok(portraits.collect::<Result<_, _>>()?)
}

/// The picture that it had is erased, or a player could fill the disk with them.
pub(crate) fn set(
    db: &Connection,
    campaign: Id,
    subject: &Subject,
    picture: Option<&str>,
) -> Result<()> {
    let (document, creature) = columns(subject);
    let remove = format!("DELETE FROM portraits WHERE {IS_SUBJECT} RETURNING picture");
    let old = db.query_row(&remove, params![campaign, document, creature], |row| row.get(0));
    let old: Option<String> = old.optional()?;
    if let Some(picture) = picture {
        let values = params![campaign, document, creature, picture];
        db.execute("INSERT INTO portraits VALUES (?, ?, ?, ?)", values)?;
    }
    old.map_or(Ok(()), |old| pictures::erase_if_unused(db, campaign, &old))
}

/// Each subject is with its campaign.
pub(super) fn copy(db: &Connection, from: (Id, &Subject), to: (Id, &Subject)) -> Result<()> {
    let (old, new) = (columns(from.1), columns(to.1));
    db.execute(
        &format!(
            "INSERT OR IGNORE INTO portraits
             SELECT ?4, ?5, ?6, picture FROM portraits WHERE {IS_SUBJECT}"
        ),
        params![from.0, old.0, old.1, to.0, new.0, new.1],
    )?;
    Ok(())
}
