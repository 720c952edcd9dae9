//! What the registry asks of a game, beyond what the engine does.

use fracas_engine::Entry;
use schemars::JsonSchema;

use crate::character_rules::{CharacterRules, GearLists, Refusal};
use crate::forms::Forms;
use crate::travel::TravelRules;

/// A whole game. With this it has files, schemas, a rulebook, every command and every screen.
pub trait Ruleset: CharacterRules<Terms: JsonSchema, Sheet: JsonSchema> {
    /// What a pack lists beside its creatures. A sheet may name any of these in place of a table.
    type Gear: JsonSchema;

    /// As it is spelled in files.
    const KEY: &str;
    const TITLE: &str;
    /// For where the title is too long.
    const SHORT_TITLE: &str = Self::TITLE;
    const CONTENT: Content;
    const FORMS: Forms = Forms::PLAIN;
    /// The switches that are off in files, and on in a new campaign at the table.
    const TABLE_SWITCHES: &[&str] = &[];
    /// For a game that has rules for travel: a campaign's file with only the sample campaign's land.
    const SAMPLE_LAND: Option<&str> = None;

    /// Those rules, with the terrains and recipes of a library.
    fn travel(_gear: &dyn GearLists) -> Result<Travel<Self::Sheet>, Refusal> {
        Err(Refusal::new("game", format!("{} has no rules for travel or crafting", Self::TITLE)))
    }
}

pub(crate) type Travel<Sheet> = Box<dyn TravelRules<Entry<Sheet>>>;

/// A game's built-in files, in TOML unless they say otherwise.
#[derive(Clone, Copy, Debug)]
pub struct Content {
    /// Its creatures and gear.
    pub pack: &'static str,
    /// Character files by name, each a legal new hero.
    pub heroes: &'static [(&'static str, &'static str)],
    /// Encounters by name, with the best one to begin on first.
    pub examples: &'static [(&'static str, &'static str)],
    /// What a campaign of those heroes and examples is called.
    pub sample_campaign: &'static str,
    /// Where the game is published, and by whom: what follows "It is published".
    pub published: &'static str,
    /// CSS for the table, under `[data-game="KEY"]`. With none, the table's own look serves.
    pub theme: &'static str,
    /// An SVG that the theme finds at `/assets/art/KEY.svg`.
    pub art: &'static str,
    /// An SVG with a `symbol` for each built-in creature, whose id is the creature's.
    pub emblems: &'static str,
    /// Its chapter of the rulebook.
    pub rulebook: &'static str,
}

/// Each name with the text of `folder/name.toml`.
macro_rules! embed {
    ($folder:literal, [$($name:literal),*]) => {
        &[$(($name, include_str!(concat!($folder, "/", $name, ".toml")))),*]
    };
}
pub(crate) use embed;
