//! The routes that change the land, the trek or the store.

use axum::extract::State;
use fracas_campaign::{Command, LandEdit, Outcome, StoreChange, TravelCommand};
use fracas_dice::fresh_seed;
use fracas_games::characters::Thrown;
use fracas_games::travel::Action;
use serde::{Deserialize, Serialize};

use crate::access::{GmSeat, Seat};
use crate::app::App;
use crate::campaigns::{self, kinds_saved, look, tell_of_kinds};
use crate::error::Result;
use crate::extract::Json;
use crate::fights::{self, StartedFight};
use crate::notices::Notice;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct LandReport {
    /// What happened, in sentences.
    told: Vec<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct TravelRequest {
    action: Action,
    /// That of the land that you chose from. If the trek has moved on, nothing is done.
    version: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct TravelReport {
    /// The journal's new lines that you may read.
    told: Vec<String>,
    /// The dice of any checks that were rolled.
    thrown: Vec<Thrown>,
}

pub(super) async fn act(
    State(app): State<App>,
    seat: Seat,
    Json(TravelRequest { action, version }): Json<TravelRequest>,
) -> Result<Json<TravelReport>> {
    let command = TravelCommand::Act { action, seed: fresh_seed(), version };
    let Outcome { messages, thrown, .. } = apply(&app, seat, command).await?;
    Ok(Json(TravelReport { told: messages, thrown }))
}

pub(super) async fn edit(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Json(edit): Json<LandEdit>,
) -> Result<Json<LandReport>> {
    report(&app, seat, TravelCommand::Edit(edit)).await
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct StepToUndo {
    /// The land's `undo.step`. If that is no longer the last, nothing is done.
    step: Option<u32>,
}

pub(super) async fn undo(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Json(StepToUndo { step }): Json<StepToUndo>,
) -> Result<Json<LandReport>> {
    report(&app, seat, TravelCommand::Undo { step }).await
}

pub(super) async fn store(
    State(app): State<App>,
    seat: Seat,
    Json(change): Json<StoreChange>,
) -> Result<Json<LandReport>> {
    let unfinished = match change {
        StoreChange::Stow { who, .. } => fights::aftermaths(&app, seat.campaign.id, who).await?,
        StoreChange::Fetch { .. } | StoreChange::Stock { .. } | StoreChange::Discard { .. } => {
            Vec::new()
        }
    };
    report(&app, seat, TravelCommand::Store { change, unfinished }).await
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct MeetingToFight {
    /// That of the land in which you saw the meeting. If the trek has moved on, nothing is done.
    version: u32,
}

pub(super) async fn fight(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Json(MeetingToFight { version }): Json<MeetingToFight>,
) -> Result<Json<StartedFight>> {
    let (campaign, seed) = (seat.campaign.id, fresh_seed());
    let start = look(&app, seat.campaign.clone(), move |it| Ok(it.start_meeting(seed)?)).await?;
    let started = fights::begin(&app, campaign, start, seed, move |db, fight| {
        let command = Command::Travel(TravelCommand::Fight { fight, version });
        crate::store::campaigns::apply(db, &seat.campaign, seat.actor(), command).map(drop)
    });
    let started = started.await?;
    app.notices.send(campaign, Notice::Land);
    Ok(Json(started))
}

async fn report(app: &App, seat: Seat, command: TravelCommand) -> Result<Json<LandReport>> {
    Ok(Json(LandReport { told: apply(app, seat, command).await?.messages }))
}

async fn apply(app: &App, seat: Seat, command: TravelCommand) -> Result<Outcome> {
    let campaign = seat.campaign.id;
    let (_, outcome) = campaigns::apply(app, seat, Command::Travel(command)).await?;
    tell_of_kinds(app, campaign, kinds_saved(&outcome));
    Ok(outcome)
}
