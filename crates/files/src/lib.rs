//! Encounter, character and pack files.
//!
//! Bytes become text, text becomes TOML, and that is checked and respelled against the game's
//! [`Vocabulary`] to give a [`Draft`]. A draft is resolved against a [`Library`], which spells out
//! every `use`, `count` and known name. Nothing here knows a game: the vocabulary is read from the
//! schemas of the game's own types.

mod check;
mod draft;
mod edit;
mod encounter;
mod fault;
mod library;
pub(crate) mod limits;
mod problem;
mod resolve;
mod scalar;
mod schema;
mod session;
mod shape;
mod spelling;
mod syntax;
mod text;
mod vocabulary;
mod write;

pub use check::check_setup;
pub use draft::{Draft, FileKind};
pub use library::Library;
pub use limits::MOST_BYTES;
pub use problem::{Problem, Problems};
pub use schema::json_schema;
pub use session::{File, NoFiles, Resolver};
pub use shape::{Field, Shape};
pub use spelling::{nearest, slug};
pub use text::decode;
pub use vocabulary::{Vocabulary, vocabulary};

pub(crate) use {
    check::accepts,
    fault::too_many,
    spelling::{clipped, fold},
    syntax::loose_value,
    text::within_limit,
    vocabulary::{CREATURES, items},
    write::inline,
};

pub(crate) type Table = serde_json::Map<String, serde_json::Value>;
