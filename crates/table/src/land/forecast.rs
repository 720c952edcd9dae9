//! What is likely to come of a route.

use std::time::{Duration, Instant};

use axum::extract::State;
use fracas_campaign::{Route, RouteForecast};

use crate::access::GmSeat;
use crate::app::App;
use crate::campaigns::look;
use crate::error::Result;
use crate::extract::Json;
use crate::worker::{Job, Wanted};

const TREKS: u64 = 400;
const MAX_TIME: Duration = Duration::from_secs(4);

pub(super) async fn forecast(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Json(route): Json<Route>,
) -> Result<Json<RouteForecast>> {
    let id = seat.campaign.id;
    let campaign = look(&app, seat.campaign, Ok).await?;
    let work = move |wanted: Wanted| {
        let started = Instant::now();
        // One seed for all, so that two routes differ by more than their luck.
        campaign.forecast(&route, (TREKS, 0, 1), &|| wanted() && started.elapsed() < MAX_TIME)
    };
    Ok(Json(app.worker.run(Job::Route, id, work).await??))
}
