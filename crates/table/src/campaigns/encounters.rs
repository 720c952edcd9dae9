//! The encounter builder's routes: the list, examples, where everyone starts, and the odds.

use axum::Router;
use axum::extract::State;
use axum::routing::get;
use fracas_rules::files::{Draft, FileKind, Library};
use fracas_rules::{GameId, Side};
use serde::Deserialize;
use serde_json::{Value, json};

use super::documents::changed;
use super::layout::Layout;
use super::muster::{self, Roll, encounter_document};
use super::sheet::Sheet;
use super::{catalogue, chance, intake, keeping};
use crate::access::{GmSeat, Seat};
use crate::app::App;
use crate::error::{Error, Result};
use crate::extract::{Json, Path};
use crate::store::documents::{self, Kind};
use crate::store::{Id, Keys};

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/encounters", get(list).post(add))
        .route("/encounters/{id}/layout", get(layout))
        .route("/encounters/{id}/chance", get(chance::estimate))
        .route("/examples", get(examples))
}

pub(super) fn built_in(game: GameId) -> impl Iterator<Item = (&'static str, Draft)> {
    let examples = game.examples();
    examples.filter_map(|example| Some((example.name, Draft::example(example.name)?)))
}

async fn examples(GmSeat(seat): GmSeat) -> Json<Value> {
    let examples = built_in(seat.campaign.game).map(|(example, draft)| {
        let description = &draft.to_json()["description"];
        json!({ "example": example, "name": draft.name(), "description": description })
    });
    Json(json!({ "examples": examples.collect::<Value>() }))
}

/// Each of a side's entries with its keys spelled out, or null for one that names nothing known.
fn resolved(library: &Library, body: &Keys, side: Side) -> Result<Vec<Value>> {
    let draft = catalogue::draft(library.game(), body.clone(), FileKind::Encounter)?;
    let library = library.with(&draft).unwrap_or_else(|_| library.clone());
    let entries = muster::entries(body, side).map(|entry| {
        let body = catalogue::spelled_out(&library, &entry).ok()?;
        let sheet = Sheet::read(library.game(), &body).ok()?;
        let (name, count) = (documents::name_in(&body), muster::count(&entry));
        let mob = sheet.figures.map(|figures| format!(" ({figures})")).unwrap_or_default();
        let times = if count > 1 { format!("{count} × ") } else { String::new() };
        let label = format!("{times}{name}{mob}");
        Some(json!({ "name": name, "label": label, "body": body, "sheet": sheet }))
    });
    Ok(entries.map(|entry| entry.unwrap_or_default()).collect())
}

async fn list(State(app): State<App>, GmSeat(seat): GmSeat) -> Result<Json<Value>> {
    let read = app.store.read(move |db| {
        let encounters = documents::list(db, seat.campaign.id, Kind::Encounter)?;
        Ok((encounters, catalogue::library(db, &seat.campaign)?))
    });
    let (encounters, library) = read.await?;
    let encounters = encounters.iter().map(|encounter| {
        let foes = resolved(&library, &encounter.body, Side::Foes)?;
        let mut shown = json!(encounter);
        shown["foes"] = foes.iter().filter_map(|foe| foe["label"].as_str()).collect();
        Ok(shown)
    });
    Ok(Json(json!({ "encounters": encounters.collect::<Result<Value>>()? })))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct New {
    example: Option<String>,
    #[serde(default)]
    body: Keys,
}

async fn add(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Json(New { example, mut body }): Json<New>,
) -> Result<Json<Value>> {
    changed(&app, seat, move |db, Seat { campaign, .. }| {
        let library = catalogue::library(db, campaign)?;
        if let Some(example) = example {
            let found = built_in(campaign.game).find(|(name, _)| *name == example);
            let (_, draft) = found.ok_or(Error::missing("This game has no such example."))?;
            let characters = documents::list(db, campaign.id, Kind::Character)?;
            let body = intake::recast(catalogue::body_of(&draft), &characters);
            return intake::adopt(db, campaign, &library, body);
        }
        body.entry("name").or_insert("New encounter".into());
        let body = keeping::checked(&library, Kind::Encounter, body)?;
        Ok(keeping::add_another(db, campaign, Kind::Encounter, body)?.id)
    })
    .await
}

async fn layout(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((_, id)): Path<(Id, Id)>,
) -> Result<Json<Value>> {
    let read = app.store.read(move |db| {
        let encounter = encounter_document(db, &seat.campaign, id)?;
        let roll = Roll::call(db, &seat.campaign, &encounter)?;
        Ok((encounter, roll, catalogue::library(db, &seat.campaign)?))
    });
    let (encounter, roll, library) = read.await?;
    let laid = tokio::task::spawn_blocking(move || {
        let mut layout = json!(Layout::of(&roll, &library));
        for side in Side::BOTH {
            layout[side.to_string()] = resolved(&library, &encounter.body, side)?.into();
        }
        Ok(Json(layout))
    });
    laid.await?
}
