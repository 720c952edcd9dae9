//! A campaign's rules, with no server and no database.

mod commanders;
mod copies;
mod documents;
mod effects;
mod fights;
mod files;
mod giving;
mod placing;
mod playing;
mod random;
mod references;
mod renames;
mod scenarios;
mod splits;
mod support;
mod travel;
mod uses;
mod write_back;
