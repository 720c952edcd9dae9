//! The steps from an empty database to the present one. A released step is never edited: add
//! another.

use fracas_campaign::{Change, Document, DocumentId, Documents, Kind};
use fracas_files::spec::{BuiltInKeys, Fragment};
use fracas_games::GameId;
use rusqlite::{Row, Transaction, params};
use rusqlite_migration::{HookError, HookResult, M, Migrations};

use super::{Id, documents, json, variant};

/// The version of the present database.
pub(super) const LATEST: usize = 6;

pub(super) fn all() -> Migrations<'static> {
    let steps: [M; LATEST] = [
        M::up(include_str!("01-campaigns.sql")),
        M::up(include_str!("02-fights.sql")),
        M::up_with_hook(include_str!("03-references.sql"), link_documents),
        M::up(include_str!("04-requests.sql")),
        M::up(include_str!("05-secrets.sql")),
        M::up_with_hook(include_str!("06-travel.sql"), complete_copies),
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

/// Sheets hold copies of built-in gear, which has these keys since this step.
fn complete_copies(db: &Transaction) -> HookResult {
    const KEYS: &[&str] = &["slots", "ammunition", "suits", "wears", "bundle"];
    let mut select = db.prepare(
        "SELECT documents.id, kind, body FROM documents JOIN campaigns ON campaigns.id = campaign
         WHERE game = ?",
    )?;
    let mut update = db.prepare("UPDATE documents SET body = ? WHERE id = ?")?;
    let read = |row: &Row<'_>| Ok((row.get(0)?, variant(row, 1)?, json(row, 2)?));
    for &game in GameId::ALL {
        let stored: Vec<(Id, Kind, Fragment)> =
            select.query_map([game.key()], read)?.collect::<Result<_, _>>()?;
        if stored.is_empty() {
            continue;
        }
        let keys = BuiltInKeys::new(game, KEYS);
        for (id, kind, before) in stored {
            let after = match kind {
                Kind::Character | Kind::Follower | Kind::Creature => keys.in_fighter(&before),
                Kind::Gear => keys.in_gear(&before),
                Kind::Encounter => keys.in_encounter(&before),
            };
            if after != before {
                let body = serde_json::to_string(&after);
                update
                    .execute(params![body.map_err(|why| HookError::Hook(why.to_string()))?, id])?;
            }
        }
    }
    Ok(())
}
