//! That `basic` never changes, and how well `smart` plays, over many fights.

mod basic;
mod best;
mod mirror;
mod sound;

use fracas_games::AnyPosition;
use fracas_playtest::{Budget, solve};

/// The heroes' exact score: 1 for a win, and a half for a stalemate.
fn solved(position: &AnyPosition) -> f64 {
    let solution = solve(position, Budget::default(), || true).unwrap();
    solution.heroes + solution.stalemate / 2.0
}
