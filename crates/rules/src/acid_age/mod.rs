//! Acid Age.

mod power;
mod sheet;
mod stat;

pub use power::{Power, PowerEffect};
pub use sheet::*;
pub use stat::{Stat, pool};
