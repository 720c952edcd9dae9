//! From bytes to TOML, and from a fault in a value back to its line and column.

mod fault;
mod problem;
mod syntax;
mod text;

pub(crate) use fault::{At, Faults, Part, Source, too_many};
pub(crate) use problem::is_unprintable;
pub use problem::{Problem, Problems};
pub(crate) use syntax::{loose_value, parse};
pub use text::decode;
pub(crate) use text::within_limit;
