//! Simulating, solving and balancing fights. This crate is internal: use the `fracas` library,
//! whose API is kept.
//!
//! Every tool starts from a position, and answers the same step machine in its own way. Each module
//! uses only those above it:
//!
//! - `budget`, `policy`, `estimate`, `difficulty` and `markov` are what the tools share.
//! - [`best`] finds perfect play, which the rest need for a fighter with `best` tactics.
//! - [`sim`] plays a fight many times, and [`solve`](mod@solve) works it out exactly.
//! - `forecast`, `decided` and `hints` are the quick answers that a table asks for.
//! - [`studies`] are the designer's: balance, compare, builds, audit and report.
//!
//! An entry point for any game hands its closure on as a `dyn`, so that the rules are compiled into
//! each tool once, here, and not again in every crate that calls it.
//!
//! ```
//! use fracas_playtest::{Budget, forecast, solve};
//! use fracas_files::{Draft, Library, NoFiles};
//!
//! let draft = Draft::example("crossroads-duel").unwrap();
//! let start = draft.encounter(&Library::built_in(draft.game()), &NoFiles)?.start();
//!
//! let exact = solve(&start, Budget::default(), || true)?;
//! let estimate = forecast(&start, 10_000, 7, |_| true).heroes;
//! assert!((estimate.value - exact.heroes).abs() < 0.02);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod best;
mod budget;
mod decided;
mod difficulty;
mod estimate;
mod forecast;
mod hints;
mod markov;
mod policy;
pub mod sim;
pub mod solve;
pub mod studies;

pub use best::{Autopilot, replay};
pub use budget::SolveError;
pub use decided::Decided;
pub use difficulty::Difficulty;
pub use estimate::{Estimate, Proportion};
pub use forecast::{Forecast, decided_by, forecast};
pub use fracas_dice::Budget;
pub use hints::{Decision, Hint, Hints};
pub use policy::{ByTactics, Memory, Policy};
pub use sim::{FighterSummary, Plan, RoundsSummary, Tally, simulate, simulate_typed};
pub use solve::{
    FallChance, Fractions, Solution, solve, solve_fractions, solve_typed, solve_without_forget,
};
