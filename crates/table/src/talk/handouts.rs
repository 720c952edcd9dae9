//! Handouts: a picture and some words that the GM shows to some players or all.

use axum::extract::State;
use fracas_campaign::{Actor, PlayerId, checked_name};
use fracas_engine::fight::Audience;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use crate::access::{GmSeat, Seat};
use crate::app::App;
use crate::campaigns::picture_url;
use crate::error::{Error, Result};
use crate::extract::{Json, Path};
use crate::notices::{Hearers, Notice};
use crate::routes::Routes;
use crate::store::handouts::{self, Handout, MAX_CHARACTERS};
use crate::store::{Id, players};
use crate::typed::checked_text;

type HandoutPath = Path<(Id, Id)>;

pub(super) fn routes() -> Routes {
    Routes::new()
        .get("/handouts", "List the handouts: for a player, those that they were shown", list)
        .post("/handouts", "Write a handout, which nobody is shown yet", add)
        .patch("/handouts/{handout}", "Rewrite a handout", edit)
        .delete("/handouts/{handout}", "Put a handout in the bin", delete)
        .post("/handouts/{handout}/restore", "Take a handout out of the bin", restore)
        .post("/handouts/{handout}/show", "Say who is shown a handout", show)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Handout"))]
struct HandoutView {
    id: Id,
    title: String,
    text: String,
    /// The address of its picture.
    url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gm: Option<HandoutDetails>,
}

/// What only the GM is told.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct HandoutDetails {
    /// Its picture's key.
    picture: Option<String>,
    revision: i64,
    /// It is shown to every player, and on the shared screen.
    everyone: bool,
    /// Otherwise, the players who are shown it.
    players: Vec<Id>,
}

impl HandoutView {
    fn new(campaign: Id, handout: Handout, audience: Audience) -> Self {
        let Handout { id, title, text, picture, revision, everyone, readers, .. } = handout;
        let url = picture.as_ref().map(|key| picture_url(campaign, key));
        let details = HandoutDetails { picture, revision, everyone, players: readers };
        Self { id, title, text, url, gm: (audience == Audience::Gm).then_some(details) }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct HandoutList {
    /// Newest first.
    handouts: Vec<HandoutView>,
}

async fn list(State(app): State<App>, seat: Seat) -> Result<Json<HandoutList>> {
    let campaign = seat.campaign.id;
    let mut all = app.store.read(move |db| handouts::all(db, campaign)).await?;
    all.retain(|it| seat.player().map_or(!it.deleted, |player| it.is_shown_to(player.id)));
    let handouts = all.into_iter().map(|it| HandoutView::new(campaign, it, seat.audience()));
    Ok(Json(HandoutList { handouts: handouts.collect() }))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct HandoutEdit {
    title: String,
    #[serde(default)]
    text: String,
    /// The key of an uploaded picture.
    picture: Option<String>,
    /// That of the handout that you started from. If it has changed since, nothing is done.
    revision: Option<i64>,
}

impl HandoutEdit {
    fn over(self, old: Handout) -> Result<Handout> {
        if self.revision.is_some_and(|seen| seen != old.revision) {
            return Err(Error::conflict("That handout has just been changed in another window."));
        }
        Ok(Handout {
            title: checked_name(&self.title)?.to_owned(),
            text: checked_text("A handout", &self.text, MAX_CHARACTERS)?,
            picture: self.picture,
            revision: old.revision + 1,
            ..old
        })
    }
}

async fn add(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Json(new): Json<HandoutEdit>,
) -> Result<Json<HandoutView>> {
    let (campaign, handout) = (seat.campaign.id, new.over(Handout::default())?);
    let add = move |db: &_| handouts::get(db, campaign, handouts::add(db, campaign, handout)?);
    let added = app.store.write(add).await?;
    app.notices.send_to(campaign, Audience::Gm, Notice::Handouts);
    Ok(Json(HandoutView::new(campaign, added, Audience::Gm)))
}

async fn edit(
    State(app): State<App>,
    _: GmSeat,
    Path(at @ (campaign, _)): HandoutPath,
    Json(edit): Json<HandoutEdit>,
) -> Result<Json<HandoutView>> {
    change(&app, at, move |db, old| handouts::save(db, campaign, &edit.over(live(old)?)?)).await
}

async fn delete(
    State(app): State<App>,
    _: GmSeat,
    Path(at): HandoutPath,
) -> Result<Json<HandoutView>> {
    change(&app, at, move |db, old| handouts::save(db, at.0, &Handout { deleted: true, ..old }))
        .await
}

async fn restore(
    State(app): State<App>,
    _: GmSeat,
    Path(at): HandoutPath,
) -> Result<Json<HandoutView>> {
    change(&app, at, move |db, old| handouts::save(db, at.0, &Handout { deleted: false, ..old }))
        .await
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct Showing {
    #[serde(default)]
    everyone: bool,
    /// Otherwise these and no others, so an empty list takes it back.
    #[serde(default)]
    players: Vec<Id>,
}

async fn show(
    State(app): State<App>,
    _: GmSeat,
    Path(at @ (campaign, _)): HandoutPath,
    Json(showing): Json<Showing>,
) -> Result<Json<HandoutView>> {
    change(&app, at, move |db, old| {
        let mut seated = players::list(db, campaign)?;
        if !showing.players.iter().all(|&id| seated.iter().any(|player| player.id == id)) {
            return Err(Error::missing("One of those players has left the table."));
        }
        seated.retain(|player| showing.players.contains(&player.id));
        handouts::show(db, campaign, &live(old)?, (!showing.everyone).then_some(&seated))
    })
    .await
}

fn live(handout: Handout) -> Result<Handout> {
    match handout.deleted {
        true => Err(Error::conflict(format!("{} is in the bin: restore it first.", handout.title))),
        false => Ok(handout),
    }
}

/// Only those who could read it before, or can now, hear of it.
async fn change(
    app: &App,
    (campaign, id): (Id, Id),
    change: impl FnOnce(&Connection, Handout) -> Result<()> + Send + 'static,
) -> Result<Json<HandoutView>> {
    let changing = app.store.write(move |db| {
        let old = handouts::get(db, campaign, id)?;
        let before = (old.everyone, old.readers.clone());
        change(db, old)?;
        Ok((before, handouts::get(db, campaign, id)?))
    });
    let ((was_public, readers), new) = changing.await?;
    let readers = readers.iter().chain(&new.readers).map(|&id| Actor::Player(PlayerId(id)));
    let hearers = match was_public || new.everyone {
        true => Audience::Players.into(),
        false => Hearers::Only(readers.chain([Actor::Gm]).collect()),
    };
    app.notices.send_to(campaign, hearers, Notice::Handouts);
    Ok(Json(HandoutView::new(campaign, new, Audience::Gm)))
}
