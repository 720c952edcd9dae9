//! What portraits and notes have in common: each is of a subject, and follows it about.

use std::collections::BTreeSet;

use fracas_campaign::{Change, DocumentId, Documents, Kind, Outcome, Reference, Subject};
use fracas_engine::Side;
use fracas_files::spec::EncounterSpec;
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

/// Each subject is with its campaign. What the second has already is kept.
fn copy(db: &Connection, from: (Id, &Subject), to: (Id, &Subject)) -> Result<()> {
    portraits::copy(db, from, to).and_then(|()| notes::copy(db, from, to))
}

/// The old and new subjects of the entries whose own names have changed. An entry has no id, so this
/// goes by its place. The old name keeps what it had, since other encounters may use it.
fn renamed(old: &EncounterSpec<Reference>, new: &EncounterSpec<Reference>) -> Vec<[Subject; 2]> {
    let sides = Side::BOTH.map(|side| (old.side(side), new.side(side)));
    let in_step = sides.into_iter().filter(|(old, new)| old.len() == new.len());
    let pairs = in_step.flat_map(|(old, new)| {
        let is_gone = |name| new.iter().all(|it| it.name.as_ref() != Some(name));
        old.iter().zip(new).filter_map(move |(was, is)| {
            let names = [was.name.as_ref().filter(|&it| is_gone(it))?, is.name.as_ref()?];
            (was.creature == is.creature).then(|| names.map(|name| Subject::named(name)))
        })
    });
    pairs.collect()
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
        copy(db, (from.0, &old), (to.0, &new))?;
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
                    for [was, is] in renamed(old, new) {
                        copy(db, (campaign, &was), (campaign, &is))?;
                    }
                }
            }
            (Err(_), Some(original)) => {
                copy(db, (campaign, &original), (campaign, &subject))?;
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
