//! Any game's rules for travel.

use fracas_dice::Roller;
use fracas_engine::Entry;

use super::{AnySerialize, Character};
use crate::character_rules::{Refusal, Thrown};
use crate::ruleset::{Ruleset, Travel};
use crate::travel::{
    Action, Fare, Hex, Id, Journey, Land, TerrainView, TravelRules, TrekView, Workshop,
};

pub type AnyTravel = Box<dyn TravelRules<Character>>;

pub(super) struct Typed<G: Ruleset>(pub(super) Travel<G::Sheet>);

impl<G: Ruleset> Typed<G> {
    fn entry(character: &Character) -> Entry<G::Sheet> {
        character.downcast::<G>().cloned().expect("a party is of its campaign's game")
    }

    /// The rules change a copy, so a refusal changes nothing.
    fn change<T>(
        journey: &mut Journey<Character>,
        change: impl FnOnce(&mut Journey<Entry<G::Sheet>>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut typed = journey.convert(Self::entry);
        let result = change(&mut typed)?;
        let mut lines = std::mem::take(&mut journey.lines);
        lines.append(&mut typed.lines);
        *journey = Journey { lines, ..typed.convert(|it| Character::new::<G>(it.clone())) };
        Ok(result)
    }
}

impl<G: Ruleset> TravelRules<Character> for Typed<G> {
    fn terrains(&self) -> Vec<TerrainView> {
        self.0.terrains()
    }

    fn generate(&self, seed: u64, size: [u8; 2]) -> Result<Land, Refusal> {
        self.0.generate(seed, size)
    }

    fn act(
        &self,
        journey: &mut Journey<Character>,
        action: &Action,
        roller: &mut Roller,
    ) -> Result<Vec<Thrown>, Refusal> {
        Self::change(journey, |journey| self.0.act(journey, action, roller))
    }

    fn view(&self, journey: &Journey<Character>) -> TrekView {
        self.0.view(&journey.convert(Self::entry))
    }

    fn workshop(&self, journey: &Journey<Character>, who: Id) -> Result<Workshop, Refusal> {
        self.0.workshop(&journey.convert(Self::entry), who)
    }

    fn wandering_encounter(
        &self,
        journey: &Journey<Character>,
        seed: u64,
    ) -> Result<Box<dyn AnySerialize>, Refusal> {
        self.0.wandering_encounter(&journey.convert(Self::entry), seed)
    }

    fn leave_slain(&self, journey: &mut Journey<Character>, slain: &[(Character, u32)]) {
        let slain = Vec::from_iter(slain.iter().map(|(it, figures)| (Self::entry(it), *figures)));
        _ = Self::change(journey, |journey| {
            self.0.leave_slain(journey, &slain);
            Ok(())
        });
    }

    fn plan(&self, journey: &Journey<Character>, next: Hex, forages: bool) -> Action {
        self.0.plan(&journey.convert(Self::entry), next, forages)
    }

    fn provision(&self, journey: &mut Journey<Character>, food: u16) {
        _ = Self::change(journey, |journey| {
            self.0.provision(journey, food);
            Ok(())
        });
    }

    fn fare(&self, journey: &Journey<Character>) -> Fare {
        self.0.fare(&journey.convert(Self::entry))
    }
}
