//! The steps from an empty database to the present one. A released step is never edited: add
//! another.

use fracas_campaign::{Change, Document, DocumentId, Documents};
use fracas_files::spec::{BuiltInKeys, Fragment};
use fracas_games::GameId;
use rusqlite::{Row, Transaction, params};
use rusqlite_migration::{HookError, HookResult, M, Migrations};

use super::{Id, documents, json, variant};

/// The version of the present database.
pub(super) const LATEST: usize = 7;

pub(super) fn all() -> Migrations<'static> {
    let steps: [M; LATEST] = [
        M::up(include_str!("01-campaigns.sql")),
        M::up(include_str!("02-fights.sql")),
        M::up_with_hook(include_str!("03-references.sql"), link_documents),
        M::up(include_str!("04-requests.sql")),
        M::up(include_str!("05-secrets.sql")),
        M::up_with_hook(include_str!("06-travel.sql"), complete_copies),
        M::up(include_str!("07-table-talk.sql")),
    ];
    Migrations::new(steps.into())
}

/// It has its own queries, which must go on fitting the tables as they were at this step.
fn link_documents(db: &Transaction) -> HookResult {
    let read = |row: &Row<'_>| {
        Ok(Document {
            id: DocumentId(row.get(0)?),
            body: documents::body(row, variant(row, 1)?, 2)?,
            deleted: row.get(3)?,
            revision: 0,
            player: None,
            staging: None,
        })
    };
    let mut campaigns = db.prepare("SELECT id, game FROM campaigns")?;
    let mut select =
        db.prepare("SELECT id, kind, body, deleted FROM documents WHERE campaign = ?")?;
    let mut update = db.prepare("UPDATE documents SET body = ? WHERE id = ?")?;
    for campaign in campaigns.query_map([], |row| Ok((row.get::<_, Id>(0)?, variant(row, 1)?)))? {
        let (campaign, game) = campaign?;
        let stored = select.query_map([campaign], read)?.collect::<Result<Vec<_>, _>>()?;
        let by_name = Documents::new(game, stored, DocumentId(0));
        let mut by_id = by_name.clone();
        by_id.link();
        for change in by_id.changes_since(&by_name) {
            let Change::Saved(document) = change else { continue };
            let body = serde_json::to_string(&document.body);
            let body = body.map_err(|why| HookError::Hook(why.to_string()))?;
            update.execute(params![body, document.id.0])?;
        }
    }
    Ok(())
}

/// Built-in gear has these keys since this step, and so must its copies. A fight's are brought up to
/// date with the sheets', or it would take those for edited, and lose what it could redo.
fn complete_copies(db: &Transaction) -> HookResult {
    const KEYS: &[&str] = &["slots", "ammunition", "suits", "wears", "bundle"];
    const IN_GAME: &str = "campaign IN (SELECT id FROM campaigns WHERE game = ?)";
    let of_fights = format!("fight IN (SELECT id FROM fights WHERE {IN_GAME})");
    let places = [
        ("documents", "body", ["id", "campaign"], IN_GAME),
        ("fights", "seating", ["id", "campaign"], IN_GAME),
        ("records", "record", ["fight", "position"], &of_fights),
    ];
    for &game in GameId::ALL {
        let Some(keys) = BuiltInKeys::new(game, KEYS) else { continue };
        for (table, column, [first, second], condition) in places {
            let select =
                format!("SELECT {first}, {second}, {column} FROM {table} WHERE {condition}");
            let update =
                format!("UPDATE {table} SET {column} = ? WHERE {first} = ? AND {second} = ?");
            let complete = |row: &Row<'_>| {
                // One that cannot be read is left to fail by itself, and not stop the whole table.
                let completed = json::<Fragment>(row, 2).ok().and_then(|it| keys.added_to(&it));
                let at: (Id, Id) = (row.get(0)?, row.get(1)?);
                Ok(completed.map(|body| (at, body)))
            };
            let mut select = db.prepare(&select)?;
            let completed = select.query_map([game.key()], complete)?.filter_map(Result::transpose);
            for (at, body) in completed.collect::<Result<Vec<_>, _>>()? {
                let body = serde_json::to_string(&body);
                let body = body.map_err(|why| HookError::Hook(why.to_string()))?;
                db.execute(&update, params![body, at.0, at.1])?;
            }
        }
    }
    Ok(())
}
