//! The routes by which the GM calls for checks and challenges outside a fight, and players answer.

use axum::extract::State;
use fracas_campaign::{DocumentId, Kind};
use fracas_games::GameId;
use fracas_games::characters::CallKind;
use rusqlite::{Connection, OptionalExtension, params};
use serde::{Deserialize, Serialize};

use super::call::{CallTerms, OpenCall};
use super::call_view::CallView;
use super::history::{RollEntry, Rolled};
use super::member::Member;
use super::rolls::{record, stat_name};
use super::stat_roll::StatRoll;
use crate::access::{GmSeat, Seat};
use crate::app::App;
use crate::error::{Error, Result};
use crate::extract::{Json, Path};
use crate::notices::Notice;
use crate::reply::Done;
use crate::store;
use crate::store::campaigns::CampaignRow;
use crate::store::{Id, documents};

const MAX_CALLED: usize = 50;
const MAX_LETTERS: usize = 200;

/// The calls that the GM has not closed, newest first.
pub(super) fn open(db: &Connection, seat: &Seat) -> Result<Vec<CallView>> {
    let mut query = db.prepare_cached(
        "SELECT id, terms FROM calls WHERE campaign = ? AND NOT closed ORDER BY id DESC",
    )?;
    let calls =
        query.query_map([seat.campaign.id], |row| Ok((row.get(0)?, store::json(row, 1)?)))?;
    let calls = calls.collect::<Result<Vec<_>, _>>()?.into_iter();
    // One that the rules no longer allow must not take the whole tray with it.
    let calls = calls.filter_map(|(id, terms)| OpenCall::new(db, seat, id, terms).ok()?);
    calls.map(|call| CallView::new(seat.campaign.game, &call)).collect()
}

pub(super) fn are_challenges(game: GameId) -> bool {
    game.character_options().call_kind == CallKind::Challenge
}

/// What the GM can call for in this campaign, and on whom.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct CallChoices {
    /// Whether this game's calls are challenges, and not checks.
    challenge: bool,
    stats: &'static [&'static str],
    party: Vec<MemberName>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct MemberName {
    id: DocumentId,
    name: String,
}

pub(super) async fn choices(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
) -> Result<Json<CallChoices>> {
    let CampaignRow { id, game, .. } = seat.campaign;
    let party = app.store.read(move |db| documents::of_kinds(db, id, &Kind::PARTY)).await?;
    let party = party.all().filter(|member| !member.deleted);
    let party = party.map(|member| MemberName { id: member.id, name: member.name().to_owned() });
    let (challenge, stats) = (are_challenges(game), game.character_options().stats.names);
    Ok(Json(CallChoices { challenge, stats, party: party.collect() }))
}

pub(super) async fn call(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Json(mut terms): Json<CallTerms>,
) -> Result<Json<CallView>> {
    terms.characters.sort_unstable();
    terms.characters.dedup();
    if terms.characters.len() > MAX_CALLED || terms.text.chars().count() > MAX_LETTERS {
        let limits = format!("A call takes {MAX_CALLED} characters and {MAX_LETTERS} letters.");
        return Err(Error::bad(limits));
    }
    terms.stat = stat_name(&terms.stat);
    let campaign = seat.campaign.id;
    let call = app.store.write(move |db| {
        terms.characters.iter().try_for_each(|&id| Member::get(db, &seat, id).map(drop))?;
        let values = params![campaign, serde_json::to_string(&terms)?];
        db.execute("INSERT INTO calls (campaign, terms) VALUES (?, ?)", values)?;
        let call = OpenCall::new(db, &seat, db.last_insert_rowid(), terms)?;
        let call = call.ok_or_else(|| Error::bad("Pick at least one character."))?;
        CallView::new(seat.campaign.game, &call)
    });
    let call = call.await?;
    app.notices.send(campaign, Notice::Rolls);
    Ok(Json(call))
}

pub(super) async fn close(
    State(app): State<App>,
    _: GmSeat,
    Path((campaign, id)): Path<(Id, Id)>,
) -> Result<Done> {
    let close = "UPDATE calls SET closed = 1 WHERE campaign = ? AND id = ?";
    let closing = app.store.write(move |db| match db.execute(close, [campaign, id])? {
        0 => Err(missing()),
        _ => Ok(()),
    });
    closing.await?;
    app.notices.send(campaign, Notice::Rolls);
    Ok(Done {})
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct AttemptRequest {
    /// The character's `made`, as you saw it. If they have rolled since, nothing is done.
    made: Option<usize>,
    #[serde(flatten)]
    request: StatRoll,
}

pub(super) async fn attempt(
    State(app): State<App>,
    seat: Seat,
    Path((campaign, id)): Path<(Id, Id)>,
    Json(AttemptRequest { made, request }): Json<AttemptRequest>,
) -> Result<Json<RollEntry>> {
    record(&app, seat, request.id.clone(), request.secret, move |db, seat| {
        let find = "SELECT terms FROM calls WHERE campaign = ? AND id = ? AND NOT closed";
        let terms = db.query_row(find, [campaign, id], |row| store::json(row, 0)).optional()?;
        let call = OpenCall::new(db, seat, id, terms.ok_or_else(missing)?)?.ok_or_else(missing)?;
        let place = call.terms.characters.iter().position(|&called| called == request.character);
        let place = place.ok_or_else(|| Error::bad("That character was not called on."))?;
        let member = &call.members[place];
        member.require_yours()?;
        let throw = call.throw(place).ok_or_else(|| Error::conflict("That is settled already."))?;
        let name = member.character.name();
        if made.is_some_and(|made| made != call.attempts_by(place).count()) {
            return Err(Error::conflict(format!("{name} has just rolled. Look again.")));
        }
        let rolled = request.roll(db, seat, member, (&call.terms.stat, &throw))?;
        let outcome = Some(call.outcome(place, rolled.successes(), request.secret));
        Ok(Rolled { call: Some(id), outcome, ..rolled })
    })
    .await
}

fn missing() -> Error {
    Error::missing("The GM is not calling for that.")
}
