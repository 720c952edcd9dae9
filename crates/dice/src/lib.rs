//! Dice for Fracas. This crate is internal: use the `fracas` library, whose API is kept.

mod binomial;
mod faces;
mod pool;
mod roller;
mod sampler;
#[cfg(test)]
mod testing;

pub use faces::{Faces, FacesError};
pub use pool::{Pass, Pool};
pub use roller::{Roller, fresh_seed};
pub use sampler::Sampler;
