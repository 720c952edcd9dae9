//! The table, tested over HTTP as its users reach it.

#[path = "../fights/mod.rs"]
mod fights;
mod harness;
