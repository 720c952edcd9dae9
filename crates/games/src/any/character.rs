//! A character or a creature of any game.

use std::any::Any;
use std::fmt::Debug;
use std::marker::PhantomData;

use fracas_dice::Pool;
use fracas_engine::words::listed;
use fracas_engine::{Entry, Origin, Tactics};
use serde::{Deserializer, Serialize, Serializer};

use super::{AnySerialize, Catalog, GameId};
use crate::character_rules::{
    Carried, GearLists, Growth, GrowthOffer, Refusal, SheetView, Throw, Thrown,
};
use crate::ruleset::Ruleset;

/// A hero, or any creature that stands in for one, with its gear spelled out.
#[derive(Debug)]
pub struct Character(Box<dyn ErasedCharacter>);

impl Character {
    pub fn new<G: Ruleset>(entry: Entry<G::Sheet>) -> Self {
        Self(Box::new(Typed::<G>(entry, PhantomData)))
    }

    /// Reads a resolved fighter or creature. It is a hero unless it says otherwise.
    pub fn from_value<'de>(game: GameId, fighter: impl Deserializer<'de>) -> Result<Self, Refusal> {
        game.characters().read(&mut <dyn erased_serde::Deserializer>::erase(fighter))
    }

    /// The same under the house rules in some of an encounter's keys, which have been checked.
    #[must_use]
    pub fn under<'de>(mut self, terms: impl Deserializer<'de>) -> Self {
        self.0.follow_rules(&mut <dyn erased_serde::Deserializer>::erase(terms));
        self
    }

    pub fn downcast<G: Ruleset>(&self) -> Option<&Entry<G::Sheet>> {
        (&*self.0 as &dyn Any).downcast_ref::<Typed<G>>().map(|typed| &typed.0)
    }

    pub fn game(&self) -> GameId {
        self.0.game()
    }

    pub fn name(&self) -> &str {
        self.0.name()
    }

    pub fn description(&self) -> &str {
        self.0.description()
    }

    pub fn origin(&self) -> Option<Origin> {
        self.0.origin()
    }

    pub fn tactics(&self) -> Option<Tactics> {
        self.0.tactics()
    }

    /// How many squares it covers each way, if it says.
    pub fn size(&self) -> Option<u8> {
        self.0.size()
    }

    pub fn sheet(&self) -> SheetView {
        self.0.sheet()
    }

    /// Its numbers and the names of its gear, in one line.
    pub fn summary(&self) -> String {
        self.sheet().line()
    }

    /// The dice that it rolls for the stat of this name, outside a fight.
    pub fn pool(&self, stat: &str) -> Result<Pool, Refusal> {
        self.0.pool(stat)
    }

    /// The same, with those of any thing that suits it apart.
    pub fn throw(&self, stat: &str) -> Result<Throw, Refusal> {
        self.0.throw(stat)
    }

    /// Does to that thing what such a roll does, and says what if it is anything.
    pub fn wear(&mut self, stat: &str, thrown: &Thrown) -> Option<String> {
        self.0.wear(stat, thrown)
    }

    /// Applies the growth and says what happened. A refusal changes nothing.
    pub fn grow(&mut self, catalog: &dyn Catalog, growth: &Growth) -> Result<String, Refusal> {
        let mut grown = self.clone();
        let deed = grown.0.grow(growth, catalog)?;
        catalog.check_limits(&grown)?;
        *self = grown;
        Ok(format!("{} {deed}.", self.name()))
    }

    /// A mob as two: its first `figures`, and the rest with no commander.
    pub fn split(&self, figures: u32) -> Option<[Self; 2]> {
        self.0.split(figures)
    }

    /// Everything that it could be given or buy, now or with more points.
    pub fn offers(&self, catalog: &dyn Catalog) -> Vec<GrowthOffer> {
        let mut offers = self.0.offers(catalog);
        for offer in &mut offers {
            offer.refusal = self.clone().grow(catalog, &offer.growth).err().map(|why| why.message);
        }
        offers
    }

    /// Makes the change from `before` to `after`, on top of whatever else has changed since `before`.
    pub fn carry_over(&mut self, before: &Self, after: &Self) {
        self.0.carry_over(before, after);
    }
}

