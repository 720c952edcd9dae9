//! A campaign's rules: its documents, its travel, who joins a fight, and what a fight leaves behind.
//! This crate is internal: use the `fracas` library, whose API is kept.
//!
//! Nothing here does any I/O. A [`Campaign`] takes a [`Command`], and gives the [`Change`]s that
//! its keeper must store. A command that is refused changes nothing.
//!
//! ```
//! use fracas_campaign::{Actor, Aftermath, Campaign, Command, Kind};
//! use fracas_engine::fight::{self, Dice};
//! use fracas_engine::view::Prompt;
//! use fracas_games::{AnyFight, GameId};
//!
//! let mut campaign = Campaign::new(GameId::ALL[0], "The long road")?;
//! campaign.apply(Actor::Gm, Command::AddSamples)?;
//!
//! let encounter = campaign.documents.of_kind(Kind::Encounter).next().unwrap().id;
//! let start = campaign.start(encounter)?;
//! let mut fight = AnyFight::start(start.encounter, 7, Dice::Rolled);
//! while !matches!(fight.prompt(), Prompt::Over { .. }) {
//!     fight.apply(fight::Command::Auto)?;
//! }
//!
//! let aftermath = Aftermath::of(&fight, &start.seating);
//! let outcome = campaign.apply(Actor::Gm, Command::Finish(aftermath))?;
//! assert!(!outcome.changes.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actor;
mod aftermath;
mod campaign;
mod commands;
mod documents;
mod error;
mod export;
mod ids;
mod in_play;
mod layout;
mod lineup;
mod names;
mod orders;
mod placing;
mod renumber;
mod seating;
mod sheets;
mod soundness;
mod staging;
mod subject;
mod travel;
mod trek;
mod uses;
mod write_back;

pub use actor::Actor;
pub use aftermath::Aftermath;
pub use campaign::Campaign;
pub use commands::{
    Command, DocumentEdit, Handover, LandEdit, Outcome, StoreChange, Thing, TravelCommand, examples,
};
pub use documents::{Body, Change, Document, Documents, Kind, Reference};
pub use error::{Error, Result};
pub use ids::{DocumentId, PlayerId};
pub use layout::{Layout, OwnEntry, Split, Token, resolve_side};
pub use lineup::{Source, Start};
pub use names::{checked_name, free_name};
pub use orders::{Amendment, Auto, Orders, StandingOrders};
pub use renumber::{NewIds, Renumber};
pub use seating::Seating;
pub use staging::{Picture, Placement, Staging};
pub use subject::{NamedSubject, Subject};
pub use travel::{Route, RouteForecast, TravelView};
pub use trek::Travel;
pub use uses::Use;
pub use write_back::{SheetChanges, WriteBack};
