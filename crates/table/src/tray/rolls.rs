//! Rolling an expression or a stat, or taking dice that were rolled by hand.

use axum::extract::State;
use fracas_dice::{Expression, Roller, fresh_seed};
use fracas_engine::words::capitalized;
use rusqlite::Connection;
use serde::Deserialize;

use super::history::{self, RollEntry, Rolled};
use super::member::Member;
use super::stat_roll::StatRoll;
use crate::access::Seat;
use crate::app::App;
use crate::blocking::blocking;
use crate::error::{Error, Result};
use crate::extract::Json;
use crate::notices::Notice;
use crate::request_id::RequestId;

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct RollRequest {
    id: Option<RequestId>,
    /// Such as `2d6 + 1`.
    dice: String,
    /// Totals these, in place of rolling.
    faces: Option<Vec<i64>>,
    /// Only the GM and whoever rolled it see it.
    #[serde(default)]
    secret: bool,
}

pub(super) async fn roll(
    State(app): State<App>,
    seat: Seat,
    Json(RollRequest { id, dice, faces, secret }): Json<RollRequest>,
) -> Result<Json<RollEntry>> {
    let expression = Expression::parse(&dice).map_err(Error::bad)?;
    let by_hand = faces.is_some();
    let roll = blocking(move || match faces {
        Some(faces) => expression.by_hand(&faces),
        None => expression.roll(&mut Roller::new(fresh_seed(), 0)),
    });
    let roll = roll.await?.map_err(Error::bad)?;
    let label = roll.expression.clone();
    let rolled = Rolled { roll: Some(roll), by_hand, ..Rolled::new(seat.name(), label) };
    record(&app, seat, id, secret, move |_, _| Ok(rolled)).await
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct CheckRequest {
    stat: String,
    #[serde(flatten)]
    request: StatRoll,
}

pub(super) async fn check(
    State(app): State<App>,
    seat: Seat,
    Json(CheckRequest { stat, request }): Json<CheckRequest>,
) -> Result<Json<RollEntry>> {
    record(&app, seat, request.id.clone(), request.secret, move |db, seat| {
        let member = Member::get(db, seat, request.character)?;
        member.require_yours()?;
        let throw = member.character.throw(&stat).map_err(Error::bad)?;
        request.roll(db, seat, &member, (&stat_name(&stat), &throw))
    })
    .await
}

/// A stat's name, however it was typed.
pub(super) fn stat_name(typed: &str) -> String {
    capitalized(&typed.trim().to_lowercase())
}

/// Keeps a roll and tells the table, unless this request has been answered before.
pub(super) async fn record(
    app: &App,
    seat: Seat,
    id: Option<RequestId>,
    secret: bool,
    roll: impl FnOnce(&Connection, &Seat) -> Result<Rolled> + Send + 'static,
) -> Result<Json<RollEntry>> {
    let campaign = seat.campaign.id;
    let entry = app.store.write(move |db| match history::find(db, &seat, id.as_ref())? {
        Some(repeat) => Ok(repeat),
        None => history::add(db, &seat, id.as_ref(), secret, roll(db, &seat)?),
    });
    let entry = entry.await?;
    app.notices.send(campaign, Notice::Rolls);
    if entry.wore_something() {
        app.notices.send(campaign, Notice::Party);
    }
    Ok(Json(entry))
}
