//! How the fight might end: the GM's forecast, and a hint for whoever is asked.

use std::time::{Duration, Instant};

use axum::Extension;
use axum::extract::State;
use fracas_engine::view::Prompt;
use fracas_games::AnyPosition;
use fracas_playtest::{Decision, Hints};
use serde::Serialize;

use super::FightPath;
use super::live::OpenFights;
use crate::access::{GmSeat, Seat};
use crate::app::App;
use crate::error::Result;
use crate::extract::{Json, Path};
use crate::worker::{Job, Wanted};

/// A forecast plays for the usual time, and longer only if it takes that to play the fewest.
const MAX_FIGHTS: u64 = 10_000;
const FEWEST_FIGHTS: u64 = 200;
const USUAL_TIME: Duration = Duration::from_millis(150);
const MAX_TIME: Duration = Duration::from_secs(3);

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct ForecastReply {
    version: u32,
    /// Null if the fight is over, moved on before this was worked out, or is too large.
    forecast: Option<FightForecast>,
}

/// The chance of each ending, with everyone playing by their tactics.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct FightForecast {
    heroes: f64,
    foes: f64,
    stalemate: f64,
    fights: u64,
    /// That of `heroes`, at 95%.
    margin: f64,
}

pub(super) async fn forecast(
    State(app): State<App>,
    Extension(fights): Extension<OpenFights>,
    GmSeat(seat): GmSeat,
    Path((campaign, fight)): FightPath,
) -> Result<Json<ForecastReply>> {
    let (version, position, current) = fights
        .look(&app, seat, fight, |open, seat| {
            let going = !matches!(open.fight.prompt(), Prompt::Over { .. });
            Ok((open.version, going.then(|| open.fight.position()), open.still_current(seat)))
        })
        .await?;
    let Some(position) = position else {
        return Ok(Json(ForecastReply { version, forecast: None }));
    };
    let turn = app.worker.turn(Job::Forecast, campaign).await?;
    // When the tables are busy most are overtaken while they wait, and are not worth a thread.
    let forecast = match current() {
        true => turn.run(move |wanted| simulate(&position, || wanted() && current())).await?,
        false => None,
    };
    Ok(Json(ForecastReply { version, forecast }))
}

fn simulate(position: &AnyPosition, current: impl Fn() -> bool) -> Option<FightForecast> {
    let started = Instant::now();
    let go_on = |played| {
        current() && started.elapsed() < if played >= FEWEST_FIGHTS { USUAL_TIME } else { MAX_TIME }
    };
    // One seed for all, so that the same position always gives much the same answer.
    let forecast = fracas_playtest::forecast(position, MAX_FIGHTS, 0, go_on);
    let heroes = forecast.heroes;
    (current() && forecast.fights > 0).then(|| FightForecast {
        heroes: heroes.value,
        foes: forecast.foes.value,
        stalemate: forecast.stalemate.value,
        fights: forecast.fights,
        margin: heroes.half_width(),
    })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct HintsReply {
    version: u32,
    /// Null if you are not asked, are a player under fog or kept from foes' numbers, or the fight
    /// moved on before they were worked out.
    hints: Option<Hints>,
}

pub(super) async fn hints(
    State(app): State<App>,
    Extension(fights): Extension<OpenFights>,
    seat: Seat,
    Path((campaign, fight)): FightPath,
) -> Result<Json<HintsReply>> {
    let audience = seat.audience();
    let (version, decision, current) = fights
        .look(&app, seat, fight, move |open, seat| {
            let is_due = open.asks(seat) && !open.is_fogged_for(seat) && !seat.is_denied_numbers();
            let decision = is_due.then(|| Decision::of(&open.fight, audience));
            Ok((open.version_for(seat), decision, open.still_current(seat)))
        })
        .await?;
    let hints = match decision {
        Some(decision) => {
            let advise = move |wanted: Wanted| decision.hints(&|| wanted() && current());
            app.worker.run(Job::Hints, campaign, advise).await?.ok()
        }
        None => None,
    };
    Ok(Json(HintsReply { version, hints }))
}
