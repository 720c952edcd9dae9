//! How well a side does.

use fracas_games::AnyPosition;
use fracas_playtest::{Estimate, forecast};

/// The heroes' score: 1 for a win, and a half for a stalemate.
pub fn score(position: &AnyPosition, fights: u64, seed: u64) -> Estimate {
    let forecast = forecast(position, fights, seed, |_| true);
    let mut score = forecast.heroes;
    score.value += forecast.stalemate.value / 2.0;
    score
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
