//! Preparing: campaigns, and all that is in them.

use axum::Router;
use fracas_rules::GameId;
use rusqlite::Connection;

use crate::app::App;
use crate::error::{Error, Result};
use crate::store::{Keys, campaigns};

pub(crate) fn routes() -> Router<App> {
    Router::new()
}

pub(crate) fn add_samples(db: &Connection) -> Result<()> {
    for &game in GameId::ALL {
        campaigns::add(db, game, game.title(), &Keys::new())?;
    }
    Ok(())
}

/// The name of a campaign or a player, trimmed.
pub(crate) fn checked_name(name: &str) -> Result<&str> {
    match name.trim() {
        "" => Err(Error::bad("That needs a name.")),
        name if name.chars().count() > 100 => Err(Error::bad("A name has 100 letters at most.")),
        name if name.contains(char::is_control) => Err(Error::bad("A name is one line of text.")),
        name => Ok(name),
    }
}
