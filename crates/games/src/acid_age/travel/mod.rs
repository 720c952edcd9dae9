//! The tribe between fights: travel, food, foraging and crafting.
//!
//! Every action is first put to [`Rules::check`], which also gives the offers their refusals. One that
//! calls for a roll leaves a check waiting, and `checks` settles that when its dice are known.

mod camp;
mod checks;
mod crafting;
mod generate;
mod harvest;
mod march;
mod pack;
mod plan;
mod supplies;
mod view;
mod wandering;

use fracas_dice::Roller;
use fracas_engine::Entry;
use fracas_engine::effects::Condition;
use fracas_engine::spelling::slug;
use serde::de::DeserializeOwned;

pub use self::pack::{Recipe, Terrain};
use super::character::hardship::{EXHAUSTED, STARVING, is_down};
use super::{Item, Sheet};
use crate::character_rules::{GearLists, Refusal, Thrown};
use crate::travel::{Action, Fare, Hex, Id, Land, TerrainView, TravelRules, TrekView, Workshop};

type Journey<'a> = crate::travel::Journey<'a, Entry<Sheet>>;
type Member = crate::travel::Member<Entry<Sheet>>;
/// The error is a sentence.
type Legality<T = ()> = Result<T, String>;

/// With what they need of a library.
pub(super) struct Rules {
    terrains: Vec<Terrain>,
    recipes: Vec<Recipe>,
    food: Item,
    hide: Item,
    bone: Item,
    exhausted: Condition<Sheet>,
    starving: Condition<Sheet>,
}

fn require(holds: bool, refusal: impl FnOnce() -> String) -> Legality {
    if holds { Ok(()) } else { Err(refusal()) }
}

fn refusal(sentence: String) -> Refusal {
    Refusal::new("travel", sentence)
}

impl Rules {
    pub(super) fn new(gear: &dyn GearLists) -> Result<Self, Refusal> {
        fn all<T: DeserializeOwned>(
            gear: &dyn GearLists,
            list: &'static str,
        ) -> Result<Vec<T>, Refusal> {
            gear.ids(list).into_iter().map(|id| gear.find(list, id)).collect()
        }
        Ok(Self {
            terrains: all(gear, "terrains")?,
            recipes: all(gear, "recipes")?,
            food: gear.find("items", "food")?,
            hide: gear.find("items", "hide")?,
            bone: gear.find("items", "bone")?,
            exhausted: gear.find("conditions", EXHAUSTED)?,
            starving: gear.find("conditions", STARVING)?,
        })
    }

    /// There is none off the land, or if it has left the library.
    fn terrain(&self, journey: &Journey, hex: Hex) -> Option<&Terrain> {
        let id = slug(journey.land?.terrain(hex)?);
        self.terrains.iter().find(|terrain| slug(&terrain.label.name) == id)
    }

    fn check(&self, journey: &Journey, action: &Action) -> Legality {
        match *action {
            Action::Travel { to, .. } => self.check_travel(journey, to),
            Action::Wait => march::check_wait(journey),
            Action::PressOn => march::check_pressing_on(journey),
            Action::Camp => journey.check_free().map(drop),
            Action::Spread { who, to } => self.check_spreading(journey, who, to),
            Action::Forage { who, ref material } => {
                self.check_foraging(journey, who, material.as_deref())
            }
            Action::Butcher { who, carcass } => harvest::check_butchering(journey, who, carcass),
            Action::Craft { who, ref recipe, fine } => {
                crafting::check(journey, who, self.recipe(recipe)?, fine)
            }
            Action::Mend { who } => crafting::check_mending(journey, who),
            Action::Roll { check, .. } | Action::Overrule { check, .. } => {
                journey.pending(check).map(drop)
            }
            Action::RollAll => {
                require(!journey.trek.checks.is_empty(), || "Nobody has a check to roll.".into())
            }
            Action::Meet { ref wandering } => self.wanderers(journey, wandering).map(drop),
            Action::MeetKeyed => wandering::keyed(journey).map(drop),
            Action::Avoid => {
                require(journey.trek.meeting.is_some(), || "The party has met nothing.".into())
            }
        }
    }

