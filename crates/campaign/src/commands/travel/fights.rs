//! What a fight's start, its Finish and the undoing of that mean for the trek.

use fracas_games::travel::Meeting;

use crate::actor::Actor;
use crate::aftermath::Fought;
use crate::campaign::Campaign;
use crate::error::{Error, Result};
use crate::write_back::LeftBehind;

impl Campaign {
    pub(super) fn note_fight(&mut self, fight: i64, version: u32) -> Result<Vec<String>> {
        self.travel.require_version(Some(version))?;
        let name = self.travel.trek.meeting.as_ref().map(|it| self.meeting_name(it));
        let name = name.ok_or_else(|| Error::Conflict("The party has met nothing.".to_owned()))?;
        self.take_step(Actor::Gm, |campaign| {
            campaign.travel_mut().fight = Some(fight);
            campaign.tell(format!("A fight begins: {name}."));
            Ok(Vec::new())
        })
    }

    /// `undone` is what an earlier Finish of the same fight did. With no land, there is nothing to do.
    pub(crate) fn settle_fight(
        &mut self,
        fought: &Fought,
        undone: Option<&LeftBehind>,
    ) -> Result<Option<LeftBehind>> {
        let Some(land) = self.live_land() else { return Ok(None) };
        let (rules, mut journey) = (self.travel_rules()?, self.journey(Some(&land))?);
        let hex = journey.here();
        // A keyed encounter may have been started from the list of encounters, met or not.
        let key = hex.filter(|it| !journey.trek.cleared.contains(it)).and_then(|it| land.key(it));
        let keyed = key.and_then(|key| key.encounter).map(Meeting::keyed);
        let is_its = |it: &Meeting| {
            self.meeting_name(it) == fought.name || (it.encounter.is_some() && fought.hex == hex)
        };
        let meeting = journey.trek.meeting.clone().or(keyed.filter(|_| fought.hex.is_none()));
        let meeting = meeting.filter(is_its);
        journey.trek.meeting = meeting.clone().or(journey.trek.meeting);
        let is_butchered = undone.is_some_and(|it| it.is_butchered);
        let is_there = !is_butchered && fought.hex.is_none_or(|it| Some(it) == hex);
        let slain = if is_there { fought.slain.clone() } else { Vec::new() };
        let (had, fight) = (journey.trek.carcasses.len(), self.travel.fight);
        Fought { slain, ..fought.clone() }.settle(&rules, &mut journey, meeting.is_some());
        let (name, carcasses) = (fought.name.clone(), journey.trek.carcasses[had..].to_vec());
        self.take_step(Actor::Gm, |campaign| campaign.keep(journey))?;
        let travel = self.travel_mut();
        travel.steps.last_mut().into_iter().for_each(|step| step.is_finish = true);
        let step = travel.last_step;
        Ok(Some(LeftBehind { name, hex, meeting, fight, carcasses, step, is_butchered }))
    }

    /// Takes back as much of that as is still there. If the trek has gone on since, its steps would
    /// bring back what this removes, so they can no longer be undone.
    pub(crate) fn unsettle_fight(&mut self, left: &mut LeftBehind) -> Result<()> {
        if self.travel.steps.last().is_some_and(|step| step.is_finish && step.number == left.step) {
            return self.take_back_step().map(drop);
        }
        let Some(camp) = self.travel.land.as_ref().map(|land| land.camp) else { return Ok(()) };
        let mut is_back = false;
        self.take_step(Actor::Gm, |campaign| {
            let trek = &mut campaign.travel_mut().trek;
            let found = trek.carcasses.extract_if(.., |it| left.carcasses.contains(it)).count();
            left.is_butchered |= found < left.carcasses.len();
            if let Some(meeting) = &left.meeting {
                trek.cleared.retain(|&hex| meeting.encounter.is_none() || Some(hex) != left.hex);
                is_back = left.hex == Some(trek.at.unwrap_or(camp)) && trek.meeting.is_none();
            }
            if is_back {
                trek.meeting.clone_from(&left.meeting);
            }
            campaign.tell(format!("The fight is taken up again: {}.", left.name));
            Ok(Vec::new())
        })?;
        let travel = self.travel_mut();
        travel.steps.clear();
        if is_back {
            travel.fight = left.fight;
        }
        Ok(())
    }
}
