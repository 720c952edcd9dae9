//! The file reader: encounters, characters, packs, campaigns, spreadsheets and saved fights.
//!
//! Bytes become text, text becomes TOML, and that is checked and respelled against the game's
//! [`Vocabulary`] to give a [`Draft`]. A draft is resolved against a [`Library`], which spells out
//! every `use`, `count` and known name. Nothing here names a game or does any I/O: the vocabulary
//! is read from the schemas of the game's own types.
//!
//! This crate is internal: use the `fracas` library, whose API is kept.
//!
//! ```
//! use fracas_engine::fight::{Command, Dice};
//! use fracas_engine::view::Prompt;
//! use fracas_files::{Draft, Library, NoFiles};
//!
//! let text = r#"
//!     game = "acid-age"
//!     heroes = [{ use = "tribal-warrior", mob = 8 }]
//!     foes = [{ use = "gnoll", mob = 4 }]
//! "#;
//! let draft = Draft::from_toml("ford.toml", text, None)?;
//! let encounter = draft.encounter(&Library::built_in(draft.game()), &NoFiles)?;
//!
//! let mut fight = encounter.play(7, Dice::Rolled);
//! while !matches!(fight.prompt(), Prompt::Over { .. }) {
//!     fight.apply(Command::Auto)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod characters;
mod check;
mod draft;
pub mod import;
mod limits;
mod per_game;
mod saved_fight;
mod source;
pub mod spec;
#[cfg(feature = "uvtt")]
pub mod uvtt;
mod vocabulary;

pub use characters::{BestiaryEntry, rewrite_character};
pub use check::check_setup;
pub use draft::{
    CarriedGear, Creature, Draft, Expanded, FighterDraft, File, Library, ListedFighter, NoFiles,
    Resolver, Setting, Verbatim, has_mobs,
};
pub use limits::MAX_BYTES;
pub use saved_fight::{load_fight, resume_fight};
pub use source::{Problem, Problems, decode, printable};
pub use vocabulary::{
    CONDITIONS, CREATURES, Field, Fields, FileKind, Shape, TRAITS, Vocabulary, json_schema,
    vocabulary,
};

type Table = serde_json::Map<String, serde_json::Value>;
