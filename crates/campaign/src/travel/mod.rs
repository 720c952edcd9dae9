//! The party on its land: what the game's rules for travel are lent of a campaign.

mod file;
mod forecast;
mod meetings;
mod view;

use std::sync::Arc;

use fracas_files::spec::FighterSpec;
use fracas_games::travel::{Hex, Id, JournalLine, Journey, Land, Member};
use fracas_games::{AnyTravel, Character};

pub use self::forecast::{Route, RouteForecast};
pub use self::view::TravelView;
use crate::campaign::Campaign;
use crate::documents::{Document, Kind};
use crate::error::{Error, Result};
use crate::ids::DocumentId;
use crate::names::same_name;
use crate::trek::Travel;

pub(crate) fn no_land() -> Error {
    Error::Conflict("This campaign has no land yet.".to_owned())
}

pub(crate) const fn id(document: DocumentId) -> Id {
    Id(document.0)
}

pub(crate) const fn document_id(id: Id) -> DocumentId {
    DocumentId(id.0)
}

impl Campaign {
    /// Its land, and the party's hex.
    pub fn land(&self) -> Result<(&Land, Hex)> {
        // A game with no travel says so, which is more use than that there is no land yet.
        let lack = || self.travel_rules().err().unwrap_or_else(no_land);
        let land = self.travel.land.as_ref().ok_or_else(lack)?;
        Ok((land, self.travel.trek.here(land)))
    }

    /// The hex that is meant by `C4`, by `camp` or by the name of a place.
    pub fn hex_named(&self, name: &str) -> Result<Hex> {
        let (land, _) = self.land()?;
        let keyed = land.keys.iter().find(|key| same_name(&key.name, name)).map(|key| key.at);
        let named = same_name(name, "camp").then_some(land.camp).or(keyed);
        name.parse().or_else(|why: String| named.ok_or(why)).map_err(|why| {
            Error::bad(format!("{why}, nor `camp`, nor the name of a place on the land."))
        })
    }

    pub(crate) fn travel_rules(&self) -> Result<AnyTravel> {
        self.game.travel(&self.library()?).map_err(|why| Error::bad(format!("{why}.")))
    }

    pub(crate) fn require_travelling(&self, member: &Document) -> Result<()> {
        let refusal = || Error::Conflict(format!("{} is left at the camp.", member.name()));
        (!self.stays(member)).then_some(()).ok_or_else(refusal)
    }

    /// With no land, the party never leaves it.
    pub(crate) fn is_at_camp(&self) -> bool {
        self.travel.land.as_ref().is_none_or(|land| self.travel.trek.here(land) == land.camp)
    }

    /// A follower stays with whomever it follows.
    pub(crate) fn stays(&self, member: &Document) -> bool {
        let is_left = |who| self.travel.trek.traveller(id(who)).is_some_and(|it| it.stays);
        is_left(member.id) || member.commander().is_some_and(is_left)
    }

    /// Without the encounters that are in the bin.
    pub(crate) fn live_land(&self) -> Option<Land> {
        Some(self.travel.land.as_ref()?.map_references(|&it| self.live(it)))
    }

    pub(crate) fn live(&self, id: Id) -> Option<Id> {
        self.documents.get(document_id(id)).is_ok_and(|it| !it.deleted).then_some(id)
    }

    pub(crate) fn store(&self) -> FighterSpec {
        self.travel.store.clone().unwrap_or_else(FighterSpec::empty_store)
    }

    pub(crate) fn journey<'a>(&self, land: Option<&'a Land>) -> Result<Journey<'a, Character>> {
        let party = self.documents.party().filter(|it| !self.stays(it)).map(|member| {
            let sheet = self.character(&self.documents.fighter(member)?)?;
            let is_follower = member.kind() == Kind::Follower;
            Ok(Member { id: id(member.id), is_follower, sheet, has_left: false })
        });
        let party = party.collect::<Result<Vec<_>>>()?;
        let mut trek = self.travel.trek.map_references(|&it| self.live(it), |&it| self.live(it));
        trek.checks.retain(|check| party.iter().any(|member| member.id == check.who));
        Ok(Journey { land, trek, party, store: self.character(&self.store())?, lines: Vec::new() })
    }

    pub(crate) fn travel_mut(&mut self) -> &mut Travel {
        Arc::make_mut(&mut self.travel)
    }

    /// Adds a line that no rule is behind.
    pub(crate) fn tell(&mut self, text: String) -> &mut JournalLine {
        let travel = self.travel_mut();
        travel.journal.push_mut(JournalLine::new(travel.trek.day, "", text))
    }
}
