//! The parts of a file as types, for whoever keeps them apart from any file.
//!
//! A spec is checked, and is written out again just as it was given: it states no key that its
//! author left out, and keeps their order. The keys that mean the same in every game are its
//! fields. The rest belong to a game, and are read through that game's types.
//!
//! A spec that names other things is generic in how it does so. A file gives names, and so `R` is
//! `String` unless its keeper has something sturdier, which must not serialize as a table.

mod built_in_keys;
mod campaign;
mod commanders;
mod copies;
mod edit;
mod encounter;
mod fighter;
mod fragment;
mod gear;
mod holding;
mod house_rules;
mod listing;
mod named_fighters;
mod other_keys;
mod pack;
mod references;
mod travel;

pub use built_in_keys::BuiltInKeys;
pub use campaign::{CampaignEncounter, CampaignSpec, PlaceSpec, StagingSpec};
pub use copies::EntryEdit;
pub use encounter::EncounterSpec;
pub use fighter::FighterSpec;
pub use fragment::Fragment;
pub use gear::GearSpec;
pub use house_rules::HouseRules;
pub use listing::{Listing, Squares};
pub use pack::{PackEntry, PackSpec, PackUpdate};
pub use references::Target;
pub use travel::TravelSpec;

pub use crate::vocabulary::{CONDITIONS, CREATURES, TravelKeys};
