//! A campaign, and the library that its documents make.

use std::collections::HashMap;
use std::sync::Arc;

use fracas_files::Library;
use fracas_files::spec::{FighterSpec, HouseRules, PackSpec};
use fracas_games::{Character, GameId};

use crate::documents::{Body, Document, Documents, Kind};
use crate::error::{Error, Result};
use crate::ids::{DocumentId, PlayerId};
use crate::names::checked_name;
use crate::trek::Travel;

/// All that has been prepared for one group's game. It is cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct Campaign {
    pub game: GameId,
    pub name: String,
    pub rules: HouseRules,
    /// Those who can be given a character.
    pub players: Vec<PlayerId>,
    pub documents: Documents,
    pub travel: Arc<Travel>,
}

impl Campaign {
    /// With nothing in it.
    pub fn new(game: GameId, name: &str) -> Result<Self> {
        let (rules, players, travel) = Default::default();
        let documents = Documents::new(game, [], DocumentId(1));
        Ok(Self { game, name: checked_name(name)?.to_owned(), rules, players, documents, travel })
    }

    /// As the table makes one, with the switches on that only files have off. Its documents are
    /// numbered from `first_id`.
    pub fn for_a_table(game: GameId, name: &str, first_id: DocumentId) -> Result<Self> {
        let (rules, documents) = (HouseRules::of_a_table(game), Documents::new(game, [], first_id));
        Ok(Self { rules, documents, ..Self::new(game, name)? })
    }

    /// The creatures and gear that it can name: the game's, with its own over them.
    pub fn library(&self) -> Result<Library> {
        Ok(self.pack().library(self.game)?)
    }

    /// A character, a follower or a creature, as the game's rules and the house's read it.
    pub fn character(&self, fighter: &FighterSpec) -> Result<Character> {
        Ok(self.rules.over(fighter.character(self.game)?))
    }

    /// The party, as a file's staging knows it.
    pub(crate) fn members(&self) -> impl Iterator<Item = (DocumentId, &str)> {
        self.documents.party().map(|member| (member.id, member.name()))
    }

    /// Its own creatures and gear.
    pub(crate) fn pack(&self) -> PackSpec {
        let own = [Kind::Creature, Kind::Gear].map(|kind| self.documents.of_kind(kind));
        self.pack_of(own.into_iter().flatten())
    }

    pub(crate) fn pack_of<'a>(&self, documents: impl Iterator<Item = &'a Document>) -> PackSpec {
        let mut pack = PackSpec::default();
        for document in documents {
            match self.documents.body(document) {
                Body::Creature(creature) => pack.creatures.push(creature),
                Body::Gear(gear) => pack.gear.push(gear),
                Body::Character(_) | Body::Follower(_) | Body::Encounter(_) => {}
            }
        }
        pack
    }

    /// Refuses to hold more than a pack can, which would stop the whole campaign.
    pub(crate) fn require_readable(&self) -> Result<()> {
        let too_full = |why| Error::Conflict(format!("The bestiary is full: {why}"));
        self.library().map(drop).map_err(too_full)
    }

    /// All that has been prepared, without the players or the bin. Its documents are numbered from
    /// `first_id`.
    pub fn duplicate(&self, first_id: DocumentId) -> Self {
        let mut documents = Documents::new(self.game, [], first_id);
        let kept = || self.documents.all().filter(|it| !it.deleted);
        let ids: HashMap<_, _> =
            kept().map(|it| (it.id, documents.add(&self.documents.body(it)))).collect();
        for encounter in self.documents.of_kind(Kind::Encounter) {
            let staging = encounter.staging.clone().unwrap_or_default();
            let staging = staging.renumbered(|id| ids.get(&id).copied());
            documents.revise(ids[&encounter.id]).staging = Some(staging);
        }
        documents.link();
        let travel = Arc::new(self.travel.renumbered(|id| ids.get(&id).copied()));
        Self { players: Vec::new(), documents, travel, ..self.clone() }
    }
}
