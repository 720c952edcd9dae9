//! From bytes to TOML, and from a fault in a value back to its line and column.

mod fault;
mod format;
mod problem;
mod syntax;
mod text;

pub(crate) use fault::{At, Faults, Part, Source, too_many};
pub(crate) use format::{Format, identify};
pub(crate) use problem::is_unprintable;
pub use problem::printable;
pub use problem::{Problem, Problems};
pub(crate) use syntax::{loose_value, parse};
pub use text::decode;
pub(crate) use text::{decode_with_warning, within_limit};
