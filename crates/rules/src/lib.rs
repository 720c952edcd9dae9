//! The rules of both games. This crate is internal: use the `fracas` library, whose API is kept.
//!
//! A file is read as a [`files::Draft`], validated into an [`Encounter`], and played as a
//! [`fight::Fight`]. Nothing here does any I/O.
//!
//! ```
//! use fracas_rules::fight::{Command, Dice, Fight, Prompt};
//! use fracas_rules::files::{Draft, Library, NoFiles};
//!
//! let text = r#"
//!     game = "acid-age"
//!     heroes = [{ use = "tribal-warrior", mob = 8 }]
//!     foes = [{ use = "gnoll", mob = 4 }]
//! "#;
//! let draft = Draft::from_toml("ford.toml", text, None)?;
//! let encounter = draft.encounter(&Library::built_in(draft.game()), &NoFiles)?;
//!
//! let mut fight = Fight::start(encounter, 7, Dice::Rolled);
//! while !matches!(fight.prompt(), Prompt::Over { .. }) {
//!     fight.apply(Command::Auto)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod acid_age;
pub mod characters;
pub mod content;
mod encounter;
pub mod fight;
pub mod files;
mod flaw;
mod fray;
mod game;
mod games;
mod host;
pub mod import;
pub mod map;
mod packing;
mod position;
pub mod pwc;
mod roster;
pub mod rulebook;
mod setup;
mod walk;
pub mod words;
mod worth;

pub use encounter::Encounter;
pub use flaw::Flaw;
pub use fray::{Ending, FighterId, Status};
pub use games::{GameId, Position};
pub use setup::{Entry, First, Label, MOST_FIGHTERS, Origin, Setup, Side, Tactics};

/// What a driver of the games needs.
pub mod engine {
    pub use crate::fray::{Fighter, Fray, Stage};
    pub use crate::game::*;
    pub use crate::position::{LAST_ROUND, Moment, Resumed};
    pub use crate::roster::{Member, Roster};
    pub use crate::walk::{Draw, Guide, Walk};
}
