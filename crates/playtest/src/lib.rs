//! Simulating, solving and balancing fights. This crate is internal: use the `fracas` library,
//! whose API is kept.
//!
//! Every tool starts from a position, and answers the same step machine in its own way.
//!
//! ```
//! use fracas_playtest::{Budget, forecast, solve};
//! use fracas_rules::Ending;
//! use fracas_rules::files::{Draft, Library, NoFiles};
//!
//! let draft = Draft::example("crossroads-duel").unwrap();
//! let start = draft.encounter(&Library::built_in(draft.game()), &NoFiles)?.start();
//!
//! let exact = solve(&start, Budget::default(), || true)?;
//! let estimate = forecast(&start, 10_000, 7, || true).chance(Ending::Heroes);
//! assert!((estimate.value - exact.heroes).abs() < 0.02);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod bench;
pub mod best;
mod budget;
mod policy;
pub mod sim;
pub mod solve;

pub use best::{Autopilot, Hint, Hints, hints, replay};
pub use budget::{Halt, Meter};
pub use fracas_dice::Budget;
pub(crate) use policy::policy_for;
pub use policy::{ByTactics, Memory, Policy};
pub use sim::{Fate, Length, Plan, Share, Tally, forecast, simulate};
pub use solve::{Fractions, Risk, Solution, solve, solve_fractions};
