//! `best` tactics: the best reply to the other side's tactics, or perfect play by both.
//!
//! `explore` lays out every way that a fight can go as a `graph`, with each legal choice open to
//! those who play `best`. `values` finds what every point in it is worth, and a [`Strategy`] looks
//! the choices up again.

mod autopilot;
mod explore;
mod graph;
mod options;
mod question;
mod strategy;
mod values;

pub use autopilot::{Autopilot, replay};
use fracas_dice::Budget;
use fracas_games::{AnyPosition, with_position};

use crate::budget::SolveError;
pub(crate) use options::{Prospect, solve_options, victory};
pub(crate) use question::asked;
pub use strategy::Strategy;
pub(crate) use values::TIE;

/// What the heroes can expect, with a win as 1, a stalemate as ½ and a loss as 0.
pub fn score(
    position: &AnyPosition,
    budget: Budget,
    go_on: impl Fn() -> bool,
) -> Result<f64, SolveError> {
    fn any_game(
        position: &AnyPosition,
        budget: Budget,
        go_on: &dyn Fn() -> bool,
    ) -> Result<f64, SolveError> {
        with_position!(position, position => Ok(Strategy::solve(position, budget, go_on)?.score()))
    }
    any_game(position, budget, &go_on)
}
