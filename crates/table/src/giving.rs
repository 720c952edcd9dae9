//! Giving and dropping things from a sheet.

use axum::extract::State;
use fracas_campaign::{Command, DocumentId, Handover, Thing};
use serde::{Deserialize, Serialize};

use crate::access::Seat;
use crate::app::App;
use crate::campaigns::{DocumentPath, apply};
use crate::error::Result;
use crate::extract::{Json, Path};
use crate::fights;
use crate::notices::Notice;
use crate::routes::Routes;

pub(crate) fn routes() -> Routes {
    let one = Routes::new()
        .post("/give", "Give an item or a weapon to another of the party", give)
        .post("/drop", "Drop an item or a weapon", let_go);
    Routes::new().nest("/api/campaigns/{campaign}/documents/{id}", one)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct GiveRequest {
    thing: Thing,
    /// A character or a follower.
    to: DocumentId,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct DropRequest {
    thing: Thing,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct HandoverReport {
    /// What happened, in a sentence.
    told: String,
}

async fn give(
    State(app): State<App>,
    seat: Seat,
    Path((campaign, from)): DocumentPath,
    Json(GiveRequest { thing, to }): Json<GiveRequest>,
) -> Result<Json<HandoverReport>> {
    let unfinished = fights::aftermaths(&app, campaign, from).await?;
    hand_over(&app, seat, Handover { from, to: Some(to), thing, unfinished }).await
}

async fn let_go(
    State(app): State<App>,
    seat: Seat,
    Path((_, from)): DocumentPath,
    Json(DropRequest { thing }): Json<DropRequest>,
) -> Result<Json<HandoverReport>> {
    hand_over(&app, seat, Handover { from, to: None, thing, unfinished: Vec::new() }).await
}

async fn hand_over(app: &App, seat: Seat, handover: Handover) -> Result<Json<HandoverReport>> {
    let campaign = seat.campaign.id;
    let (_, outcome) = apply(app, seat, Command::HandOver(handover)).await?;
    app.notices.send(campaign, Notice::Party);
    Ok(Json(HandoverReport { told: outcome.messages.concat() }))
}
