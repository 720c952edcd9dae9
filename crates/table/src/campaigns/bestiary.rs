//! Creatures and gear: listing them, and bringing them in and out as spreadsheets.

use axum::Router;
use axum::extract::State;
use axum::response::Response;
use axum::routing::{get, post};
use fracas_rules::characters::Character;
use fracas_rules::files::{FileKind, Problems, slug, vocabulary};
use fracas_rules::import;
use serde::Deserialize;
use serde_json::{Value, json};

use super::catalogue::{self, CREATURES, Catalogue};
use super::intake;
use super::sheet::{Sheet, gear_summary};
use super::transfer::{Named, attachment};
use crate::access::{GmSeat, Seat};
use crate::app::App;
use crate::error::Result;
use crate::extract::{Json, Query, Upload};
use crate::notices::Notice;
use crate::store::Keys;
use crate::store::campaigns::Campaign;
use crate::store::documents::Kind;

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/bestiary", get(creatures))
        .route("/bestiary/export", get(export))
        .route("/bestiary/import", post(import_creatures))
        .route("/vocabulary", get(describe))
}

async fn catalogue_of(app: &App, campaign: &Campaign) -> Result<Catalogue> {
    let campaign = campaign.clone();
    app.store.read(move |db| Catalogue::of(db, &campaign)).await
}

/// What a list shows of a creature or a piece of gear.
fn entry(key: &str, id: &str, body: &Value, summary: &str) -> Value {
    let description = body["description"].as_str().unwrap_or_default();
    json!({ key: id, "name": body["name"], "description": description, "summary": summary, "body": body })
}

async fn creatures(State(app): State<App>, GmSeat(seat): GmSeat) -> Result<Json<Value>> {
    let Catalogue { own, library } = catalogue_of(&app, &seat.campaign).await?;
    let own = own.iter().filter(|document| document.kind == Kind::Creature);
    let own: Keys = own.map(|document| (slug(&document.name), json!(document))).collect();
    let creatures = library.list(CREATURES).into_iter().map(|(id, body)| {
        let character = Character::from_value(library.game(), body)?;
        let mut creature = entry("use", id, body, &character.summary());
        creature["sheet"] = json!(Sheet::of(&character));
        creature["document"] = json!(own.get(id));
        Ok(creature)
    });
    Ok(Json(json!({ "creatures": creatures.collect::<Result<Value>>()? })))
}

/// The keys of the game's files and the gear that they can name, from which forms are drawn.
async fn describe(State(app): State<App>, seat: Seat) -> Result<Json<Value>> {
    let Catalogue { library, .. } = catalogue_of(&app, &seat.campaign).await?;
    let (game, words) = (library.game(), vocabulary(library.game()));
    let mut gear = Keys::new();
    for list in library.lists().into_iter().filter(|&list| list != CREATURES) {
        let known = library.list(list).into_iter();
        let known = known.map(|(id, it)| Ok(entry("id", id, it, &gear_summary(game, list, it)?)));
        let known = known.collect::<Result<Value>>()?;
        gear.insert(list.to_owned(), json!({ "fields": words.gear(list), "known": known }));
    }
    Ok(Json(json!({
        "encounter": words.encounter(),
        "switches": words.switches(),
        "fighter": words.fighter(),
        "gear": gear,
    })))
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Format {
    /// Every creature, the built-in ones too, which makes it a template.
    Csv,
    /// The campaign's own creatures and gear, as a pack.
    Toml,
}

#[derive(Deserialize)]
struct Exporting {
    format: Format,
}

async fn export(
    State(app): State<App>,
    GmSeat(Seat { campaign, .. }): GmSeat,
    Query(Exporting { format }): Query<Exporting>,
) -> Result<Response> {
    let Catalogue { own, library } = catalogue_of(&app, &campaign).await?;
    let name = format!("{} bestiary", campaign.name);
    Ok(match format {
        Format::Csv => {
            let creatures = library.list(CREATURES).into_iter().map(|(_, creature)| creature);
            attachment(&name, "csv", import::export(&library, creatures))
        }
        Format::Toml => {
            let lists = catalogue::pack(&library, &own);
            let pack = catalogue::draft(campaign.game, lists, FileKind::Pack)?;
            attachment(&name, "toml", pack.to_toml())
        }
    })
}

#[derive(Deserialize)]
struct Importing {
    /// Only says what was understood.
    #[serde(default)]
    preview: bool,
}

fn texts(problems: &Problems) -> Vec<String> {
    problems.iter().map(ToString::to_string).collect()
}

async fn import_creatures(
    State(app): State<App>,
    GmSeat(Seat { campaign, .. }): GmSeat,
    Query(Named { name }): Query<Named>,
    Query(Importing { preview }): Query<Importing>,
    Upload(bytes): Upload<{ import::MOST_BYTES }>,
) -> Result<Json<Value>> {
    let Catalogue { library, .. } = catalogue_of(&app, &campaign).await?;
    let read = move || import::read(&name, &bytes, Some(library.game()), Some(&library));
    let read = match tokio::task::spawn_blocking(read).await? {
        // To a preview, the faults are the answer.
        Err(problems) if preview => return Ok(Json(json!({ "problems": texts(&problems) }))),
        read => read?,
    };
    let ignored = read.columns.iter().filter(|column| column.key.is_none());
    let mut understood = json!({
        "table": read.table(),
        "ignored": ignored.map(|column| &column.heading).collect::<Vec<_>>(),
        "warnings": texts(&read.warnings),
    });
    if !preview {
        let id = campaign.id;
        let message = app.store.write(move |db| intake::stock(db, &campaign, &read.pack)).await?;
        understood["message"] = message.into();
        app.notices.send(id, Notice::Preparation);
    }
    Ok(Json(understood))
}
