//! What portraits and notes have in common: each is of a subject, and follows it about.

use std::collections::BTreeSet;

use fracas_campaign::{Change, DocumentId, Documents, Kind, Outcome, Subject};
use rusqlite::{Connection, Row};

use super::{Id, notes, portraits};
use crate::error::Result;

/// Matches the subject whose [`columns`] are `?2` and `?3`, in campaign `?1`.
pub(super) const IS_SUBJECT: &str = "campaign = ?1 AND document IS ?2 AND creature IS ?3";

pub(super) fn columns(subject: &Subject) -> (Option<Id>, Option<&str>) {
    (subject.document().map(|id| id.0), subject.creature())
}

/// From the first two columns.
pub(super) fn read(row: &Row<'_>) -> rusqlite::Result<Subject> {
    match row.get(0)? {
        Some(id) => Ok(Subject::Document(DocumentId(id))),
        None => row.get(1).map(Subject::Creature),
    }
}

/// For a copy of a campaign, whose documents are the live ones of the original, in order.
pub(crate) fn copy_subjects(
    db: &Connection,
    from: (Id, &Documents),
    to: (Id, &Documents),
) -> Result<()> {
    let live = from.1.all().filter(|it| !it.deleted).zip(to.1.all());
    let documents = live.map(|(old, new)| [old, new].map(|it| Subject::Document(it.id)));
    let noted = notes::all(db, from.0)?.into_iter().map(|note| note.subject);
    let creatures: BTreeSet<_> = noted.chain(portraits::all(db, from.0)?.into_keys()).collect();
    let creatures = creatures.into_iter().filter(|it| it.creature().is_some());
    for [old, new] in documents.chain(creatures.map(|it| [it.clone(), it])) {
        portraits::copy(db, (from.0, &old), (to.0, &new))?;
        notes::copy(db, (from.0, &old), (to.0, &new))?;
    }
    Ok(())
}

/// After a command. A copy has the portrait and the notes of its `original`, and the campaign's own
/// version of a creature has the note on the game's.
pub(crate) fn follow_changes(
    db: &Connection,
    campaign: Id,
    before: &Documents,
    outcome: &Outcome,
    original: Option<DocumentId>,
) -> Result<()> {
    for change in &outcome.changes {
        let Change::Saved(document) = change else { continue };
        let subject = Subject::Document(document.id);
        match (before.get(document.id), original.map(Subject::Document)) {
            (Ok(old), _) => {
                if let Some((old, new)) = old.body.encounter().zip(document.body.encounter()) {
                    notes::follow_rooms(db, document.id, &old.zones(), &new.zones())?;
                }
            }
            (Err(_), Some(original)) => {
                portraits::copy(db, (campaign, &original), (campaign, &subject))?;
                notes::copy(db, (campaign, &original), (campaign, &subject))?;
            }
            (Err(_), None) if document.kind() == Kind::Creature => {
                let namesake = before.creature_named(document.name());
                notes::copy(db, (campaign, &namesake), (campaign, &subject))?;
            }
            (Err(_), None) => {}
        }
    }
    Ok(())
}