    fn perform(
        &self,
        journey: &mut Journey,
        action: &Action,
        roller: &mut Roller,
    ) -> Legality<Vec<Thrown>> {
        match *action {
            Action::Travel { to, die } => self.travel(journey, to, die, roller)?,
            Action::Wait => march::wait(journey),
            Action::PressOn => march::press_on(journey),
            Action::Camp => camp::make(journey),
            Action::Spread { who, to } => harvest::spread(journey, who, to),
            Action::Forage { who, ref material } => {
                self.forage(journey, who, material.as_deref())?;
            }
            Action::Butcher { who, carcass } => harvest::butcher(journey, who, carcass),
            Action::Craft { who, ref recipe, fine } => {
                crafting::craft(journey, who, self.recipe(recipe)?, fine);
            }
            Action::Mend { who } => crafting::mend(journey, who),
            Action::Roll { check, ref faces, ref item_faces } => {
                let by_hand = faces.as_deref().map(|faces| (faces, &item_faces[..]));
                return Ok(vec![self.roll(journey, check, by_hand, roller)?]);
            }
            Action::RollAll => {
                let mut all = Vec::new();
                while let Some(id) = journey.trek.checks.first().map(|check| check.id) {
                    all.push(self.roll(journey, id, None, roller)?);
                }
                return Ok(all);
            }
            Action::Overrule { check, successes } => self.overrule(journey, check, successes)?,
            Action::Meet { ref wandering } => wandering::meet(journey, wandering),
            Action::MeetKeyed => wandering::meet_keyed(journey)?,
            Action::Avoid => wandering::avoid(journey),
        }
        Ok(Vec::new())
    }
}

impl<'a> Journey<'a> {
    fn member(&self, who: Id) -> Legality<&Member> {
        let member = self.members().find(|member| member.id == who);
        member.ok_or_else(|| "They are not travelling with the party.".to_owned())
    }

    /// For one who has passed [`Rules::check`].
    fn entry(&mut self, who: Id) -> &mut Entry<Sheet> {
        let member = self.party.iter_mut().find(|member| member.id == who);
        &mut member.expect("the action has been checked").sheet
    }

    fn members(&self) -> impl Iterator<Item = &Member> + Clone {
        self.party.iter().filter(|member| !member.has_left)
    }

    fn characters(&self) -> impl Iterator<Item = &Member> + Clone {
        self.members().filter(|member| !member.is_follower)
    }

    fn standing(&self) -> impl Iterator<Item = &Member> {
        self.members().filter(|member| !is_down(&member.sheet))
    }

    fn require_land(&self) -> Legality<(&'a Land, Hex)> {
        self.land.zip(self.here()).ok_or_else(|| "This campaign has no land yet.".to_owned())
    }

    fn is_within_influence(&self, hex: Hex) -> bool {
        self.land.is_some_and(|land| land.camp == hex) || self.trek.influence.contains(&hex)
    }

    /// Nothing wanders into the camp, or into a keyed hex until it is won.
    fn is_quiet(&self, hex: Hex) -> bool {
        let is_keyed = |land: &Land| land.key(hex).is_some() && !self.trek.cleared.contains(&hex);
        self.land.is_some_and(|land| land.camp == hex || is_keyed(land))
    }

    /// Says what a member does, with the verb as a mob or one creature takes it.
    fn tell_of(&mut self, rule: &str, who: Id, verb: &str, rest: &str) {
        let Entry { name, sheet, .. } = self.entry(who);
        let verb = match sheet.mob {
            Some(_) => fracas_engine::words::plural(verb),
            None => verb.to_owned(),
        };
        let text = format!("{name} {verb} {rest}.");
        self.tell(rule, text);
    }
}

impl TravelRules<Entry<Sheet>> for Rules {
    fn terrains(&self) -> Vec<TerrainView> {
        self.terrains.iter().map(view::terrain).collect()
    }

    fn generate(&self, seed: u64, size: [u8; 2]) -> Result<Land, Refusal> {
        generate::land(&self.terrains, seed, size).map_err(refusal)
    }

    fn act(
        &self,
        journey: &mut Journey,
        action: &Action,
        roller: &mut Roller,
    ) -> Result<Vec<Thrown>, Refusal> {
        self.check(journey, action)
            .and_then(|()| self.perform(journey, action, roller))
            .map_err(refusal)
    }

    fn view(&self, journey: &Journey) -> TrekView {
        self.trek_view(journey)
    }

    fn workshop(&self, journey: &Journey, who: Id) -> Result<Workshop, Refusal> {
        self.workshop_view(journey, who).map_err(refusal)
    }

    fn wandering_encounter(
        &self,
        journey: &Journey,
        seed: u64,
    ) -> Result<Box<dyn erased_serde::Serialize>, Refusal> {
        Ok(Box::new(self.encounter(journey, seed).map_err(refusal)?))
    }

    fn leave_slain(&self, journey: &mut Journey, slain: &[(Entry<Sheet>, u32)]) {
        harvest::leave_slain(journey, slain);
    }

    fn plan(&self, journey: &Journey, next: Hex, forages: bool) -> Action {
        self.next_action(journey, next, forages)
    }

    fn provision(&self, journey: &mut Journey, food: u16) {
        let carriers = Vec::from_iter(journey.characters().map(|member| member.id));
        for (nth, &who) in (0..).zip(&carriers) {
            let share = (u32::from(food) + nth) / carriers.len() as u32;
            supplies::gain(&mut journey.entry(who).sheet, &self.food, share);
        }
    }

    fn fare(&self, journey: &Journey) -> Fare {
        camp::fare(journey)
    }
}
