//! Fights in play.
//!
//! A fight is held in memory by [`OpenFights`], and each change to it is on disk before anyone hears
//! of it. Pages are then told only that it changed, and each fetches it as its own viewer may see it.

mod act;
mod cast;
mod commands;
mod explorers;
mod forecast;
mod live;
mod odds;
mod open_fight;
mod pointing;
mod sheets;
mod shown;
mod storage;
mod tiles;
mod unfinished;
mod view;

use axum::Extension;
use axum::extract::State;
use fracas_campaign::{DocumentId, Picture, Seating, Start};
use fracas_games::AnyFight;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use self::live::OpenFights;
use self::open_fight::{OpenFight, widest_audience};
pub(crate) use self::unfinished::aftermaths;
use crate::access::{GmSeat, Seat};
use crate::app::App;
use crate::blocking::blocking;
use crate::campaigns;
use crate::campaigns::placed_picture;
use crate::designer::Replay;
use crate::error::{Error, Result};
use crate::extract::{Json, Path};
use crate::notices::Notice;
use crate::reply::Done;
use crate::routes::Routes;
use crate::store::Id;

/// A campaign, and one of its fights.
type FightPath = Path<(Id, Id)>;

pub(crate) fn routes() -> Routes {
    let one = Routes::new()
        .get("/", "Look at a fight", view::state)
        .delete("/", "Delete a fight", discard)
        .post("/restore", "Restore a deleted fight", restore)
        .post("/commands", "Give a command", commands::receive)
        .get("/setup", "Read the encounter as it now stands", view::setup)
        .get("/cast", "List the fighters' portraits", cast::cast)
        .post("/pings", "Point at a square, for all to see", pointing::ping)
        .get("/distance", "Count the squares from one to another", pointing::distance)
        .get("/absentees", "List those of the party who are not in it", sheets::absentees)
        .get("/aftermath", "Read what finishing writes on the sheets", sheets::aftermath)
        .get("/odds", "Work out an offer's odds, for whoever is asked", odds::odds)
        .get("/forecast", "Simulate the rest of the fight", forecast::forecast)
        .get("/hints", "Weigh each offer, for whoever is asked", forecast::hints)
        .get("/fighters/{fighter}", "Read all that can be edited of a fighter", view::fighter)
        .get("/fighters/{fighter}/reach", "List what a fighter could do on its turn", odds::reach);
    Routes::new()
        .get("/api/campaigns/{campaign}/fights", "List the fights", list)
        .post("/api/campaigns/{campaign}/fights", "Start a fight, with the party in it", start)
        .nest("/api/campaigns/{campaign}/fights/{fight}", one)
        .page("/campaigns/{campaign}/fights/{fight}", view::page)
        .compressed()
        .get(
            "/api/campaigns/{campaign}/fights/{fight}/tiles/{column}/{row}",
            "Fetch what players know of a part of the picture under fog",
            tiles::tile,
        )
        .extension(tiles::Mosaics::default())
        .extension(OpenFights::default())
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct FightList {
    /// Newest first.
    fights: Vec<storage::Summary>,
}

async fn list(State(app): State<App>, seat: Seat) -> Result<Json<FightList>> {
    let fights = app.store.read(move |db| storage::list(db, &seat)).await?;
    Ok(Json(FightList { fights }))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct NewFight {
    encounter: DocumentId,
    seed: Option<u64>,
    /// The number of a fight in the simulation with that seed, for the GM alone to step through.
    replay: Option<u64>,
    /// For a replay, its report's `source`, which is played in place of the encounter as it now is.
    source: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct StartedFight {
    id: Id,
}

async fn start(
    State(app): State<App>,
    GmSeat(Seat { campaign, .. }): GmSeat,
    Json(NewFight { encounter, seed, replay, source }): Json<NewFight>,
) -> Result<Json<StartedFight>> {
    let id = campaign.id;
    let seed = seed.unwrap_or_else(fracas_dice::fresh_seed);
    let placed = |placement| placed_picture(id, placement);
    if let Some(number) = replay {
        let (fight, picture) =
            Replay { encounter, source, seed, number }.play(&app, campaign).await?;
        let id = open_replay(&app, id, fight, picture.map(placed)).await?;
        return Ok(Json(StartedFight { id }));
    }
    if source.is_some() {
        return Err(Error::bad("`source` goes with `replay`."));
    }
    let start = campaigns::look(&app, campaign, move |it| Ok(it.start(encounter)?)).await?;
    begin(&app, id, start, seed, |_, _| Ok(())).await.map(Json)
}

/// Puts a new fight on the table. `also` is given its id, in the transaction that adds it.
pub(crate) async fn begin(
    app: &App,
    campaign: Id,
    Start { encounter, mut seating, picture }: Start,
    seed: u64,
    also: impl FnOnce(&Connection, Id) -> Result<()> + Send + 'static,
) -> Result<StartedFight> {
    seating.picture = picture.map(|placement| placed_picture(campaign, placement));
    seating.take_up(app.store.read(move |db| storage::usual_orders(db, campaign)).await?);
    let open = blocking(move || {
        let dice = seating.opening_dice();
        let mut open = OpenFight::new(AnyFight::start(encounter, seed, dice), seating);
        open.follow_orders().map(|()| open)
    });
    let fight = add(app, campaign, open.await??, also).await?;
    app.notices.send(campaign, Notice::FightStarted { fight });
    Ok(StartedFight { id: fight })
}

/// Puts a fight that has been played already on the table, at its start, for the GM to step
/// through. It has no hold on the party's sheets.
async fn open_replay(
    app: &App,
    campaign: Id,
    mut fight: AnyFight,
    picture: Option<Picture>,
) -> Result<Id> {
    fight.rewind(1).map_err(Error::internal)?;
    let seating = Seating { picture, replay: true, ..Seating::default() };
    add(app, campaign, OpenFight::new(fight, seating), |_, _| Ok(())).await
}

async fn add(
    app: &App,
    campaign: Id,
    open: OpenFight,
    also: impl FnOnce(&Connection, Id) -> Result<()> + Send + 'static,
) -> Result<Id> {
    let audience = widest_audience(&open.seating);
    let adding = app.store.write(move |db| {
        let fight = storage::add(db, campaign, &open)?;
        also(db, fight).map(|()| fight)
    });
    let fight = adding.await?;
    app.notices.send_to(campaign, audience, Notice::Fights);
    Ok(fight)
}

async fn discard(
    State(app): State<App>,
    Extension(fights): Extension<OpenFights>,
    _: GmSeat,
    Path(at): FightPath,
) -> Result<Done> {
    set_deleted(&app, &fights, at, true).await
}

async fn restore(
    State(app): State<App>,
    Extension(fights): Extension<OpenFights>,
    _: GmSeat,
    Path(at): FightPath,
) -> Result<Done> {
    set_deleted(&app, &fights, at, false).await
}

async fn set_deleted(app: &App, fights: &OpenFights, at: (Id, Id), deleted: bool) -> Result<Done> {
    let mut held = fights.lock(at).await;
    *held = None;
    let audience = app.store.write(move |db| storage::set_deleted(db, at, deleted)).await?;
    app.notices.send_to(at.0, audience, Notice::Fights);
    app.notices.send_to(at.0, audience, Notice::FightChanged { fight: at.1 });
    Ok(Done {})
}
