//! From what the party has met to a fight.

use fracas_files::spec::Fragment;
use fracas_games::travel::{Journey, Meeting};
use fracas_games::{AnyTravel, Character};

use super::document_id;
use crate::campaign::Campaign;
use crate::documents::{Body, Kind};
use crate::error::{Error, Result};
use crate::lineup::Start;

impl Campaign {
    pub(crate) fn meeting_name(&self, meeting: &Meeting) -> String {
        let keyed = meeting.encounter.and_then(|it| self.documents.get(document_id(it)).ok());
        keyed.map_or(&*meeting.wandering, |encounter| encounter.name()).to_owned()
    }

    /// The fight with whatever the party has met. A wandering encounter's map comes from `seed`.
    pub fn start_meeting(&self, seed: u64) -> Result<Start> {
        let land = self.live_land();
        self.clone().start_on(&self.travel_rules()?, &self.journey(land.as_ref())?, seed)
    }

    /// It leaves this campaign fit only to be dropped.
    pub(super) fn start_on(
        &mut self,
        rules: &AnyTravel,
        journey: &Journey<Character>,
        seed: u64,
    ) -> Result<Start> {
        let no_meeting = || Error::Conflict("The party has met nothing.".to_owned());
        let keyed =
            journey.trek.meeting.as_ref().ok_or_else(no_meeting)?.encounter.map(document_id);
        let id = match keyed {
            Some(id) => id,
            None => {
                let keys = rules.wandering_encounter(journey, seed);
                let keys = Fragment::of(&keys.map_err(|why| Error::Conflict(why.message))?);
                self.documents.add(&Body::check(&self.library()?, Kind::Encounter, keys)?)
            }
        };
        let travels = |id| journey.party.iter().any(|it| document_id(it.id) == id && !it.has_left);
        let absent =
            Vec::from_iter(self.documents.party().map(|it| it.id).filter(|&id| !travels(id)));
        let staging = self.documents.revise(id).staging.get_or_insert_default();
        // Whoever has come all this way does not wait for a player.
        staging.reserves.clear();
        staging.absent.extend(absent);
        let mut start = self.start(id)?;
        start.seating.meeting = journey.here();
        start.seating.encounter = keyed;
        Ok(start)
    }
}
