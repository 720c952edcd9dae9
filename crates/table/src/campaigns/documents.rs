//! The routes that any document has: read, add, change, copy, delete and restore.

use axum::Router;
use axum::extract::State;
use axum::routing::{delete, get, post};
use rusqlite::Connection;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use super::muster::Staging;
use super::{catalogue, characters, keeping, keys};
use crate::access::{GmSeat, Seat};
use crate::app::App;
use crate::error::{Error, Result};
use crate::extract::{Json, Path};
use crate::notices::Notice;
use crate::store::documents::{self, Document, Kind};
use crate::store::{Id, Keys, players};

/// What players may set on their own sheets. The rest changes by growth, or by the GM's hand.
const PLAYERS_KEYS: [&str; 7] =
    ["name", "description", "wounds", "willpower-spent", "weapons", "items", "spells"];

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/documents", get(list).post(add))
        .route("/documents/{id}", get(read).patch(change).delete(discard))
        .route("/documents/{id}/copy", post(copy))
        .route("/documents/{id}/restore", post(restore))
        .route("/bin", delete(empty_bin))
}

/// A document that this seat may see. To a player, the GM's are not there at all.
pub(super) fn visible(db: &Connection, seat: &Seat, id: Id) -> Result<Document> {
    let document = documents::get(db, seat.campaign.id, id)?;
    let open = document.kind.in_party() && !document.deleted;
    if open || seat.is_gm() { Ok(document) } else { Err(documents::missing()) }
}

pub(super) fn not_yours(document: &Document) -> Error {
    Error::forbidden(format!("{} is not yours to play.", document.name))
}

/// Commits work that gives a document's id, tells the open pages, and answers with that document.
pub(super) async fn changed(
    app: &App,
    seat: Seat,
    work: impl FnOnce(&Connection, &Seat) -> Result<Id> + Send + 'static,
) -> Result<Json<Value>> {
    let campaign = seat.campaign.id;
    let document = app.store.write(move |db| {
        let document = documents::get(db, campaign, work(db, &seat)?)?;
        if matches!(document.kind, Kind::Creature | Kind::Gear) {
            catalogue::require_readable(db, &seat.campaign)?;
        }
        Ok(document)
    });
    let document = document.await?;
    let notice = if document.kind.in_party() { Notice::Party } else { Notice::Preparation };
    app.notices.send(campaign, notice);
    Ok(Json(json!(document)))
}

async fn list(State(app): State<App>, GmSeat(seat): GmSeat) -> Result<Json<Value>> {
    let documents = app.store.read(move |db| documents::all(db, seat.campaign.id)).await?;
    Ok(Json(json!({ "documents": documents })))
}

async fn read(
    State(app): State<App>,
    seat: Seat,
    Path((_, id)): Path<(Id, Id)>,
) -> Result<Json<Value>> {
    let shown = app.store.read(move |db| {
        let document = visible(db, &seat, id)?;
        if !document.kind.in_party() {
            return Ok(json!(document));
        }
        let mut member = characters::member(&seat, &document)?;
        member["offers"] = characters::offers(db, &seat, &document)?;
        Ok(member)
    });
    shown.await.map(Json)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct New {
    kind: Kind,
    body: Keys,
}

async fn add(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Json(New { kind, body }): Json<New>,
) -> Result<Json<Value>> {
    changed(&app, seat, move |db, Seat { campaign, .. }| {
        let body = keeping::checked(&catalogue::library(db, campaign)?, kind, body)?;
        Ok(keeping::add(db, campaign, kind, &body)?.id)
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Change {
    /// The revision that the change was made to. Without one, it applies to any.
    revision: Option<i64>,
    /// Keys to set. A null clears its key.
    body: Option<Keys>,
    staging: Option<Staging>,
    #[serde(default, deserialize_with = "stated")]
    player: Option<Option<Id>>,
}

/// Tells a null from a key that is left out.
fn stated<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Option<Id>>, D::Error> {
    Option::deserialize(from).map(Some)
}

impl Change {
    fn require_allowed(&self, seat: &Seat, document: &Document) -> Result<()> {
        if !seat.plays(document.id) {
            return Err(not_yours(document));
        }
        let mut keys = self.body.iter().flat_map(Keys::keys);
        let modest = keys.all(|key| PLAYERS_KEYS.contains(&key.as_str()))
            && self.staging.is_none()
            && self.player.flatten().is_none();
        if modest { Ok(()) } else { seat.require_gm() }
    }

    fn apply(self, db: &Connection, seat: &Seat, document: &Document) -> Result<()> {
        let campaign = &seat.campaign;
        if self.revision.is_some_and(|revision| revision != document.revision) {
            let name = &document.name;
            return Err(Error::conflict(format!("{name} has just been changed by someone else.")));
        }
        if let Some(changes) = self.body {
            let mut body = document.body.clone();
            body.extend(changes);
            body.retain(|_, value| !value.is_null());
            let body = keeping::checked(&catalogue::library(db, campaign)?, document.kind, body)?;
            keeping::replace(db, campaign, document, &body)?;
        }
        if let Some(staging) = self.staging {
            require_kind(document, Kind::Encounter, "staging")?;
            documents::stage(db, document.id, &keys(json!(staging)))?;
        }
        if let Some(player) = self.player {
            require_kind(document, Kind::Character, "player")?;
            player.map(|id| players::get(db, campaign.id, id)).transpose()?;
            documents::assign(db, document.id, player)?;
        }
        Ok(())
    }
}

fn require_kind(document: &Document, kind: Kind, key: &str) -> Result<()> {
    let refusal = || Error::bad(format!("Only {}s have a `{key}`.", kind.key()));
    (document.kind == kind).then_some(()).ok_or_else(refusal)
}

async fn change(
    State(app): State<App>,
    seat: Seat,
    Path((_, id)): Path<(Id, Id)>,
    Json(change): Json<Change>,
) -> Result<Json<Value>> {
    changed(&app, seat, move |db, seat| {
        let document = visible(db, seat, id)?;
        change.require_allowed(seat, &document)?;
        change.apply(db, seat, &document).map(|()| id)
    })
    .await
}

async fn copy(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((_, id)): Path<(Id, Id)>,
) -> Result<Json<Value>> {
    changed(&app, seat, move |db, seat| {
        let Document { kind, body, staging, .. } = visible(db, seat, id)?;
        let copy = keeping::add_another(db, &seat.campaign, kind, body)?.id;
        documents::stage(db, copy, &staging).map(|()| copy)
    })
    .await
}

async fn discard(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((_, id)): Path<(Id, Id)>,
) -> Result<Json<Value>> {
    changed(&app, seat, move |db, seat| {
        visible(db, seat, id)?;
        documents::discard(db, id).map(|()| id)
    })
    .await
}

async fn restore(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((_, id)): Path<(Id, Id)>,
) -> Result<Json<Value>> {
    changed(&app, seat, move |db, seat| {
        let Document { kind, body, deleted, .. } = visible(db, seat, id)?;
        if deleted {
            documents::replace(db, id, &keeping::freely_named(db, &seat.campaign, kind, body)?)?;
            documents::restore(db, id)?;
        }
        Ok(id)
    })
    .await
}

async fn empty_bin(State(app): State<App>, GmSeat(seat): GmSeat) -> Result<Json<Value>> {
    let campaign = seat.campaign.id;
    app.store.write(move |db| documents::empty_bin(db, campaign)).await?;
    app.notices.send(campaign, Notice::Preparation);
    Ok(Json(json!({})))
}
