//! A game, as a value.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use fracas_engine::effects::{Effect, Fault, HasEffects, Lists, Owner, Phrases};
use fracas_engine::fight::{Fight, Refused};
use fracas_engine::{Diagnostic, Encounter, Entry, SetupCheck, SetupOf};
use schemars::{Schema, schema_for};
use serde::{Deserializer, Serialize, Serializer};

use super::character_rules::ErasedCharacterRules;
use super::{AnyEncounter, AnyFight, AnyTravel, travel};
use crate::character_rules::{GearLists, Refusal};
use crate::forms::Forms;
use crate::ruleset::{Content, Ruleset};

type Check = &'static dyn SetupCheck;

/// One of the games. Two are the same if their keys are.
#[derive(Clone, Copy)]
pub struct GameId(&'static dyn ErasedGame);

/// A built-in file.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    /// What stands for it wherever a file is asked for.
    pub name: &'static str,
    pub game: GameId,
    pub text: &'static str,
}

impl GameId {
    pub const fn of<G: Ruleset>() -> Self {
        Self(&PhantomData::<G>)
    }

    /// As it is spelled in files.
    pub fn key(self) -> &'static str {
        self.0.key()
    }

    pub fn title(self) -> &'static str {
        self.0.title()
    }

    pub fn short_title(self) -> &'static str {
        self.0.short_title()
    }

    pub(super) fn characters(self) -> &'static dyn ErasedCharacterRules {
        self.0
    }

    pub fn content(self) -> Content {
        self.0.content()
    }

    pub fn forms(self) -> Forms {
        self.0.forms()
    }

    /// The switches that are off in files, and on in a new campaign at the table.
    pub fn table_switches(self) -> &'static [&'static str] {
        self.0.table_switches()
    }

    /// A campaign's file with only the sample campaign's land.
    pub fn sample_land(self) -> Option<&'static str> {
        self.0.sample_land()
    }

    /// Whether it has rules for travel and crafting.
    pub fn has_travel(self) -> bool {
        self.sample_land().is_some()
    }

    /// Those rules, with the terrains and recipes of a library.
    pub fn travel(self, gear: &dyn GearLists) -> Result<AnyTravel, Refusal> {
        self.0.travel(gear)
    }

    pub fn examples(self) -> impl Iterator<Item = Example> + Clone {
        self.content().examples.iter().map(move |&(name, text)| Example { name, game: self, text })
    }

    pub fn heroes(self) -> impl Iterator<Item = Example> + Clone {
        self.content().heroes.iter().map(move |&(name, text)| Example { name, game: self, text })
    }

    /// The schemas of a setup, of one of its fighters, and of a pack's gear.
    pub fn schemas(self) -> [Schema; 3] {
        self.0.schemas()
    }

    /// The words for its effects' choices.
    pub fn phrases(self) -> Phrases {
        self.0.phrases()
    }

    /// What `forbid` knows each of its actions by.
    pub fn action_ids(self) -> Vec<&'static str> {
        self.0.actions().iter().map(|action| action.0).collect()
    }

    /// Whether the keys of an effect go together, given that each is well formed.
    pub fn check_effect<'de>(
        self,
        effect: impl Deserializer<'de>,
        owner: Owner,
    ) -> Result<(), Fault> {
        self.0.check_effect(&mut <dyn erased_serde::Deserializer>::erase(effect), owner)
    }

    /// Reads and validates a setup that has passed `check`.
    pub fn encounter<'de>(
        self,
        setup: impl Deserializer<'de>,
        check: Check,
    ) -> Result<AnyEncounter, Vec<Diagnostic>> {
        self.0.encounter(&mut <dyn erased_serde::Deserializer>::erase(setup), check)
    }

    pub fn load_fight(self, json: &str, check: Check) -> Result<AnyFight, Refused> {
        self.0.load_fight(json, check)
    }

    /// Opens stored records with the first `head` of them in force.
    pub fn resume_fight(
        self,
        seed: u64,
        records: &[String],
        head: usize,
        check: Check,
    ) -> Result<AnyFight, Refused> {
        self.0.resume_fight(seed, records, head, check)
    }
}

