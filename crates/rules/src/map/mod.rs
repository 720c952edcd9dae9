//! The battle map: terrain, sight, figures and paths.

mod square;

pub use square::Square;
