//! Whom a roll is for, and whether the one who asks may make it.

use fracas_campaign::DocumentId;
use fracas_games::characters::Character;
use rusqlite::Connection;

use crate::access::Seat;
use crate::error::{Error, Result};
use crate::store::{Id, documents};

/// A character or a follower.
pub(super) struct Member {
    pub(super) id: Id,
    pub(super) character: Character,
    /// Whether the one who asks may roll for it.
    pub(super) yours: bool,
}

impl Member {
    pub(super) fn get(db: &Connection, seat: &Seat, id: Id) -> Result<Self> {
        Ok(Self::find(db, seat, id)?.ok_or(fracas_campaign::Error::NO_DOCUMENT)?)
    }

    /// There is none while it is in the bin.
    pub(super) fn find(db: &Connection, seat: &Seat, id: Id) -> Result<Option<Self>> {
        let documents = documents::around(db, seat.campaign.id, DocumentId(id))?;
        let member = documents.get(DocumentId(id)).ok();
        let Some(member) = member.filter(|it| it.kind().in_party() && !it.deleted) else {
            return Ok(None);
        };
        let character = documents.character(seat.campaign.game, member).map_err(Error::bad)?;
        let character = seat.campaign.rules.over(character);
        Ok(Some(Self { id, character, yours: seat.actor().rolls_for(&documents, member) }))
    }

    pub(super) fn require_yours(&self) -> Result<()> {
        self.yours.then_some(()).ok_or_else(|| Error::not_yours(self.character.name()))
    }
}
