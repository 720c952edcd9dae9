//! Dice for Fracas. This crate is internal: use the `fracas` library, whose API is kept.

mod pool;

pub use pool::{Pass, Pool};
