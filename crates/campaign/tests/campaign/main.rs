//! A campaign's rules, with no server and no database.

mod commanders;
mod copies;
mod documents;
mod effects;
mod fights;
mod files;
mod placing;
mod playing;
mod random;
mod references;
mod renames;
mod splits;
mod support;
mod uses;
mod write_back;
