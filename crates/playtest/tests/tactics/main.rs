//! That `basic` never changes, and how well `smart` plays, over many fights.

mod basic;
mod best;
mod mirror;
mod sound;

use fracas_games::AnyPosition;
use fracas_playtest::{Budget, forecast, solve};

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
