//! Pointing at a fight's map: a ping, and a ruler.

use axum::Extension;
use axum::extract::State;
use fracas_engine::Square;
use serde::{Deserialize, Serialize};

use super::FightPath;
use super::live::OpenFights;
use super::odds::square;
use super::open_fight::{OpenFight, widest_audience};
use crate::access::Seat;
use crate::app::App;
use crate::error::{Error, Result};
use crate::extract::{Json, Path, Query};
use crate::notices::Notice;
use crate::reply::Done;

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct PingRequest {
    square: Square,
}

pub(super) async fn ping(
    State(app): State<App>,
    Extension(fights): Extension<OpenFights>,
    seat: Seat,
    Path((campaign, fight)): FightPath,
    Json(PingRequest { square }): Json<PingRequest>,
) -> Result<Done> {
    let name = seat.name().to_owned();
    let looking = fights.look(&app, seat, fight, move |open, _| {
        require_on_map(open, square).map(|()| widest_audience(&open.seating))
    });
    app.notices.send_to(campaign, looking.await?, Notice::Ping { fight, square, name });
    Ok(Done {})
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct DistanceQuery {
    /// Each is a column and a row, such as `3,4`.
    from: String,
    to: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Distance {
    /// As a range counts them, whatever is in the way.
    squares: u8,
}

pub(super) async fn distance(
    State(app): State<App>,
    Extension(fights): Extension<OpenFights>,
    seat: Seat,
    Path((_, fight)): FightPath,
    Query(query): Query<DistanceQuery>,
) -> Result<Json<Distance>> {
    let (from, to) = (square(&query.from)?, square(&query.to)?);
    let measure = move |open: &OpenFight, _: &Seat| {
        require_on_map(open, from).and(require_on_map(open, to))?;
        Ok(Json(Distance { squares: from.distance(to) }))
    };
    fights.look(&app, seat, fight, measure).await
}

fn require_on_map(open: &OpenFight, square: Square) -> Result<()> {
    let rows = open.players_view().map.as_ref().ok_or(Error::bad("This fight has no map."))?;
    let is_on =
        rows.get(usize::from(square.y)).is_some_and(|row| usize::from(square.x) < row.len());
    is_on.then_some(()).ok_or_else(|| Error::bad(format!("{square} is off the map.")))
}
