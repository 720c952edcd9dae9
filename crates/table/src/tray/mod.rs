//! The dice tray: free rolls, exact odds, and the checks that the GM calls for.

mod call;
mod call_view;
mod calls;
mod history;
mod member;
mod odds;
mod renumber;
mod rolls;
mod stat_roll;

use axum::extract::State;
use fracas_games::GameId;
use rusqlite::Connection;
use serde::Serialize;

use self::call_view::CallView;
use self::history::RollEntry;
pub(crate) use self::renumber::{renumbered_call, renumbered_roll};
use crate::access::Seat;
use crate::app::App;
use crate::error::Result;
use crate::extract::Json;
use crate::routes::Routes;
use crate::store::awards::{self, Award};

pub(crate) fn routes() -> Routes {
    let within = Routes::new()
        .get("/rolls", "List the latest rolls and the GM's open calls", list)
        .post("/rolls", "Roll an expression", rolls::roll)
        .get("/odds", "Work out an expression's exact odds", odds::odds)
        .post("/checks", "Roll a stat of a character that you play", rolls::check)
        .post("/calls", "Call for a check or a challenge", calls::call)
        .get("/calls/choices", "List what a call can name", calls::choices)
        .delete("/calls/{call}", "Put a call away", calls::close)
        .post("/calls/{call}/attempts", "Roll for a call", calls::attempt);
    Routes::new().nest("/api/campaigns/{campaign}", within)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Tray {
    /// The last 40 that you may see, newest first.
    rolls: Vec<RollEntry>,
    calls: Vec<CallView>,
    /// The last 8 that the GM has given your characters within a day, newest first.
    awards: Vec<Award>,
    /// Whether this game's calls are challenges, and not checks.
    challenge: bool,
    /// The games' own rolls, in dice notation.
    examples: Vec<DiceExample>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct DiceExample {
    expression: &'static str,
    meaning: &'static str,
}

async fn list(State(app): State<App>, seat: Seat) -> Result<Json<Tray>> {
    let tray = move |db: &Connection| {
        let examples = GameId::ALL.iter().flat_map(|game| game.forms().dice_examples);
        let awards = seat.player().map(|player| awards::of_player(db, player.id));
        Ok(Tray {
            rolls: history::recent(db, &seat)?,
            calls: calls::open(db, &seat)?,
            awards: awards.transpose()?.unwrap_or_default(),
            challenge: calls::are_challenges(seat.campaign.game),
            examples: examples
                .map(|&(expression, meaning)| DiceExample { expression, meaning })
                .collect(),
        })
    };
    app.store.read(tray).await.map(Json)
}
