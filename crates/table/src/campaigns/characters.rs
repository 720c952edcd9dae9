//! Making characters, taking them up, and their growth and rest.

use axum::extract::State;
use fracas_campaign::{Campaign, Change, Command, DocumentId, Outcome};
use fracas_files::Library;
use fracas_games::characters::{Growth, GrowthOffer, Recipe, SheetView};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::documents::DocumentPath;
use super::views::DocumentView;
use super::{apply_to_document, look};
use crate::access::Seat;
use crate::app::App;
use crate::error::Result;
use crate::extract::{Json, Path};
use crate::notices::Notice;
use crate::routes::Routes;
use crate::store::{awards, campaigns};

pub(super) fn routes() -> Routes {
    Routes::new()
        .post("/characters", "Make a character, which is the asker's to play", create)
        .post("/characters/preview", "See the sheet that part of a recipe gives", preview)
        .post("/characters/random", "Fill a recipe's blanks at random", random)
        .post("/documents/{id}/claim", "Take up a character that nobody plays", claim)
        .post("/party/growth", "Grow or rest some of the party: all of them, or none", grow)
}

async fn create(
    State(app): State<App>,
    seat: Seat,
    Json(recipe): Json<Recipe>,
) -> Result<Json<DocumentView>> {
    apply_to_document(&app, seat, Command::CreateCharacter(recipe)).await
}

/// A character that is not saved.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct CharacterPreview {
    recipe: Recipe,
    sheet: SheetView,
    offers: Vec<GrowthOffer>,
}

impl CharacterPreview {
    /// Of the recipe as `fill` leaves it.
    async fn of(
        app: &App,
        seat: Seat,
        fill: impl FnOnce(&Library, u64) -> Recipe + Send + 'static,
    ) -> Result<Json<Self>> {
        look(app, seat.campaign, |campaign| {
            let library = campaign.library()?;
            let recipe = fill(&library, fracas_dice::fresh_seed());
            let hero = Recipe { name: "A hero".to_owned(), ..recipe.clone() }.create(&library)?;
            let offers = hero.offers(&library);
            Ok(Json(Self { recipe, offers, sheet: campaign.rules.over(hero).sheet() }))
        })
        .await
    }
}

/// The choices that a recipe cannot do without are made for it.
async fn preview(
    State(app): State<App>,
    seat: Seat,
    Json(recipe): Json<Recipe>,
) -> Result<Json<CharacterPreview>> {
    CharacterPreview::of(&app, seat, move |library, seed| recipe.with_essentials(library, seed))
        .await
}

async fn random(
    State(app): State<App>,
    seat: Seat,
    Json(recipe): Json<Recipe>,
) -> Result<Json<CharacterPreview>> {
    CharacterPreview::of(&app, seat, move |library, seed| recipe.completed(library, seed)).await
}

async fn claim(
    State(app): State<App>,
    seat: Seat,
    Path((_, id)): DocumentPath,
) -> Result<Json<DocumentView>> {
    apply_to_document(&app, seat, Command::Claim(id)).await
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct GrowthRequest {
    growth: Growth,
    /// Every character if there is no list, and for a rest their followers too.
    characters: Option<Vec<DocumentId>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct GrowthReport {
    /// A sentence for each.
    told: Vec<String>,
}

async fn grow(
    State(app): State<App>,
    seat: Seat,
    Json(GrowthRequest { growth, characters }): Json<GrowthRequest>,
) -> Result<Json<GrowthReport>> {
    let campaign = seat.campaign.id;
    let is_award = seat.is_gm() && !growth.is_rest();
    let growing = app.store.write(move |db| {
        let command = Command::Grow { growth, members: characters };
        let (after, outcome) = campaigns::apply(db, &seat.campaign, seat.actor(), command)?;
        if is_award {
            keep_awards(db, &after, &outcome)?;
        }
        Ok(outcome.messages)
    });
    let told = growing.await?;
    app.notices.send(campaign, Notice::Party);
    Ok(Json(GrowthReport { told }))
}

/// A growth has a sentence for each member that it changed, in the party's order.
fn keep_awards(db: &Connection, campaign: &Campaign, outcome: &Outcome) -> Result<()> {
    let grown = campaign.documents.party().filter(|member| {
        outcome.changes.iter().any(|it| matches!(it, Change::Saved(saved) if saved.id == member.id))
    });
    grown.zip(&outcome.messages).try_for_each(|(member, text)| awards::add(db, member.id, text))
}
