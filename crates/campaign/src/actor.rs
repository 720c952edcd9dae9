//! Who is asking, and what they may see and do.

use fracas_games::GameId;
use fracas_games::characters::Growth;

use crate::documents::{Document, Documents, Kind};
use crate::error::{Error, Result};
use crate::ids::{DocumentId, PlayerId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Gm,
    Player(PlayerId),
}

impl Actor {
    pub fn player(self) -> Option<PlayerId> {
        match self {
            Self::Gm => None,
            Self::Player(player) => Some(player),
        }
    }

    /// Whether they may act for it. The GM may act for anyone.
    pub fn plays(self, document: &Document) -> bool {
        self.player().is_none_or(|player| document.player == Some(player) && !document.deleted)
    }

    /// Whether they may roll for it: they play it, or the character who commands it.
    pub fn rolls_for(self, documents: &Documents, document: &Document) -> bool {
        let commander = document.commander().and_then(|id| documents.get(id).ok());
        let commander = commander.filter(|it| it.kind() == Kind::Character);
        self.plays(document) || commander.is_some_and(|it| self.plays(it))
    }

    /// A document that they may see. To a player, the GM's are not there at all.
    pub fn find(self, documents: &Documents, id: DocumentId) -> Result<&Document> {
        let document = documents.get(id)?;
        let is_open = document.kind().in_party() && !document.deleted;
        if is_open || self == Self::Gm { Ok(document) } else { Err(Error::NO_DOCUMENT) }
    }

    /// Players spend their own points. Everything else is the GM's gift.
    pub(crate) fn may_choose(self, growth: &Growth) -> bool {
        self == Self::Gm || growth.is_players_choice()
    }

    pub(crate) fn may_set(self, game: GameId, key: &str) -> bool {
        self == Self::Gm
            || ["name", "description"].contains(&key)
            || game.forms().players_keys.contains(&key)
    }

    pub fn require_gm(self) -> Result<()> {
        match self {
            Self::Gm => Ok(()),
            Self::Player(_) => Err(Error::GM_ONLY),
        }
    }

    pub(crate) fn require_rolls_for(
        self,
        documents: &Documents,
        document: &Document,
    ) -> Result<()> {
        if self.rolls_for(documents, document) { Ok(()) } else { self.require_plays(document) }
    }

    pub(crate) fn require_plays(self, document: &Document) -> Result<()> {
        let refusal =
            || Error::Forbidden(format!("{} is not yours to play.", document.name()).into());
        self.plays(document).then_some(()).ok_or_else(refusal)
    }
}
