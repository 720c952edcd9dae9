//! Whom a roll is for, and whether the one who asks may make it.

use fracas_rules::characters::Character;
use rusqlite::Connection;
use serde_json::Value;

use crate::access::Seat;
use crate::error::{Error, Result};
use crate::store::{Id, documents};

/// A character or a follower.
pub(super) struct Member {
    pub(super) character: Character,
    /// Whether the one who asks may roll for it.
    pub(super) yours: bool,
}

impl Member {
    pub(super) fn get(db: &Connection, seat: &Seat, id: Id) -> Result<Self> {
        let document = documents::get(db, seat.campaign.id, id)?;
        if !document.kind.in_party() {
            return Err(documents::missing());
        }
        let leaders = match document.body.get("commander").and_then(Value::as_str) {
            Some(name) => documents::list(db, seat.campaign.id, documents::Kind::Character)?
                .into_iter()
                .any(|leader| leader.name == name && seat.plays(leader.id)),
            None => false,
        };
        let character = Character::from_value(seat.campaign.game, &document.body.into());
        Ok(Self { character: character.map_err(Error::bad)?, yours: seat.plays(id) || leaders })
    }

    pub(super) fn require_yours(&self) -> Result<()> {
        let refusal = || Error::forbidden(format!("You do not play {}.", self.character.name()));
        self.yours.then_some(()).ok_or_else(refusal)
    }
}