impl Clone for Character {
    fn clone(&self) -> Self {
        self.0.duplicate()
    }
}

impl Serialize for Character {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.entry().serialize(serializer)
    }
}

#[derive(Debug)]
struct Typed<G: Ruleset>(Entry<G::Sheet>, PhantomData<G>);

trait ErasedCharacter: Any + Debug + Send + Sync {
    fn duplicate(&self) -> Character;
    fn entry(&self) -> &dyn AnySerialize;
    fn game(&self) -> GameId;
    fn name(&self) -> &str;
    fn description(&self) -> &str;
    fn origin(&self) -> Option<Origin>;
    fn tactics(&self) -> Option<Tactics>;
    fn size(&self) -> Option<u8>;
    fn sheet(&self) -> SheetView;
    fn follow_rules(&mut self, terms: &mut dyn erased_serde::Deserializer);
    fn pool(&self, stat: &str) -> Result<Pool, Refusal>;
    fn throw(&self, stat: &str) -> Result<Throw, Refusal>;
    fn wear(&mut self, stat: &str, thrown: &Thrown) -> Option<String>;
    fn grow(&mut self, growth: &Growth, gear: &dyn GearLists) -> Result<String, Refusal>;
    fn split(&self, figures: u32) -> Option<[Character; 2]>;
    fn offers(&self, gear: &dyn GearLists) -> Vec<GrowthOffer>;
    fn carry_over(&mut self, before: &Character, after: &Character);
}

impl<G: Ruleset> ErasedCharacter for Typed<G> {
    fn duplicate(&self) -> Character {
        Character::new::<G>(self.0.clone())
    }

    fn entry(&self) -> &dyn AnySerialize {
        &self.0
    }

    fn game(&self) -> GameId {
        GameId::of::<G>()
    }

    fn name(&self) -> &str {
        &self.0.name
    }

    fn description(&self) -> &str {
        &self.0.description
    }

    fn origin(&self) -> Option<Origin> {
        self.0.origin
    }

    fn tactics(&self) -> Option<Tactics> {
        self.0.tactics
    }

    fn size(&self) -> Option<u8> {
        self.0.size
    }

    fn sheet(&self) -> SheetView {
        let traits = self.0.traits.iter().map(|it| Carried::new(&it.label, &it.words()));
        let conditions = self.0.conditions.iter();
        let conditions = conditions
            .map(|it| Carried { level: Some(it.severity), ..Carried::new(&it.label, &it.words()) });
        SheetView {
            traits: traits.collect(),
            conditions: conditions.collect(),
            ..G::sheet(&self.0)
        }
    }

    fn follow_rules(&mut self, terms: &mut dyn erased_serde::Deserializer) {
        if let Ok(terms) = erased_serde::deserialize(terms) {
            G::follow_rules(&mut self.0.sheet, &terms);
        }
    }

    fn pool(&self, stat: &str) -> Result<Pool, Refusal> {
        G::pool(&self.0, stat)
    }

    fn throw(&self, stat: &str) -> Result<Throw, Refusal> {
        G::throw(&self.0, stat)
    }

    fn wear(&mut self, stat: &str, thrown: &Thrown) -> Option<String> {
        G::wear(&mut self.0, stat, thrown)
    }

    fn grow(&mut self, growth: &Growth, gear: &dyn GearLists) -> Result<String, Refusal> {
        if !growth.is_rest() {
            return G::grow(&mut self.0.sheet, growth, gear);
        }
        let (deed, ended) = (G::rest(&mut self.0), self.0.rest());
        Ok(if ended.is_empty() { deed } else { format!("{deed}, no longer {}", listed(&ended)) })
    }

    fn split(&self, figures: u32) -> Option<[Character; 2]> {
        let part = |sheet| Character::new::<G>(Entry { sheet, ..self.0.clone() });
        Some(G::split(&self.0.sheet, figures)?.map(part))
    }

    fn offers(&self, gear: &dyn GearLists) -> Vec<GrowthOffer> {
        G::offers(&self.0.sheet, gear)
    }

    fn carry_over(&mut self, before: &Character, after: &Character) {
        if let Some((before, after)) = before.downcast::<G>().zip(after.downcast::<G>()) {
            self.0.carry_over::<G>(before, after);
        }
    }
}
