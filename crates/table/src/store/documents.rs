//! A campaign's documents. A body is stored as JSON, in which a number in the place of a name is
//! another document's id.

use fracas_campaign::{Body, Document, DocumentId, Documents, Kind, PlayerId, Reference, Staging};
use fracas_games::GameId;
use rusqlite::{Connection, Params, Row, params};

use super::{Id, decoded, json, sequence, variant};
use crate::error::Result;

/// The `staging` of a document that has none.
const UNSTAGED: &str = "{}";

/// Every document, those in the bin too.
pub(crate) fn all(db: &Connection, campaign: Id) -> Result<Documents> {
    Ok(Documents::new(game(db, campaign)?, select(db, "", [campaign])?, next_id(db)?))
}

/// Those of some kinds, to be read and not changed. The party refers to nothing outside itself.
pub(crate) fn of_kinds(db: &Connection, campaign: Id, kinds: &[Kind]) -> Result<Documents> {
    let mut documents = Vec::new();
    for kind in kinds {
        documents.extend(select(db, "AND kind = ?", params![campaign, kind.key()])?);
    }
    Ok(Documents::new(game(db, campaign)?, documents, next_id(db)?))
}

/// One document and those that it refers to, to be read and not changed.
pub(crate) fn around(db: &Connection, campaign: Id, id: DocumentId) -> Result<Documents> {
    let by_id = |id: DocumentId| select(db, "AND id = ?", [campaign, id.0]);
    let (game, mut documents) = (game(db, campaign)?, by_id(id)?);
    let references = documents.iter().flat_map(|document| document.body.references(game));
    let referred: Vec<_> = references.filter_map(|(_, to)| to.document()).collect();
    for id in referred {
        documents.extend(by_id(id)?);
    }
    Ok(Documents::new(game, documents, next_id(db)?))
}

/// The id that the next document will have, in whichever campaign it is.
pub(crate) fn next_id(db: &Connection) -> Result<DocumentId> {
    Ok(DocumentId(sequence::last(db, "documents")? + 1))
}

fn game(db: &Connection, campaign: Id) -> Result<GameId> {
    let mut query = db.prepare_cached("SELECT game FROM campaigns WHERE id = ?")?;
    Ok(query.query_row([campaign], |row| variant(row, 0))?)
}

fn select(db: &Connection, condition: &str, values: impl Params) -> Result<Vec<Document>> {
    let mut query = db.prepare_cached(&format!(
        "SELECT id, kind, body, revision, player, staging, deleted FROM documents
         WHERE campaign = ? {condition}"
    ))?;
    Ok(query.query_map(values, read)?.collect::<Result<_, _>>()?)
}

fn read(row: &Row<'_>) -> rusqlite::Result<Document> {
    let is_staged = row.get_ref(5)?.as_str()? != UNSTAGED;
    Ok(Document {
        id: DocumentId(row.get(0)?),
        body: body(row, variant(row, 1)?, 2)?,
        revision: row.get(3)?,
        player: row.get::<_, Option<Id>>(4)?.map(PlayerId),
        staging: is_staged.then(|| json::<Staging>(row, 5)).transpose()?,
        deleted: row.get(6)?,
    })
}

pub(super) fn body(row: &Row<'_>, kind: Kind, column: usize) -> rusqlite::Result<Body<Reference>> {
    let mut text = serde_json::Deserializer::from_str(row.get_ref(column)?.as_str()?);
    decoded(column, Body::deserialize(kind, &mut text))
}

pub(super) fn erase(db: &Connection, id: DocumentId) -> Result<()> {
    db.prepare_cached("DELETE FROM documents WHERE id = ?")?.execute([id.0])?;
    Ok(())
}

pub(super) fn save(db: &Connection, campaign: Id, document: &Document) -> Result<()> {
    let Document { id, body, revision, player, staging, deleted } = document;
    let staging = staging.as_ref().map(serde_json::to_string).transpose()?;
    let mut upsert = db.prepare_cached(
        "INSERT INTO documents (id, campaign, kind, body, revision, player, staging, deleted)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
         ON CONFLICT (id) DO UPDATE
         SET body = ?4, revision = ?5, player = ?6, staging = ?7, deleted = ?8",
    )?;
    upsert.execute(params![
        id.0,
        campaign,
        body.kind().key(),
        serde_json::to_string(body)?,
        revision,
        player.map(|player| player.0),
        staging.as_deref().unwrap_or(UNSTAGED),
        deleted,
    ])?;
    Ok(())
}
