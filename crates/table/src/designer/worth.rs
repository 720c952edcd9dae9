//! What a piece of gear does and is worth, while it is still being built.

use std::time::{Duration, Instant};

use axum::extract::State;
use fracas_files::spec::{Fragment, GearSpec};
use fracas_playtest::studies::{self, Runner, Sample};
use serde::{Deserialize, Serialize};

use crate::access::GmSeat;
use crate::app::App;
use crate::campaigns;
use crate::error::{Error, Result};
use crate::extract::Json;
use crate::worker::{Job, Wanted};

/// With it and without, for a margin of about two points.
const FIGHTS: u64 = 4000;
/// Past this its fights hardly end, as when it heals more than anyone can deal.
const PATIENCE: Duration = Duration::from_secs(20);
/// Always the same, so that the figure moves only when the piece does.
const SEED: u64 = 0;

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct GearToTry {
    /// As the body of a document of gear, with its `list`.
    gear: Fragment,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct GearTried {
    /// What it does.
    summary: String,
    /// Null if the fights take too long to count, or nobody can carry it.
    sample: Option<Sample>,
}

pub(super) async fn of_gear(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Json(GearToTry { gear }): Json<GearToTry>,
) -> Result<Json<GearTried>> {
    let id = seat.campaign.id;
    let read = campaigns::look(&app, seat.campaign, move |campaign| {
        let library = campaign.library()?;
        let gear = GearSpec::resolve(&library, gear)?;
        Ok((library, campaign.rules, gear.ok_or_else(|| Error::bad("Gear needs a `list`."))?))
    });
    let (library, rules, gear) = read.await?;
    let try_it = move |wanted: Wanted| {
        let (summary, started) = (gear.summary(library.game())?.does, Instant::now());
        if !campaigns::is_carried(library.game(), gear.list()) {
            return Ok(Json(GearTried { summary, sample: None }));
        }
        let go_on = |_| wanted() && started.elapsed() < PATIENCE;
        let mut runner = Runner::new(SEED, &go_on);
        (runner.fights, runner.threads) = (FIGHTS, 1);
        let sample = match runner.sample(&library, &rules, gear) {
            Err(studies::Error::Cancelled) => None,
            sample => Some(sample?),
        };
        Ok(Json(GearTried { summary, sample }))
    };
    app.worker.run(Job::Chance, id, try_it).await?
}
