//! Fights in play.
//!
//! A [`Bout`] is a fight with the table round it. It is held in memory by [`Live`], and each change
//! to it is on disk before anyone hears of it. Pages are then told only that it changed, and each
//! fetches it as its own viewer may see it.

mod advice;
mod aftermath;
mod bout;
mod commands;
mod live;
mod orders;
mod rows;
mod shown;

use axum::Router;
use axum::extract::State;
use axum::routing::{get, post};
use fracas_playtest::Budget;
use fracas_rules::fight::{Dice, Fight};
use serde::Deserialize;
use serde_json::{Value, json};

use self::bout::{Bout, Seating};
pub(crate) use self::live::Live;
use crate::access::{GmSeat, Seat};
use crate::app::App;
use crate::campaigns;
use crate::error::{Error, Result};
use crate::extract::{Json, Path};
use crate::notices::Notice;
use crate::store::Id;

/// A campaign, and one of its fights.
type At = Path<(Id, Id)>;

pub(crate) fn routes() -> Router<App> {
    let within = Router::new()
        .route("/", get(list).post(start))
        .route("/{fight}", get(shown::state).delete(discard))
        .route("/{fight}/restore", post(restore))
        .route("/{fight}/commands", post(commands::receive))
        .route("/{fight}/setup", get(shown::setup))
        .route("/{fight}/odds", get(advice::odds))
        .route("/{fight}/forecast", get(advice::forecast))
        .route("/{fight}/hints", get(advice::hints))
        .route("/{fight}/fighters/{fighter}", get(shown::fighter))
        .route("/{fight}/fighters/{fighter}/reach", get(advice::reach));
    Router::new()
        .nest("/api/campaigns/{campaign}/fights", within)
        .route("/campaigns/{campaign}/fights/{fight}", get(shown::page))
}

async fn list(State(app): State<App>, seat: Seat) -> Result<Json<Value>> {
    let fights = app.store.read(move |db| rows::list(db, &seat)).await?;
    Ok(Json(json!({ "fights": fights })))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Start {
    encounter: Id,
    seed: Option<u64>,
    /// The number of a fight in the simulation with that seed, to step through.
    replay: Option<u64>,
}

async fn start(
    State(app): State<App>,
    GmSeat(Seat { campaign, .. }): GmSeat,
    Json(Start { encounter, seed, replay }): Json<Start>,
) -> Result<Json<Value>> {
    let id = campaign.id;
    let (muster, orders) = app
        .store
        .read(move |db| Ok((campaigns::muster(db, &campaign, encounter)?, rows::habits(db, id)?)))
        .await?;
    let picture = muster.picture.map(serde_json::to_value).transpose()?;
    let seed = seed.unwrap_or_else(fracas_dice::fresh_seed);
    if let Some(number) = replay {
        let replay = move || {
            fracas_playtest::replay(muster.encounter, seed, number, Budget::default(), || true)
        };
        let fight = app.worker.run(replay).await?.map_err(Error::bad)?;
        return Ok(Json(json!({ "id": open_replay(&app, id, fight, picture).await? })));
    }
    let seating = Seating { documents: muster.documents, picture, orders, ..Seating::default() };
    let bout = tokio::task::spawn_blocking(move || {
        // It waits at its first roll, and the orders then say whose dice those are.
        let dice = if seating.orders.any_by_hand() { Dice::ByHand } else { Dice::Rolled };
        let mut bout = Bout::new(Fight::start(muster.encounter, seed, dice), seating);
        bout.follow_orders().map(|()| bout)
    });
    let fight = add(&app, id, bout.await??).await?;
    app.notices.send(id, Notice::FightStarted { fight });
    Ok(Json(json!({ "id": fight })))
}

/// Puts a fight that has been played already on the table, at its start, for the GM to step
/// through. It has no hold on the party's sheets.
pub(crate) async fn open_replay(
    app: &App,
    campaign: Id,
    mut fight: Fight,
    picture: Option<Value>,
) -> Result<Id> {
    fight.rewind(1).map_err(Error::internal)?;
    let seating = Seating { picture, replay: true, ..Seating::default() };
    add(app, campaign, Bout::new(fight, seating)).await
}

async fn add(app: &App, campaign: Id, bout: Bout) -> Result<Id> {
    let fight = app.store.write(move |db| rows::add(db, campaign, &bout)).await?;
    app.notices.send(campaign, Notice::Fights);
    Ok(fight)
}

async fn discard(State(app): State<App>, _: GmSeat, Path(at): At) -> Result<Json<Value>> {
    set_deleted(&app, at, true).await
}

async fn restore(State(app): State<App>, _: GmSeat, Path(at): At) -> Result<Json<Value>> {
    set_deleted(&app, at, false).await
}

async fn set_deleted(app: &App, at: (Id, Id), deleted: bool) -> Result<Json<Value>> {
    let mut held = app.fights.lock(at).await;
    *held = None;
    app.store.write(move |db| rows::set_deleted(db, at, deleted)).await?;
    app.notices.send(at.0, Notice::Fights);
    app.notices.send(at.0, Notice::FightChanged { fight: at.1 });
    Ok(Json(json!({})))
}
