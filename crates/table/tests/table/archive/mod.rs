//! A whole campaign in one file, and the backups that are such files.

mod backups;
mod lived_in;
mod refusals;
mod round_trip;
mod zips;

use rusqlite::Connection;

use crate::harness::Table;

fn database(table: &Table) -> Connection {
    Connection::open(table.folder.path().join("fracas.sqlite")).unwrap()
}

fn download(table: &Table, campaign: &str) -> Vec<u8> {
    table.gm.bytes(&format!("{campaign}/archive"))
}

/// Gives the new campaign's route.
#[track_caller]
fn import(table: &Table, file: &[u8]) -> String {
    format!("/api/campaigns/{}", table.gm.upload("/api/archives", file).ok()["id"])
}
