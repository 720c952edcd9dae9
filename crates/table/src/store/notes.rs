//! The GM's own notes.

use fracas_campaign::{DocumentId, Subject};
use rusqlite::{Connection, OptionalExtension, params};
use serde::Serialize;

use super::Id;
use super::subjects::{self, IS_SUBJECT, columns};
use crate::error::Result;

pub(crate) const MAX_CHARACTERS: usize = 20_000;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Note {
    pub(crate) subject: Subject,
    /// The name of one of an encounter's rooms, or empty for the whole of the subject.
    pub(crate) room: String,
    pub(crate) text: String,
}

pub(crate) fn all(db: &Connection, campaign: Id) -> Result<Vec<Note>> {
    let mut query = db.prepare_cached(
        "SELECT document, creature, room, text FROM notes WHERE campaign = ? ORDER BY rowid",
    )?;
    let notes = query.query_map([campaign], |row| {
        Ok(Note { subject: subjects::read(row)?, room: row.get(2)?, text: row.get(3)? })
    })?;
    Ok(notes.collect::<Result<_, _>>()?)
}

/// Empty if there is none.
pub(crate) fn text(db: &Connection, campaign: Id, subject: &Subject, room: &str) -> Result<String> {
    let (document, creature) = columns(subject);
    let query = format!("SELECT text FROM notes WHERE {IS_SUBJECT} AND room = ?4");
    let text = db.query_row(&query, params![campaign, document, creature, room], |row| row.get(0));
    Ok(text.optional()?.unwrap_or_default())
}

/// An empty note is no note.
pub(crate) fn save(db: &Connection, campaign: Id, note: &Note) -> Result<()> {
    let (Note { room, text, .. }, (document, creature)) = (note, columns(&note.subject));
    let remove = format!("DELETE FROM notes WHERE {IS_SUBJECT} AND room = ?4");
    db.execute(&remove, params![campaign, document, creature, room])?;
    if !text.is_empty() {
        let values = params![campaign, document, creature, room, text];
        db.execute("INSERT INTO notes VALUES (?, ?, ?, ?, ?)", values)?;
    }
    Ok(())
}

/// Each subject is with its campaign.
pub(super) fn copy(db: &Connection, from: (Id, &Subject), to: (Id, &Subject)) -> Result<()> {
    let (old, new) = (columns(from.1), columns(to.1));
    db.execute(
        &format!("INSERT OR IGNORE INTO notes SELECT ?4, ?5, ?6, room, text FROM notes WHERE {IS_SUBJECT}"),
        params![from.0, old.0, old.1, to.0, new.0, new.1],
    )?;
    Ok(())
}

/// A zone has no id, so a new name in the place of one that has gone is taken for a rename. The
/// note on a zone that is removed stays, in case that is undone.
pub(super) fn follow_rooms(
    db: &Connection,
    encounter: DocumentId,
    old: &[&str],
    new: &[&str],
) -> Result<()> {
    let pairs = old.iter().zip(new).filter(|_| old.len() == new.len());
    for (was, is) in pairs.filter(|(was, is)| !new.contains(was) && !old.contains(is)) {
        let rename = "UPDATE OR IGNORE notes SET room = ? WHERE document = ? AND room = ?";
        db.execute(rename, params![is, encounter.0, was])?;
    }
    Ok(())
}
