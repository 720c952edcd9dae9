//! Files in and out: the same TOML that the command line reads.

use std::collections::HashSet;

use axum::Router;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use fracas_playtest::bench::Subject;
use fracas_rules::Side;
use fracas_rules::files::{Draft, FileKind, Library, MOST_BYTES, slug};
use rusqlite::Connection;
use serde::Deserialize;
use serde_json::{Value, json};

use super::catalogue::{self, Catalogue, written};
use super::muster::{Roll, Source};
use super::{documents::visible, intake, keeping, keys, whole};
use crate::access::{Gm, GmSeat, Seat};
use crate::app::App;
use crate::error::{Error, Result};
use crate::extract::{Json, Path, Query, Upload};
use crate::notices::Notice;
use crate::store::campaigns::{self, Campaign};
use crate::store::documents::{self, Document, Kind};
use crate::store::{Id, Keys};

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/api/campaigns/import", post(import_campaign))
        .route("/api/campaigns/{campaign}/import", post(import))
        .route("/api/campaigns/{campaign}/export", get(export_campaign))
        .route("/api/campaigns/{campaign}/documents/{id}/export", get(export_document))
}

/// What an upload is called. It goes in messages, and is never opened.
#[derive(Deserialize)]
pub(super) struct Named {
    #[serde(default)]
    pub(super) name: String,
}

pub(super) fn attachment(name: &str, extension: &str, text: String) -> Response {
    let mut stem = slug(name);
    stem.retain(|letter| letter.is_ascii_alphanumeric() || letter == '-');
    let stem = Some(stem.trim_matches('-')).filter(|stem| !stem.is_empty()).unwrap_or("fracas");
    let media_type = if extension == "csv" { "text/csv" } else { "application/toml" };
    let headers = [
        (header::CONTENT_TYPE, format!("{media_type}; charset=utf-8")),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{stem}.{extension}\"")),
    ];
    (headers, text).into_response()
}

async fn import_campaign(
    State(app): State<App>,
    _: Gm,
    Query(Named { name }): Query<Named>,
    Upload(bytes): Upload<MOST_BYTES>,
) -> Result<Json<Value>> {
    let read = move || Draft::from_bytes(&name, &bytes, Some(FileKind::Campaign));
    let draft = tokio::task::spawn_blocking(read).await??;
    let campaign = app.store.write(move |db| intake::campaign(db, &draft)).await?;
    Ok(Json(whole::shown(&campaign)))
}

async fn import(
    State(app): State<App>,
    GmSeat(Seat { campaign, .. }): GmSeat,
    Query(Named { name }): Query<Named>,
    Upload(bytes): Upload<MOST_BYTES>,
) -> Result<Json<Value>> {
    let draft =
        tokio::task::spawn_blocking(move || Draft::from_bytes(&name, &bytes, None)).await??;
    let (id, kind) = (campaign.id, draft.kind());
    let message = app.store.write(move |db| intake::file(db, &campaign, &draft)).await?;
    let joins_party = kind == FileKind::Character;
    app.notices.send(id, if joins_party { Notice::Party } else { Notice::Preparation });
    Ok(Json(json!({ "kind": kind, "message": message })))
}

async fn export_campaign(State(app): State<App>, _: Gm, Path(id): Path<Id>) -> Result<Response> {
    let draft = app.store.read(move |db| campaign_file(db, campaigns::get(db, id)?)).await?;
    Ok(attachment(draft.name(), "toml", draft.to_toml()))
}

async fn export_document(
    State(app): State<App>,
    seat: Seat,
    Path((_, id)): Path<(Id, Id)>,
) -> Result<Response> {
    let file = app.store.read(move |db| {
        let (document, game) = (visible(db, &seat, id)?, seat.campaign.game);
        let built_in = Library::built_in(game);
        let (body, kind) = match document.kind {
            Kind::Character | Kind::Follower => {
                (written(&built_in, &document.body), FileKind::Character)
            }
            Kind::Creature | Kind::Gear => {
                (catalogue::pack(&built_in, [&document]), FileKind::Pack)
            }
            Kind::Encounter => {
                (standing_alone(db, &seat.campaign, &document)?, FileKind::Encounter)
            }
        };
        Ok::<_, Error>((document.name, catalogue::draft(game, body, kind)?))
    });
    let (name, draft) = file.await?;
    Ok(attachment(&name, "toml", draft.to_toml()))
}

