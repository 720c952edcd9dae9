//! The heroes' chance of winning an encounter, quickly enough to follow each change to it.

use std::time::{Duration, Instant};

use axum::extract::State;
use fracas_rules::{Encounter, Ending};
use serde_json::{Value, json};

use super::muster;
use crate::access::GmSeat;
use crate::app::App;
use crate::error::Result;
use crate::extract::{Json, Path};
use crate::store::Id;

/// Enough for a margin of one point.
const FIGHTS: u64 = 10_000;
/// The most that the GM waits after a change. A large fight gets a wider margin in place of a delay.
const PATIENCE: Duration = Duration::from_millis(700);
/// Always the same, so that an encounter's chance moves only when the encounter does.
const SEED: u64 = 0;

pub(super) async fn estimate(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((_, id)): Path<(Id, Id)>,
) -> Result<Json<Value>> {
    let muster = app.store.read(move |db| muster(db, &seat.campaign, id)).await?;
    app.worker.run(move || Json(simulated(&muster.encounter))).await
}

fn simulated(encounter: &Encounter) -> Value {
    let started = Instant::now();
    let go_on = || started.elapsed() < PATIENCE;
    let tally = fracas_playtest::forecast(&encounter.start(), FIGHTS, SEED, go_on);
    let heroes = tally.chance(Ending::Heroes);
    json!({
        "heroes": heroes.value,
        "foes": tally.chance(Ending::Foes).value,
        "stalemate": tally.chance(Ending::Stalemate).value,
        "margin": (heroes.high - heroes.value).max(heroes.value - heroes.low),
        "rounds": tally.rounds().mean,
        "fights": tally.fights(),
    })
}
