//! `acid.hexes` and `acid.forced-march`: the watches of a day.

use fracas_dice::Roller;

use super::{Journey, Legality, Rules, camp, require};
use crate::acid_age::character::hardship::{is_down, worsen};
use crate::travel::{Hex, Id, Land, Purpose};

pub(super) const WATCHES_A_DAY: u8 = 4;
/// Of four hours each.
const WATCHES_TO_DAWN: u8 = 6;

impl<'a> Journey<'a> {
    /// Whether anyone has used the watch, so that the party cannot travel in it.
    pub(super) fn is_watch_used(&self) -> bool {
        self.trek.travellers.iter().any(|it| it.worked)
    }

    /// Nothing more can be done without a forced march.
    pub(super) fn is_dusk(&self) -> bool {
        self.trek.awake >= WATCHES_A_DAY && !self.trek.pressing_on
    }

    fn has_a_whole_watch(&self) -> bool {
        match self.is_watch_used() {
            true => self.trek.awake < WATCHES_A_DAY - 1,
            false => !self.is_dusk(),
        }
    }

    fn check_unmet(&self) -> Legality {
        require(self.trek.meeting.is_none(), || "The party has run into something.".to_owned())
    }

    /// Whether time can pass.
    pub(super) fn check_free(&self) -> Legality<(&'a Land, Hex)> {
        let place = self.require_land()?;
        self.check_unmet()?;
        let waiting = self.trek.checks.iter().find_map(|check| self.member(check.who).ok());
        waiting.map_or(Ok(place), |it| Err(format!("{} has yet to roll.", it.sheet.name)))
    }

    /// Whether a member can work now, for a watch or in no time.
    pub(super) fn check_worker(&self, who: Id, takes_a_watch: bool) -> Legality {
        let entry = &self.member(who)?.sheet;
        let name = &entry.name;
        self.check_unmet()?;
        require(!is_down(entry), || format!("{name} is down."))?;
        let is_waiting = self.trek.checks.iter().any(|check| check.who == who);
        require(!is_waiting, || format!("{name} has yet to roll."))?;
        if !takes_a_watch || self.land.is_none() {
            return Ok(());
        }
        require(!self.is_dusk(), day_is_done)?;
        let has_worked = self.trek.traveller(who).is_some_and(|it| it.worked);
        require(!has_worked, || format!("{name} has used this watch."))
    }

    pub(super) fn work(&mut self, who: Id) {
        self.trek.traveller_mut(who).worked = self.land.is_some();
    }

    pub(super) fn pass_watch(&mut self) {
        let trek = &mut self.trek;
        trek.travellers.iter_mut().for_each(|it| it.worked = false);
        (trek.watches, trek.awake) = (trek.watches + 1, trek.awake.saturating_add(1));
        trek.pressing_on = false;
        if trek.watches >= WATCHES_TO_DAWN {
            camp::go_without_rest(self);
        }
    }

    fn finish_watch(&mut self) {
        if self.is_watch_used() {
            self.pass_watch();
        }
    }
}

fn day_is_done() -> String {
    "The party needs rest: it must camp, or press on.".to_owned()
}

impl Rules {
    pub(super) fn check_passable(&self, journey: &Journey, hex: Hex) -> Legality {
        require(journey.require_land()?.0.contains(hex), || format!("{hex} is off the map."))?;
        match self.terrain(journey, hex).filter(|terrain| terrain.impassable) {
            Some(terrain) => Err(format!("{hex} is {}, and impassable.", terrain.label.name)),
            None => Ok(()),
        }
    }

    pub(super) fn check_travel(&self, journey: &Journey, to: Hex) -> Legality {
        let (_, here) = journey.check_free()?;
        self.check_passable(journey, to)?;
        require(here.distance(to) == 1, || format!("{to} is not next to {here}."))?;
        let can_walk = journey.standing().any(|member| !member.is_follower);
        require(can_walk, || "No character is on their feet.".to_owned())?;
        require(journey.has_a_whole_watch(), day_is_done)
    }

    pub(super) fn travel(
        &self,
        journey: &mut Journey,
        to: Hex,
        die: Option<u32>,
        roller: &mut Roller,
    ) -> Legality {
        let (land, _) = journey.require_land()?;
        journey.finish_watch();
        journey.trek.enter(to);
        let terrain = land.terrain(to).unwrap_or_default().to_lowercase();
        journey.tell("acid.hexes", format!("The party crosses {terrain} to {}.", land.place(to)));
        self.look_about(journey, die, roller)?;
        journey.pass_watch();
        Ok(())
    }
}

pub(super) fn check_wait(journey: &Journey) -> Legality {
    journey.check_free()?;
    require(!journey.is_dusk(), day_is_done)
}

pub(super) fn wait(journey: &mut Journey) {
    journey.tell("acid.hexes", "The watch goes by.".to_owned());
    journey.pass_watch();
}

pub(super) fn check_pressing_on(journey: &Journey) -> Legality {
    journey.check_free()?;
    require(!journey.has_a_whole_watch(), || "The party has a watch left.".to_owned())
}

pub(super) fn press_on(journey: &mut Journey) {
    journey.finish_watch();
    journey.trek.pressing_on = true;
    let difficulty = journey.trek.awake.saturating_sub(WATCHES_A_DAY) + 1;
    journey.tell("acid.forced-march", "The party presses on without rest.".to_owned());
    for who in Vec::from_iter(journey.standing().map(|member| member.id)) {
        journey.call(who, Purpose::March).difficulty = difficulty;
    }
}

impl Rules {
    pub(super) fn settle_march(&self, journey: &mut Journey, who: Id, passed: bool) {
        if passed {
            return journey.tell_of("acid.forced-march", who, "keeps", "the pace");
        }
        let severity = worsen(journey.entry(who), &self.exhausted);
        let rest = format!("{} {severity}", self.exhausted.label.name);
        journey.tell_of("acid.forced-march", who, "is", &rest);
    }
}
