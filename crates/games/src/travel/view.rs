//! A trek as a screen shows it. The game works out every number and refusal.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::action::Action;
use super::{Fare, Hex, Id};
use crate::character_rules::{Load, Throw, Track};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct TrekView {
    pub day: u16,
    /// How many of the day's watches have gone by, and how many it has before a march is forced.
    pub watches: u8,
    pub watches_a_day: u8,
    /// The time in words: "second watch", "dusk".
    pub time: String,
    pub fare: Fare,
    pub party: Vec<TravellerView>,
    pub checks: Vec<CheckView>,
    /// What could be butchered here, in words.
    pub carcasses: Vec<String>,
    /// For the GM: travel to each neighbouring hex, waiting, pressing on and camping.
    pub offers: Vec<TravelOffer>,
    /// For the GM: each hex that influence could spread to, by the one who would do it best.
    pub spreading: Vec<TravelOffer>,
    /// For the GM: meeting what is keyed to this hex, if the party has passed it by.
    pub keyed: Option<TravelOffer>,
    /// For the GM: the hexes in which no wandering encounter is rolled for.
    pub quiet: Vec<Hex>,
}

/// An action that may be sent back as it is, or the reason that it may not.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct TravelOffer {
    pub label: String,
    /// What is likely to come of it: "2.4 on average, with Axe".
    pub gloss: String,
    pub rule: &'static str,
    pub action: Action,
    pub refusal: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct TravellerView {
    pub id: Id,
    pub name: String,
    pub life: Track,
    pub figures: Option<u32>,
    /// The food that it carries.
    pub food: u32,
    pub load: Load,
    /// "Exhausted 1", "2 days unfed".
    pub conditions: Vec<String>,
    /// It has used this watch.
    pub worked: bool,
    /// Foraging for each thing that is to be found here, and butchering.
    pub work: Vec<TravelOffer>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "TravelCheck")]
pub struct CheckView {
    pub id: u32,
    pub who: Id,
    pub name: String,
    pub stat: &'static str,
    /// What it is for: "to forage for Wood".
    pub purpose: String,
    /// What hangs on it, in a sentence.
    pub stakes: String,
    pub rule: &'static str,
    /// The successes that pass it, and the chance of those.
    pub needed: u32,
    pub chance: f64,
    /// The most successes that the GM can rule it to have.
    pub most: u32,
    pub throw: Throw,
}

/// What a character can make.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Workshop {
    /// Those that can be made now come first.
    pub recipes: Vec<RecipeView>,
    pub mend: TravelOffer,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct RecipeView {
    pub name: String,
    /// What the thing does.
    pub summary: String,
    /// The time that it takes, and any that has been spent: "1 watch", "no time".
    pub time: String,
    pub materials: Vec<MaterialView>,
    /// It has every material.
    pub is_stocked: bool,
    pub make: TravelOffer,
    /// For a thing with a bonus, the roll for a fine one.
    pub fine: Option<TravelOffer>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct MaterialView {
    pub name: String,
    pub needed: u32,
    /// Among the party, and in the store if that is at hand.
    pub held: u32,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct TerrainView {
    pub name: String,
    pub description: String,
    pub look: Look,
    pub impassable: bool,
    /// The materials that are found in it.
    pub materials: Vec<String>,
    /// For the GM: the highest face of the die that brings a wandering encounter, and their titles.
    pub frequency: u8,
    pub encounters: Vec<String>,
}

/// How a terrain is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Look {
    #[default]
    Grass,
    Trees,
    Jungle,
    Hills,
    Peaks,
    Reeds,
    Water,
    Sand,
    Tar,
    Snow,
}
