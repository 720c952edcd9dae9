//! Campaigns as wholes: listing, making, renaming, copying, deleting and restoring them.

use std::collections::HashMap;

use axum::Router;
use axum::extract::State;
use axum::routing::{delete, get, post};
use fracas_rules::GameId;
use fracas_rules::files::FileKind;
use rusqlite::Connection;
use serde::Deserialize;
use serde_json::{Value, json};

use super::muster::staging_of;
use super::{catalogue, characters, checked_name, intake, keeping, keys};
use crate::access::{Gm, Seat};
use crate::app::App;
use crate::error::Result;
use crate::extract::{Json, Path};
use crate::notices::Notice;
use crate::store::campaigns::{self, Campaign};
use crate::store::documents::{self, Kind};
use crate::store::{Id, Keys, pictures, players};

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/api/campaigns", get(list).post(add))
        .route("/api/campaigns/{campaign}", get(overview).patch(change).delete(discard))
        .route("/api/campaigns/{campaign}/copy", post(copy))
        .route("/api/campaigns/{campaign}/restore", post(restore))
        .route("/api/bin", delete(empty_bin))
}

pub(super) fn shown(campaign: &Campaign) -> Value {
    let mut shown = json!(campaign);
    shown["title"] = campaign.game.title().into();
    shown
}

async fn list(State(app): State<App>, _: Gm) -> Result<Json<Value>> {
    let campaigns = app.store.read(|db| {
        let listed = campaigns::list(db)?.into_iter().map(|campaign| {
            let encounters = documents::list(db, campaign.id, Kind::Encounter)?;
            let characters = documents::list(db, campaign.id, Kind::Character)?;
            let opening = encounters.iter().find(|it| !super::listed(&it.body, "foes").is_empty());
            let mut listed = shown(&campaign);
            listed["characters"] = characters.len().into();
            listed["encounters"] = encounters.len().into();
            listed["opening"] = opening.map(|it| json!({ "id": it.id, "name": it.name })).into();
            Ok(listed)
        });
        listed.collect::<Result<Value>>()
    });
    let games = GameId::ALL.iter().map(|game| json!({ "game": game, "title": game.title() }));
    Ok(Json(json!({ "campaigns": campaigns.await?, "games": games.collect::<Value>() })))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct New {
    game: GameId,
    name: String,
    /// Whether it starts with the game's ready-made heroes and examples.
    #[serde(default)]
    sample: bool,
}

async fn add(State(app): State<App>, _: Gm, Json(new): Json<New>) -> Result<Json<Value>> {
    let campaign = app.store.write(move |db| {
        let campaign = campaigns::add(db, new.game, checked_name(&new.name)?, &Keys::new())?;
        if new.sample {
            intake::furnish(db, &campaign)?;
        }
        Ok(campaign)
    });
    Ok(Json(shown(&campaign.await?)))
}

async fn overview(State(app): State<App>, seat: Seat) -> Result<Json<Value>> {
    let campaign = seat.campaign.clone();
    let read = move |db: &_| Ok((keeping::party(db, &campaign)?, players::list(db, campaign.id)?));
    let (party, players) = app.store.read(read).await?;
    let party = party.iter().map(|member| characters::member(&seat, member));
    Ok(Json(json!({
        "campaign": shown(&seat.campaign),
        "you": { "name": seat.name(), "player": seat.player().map(|player| player.id) },
        "players": players,
        "party": party.collect::<Result<Value>>()?,
    })))
}

async fn alter(
    app: &App,
    id: Id,
    notice: Notice,
    alter: impl FnOnce(&mut Campaign) -> Result<()> + Send + 'static,
) -> Result<Json<Value>> {
    let campaign = app.store.write(move |db| {
        let mut campaign = campaigns::get(db, id)?;
        alter(&mut campaign)?;
        campaigns::save(db, &campaign).map(|()| campaign)
    });
    let campaign = campaign.await?;
    app.notices.send(id, notice);
    Ok(Json(shown(&campaign)))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Change {
    name: Option<String>,
    /// Switches to set. A null puts its switch back as the game has it.
    #[serde(default)]
    rules: Keys,
}

async fn change(
    State(app): State<App>,
    _: Gm,
    Path(id): Path<Id>,
    Json(Change { name, rules }): Json<Change>,
) -> Result<Json<Value>> {
    alter(&app, id, Notice::Party, move |campaign| {
        campaign.name = checked_name(name.as_ref().unwrap_or(&campaign.name))?.to_owned();
        campaign.rules.extend(rules);
        let body = keys(json!({ "rules": campaign.rules }));
        let checked = catalogue::draft(campaign.game, body, FileKind::Encounter)?;
        campaign.rules = keys(checked.to_json()["rules"].take());
        Ok(())
    })
    .await
}

async fn discard(State(app): State<App>, _: Gm, Path(id): Path<Id>) -> Result<Json<Value>> {
    set_deleted(&app, id, true).await
}

async fn restore(State(app): State<App>, _: Gm, Path(id): Path<Id>) -> Result<Json<Value>> {
    set_deleted(&app, id, false).await
}

async fn set_deleted(app: &App, id: Id, deleted: bool) -> Result<Json<Value>> {
    // This is the notice on which streams look again at who may have them.
    alter(app, id, Notice::Players, move |campaign| {
        campaign.deleted = deleted;
        Ok(())
    })
    .await
}

async fn empty_bin(State(app): State<App>, _: Gm) -> Result<Json<Value>> {
    app.store.write(campaigns::empty_bin).await?;
    Ok(Json(json!({})))
}

async fn copy(State(app): State<App>, _: Gm, Path(id): Path<Id>) -> Result<Json<Value>> {
    let copy = app.store.write(move |db| copy_of(db, &campaigns::get(db, id)?)).await?;
    Ok(Json(shown(&copy)))
}

/// A new campaign, numbered if its name is taken.
pub(super) fn add_another(
    db: &Connection,
    game: GameId,
    name: &str,
    rules: &Keys,
) -> Result<Campaign> {
    let others = campaigns::list(db)?;
    let taken = others.iter().filter(|other| !other.deleted).map(|other| &*other.name);
    campaigns::add(db, game, &keeping::free_name(checked_name(name)?, taken), rules)
}

/// All that has been prepared, without the players, the fights or the bin.
fn copy_of(db: &Connection, original: &Campaign) -> Result<Campaign> {
    let copy = add_another(db, original.game, &original.name, &original.rules)?;
    pictures::copy_all(db, original.id, copy.id)?;
    let mut kept = documents::all(db, original.id)?;
    kept.retain(|document| !document.deleted);
    let added =
        kept.iter().map(|it| Ok((it.id, documents::add(db, copy.id, it.kind, &it.body)?.id)));
    let ids = added.collect::<Result<HashMap<_, _>>>()?;
    for encounter in kept.iter().filter(|document| document.kind == Kind::Encounter) {
        let mut staging = staging_of(encounter)?;
        for list in [&mut staging.absent, &mut staging.reserves] {
            *list = list.iter().filter_map(|id| ids.get(id).copied()).collect();
        }
        let places = staging.places.iter().filter_map(|(id, at)| Some((*ids.get(id)?, *at)));
        staging.places = places.collect();
        documents::stage(db, ids[&encounter.id], &keys(json!(staging)))?;
    }
    Ok(copy)
}
