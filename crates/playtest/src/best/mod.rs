//! `best` tactics: the best reply to the other side's tactics, or perfect play by both.
//!
//! `explore` lays out every way that a fight can go as a `graph`, with each legal choice open to
//! those who play `best`. `values` finds what every point in it is worth, and a [`Strategy`] looks
//! the choices up again.

mod autopilot;
mod explore;
mod graph;
mod hints;
mod playouts;
mod probe;
mod strategy;
mod values;

pub use autopilot::{Autopilot, replay};
use fracas_rules::{Position, with_moment};
pub use hints::{Hint, Hints, hints, hints_within};
pub use strategy::Strategy;

use crate::{Budget, Halt};

/// What the heroes can expect, with a win as 1, a stalemate as ½ and a loss as 0.
pub fn score(position: &Position, budget: Budget, go_on: impl Fn() -> bool) -> Result<f64, Halt> {
    with_moment!(position, moment => Ok(Strategy::solve(moment, budget, &go_on)?.score()))
}
