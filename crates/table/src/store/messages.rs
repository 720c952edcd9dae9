//! The chat.

use fracas_dice::Roll;
use rusqlite::{Connection, OptionalExtension, params};
use serde::{Deserialize, Serialize};

use super::{Id, json};
use crate::error::Result;

/// As a sender or a recipient. Anyone else is a player's id.
pub(crate) const GM: Id = 0;
/// A campaign keeps its latest.
pub(crate) const MAX_KEPT: u32 = 10_000;

/// The names are as they were when it was sent.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "MessageBody"))]
#[serde(default)]
pub(crate) struct Body {
    pub(crate) from: String,
    /// For a whisper.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) to: Option<String>,
    /// For a handout, its title.
    pub(crate) text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) roll: Option<Roll>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Message {
    pub(crate) id: Id,
    /// A player's id, or 0 for the GM.
    pub(crate) sender: Id,
    /// The same, for a whisper.
    pub(crate) recipient: Option<Id>,
    /// In seconds since 1970.
    pub(crate) made: i64,
    #[serde(flatten)]
    body: Body,
    /// The handout that it shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) handout: Option<Id>,
}

/// Those that `reader` may read from before an id, newest first.
pub(crate) fn latest(
    db: &Connection,
    campaign: Id,
    reader: Id,
    before: Id,
    count: u32,
) -> Result<Vec<Message>> {
    let mut query = db.prepare_cached(
        "SELECT messages.id, sender, recipient, made, body, handout, title
         FROM messages LEFT JOIN handouts ON handouts.id = handout
         WHERE messages.campaign = ?1 AND messages.id < ?3 AND deleted IS NOT TRUE
           AND (recipient IS NULL OR ?2 IN (sender, recipient))
         ORDER BY messages.id DESC LIMIT ?4",
    )?;
    let messages = query.query_map(params![campaign, reader, before, count], |row| {
        let (body, title): (Body, Option<String>) = (json(row, 4)?, row.get(6)?);
        Ok(Message {
            id: row.get(0)?,
            sender: row.get(1)?,
            recipient: row.get(2)?,
            made: row.get(3)?,
            body: Body { text: title.unwrap_or(body.text), ..body },
            handout: row.get(5)?,
        })
    })?;
    Ok(messages.collect::<Result<_, _>>()?)
}

/// Gives its id.
pub(crate) fn add(
    db: &Connection,
    campaign: Id,
    (sender, recipient): (Id, Option<Id>),
    body: &Body,
    handout: Option<Id>,
) -> Result<Id> {
    db.prepare_cached(
        "INSERT INTO messages (campaign, sender, recipient, made, body, handout)
         VALUES (?, ?, ?, unixepoch(), ?, ?)",
    )?
    .execute(params![campaign, sender, recipient, serde_json::to_string(body)?, handout])?;
    let id = db.last_insert_rowid();
    db.prepare_cached(
        "DELETE FROM messages WHERE campaign = ?1 AND id <=
         (SELECT id FROM messages WHERE campaign = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)",
    )?
    .execute(params![campaign, MAX_KEPT])?;
    Ok(id)
}

/// The GM may remove any that the GM can read, and a player their own, unless it is a roll that
/// they would like to make again. Gives who it was between.
pub(crate) fn remove(
    db: &Connection,
    campaign: Id,
    id: Id,
    by: Id,
) -> Result<Option<(Id, Option<Id>)>> {
    let remove = "DELETE FROM messages WHERE campaign = ?1 AND id = ?2
                  AND iif(?3 = ?4, ?4 IN (sender, coalesce(recipient, ?4)),
                                   sender = ?3 AND body -> 'roll' IS NULL)
                  RETURNING sender, recipient";
    Ok(db.query_row(remove, [campaign, id, by, GM], |row| row.try_into()).optional()?)
}
