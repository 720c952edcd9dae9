//! `acid.wandering`: what the party meets, and the ground that it is fought on.

use fracas_dice::{Faces, Pass, Pool, Roller};
use fracas_engine::effects::Creature;
use fracas_engine::spelling::clipped;
use fracas_engine::{Ground, MAX_ON_A_MAP};
use serde::Serialize;

use super::pack::{Terrain, Wanderers};
use super::{Journey, Legality, Rules, generate};
use crate::acid_age::{Mob, Sheet, Surprised};
use crate::travel::{Look, Meeting};

const RULE: &str = "acid.wandering";

/// The keys of an encounter.
#[derive(Serialize)]
pub(super) struct Encounter {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<String>,
    ground: Ground,
    surprised: Surprised,
    foes: [Foes; 1],
}

#[derive(Serialize)]
struct Foes {
    #[serde(flatten)]
    creature: Creature<Sheet>,
    count: u8,
}

impl Rules {
    /// On entering a hex. `die` is a real one's face.
    pub(super) fn look_about(
        &self,
        journey: &mut Journey,
        die: Option<u32>,
        roller: &mut Roller,
    ) -> Legality {
        let (_, here) = journey.require_land()?;
        journey.trek.meeting = keyed(journey).ok();
        let terrain = self.terrain(journey, here).filter(|_| !journey.is_quiet(here));
        let Some(terrain) = terrain else { return Ok(()) };
        let (pool, mut titles) =
            (Pool::new(1, 10, Pass::AtMost(terrain.frequency)), terrain.titles());
        let faces = die.map_or_else(|| Ok(roller.roll(pool)), |die| Faces::by_hand(pool, &[die]));
        let faces = faces.map_err(|why| format!("That die cannot be right: {why}."))?;
        let text = if faces.successes > 0 && !titles.is_empty() {
            let wandering = titles.swap_remove(roller.pick(titles.len() as u32) as usize);
            let text = format!("A wandering encounter: {wandering}.");
            journey.trek.meeting = Some(Meeting { wandering, encounter: None });
            text
        } else {
            "Nothing wanders by.".to_owned()
        };
        let line = journey.tell(RULE, text);
        (line.dice, line.secret) = (vec![faces.to_string()], true);
        Ok(())
    }

    /// Those of this title, in the terrain of the party's hex.
    pub(super) fn wanderers(
        &self,
        journey: &Journey,
        title: &str,
    ) -> Legality<(&Terrain, &Wanderers)> {
        let (_, here) = journey.require_land()?;
        let found = self.terrain(journey, here).and_then(|terrain| {
            Some((terrain, terrain.titled().into_iter().find(|it| it.0 == title)?.1))
        });
        found.ok_or_else(|| {
            format!("{} is not on the list for {here} now: meet something else.", clipped(title))
        })
    }

    pub(super) fn encounter(&self, journey: &Journey, seed: u64) -> Legality<Encounter> {
        let title = journey.trek.meeting.as_ref().map_or("", |meeting| &meeting.wandering);
        let (terrain, Wanderers { creature, count, stalks }) = self.wanderers(journey, title)?;
        let squares = |sheet: &Sheet, size: Option<u8>| {
            sheet
                .mob
                .as_ref()
                .map_or(usize::from(size.unwrap_or(1)).pow(2), |it| Mob::figures(it) as usize)
        };
        let party: usize =
            journey.members().map(|it| squares(&it.sheet.sheet, it.sheet.size)).sum();
        let squares = party + usize::from(*count) * squares(&creature.sheet, creature.size);
        Ok(Encounter {
            name: title.to_owned(),
            map: (squares <= MAX_ON_A_MAP).then(|| generate::ground(terrain, seed, squares)),
            ground: ground_of(terrain.look),
            // `acid.stealth`
            surprised: if *stalks { Surprised::FoesRoll } else { Surprised::Roll },
            foes: [Foes { creature: creature.clone(), count: *count }],
        })
    }
}

const fn ground_of(look: Look) -> Ground {
    match look {
        Look::Grass => Ground::Grass,
        Look::Trees | Look::Jungle => Ground::Forest,
        Look::Hills | Look::Peaks | Look::Tar => Ground::Earth,
        Look::Reeds | Look::Water => Ground::Marsh,
        Look::Sand => Ground::Sand,
        Look::Snow => Ground::Snow,
    }
}

pub(super) fn meet(journey: &mut Journey, title: &str) {
    journey.tell(RULE, format!("The GM brings on {title}.")).secret = true;
    journey.trek.meeting = Some(Meeting { wandering: title.to_owned(), encounter: None });
}

/// With the encounter that waits in the party's hex.
pub(super) fn keyed(journey: &Journey) -> Legality<Meeting> {
    let (land, here) = journey.require_land()?;
    let key = land.key(here).filter(|_| !journey.trek.cleared.contains(&here));
    let encounter = key.and_then(|key| key.encounter).filter(|_| journey.trek.meeting.is_none());
    encounter.map(Meeting::keyed).ok_or_else(|| format!("No encounter waits in {here}."))
}

pub(super) fn meet_keyed(journey: &mut Journey) -> Legality {
    journey.trek.meeting = Some(keyed(journey)?);
    journey.tell(RULE, "The GM brings on what is keyed here.".to_owned()).secret = true;
    Ok(())
}

pub(super) fn avoid(journey: &mut Journey) {
    journey.trek.meeting = None;
    journey.tell(RULE, "The GM lets the party pass.".to_owned()).secret = true;
}
