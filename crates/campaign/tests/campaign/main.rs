//! A campaign's rules, with no server and no database.

mod documents;
mod fights;
mod files;
mod references;
mod renames;
mod support;
