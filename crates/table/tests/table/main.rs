//! The table, tested over HTTP as its users reach it.

mod archive;
mod bin;
mod calls;
mod campaigns;
mod characters;
mod chat;
mod designer;
mod encounters;
#[path = "../fights/mod.rs"]
mod fights;
mod files;
mod forms;
mod handouts;
mod harness;
mod land;
mod notes;
mod portraits;
mod remote;
mod repeats;
mod scenarios;
mod screen;
mod seats;
mod store;
mod things;
mod trust;
mod uploads;
