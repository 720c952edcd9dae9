//! The routes of travel: the land and the trek over it, the camp's store, and crafting.

mod changes;
mod forecast;

use axum::extract::State;
use fracas_campaign::TravelView;
use fracas_games::travel::{JournalLine, Workshop};
use serde::{Deserialize, Serialize};

use crate::access::Seat;
use crate::app::App;
use crate::campaigns::{DocumentPath, look};
use crate::error::Result;
use crate::extract::{Json, Path, Query};
use crate::routes::Routes;
use crate::store::travels;

const JOURNAL_PAGE: usize = 300;

pub(crate) fn routes() -> Routes {
    let within = Routes::new()
        .get("/land", "Look at the land, the trek and the camp's store", view)
        .get("/land/journal", "Read the trek's journal", journal)
        .compressed()
        .post("/land/actions", "Travel, work, or roll a check on the trek", changes::act)
        .post("/land/edits", "Change the land, or overrule the trek", changes::edit)
        .post("/land/undo", "Take back the trek's last step", changes::undo)
        .post("/land/store", "Put something in the camp's store, or take it out", changes::store)
        .post("/land/fight", "Start the fight with what the party has met", changes::fight)
        .post("/land/forecast", "Simulate a route", forecast::forecast)
        .get("/documents/{id}/workshop", "List what one of the party can make", workshop);
    Routes::new().nest("/api/campaigns/{campaign}", within)
}

async fn view(State(app): State<App>, seat: Seat) -> Result<Json<TravelView>> {
    let (campaign, actor) = (seat.campaign.id, seat.actor());
    let mut view = look(&app, seat.campaign, move |it| Ok(it.travel_view(actor)?)).await?;
    if let Some(fight) = view.fight {
        // Once it is deleted, the GM must be able to start another.
        let is_kept = app.store.read(move |db| travels::is_under_way(db, campaign, fight)).await?;
        view.fight = is_kept.then_some(fight);
    }
    Ok(Json(view))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct JournalQuery {
    /// Only the lines whose `index` is less than this.
    before: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct JournalPage {
    /// The latest 300 that you may read, oldest first.
    lines: Vec<NumberedLine>,
    /// There are more before these.
    earlier: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct NumberedLine {
    /// Its place among those that you may read, from 0.
    index: usize,
    #[serde(flatten)]
    line: JournalLine,
}

async fn journal(
    State(app): State<App>,
    seat: Seat,
    Query(JournalQuery { before }): Query<JournalQuery>,
) -> Result<Json<JournalPage>> {
    let actor = seat.actor();
    seat.require_travel()?;
    look(&app, seat.campaign, move |campaign| {
        let end = campaign.journal(actor).count().min(before.unwrap_or(usize::MAX));
        let start = end.saturating_sub(JOURNAL_PAGE);
        let lines = campaign.journal(actor).enumerate().take(end).skip(start);
        let lines = lines.map(|(index, line)| NumberedLine { index, line: line.clone() });
        Ok(Json(JournalPage { lines: lines.collect(), earlier: start > 0 }))
    })
    .await
}

async fn workshop(
    State(app): State<App>,
    seat: Seat,
    Path((_, id)): DocumentPath,
) -> Result<Json<Workshop>> {
    let actor = seat.actor();
    look(&app, seat.campaign, move |campaign| Ok(Json(campaign.workshop(actor, id)?))).await
}
