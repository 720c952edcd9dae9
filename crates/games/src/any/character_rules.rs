//! What any game says about characters, where no one character is being asked.

use std::marker::PhantomData;

use fracas_dice::Roller;
use fracas_engine::Entry;
use fracas_engine::effects::{Condition, Trait};
use serde::Deserializer;

use super::lone_entry::read_entry;
use super::{Character, GameId};
use crate::character_rules::{
    Build, Call, CallRequest, CharacterOptions, GearLists, GearSummary, RawGear, Recipe, Refusal,
};
use crate::ruleset::Ruleset;

impl GameId {
    pub fn character_options(self) -> CharacterOptions {
        self.characters().options()
    }

    /// Calls on some of this game's characters for checks or a challenge, whichever it has.
    pub fn call(self, party: &[&Character], request: CallRequest) -> Result<Call, Refusal> {
        self.characters().call(party, request)
    }

    /// What a resolved entry of one of a pack's lists does.
    pub fn describe_gear<'a>(
        self,
        list: &str,
        gear: impl Deserializer<'a> + 'a,
    ) -> Result<GearSummary, Refusal> {
        self.characters().describe_gear(list, RawGear::new(gear))
    }
}

/// [`CharacterRules`](crate::characters::CharacterRules), whose methods say what these do.
pub(super) trait ErasedCharacterRules {
    fn options(&self) -> CharacterOptions;
    fn read(&self, fighter: &mut dyn erased_serde::Deserializer) -> Result<Character, Refusal>;
    fn create(&self, recipe: &Recipe, gear: &dyn GearLists) -> Result<Character, Refusal>;
    fn complete(&self, recipe: &mut Recipe, gear: &dyn GearLists, roller: &mut Roller);
    fn call(&self, party: &[&Character], request: CallRequest) -> Result<Call, Refusal>;
    fn describe_gear(&self, list: &str, gear: RawGear) -> Result<GearSummary, Refusal>;
    fn builds(
        &self,
        base: &Recipe,
        varied: Option<&str>,
        gear: &dyn GearLists,
    ) -> Result<Vec<Build>, Refusal>;
}

impl<G: Ruleset> ErasedCharacterRules for PhantomData<G> {
    fn options(&self) -> CharacterOptions {
        G::OPTIONS
    }

    fn read(&self, fighter: &mut dyn erased_serde::Deserializer) -> Result<Character, Refusal> {
        let entry = read_entry(fighter)
            .map_err(|error| Refusal::new("character", fracas_engine::reworded(error)))?;
        Ok(Character::new::<G>(entry))
    }

    fn create(&self, recipe: &Recipe, gear: &dyn GearLists) -> Result<Character, Refusal> {
        let (name, sheet) = (recipe.name.trim().to_owned(), G::create(recipe, gear)?);
        Ok(Character::new::<G>(Entry { name, sheet, ..Entry::default() }))
    }

    fn complete(&self, recipe: &mut Recipe, gear: &dyn GearLists, roller: &mut Roller) {
        G::complete(recipe, gear, roller);
    }

    fn call(&self, party: &[&Character], request: CallRequest) -> Result<Call, Refusal> {
        let mut sheets = Vec::new();
        for character in party {
            let Some(entry) = character.downcast::<G>() else {
                // A stat that the game lacks is the first thing to mend.
                G::OPTIONS.stats.position(request.stat)?;
                let article =
                    if G::TITLE.starts_with(['A', 'E', 'I', 'O', 'U']) { "an" } else { "a" };
                let message =
                    format!("{} is not {article} {} character", character.name(), G::TITLE);
                return Err(Refusal::new("character", message));
            };
            sheets.push(entry);
        }
        G::call(&sheets, request)
    }

    fn describe_gear(&self, list: &str, gear: RawGear) -> Result<GearSummary, Refusal> {
        match list {
            "traits" => Ok(GearSummary::of(&gear.read::<Trait<G::Sheet>>()?.words())),
            "conditions" => Ok(GearSummary::of(&gear.read::<Condition<G::Sheet>>()?.words())),
            _ => G::describe_gear(list, gear),
        }
    }

    fn builds(
        &self,
        base: &Recipe,
        varied: Option<&str>,
        gear: &dyn GearLists,
    ) -> Result<Vec<Build>, Refusal> {
        G::builds(base, varied, gear)
    }
}
