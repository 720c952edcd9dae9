//! Power Wisdom Courage.

mod sheet;
mod virtue;

pub use sheet::*;
pub use virtue::{Die, Virtue};
