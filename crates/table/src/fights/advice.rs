//! What might happen: an option's odds, a fighter's reach, the forecast and hints.
//!
//! Each answer names the version that it is about, so that a page can drop a late one.

use std::cell::Cell;
use std::time::{Duration, Instant};

use axum::extract::State;
use fracas_rules::fight::{Fight, Odds, Offer, Prompt, View};
use fracas_rules::map::Square;
use fracas_rules::{Ending, FighterId, Position};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::bout::audience;
use super::{At, live};
use crate::access::{GmSeat, Seat};
use crate::app::App;
use crate::error::{Error, Result};
use crate::extract::{Json, Path, Query};
use crate::store::Id;

/// How many offers come with their odds. The rest are asked for as they are looked at.
const MOST_PRICED: usize = 60;
/// With more figures than this, each costs more and so fewer do.
const CROWD: usize = 40;

/// A forecast plays for the usual time, and longer only if it takes that to play the fewest.
const MOST_FIGHTS: u64 = 10_000;
const FEWEST_FIGHTS: u64 = 200;
const USUAL_TIME: Duration = Duration::from_millis(150);
const MOST_TIME: Duration = Duration::from_secs(3);

#[derive(Serialize)]
pub(super) struct Priced {
    #[serde(flatten)]
    offer: Offer,
    #[serde(skip_serializing_if = "Option::is_none")]
    odds: Option<Odds>,
}

impl Priced {
    pub(super) fn all(fight: &Fight, view: &View) -> Vec<Self> {
        let mut offers: Vec<_> =
            fight.offers().into_iter().map(|offer| Self { offer, odds: None }).collect();
        // The odds of a mere move depend on a square that has not been picked yet.
        let settled = |offer: &Offer| offer.target.is_some() || offer.squares.is_empty();
        let legal = offers.iter_mut().filter(|it| it.offer.refused.is_none() && settled(&it.offer));
        let figures: usize = view.fighters.iter().map(|it| it.squares.len().max(1)).sum();
        for priced in legal.take(MOST_PRICED * CROWD / figures.max(CROWD)) {
            priced.odds = fight.odds(&priced.offer.id, None);
        }
        offers
    }
}

#[derive(Deserialize)]
pub(super) struct OddsQuery {
    offer: String,
    square: Option<String>,
}

fn square(text: &str) -> Result<Square> {
    let square = serde_json::from_str(&format!("[{text}]"));
    square.map_err(|_| Error::bad("A square is a column and a row, such as 3,4."))
}

pub(super) async fn odds(
    State(app): State<App>,
    seat: Seat,
    Path((_, fight)): At,
    Query(query): Query<OddsQuery>,
) -> Result<Json<Value>> {
    let square = query.square.as_deref().map(square).transpose()?;
    live::look(&app, seat, fight, move |bout, seat| {
        let odds = bout.asks(seat).then(|| bout.fight.odds(&query.offer, square)).flatten();
        Ok(Json(json!({ "version": bout.version, "odds": odds })))
    })
    .await
}

pub(super) async fn reach(
    State(app): State<App>,
    seat: Seat,
    Path((_, fight, id)): Path<(Id, Id, FighterId)>,
) -> Result<Json<Value>> {
    live::look(&app, seat, fight, move |bout, seat| {
        bout.fighter(seat, id)?;
        let mut offers = bout.fight.preview(id);
        offers.retain(|offer| offer.refused.is_none());
        Ok(Json(json!({ "version": bout.version, "offers": offers })))
    })
    .await
}

pub(super) async fn forecast(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((_, fight)): At,
) -> Result<Json<Value>> {
    let (version, position, current) = live::look(&app, seat, fight, |bout, _| {
        let going = !matches!(bout.fight.prompt(), Prompt::Over { .. });
        Ok((bout.version, going.then(|| bout.fight.position()), bout.still_current()))
    })
    .await?;
    let forecast = match position {
        Some(position) => app.worker.run(move || foresee(&position, current)).await?,
        None => None,
    };
    Ok(Json(json!({ "version": version, "forecast": forecast })))
}

fn foresee(position: &Position, current: impl Fn() -> bool) -> Option<Value> {
    let (started, played) = (Instant::now(), Cell::new(0));
    let go_on = || {
        let enough = played.replace(played.get() + 1) >= FEWEST_FIGHTS;
        current() && started.elapsed() < if enough { USUAL_TIME } else { MOST_TIME }
    };
    // One seed for all, so that the same position always gives much the same answer.
    let tally = current().then(|| fracas_playtest::forecast(position, MOST_FIGHTS, 0, go_on))?;
    let heroes = tally.chance(Ending::Heroes);
    (current() && tally.fights() > 0).then(|| {
        json!({
            "heroes": heroes.value,
            "foes": tally.chance(Ending::Foes).value,
            "stalemate": tally.chance(Ending::Stalemate).value,
            "fights": tally.fights(),
            "margin": (heroes.high - heroes.low) / 2.0,
        })
    })
}

pub(super) async fn hints(
    State(app): State<App>,
    seat: Seat,
    Path((_, fight)): At,
) -> Result<Json<Value>> {
    let audience = audience(&seat);
    let (version, fight, current) = live::look(&app, seat, fight, |bout, seat| {
        Ok((bout.version, bout.asks(seat).then(|| bout.fight.clone()), bout.still_current()))
    })
    .await?;
    let hints = match fight {
        Some(fight) => {
            let advise =
                move || current().then(|| fracas_playtest::hints(&fight, audience, current).ok());
            app.worker.run(advise).await?.flatten()
        }
        None => None,
    };
    Ok(Json(json!({ "version": version, "hints": hints })))
}
