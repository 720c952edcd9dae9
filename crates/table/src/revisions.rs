//! A change that names the documents which its sender was looking at is done only if they are still
//! as they were. This stands in front of every route.

use axum::extract::Request;
use axum::middleware::Next;
use axum::response::Response;
use fracas_campaign::Kind;
use rusqlite::{Connection, OptionalExtension};

use crate::access::{Caller, Role};
use crate::error::{Error, Result};
use crate::store::{Id, variant, with_first_write};

pub(crate) const HEADER: &str = "Fracas-Revisions";

pub(crate) async fn require_current(
    caller: Caller,
    request: Request,
    next: Next,
) -> Result<Response> {
    let Some(header) = request.headers().get(HEADER) else { return Ok(next.run(request).await) };
    let unreadable = || Error::bad(format!("{HEADER} is documents and revisions: `12=3, 14=7`."));
    let seen = header.to_str().ok().and_then(parse).ok_or_else(unreadable)?;
    let check = move |db: &Connection| {
        let roles = caller.roles(db)?;
        seen.iter().try_for_each(|&(id, revision)| require_at(db, &roles, id, revision))
    };
    Ok(with_first_write(check, next.run(request)).await)
}

fn parse(header: &str) -> Option<Vec<(Id, u32)>> {
    let pair = |pair: &str| {
        let (id, revision) = pair.trim().split_once('=')?;
        Some((id.parse().ok()?, revision.parse().ok()?))
    };
    header.split(',').map(pair).collect()
}

fn require_at(db: &Connection, roles: &[Role], id: Id, seen: u32) -> Result<()> {
    let mut query = db.prepare_cached(
        "SELECT campaign, kind, revision, body ->> 'name' FROM documents WHERE id = ?",
    )?;
    let found: Option<(Id, Kind, u32, String)> = query
        .query_row([id], |row| Ok((row.get(0)?, variant(row, 1)?, row.get(2)?, row.get(3)?)))
        .optional()?;
    let visible = found.filter(|(campaign, kind, ..)| {
        roles.iter().any(|role| match role {
            Role::Gm => true,
            Role::Player(player) => player.campaign == *campaign && kind.in_party(),
            Role::Screen(_) => false,
        })
    });
    let (.., revision, name) = visible.ok_or(fracas_campaign::Error::NO_DOCUMENT)?;
    if revision == seen {
        return Ok(());
    }
    Err(Error::conflict(format!("{name} has just changed, so that was not done. Look again.")))
}
