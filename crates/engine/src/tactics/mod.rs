//! What `smart` is made of, in any game.
//!
//! It states no rule. To learn what an option does, it puts *stand-ins* for the two fighters in a
//! sandbox, walks every outcome of the rules there, and caches the result for the encounter. What
//! it adds is a valuation: of fighters in [`Valuation`], and of squares in [`Ground`].
//!
//! A cached value depends on its key alone, and never on the fight that first asked for it. So a
//! seed gives one result on any number of threads.

mod aiming;
mod approach;
mod cache;
mod drift;
mod ground;
mod map_cache;
mod measures;
mod memo;
mod outcomes;
mod posture;
mod rating;
mod sandbox;
mod stand_in;
mod surroundings;
mod threats;
mod valuation;
mod weights;

pub use aiming::best_aim;
pub use approach::Liberty;
pub use cache::{Cache, Caches};
pub use ground::Ground;
pub use outcomes::Line;
pub use stand_in::{Body, Sandboxed, StandIn};
pub use valuation::{BestChoice, Incoming, Prices, Valuation};
pub use weights::Weights;

use crate::game::{Ask, Choice, Game};
use crate::state::State;

/// A game whose `smart` has weights that self-play can fit.
pub trait Weighted: Game {
    type Weights: serde::de::DeserializeOwned + Sync;

    /// The fitted weights, as TOML.
    const WEIGHTS: &'static str;

    /// What `smart` would choose with these.
    fn smart_by(&self, _: &Self::Weights, state: &State<Self>, ask: Ask<Self>) -> Choice<Self>;
}
