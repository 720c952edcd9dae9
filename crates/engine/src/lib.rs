//! What every game shares: the state, the turn loop, the drivers' seam, and the fight that people
//! play. It knows no game and does no I/O.
//!
//! A [`Setup`] is validated into an [`Encounter`], whose [`Game`] plays one step at a time for any
//! [`Driver`]. This crate is internal: use the `fracas` library, whose API is kept.

pub mod carry;
mod control;
mod counters;
mod cursor;
mod diagnostic;
pub mod effects;
mod encounter;
pub mod fight;
mod game;
mod layout;
mod misread;
mod narrate;
mod packing;
mod position;
mod roster;
mod save;
pub mod scenario;
mod setup;
pub mod spelling;
mod state;
pub mod tactics;
pub mod view;
pub mod words;

pub use control::Control;
pub use cursor::{Chances, Cursor, Draw, Guide, Mark, Need, Outcomes, Pausing, each_end};
pub use diagnostic::Diagnostic;
pub use encounter::{Build, Encounter, SetupCheck, SetupOf};
pub use fracas_grid::{FighterId, Point, Square, SquareSet};
pub use game::*;
pub use layout::lay_out;
pub use misread::reworded;
pub use narrate::{Names, Narrate, Narration};
pub use packing::pack;
pub use position::{LAST_ROUND, Position, Resumed};
pub use roster::{Member, Roster};
pub use save::{Playable, Save};
pub use setup::{
    Arrives, Door, DoorState, Entry, First, GearPiece, Ground, HasScenario, Label, Lock,
    MAX_FIGHTERS, MAX_LISTED, MAX_ON_A_MAP, MAX_QUANTITY, NoKeys, Origin, Polyline, RESERVED_KEYS,
    Role, ScenarioSetup, Setup, Side, Tactics, is_default, one, one_item,
};
pub use state::{Ending, Fighter, Stage, State, StateParts, Status};

/// The rulebook's chapter on the rules that are written here, in the format of a game's own.
pub const RULEBOOK: &str = include_str!("rulebook.toml");
