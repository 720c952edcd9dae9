//! Making characters, taking them up, and their growth and rest.

use axum::Router;
use axum::extract::State;
use axum::routing::post;
use fracas_rules::GameId;
use fracas_rules::characters::{Character, Growth, Recipe};
use fracas_rules::files::Library;
use rusqlite::Connection;
use serde::Deserialize;
use serde_json::{Value, json};

use super::documents::{changed, not_yours};
use super::sheet::Sheet;
use super::{catalogue, keeping, keys};
use crate::access::Seat;
use crate::app::App;
use crate::error::{Error, Result};
use crate::extract::{Json, Path};
use crate::notices::Notice;
use crate::store::Id;
use crate::store::documents::{self, Document, Kind};

/// Players cannot delete, so this is also the most that one can add.
const MOST_PLAYED: usize = 8;
const MOST_IN_PARTY: usize = 200;

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/characters", post(create))
        .route("/characters/preview", post(preview))
        .route("/characters/random", post(random))
        .route("/documents/{id}/claim", post(claim))
        .route("/party/growth", post(grow))
}

/// A character or a follower with its sheet, as this seat sees it.
pub(super) fn member(seat: &Seat, document: &Document) -> Result<Value> {
    let mut shown = json!(document);
    shown["sheet"] = json!(Sheet::read(seat.campaign.game, &document.body)?);
    shown["yours"] = seat.plays(document.id).into();
    Ok(shown)
}

/// The ways of growing that this seat may choose for a character.
pub(super) fn offers(db: &Connection, seat: &Seat, document: &Document) -> Result<Value> {
    if document.kind != Kind::Character || !seat.plays(document.id) {
        return Ok(json!([]));
    }
    let library = catalogue::library(db, &seat.campaign)?;
    let mut offers = read(seat.campaign.game, document)?.offers(&library);
    offers.retain(|offer| may_choose(seat, &offer.growth));
    Ok(json!(offers))
}

/// Players spend their own points. Everything else is the GM's gift.
fn may_choose(seat: &Seat, growth: &Growth) -> bool {
    seat.is_gm() || matches!(growth, Growth::Raise(_) | Growth::Buy(_))
}

fn read(game: GameId, document: &Document) -> Result<Character> {
    Ok(Character::from_value(game, &document.body.clone().into())?)
}

fn require_room(seat: &Seat) -> Result<()> {
    match seat.player() {
        Some(player) if player.characters.len() >= MOST_PLAYED => {
            Err(Error::conflict(format!("A player has {MOST_PLAYED} characters at most.")))
        }
        _ => Ok(()),
    }
}

async fn create(
    State(app): State<App>,
    seat: Seat,
    Json(recipe): Json<Recipe>,
) -> Result<Json<Value>> {
    require_room(&seat)?;
    changed(&app, seat, move |db, seat| {
        if keeping::party(db, &seat.campaign)?.len() >= MOST_IN_PARTY {
            return Err(Error::conflict(format!("The party is full, at {MOST_IN_PARTY}.")));
        }
        let library = catalogue::library(db, &seat.campaign)?;
        let body = keys(recipe.create(&library)?.to_value());
        let body = keeping::checked(&library, Kind::Character, body)?;
        let id = keeping::add(db, &seat.campaign, Kind::Character, &body)?.id;
        documents::assign(db, id, seat.player().map(|player| player.id))?;
        Ok(id)
    })
    .await
}

/// The sheet that a recipe gives, with the choices that it cannot do without made for it.
async fn preview(
    State(app): State<App>,
    seat: Seat,
    Json(recipe): Json<Recipe>,
) -> Result<Json<Value>> {
    let library = app.store.read(move |db| catalogue::library(db, &seat.campaign)).await?;
    let Recipe { ancestry, dots, .. } = recipe.completed(&library, fracas_dice::fresh_seed());
    previewed(&library, Recipe { ancestry, dots, ..recipe })
}

async fn random(
    State(app): State<App>,
    seat: Seat,
    Json(recipe): Json<Recipe>,
) -> Result<Json<Value>> {
    let library = app.store.read(move |db| catalogue::library(db, &seat.campaign)).await?;
    previewed(&library, recipe.completed(&library, fracas_dice::fresh_seed()))
}

fn previewed(library: &Library, recipe: Recipe) -> Result<Json<Value>> {
    let character = Recipe { name: "A hero".to_owned(), ..recipe.clone() }.create(library)?;
    let (sheet, offers) = (Sheet::of(&character), character.offers(library));
    Ok(Json(json!({ "recipe": recipe, "sheet": sheet, "offers": offers })))
}

async fn claim(
    State(app): State<App>,
    seat: Seat,
    Path((campaign, id)): Path<(Id, Id)>,
) -> Result<Json<Value>> {
    require_room(&seat)?;
    changed(&app, seat, move |db, seat| {
        let player = seat.player().ok_or(Error::bad("The GM can play anyone already."))?;
        let character = documents::get(db, campaign, id)?;
        if character.kind != Kind::Character || character.deleted {
            return Err(documents::missing());
        }
        if character.player.is_some_and(|other| other != player.id) {
            return Err(Error::conflict(format!("Someone else plays {}.", character.name)));
        }
        documents::assign(db, id, Some(player.id)).map(|()| id)
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Growing {
    growth: Growth,
    /// Every character if there is no list, and for a rest their followers too.
    characters: Option<Vec<Id>>,
}

/// All of them grow, or none does.
async fn grow(
    State(app): State<App>,
    seat: Seat,
    Json(Growing { growth, characters }): Json<Growing>,
) -> Result<Json<Value>> {
    if !may_choose(&seat, &growth) {
        seat.require_gm()?;
    }
    let campaign = seat.campaign.id;
    let told = app.store.write(move |db| {
        let library = catalogue::library(db, &seat.campaign)?;
        let mut party = keeping::party(db, &seat.campaign)?;
        party.retain(|member| match &characters {
            Some(ids) => ids.contains(&member.id),
            None => member.kind == Kind::Character || growth == Growth::Rest,
        });
        if party.is_empty() {
            return Err(Error::bad("Choose someone in the party."));
        }
        let grown = party.iter().map(|member| {
            if !seat.plays(member.id) {
                return Err(not_yours(member));
            }
            let mut character = read(seat.campaign.game, member)?;
            let told = character.grow(&library, &growth);
            let told = told.map_err(|why| Error::invalid([format!("{}: {why}.", member.name)]))?;
            let body = catalogue::spelled_out(&library, &keys(character.to_value()))?;
            documents::replace(db, member.id, &body).map(|()| told)
        });
        grown.collect::<Result<Vec<_>>>()
    });
    let told = told.await?;
    app.notices.send(campaign, Notice::Party);
    Ok(Json(json!({ "told": told })))
}
