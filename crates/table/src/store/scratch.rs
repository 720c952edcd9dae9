//! A database for a while, in which rows from another version are brought up to date by the same
//! migrations as the table's own.

use rusqlite::Connection;

use super::migrations;
use crate::error::{Error, Result};

/// The version of the present database.
pub(crate) const VERSION: usize = migrations::LATEST;

/// Empty, with the tables of that version. SQLite moves it to a nameless file once it is large.
pub(crate) fn open(version: usize) -> Result<Connection> {
    let mut db = Connection::open("")?;
    migrations::all().to_version(&mut db, version).map_err(Error::internal)?;
    Ok(db)
}

pub(crate) fn upgrade(db: &mut Connection) -> Result<()> {
    migrations::all().to_latest(db).map_err(Error::bad)
}
