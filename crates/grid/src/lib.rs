//! The battle map: terrain, sight, figures and paths.

mod board;
mod deploy;
mod formation;
mod layout;
mod search;
mod square;
mod terrain;
mod way;

pub(crate) use board::Board;
pub(crate) use deploy::Placing;
pub(crate) use formation::{Formation, Order};
pub(crate) use layout::lay_out;
pub(crate) use search::{Mover, Path};
pub(crate) use square::Footprint;
pub use square::Square;
pub(crate) use way::Way;
