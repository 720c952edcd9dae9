//! That `basic` never changes, and how well `smart` plays, over many fights.

mod basic;
mod best;
mod mirror;
mod random;
mod sound;

use fracas_files::{Draft, FileKind, Library, NoFiles};
use fracas_games::AnyPosition;
use fracas_playtest::{Budget, forecast, solve};
use serde_json::Value;

/// An encounter's start, unless its fighters do not fit on its map.
fn start(encounter: &Value, heroes: &str, foes: &str) -> Option<AnyPosition> {
    let mut draft = Draft::from_json(encounter, FileKind::Encounter).unwrap();
    draft.set("heroes.tactics", heroes).unwrap();
    draft.set("foes.tactics", foes).unwrap();
    match draft.encounter(&Library::built_in(draft.game()), &NoFiles) {
        Ok(encounter) => Some(encounter.start()),
        Err(problems) if encounter["map"].is_null() => panic!("{problems}"),
        Err(_) => None,
    }
}

/// The heroes' simulated score: 1 for a win, and a half for a stalemate.
fn simulated(position: &AnyPosition, fights: u64) -> f64 {
    let forecast = forecast(position, fights, 1, |_| true);
    forecast.heroes.value + forecast.stalemate.value / 2.0
}

/// The same, exactly.
fn solved(position: &AnyPosition) -> f64 {
    let solution = solve(position, Budget::default(), || true).unwrap();
    solution.heroes + solution.stalemate / 2.0
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