/// An encounter as the designer's bench takes it.
pub(crate) fn subject(db: &Connection, campaign: &Campaign, id: Id) -> Result<Subject> {
    let body = standing_alone(db, campaign, &super::encounter_document(db, campaign, id)?)?;
    let draft = catalogue::draft(campaign.game, body, FileKind::Encounter)?;
    Ok(Subject { draft, library: catalogue::library(db, campaign)? })
}

/// The very fight that Start would begin: with the party, the house rules and the campaign's own
/// creatures written in.
fn standing_alone(db: &Connection, campaign: &Campaign, encounter: &Document) -> Result<Keys> {
    let Catalogue { own, library } = Catalogue::of(db, campaign)?;
    let mut roll = Roll::call(db, campaign, encounter)?;
    // One that is unfinished is exported as it stands.
    let _ = roll.settle(&library);
    roll.shorten(&library);
    let (mut body, mut named) = (roll.body(), HashSet::new());
    body.values().for_each(|value| names_in(value, &mut named));
    let creatures = own.iter().filter(|it| named.contains(&slug(&it.name))).collect::<Vec<_>>();
    creatures.iter().flat_map(|it| it.body.values()).for_each(|value| names_in(value, &mut named));
    let needed = own.iter().filter(|document| named.contains(&slug(&document.name)));
    for (list, entries) in catalogue::pack(&library, needed) {
        let mut all = super::listed(&body, &list).to_vec();
        let name = |entry: &Value| entry["name"].as_str().map(slug);
        let defined: HashSet<_> = all.iter().map(name).collect();
        let entries = entries.as_array().into_iter().flatten();
        all.extend(entries.filter(|entry| !defined.contains(&name(entry))).cloned());
        body.insert(list, all.into());
    }
    Ok(body)
}

/// Every text in a value, as an id, since any of them might name something.
fn names_in(value: &Value, names: &mut HashSet<String>) {
    match value {
        Value::String(text) => drop(names.insert(slug(text))),
        Value::Array(items) => items.iter().for_each(|item| names_in(item, names)),
        Value::Object(table) => table.values().for_each(|value| names_in(value, names)),
        _ => {}
    }
}

fn campaign_file(db: &Connection, mut campaign: Campaign) -> Result<Draft> {
    let Catalogue { own, library } = Catalogue::of(db, &campaign)?;
    // The house rules are written once, at the top, and not again in each encounter.
    let rules = std::mem::take(&mut campaign.rules);
    let party = keeping::party(db, &campaign)?;
    let members = |kind| {
        let members = party.iter().filter(move |member| member.kind == kind);
        members.map(|member| json!(written(&library, &member.body))).collect::<Value>()
    };
    let encounters = documents::list(db, campaign.id, Kind::Encounter)?;
    let encounters = encounters.iter().map(|encounter| {
        let mut roll = Roll::call(db, &campaign, encounter)?;
        roll.shorten(&library);
        for listed in roll.listed.iter_mut().filter(|listed| listed.side == Side::Heroes) {
            let Source::Member(id) = listed.source else { continue };
            if let Some(hero) = party.iter().find(|it| it.id == id && it.kind == Kind::Character) {
                listed.keys = keys(json!({ "use": slug(&hero.name), "at": listed.keys.get("at") }));
            }
        }
        Ok(json!(roll.body()))
    });
    let mut file = keys(json!({
        "name": campaign.name,
        "rules": rules,
        "party": members(Kind::Character),
        "followers": members(Kind::Follower),
        "encounters": encounters.collect::<Result<Value>>()?,
    }));
    file.retain(|_, value| *value != json!([]) && *value != json!({}));
    file.extend(catalogue::pack(&library, &own));
    catalogue::draft(campaign.game, file, FileKind::Campaign)
}
