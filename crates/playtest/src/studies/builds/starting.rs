//! The starting characters that are to be ranked.

use fracas_files::{FighterDraft, Library, Setting};
use fracas_games::characters::{self, Recipe, StartingRecipes};

use crate::studies::{Result, Subject, refuse};

const MAX_BUILDS: usize = 200;

pub struct StartingBuilds {
    pub(super) library: Library,
    pub(super) builds: Vec<Build>,
    /// The names of what they all carry.
    pub(super) kit: Vec<String>,
}

pub(super) struct Build {
    pub(super) name: String,
    /// Its choice in each respect, such as ("Fierce", 3) or ("Weapon", "Maul").
    pub(super) traits: Vec<(String, Setting)>,
    /// As it would be written among an encounter's fighters.
    pub(super) fighter: FighterDraft,
}

impl StartingBuilds {
    /// The game's, which differ in one list of `gear` if it is stated, and all `carry` the same.
    pub fn new(library: &Library, gear: Option<&str>, carry: &[String]) -> Result<Self> {
        let StartingRecipes { builds, kit } = StartingRecipes::new(library, gear, carry)?;
        if builds.len() > MAX_BUILDS {
            return refuse(format!("that makes more than {MAX_BUILDS} different builds"));
        }
        let build = |characters::Build { name, traits, recipe }| {
            let hero = Recipe { name: "Build".to_owned(), ..recipe }.create(library);
            let fighter = FighterDraft::of(&hero?, library);
            let traits = traits.into_iter().map(|(key, value)| (key.to_owned(), value.into()));
            Ok(Build { name, traits: traits.collect(), fighter })
        };
        let builds = builds.into_iter().map(build).collect::<Result<_>>()?;
        Ok(Self { library: library.clone(), builds, kit })
    }

    /// Where the builds duel: no map, no surprise, and a roll for who goes first.
    pub fn arena(&self) -> Result<Subject> {
        Subject::even(&self.library, &[FighterDraft::named("Hero")], &[FighterDraft::named("Foe")])
    }
}
