//! Simulating, solving and balancing fights. This crate is internal: use the `fracas` library,
//! whose API is kept.

pub mod bench;
pub mod best;
mod budget;
mod policy;
pub mod sim;
pub mod solve;

pub use best::{Autopilot, Hint, Hints, hints, replay};
pub use budget::{Budget, Halt, Meter};
pub use policy::{ByTactics, Memory, Policy, policy_for};
pub use sim::{Fate, Length, Plan, Share, Tally, forecast, simulate};
pub use solve::{Fractions, Risk, Solution, solve, solve_fractions};