trait ErasedGame: ErasedCharacterRules + Sync {
    fn key(&self) -> &'static str;
    fn title(&self) -> &'static str;
    fn short_title(&self) -> &'static str;
    fn content(&self) -> Content;
    fn forms(&self) -> Forms;
    fn table_switches(&self) -> &'static [&'static str];
    fn sample_land(&self) -> Option<&'static str>;
    fn travel(&self, gear: &dyn GearLists) -> Result<AnyTravel, Refusal>;
    fn schemas(&self) -> [Schema; 3];
    fn phrases(&self) -> Phrases;
    fn actions(&self) -> &'static [(&'static str, &'static str)];
    fn check_effect(
        &self,
        effect: &mut dyn erased_serde::Deserializer,
        owner: Owner,
    ) -> Result<(), Fault>;
    fn encounter(
        &self,
        setup: &mut dyn erased_serde::Deserializer,
        check: Check,
    ) -> Result<AnyEncounter, Vec<Diagnostic>>;
    fn load_fight(&self, json: &str, check: Check) -> Result<AnyFight, Refused>;
    fn resume_fight(
        &self,
        seed: u64,
        records: &[String],
        head: usize,
        check: Check,
    ) -> Result<AnyFight, Refused>;
}

impl<G: Ruleset> ErasedGame for PhantomData<G> {
    fn key(&self) -> &'static str {
        G::KEY
    }

    fn title(&self) -> &'static str {
        G::TITLE
    }

    fn short_title(&self) -> &'static str {
        G::SHORT_TITLE
    }

    fn content(&self) -> Content {
        G::CONTENT
    }

    fn forms(&self) -> Forms {
        G::FORMS
    }

    fn table_switches(&self) -> &'static [&'static str] {
        G::TABLE_SWITCHES
    }

    fn sample_land(&self) -> Option<&'static str> {
        G::SAMPLE_LAND
    }

    fn travel(&self, gear: &dyn GearLists) -> Result<AnyTravel, Refusal> {
        Ok(Box::new(travel::Typed::<G>(G::travel(gear)?)))
    }

    fn schemas(&self) -> [Schema; 3] {
        [
            schema_for!(SetupOf<G>),
            schema_for!(Entry<G::Sheet>),
            schema_for!(Lists<G::Gear, G::Sheet>),
        ]
    }

    fn phrases(&self) -> Phrases {
        Phrases::of::<G::Sheet>()
    }

    fn actions(&self) -> &'static [(&'static str, &'static str)] {
        G::Sheet::ACTIONS
    }

    fn check_effect(
        &self,
        effect: &mut dyn erased_serde::Deserializer,
        owner: Owner,
    ) -> Result<(), Fault> {
        erased_serde::deserialize::<Effect<G::Sheet>>(effect).map_or(Ok(()), |it| it.check(owner))
    }

    fn encounter(
        &self,
        setup: &mut dyn erased_serde::Deserializer,
        check: Check,
    ) -> Result<AnyEncounter, Vec<Diagnostic>> {
        let misread = |error: erased_serde::Error| {
            Diagnostic::error("game", fracas_engine::reworded(error), "")
        };
        let setup = erased_serde::deserialize(setup).map_err(|error| vec![misread(error)])?;
        Encounter::<G>::new(setup, check).map(Into::into)
    }

    fn load_fight(&self, json: &str, check: Check) -> Result<AnyFight, Refused> {
        Fight::<G>::load(json, check).map(Into::into)
    }

    fn resume_fight(
        &self,
        seed: u64,
        records: &[String],
        head: usize,
        check: Check,
    ) -> Result<AnyFight, Refused> {
        Fight::<G>::resume(seed, records, head, check).map(Into::into)
    }
}

impl PartialEq for GameId {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for GameId {}

impl Hash for GameId {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key().hash(hasher);
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}

impl fmt::Debug for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.key().fmt(f)
    }
}

impl Serialize for GameId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.key())
    }
}
