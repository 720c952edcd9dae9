//! The heroes' chance of winning an encounter, quickly enough to follow each change to it.

use std::time::{Duration, Instant};

use axum::extract::State;
use fracas_games::AnyEncounter;
use fracas_playtest::{Decided, Difficulty};
use serde::Serialize;

use super::documents::DocumentPath;
use super::look;
use crate::access::GmSeat;
use crate::app::App;
use crate::error::Result;
use crate::extract::{Json, Path};
use crate::worker::{Job, Wanted};

/// Enough for a margin of one point.
const FIGHTS: u64 = 10_000;
/// Enough to find the usual reason for a stalemate.
const FIGHTS_FOR_A_REASON: u64 = 200;
/// The most that the GM waits after a change. A large fight gets a wider margin in place of a delay.
const PATIENCE: Duration = Duration::from_millis(700);
/// With a wider margin, a word for the difficulty would be a guess.
const ROUGH: f64 = 0.2;
/// Always the same, so that an encounter's chance moves only when the encounter does.
const SEED: u64 = 0;

/// How an encounter ends when everyone is left to tactics. Chances run from 0 to 1.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct EncounterChance {
    heroes: f64,
    foes: f64,
    stalemate: f64,
    /// That of `heroes`, at 95%.
    margin: f64,
    /// The mean.
    rounds: f64,
    /// How many were simulated.
    fights: u64,
    difficulty: Difficulty,
    /// So few were simulated that `difficulty` is a guess.
    rough: bool,
    /// The chances are certain, as they are where the sides cannot reach each other.
    exact: bool,
    /// Where some fights of a scenario are stalemates, what decided the first few hundred.
    decided_by: Vec<Decided>,
}

pub(super) async fn estimate(
    State(app): State<App>,
    GmSeat(seat): GmSeat,
    Path((campaign, id)): DocumentPath,
) -> Result<Json<EncounterChance>> {
    let start = look(&app, seat.campaign, move |campaign| Ok(campaign.start(id)?)).await?;
    let estimate = move |wanted: Wanted| Json(simulated(&start.encounter, wanted));
    app.worker.run(Job::Chance, campaign, estimate).await
}

fn simulated(encounter: &AnyEncounter, wanted: Wanted) -> EncounterChance {
    let started = Instant::now();
    let go_on = |played| wanted() && (played == 0 || started.elapsed() < PATIENCE);
    let start = encounter.start();
    let forecast = fracas_playtest::forecast(&start, FIGHTS, SEED, go_on);
    let go_on = |played| wanted() && (played == 0 || started.elapsed() < PATIENCE * 3 / 2);
    let decided_by = match forecast.stalemate.value > 0.0 {
        true => fracas_playtest::decided_by(&start, FIGHTS_FOR_A_REASON, SEED, &go_on),
        false => Vec::new(),
    };
    let heroes = forecast.heroes;
    EncounterChance {
        heroes: heroes.value,
        foes: forecast.foes.value,
        stalemate: forecast.stalemate.value,
        margin: heroes.margin,
        rounds: forecast.rounds.value,
        fights: forecast.fights,
        difficulty: Difficulty::of(heroes.value, forecast.stalemate.value),
        rough: heroes.margin > ROUGH,
        exact: heroes.exact,
        decided_by,
    }
}
