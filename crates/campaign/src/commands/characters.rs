//! Making characters, taking them up, and their growth and rest.

use fracas_files::Library;
use fracas_files::spec::Fragment;
use fracas_games::characters::{Growth, GrowthOffer, Recipe, Thrown};

use crate::actor::Actor;
use crate::campaign::Campaign;
use crate::documents::{Document, Kind, resolve_fighter};
use crate::error::{Error, Result};
use crate::ids::DocumentId;

/// Players cannot delete, so this is also the most that one can add.
const MAX_PLAYED: usize = 8;
const MAX_IN_PARTY: usize = 200;

impl Campaign {
    /// The ways of growing that the actor may choose for a document.
    pub fn growth_offers(&self, actor: Actor, document: &Document) -> Result<Vec<GrowthOffer>> {
        if document.kind() != Kind::Character || !actor.plays(document) {
            return Ok(Vec::new());
        }
        let character = self.documents.character(self.game, document)?;
        let mut offers = character.offers(&self.library()?);
        offers.retain(|offer| actor.may_choose(&offer.growth));
        Ok(offers)
    }

    pub(super) fn create_character(&mut self, actor: Actor, recipe: &Recipe) -> Result<DocumentId> {
        self.require_room_to_play(actor)?;
        if self.documents.party().count() >= MAX_IN_PARTY {
            return Err(Error::Conflict(format!("The party is full, at {MAX_IN_PARTY}.")));
        }
        let hero = recipe.create(&self.library()?)?;
        let id = self.add(Kind::Character, Fragment::of(&hero))?;
        self.documents.revise(id).player = actor.player();
        Ok(id)
    }

    pub(super) fn claim(&mut self, actor: Actor, id: DocumentId) -> Result<()> {
        self.require_room_to_play(actor)?;
        let player = actor.player().ok_or(Error::bad("The GM can play anyone already."))?;
        let character = self.documents.of_kind(Kind::Character).find(|it| it.id == id);
        let character = character.ok_or(Error::NO_DOCUMENT)?;
        if character.player.is_some_and(|other| other != player) {
            return Err(Error::Conflict(format!("Someone else plays {}.", character.name())));
        }
        self.documents.revise(id).player = Some(player);
        Ok(())
    }

    fn require_room_to_play(&self, actor: Actor) -> Result<()> {
        let played = self.documents.party().filter(|it| actor.plays(it));
        if actor != Actor::Gm && played.count() >= MAX_PLAYED {
            return Err(Error::Conflict(format!("A player has {MAX_PLAYED} characters at most.")));
        }
        Ok(())
    }

    /// Says what happened, if anything did.
    pub(super) fn wear(
        &mut self,
        actor: Actor,
        id: DocumentId,
        (stat, thrown): (&str, &Thrown),
    ) -> Result<Vec<String>> {
        actor.require_rolls_for(&self.documents, self.member(id)?)?;
        let mut character = self.character(&self.sheet(id)?)?;
        let told = character.wear(stat, thrown);
        self.write_sheet(&self.library()?, id, &character).map(|_| Vec::from_iter(told))
    }

    /// Says what happened to each.
    pub(super) fn grow(
        &mut self,
        actor: Actor,
        growth: &Growth,
        members: Option<&[DocumentId]>,
    ) -> Result<Vec<String>> {
        if !actor.may_choose(growth) {
            actor.require_gm()?;
        }
        let library = self.library()?;
        let chosen = self.documents.party().filter(|member| match members {
            Some(ids) => ids.contains(&member.id),
            None => member.kind() == Kind::Character || growth.is_rest(),
        });
        let chosen: Vec<_> = chosen.map(|member| member.id).collect();
        if chosen.is_empty() {
            return Err(Error::bad("Choose someone in the party."));
        }
        chosen.into_iter().map(|id| self.grow_one(actor, &library, growth, id)).collect()
    }

    fn grow_one(
        &mut self,
        actor: Actor,
        library: &Library,
        growth: &Growth,
        id: DocumentId,
    ) -> Result<String> {
        let member = self.documents.get(id)?;
        actor.require_plays(member)?;
        let mut character = self.character(&self.documents.fighter(member)?)?;
        let message = character.grow(library, growth);
        let message =
            message.map_err(|why| Error::invalid([format!("{}: {why}.", member.name())]))?;
        self.documents.replace_fighter(id, resolve_fighter(library, Fragment::of(&character))?)?;
        Ok(message)
    }
}
