//! Making heroes of any game, from what its packs have to offer.

use fracas_dice::Roller;
use fracas_engine::Label;
use fracas_engine::spelling::nearest;

use super::{Character, GameId};
use crate::character_rules::{Build, Choice, GearLists, Recipe, RecipeKey, Refusal, pick};

const NAME_STARTS: [&str; 16] = [
    "Ar", "Bre", "Dun", "El", "Fen", "Gor", "Hal", "Is", "Jor", "Kes", "Mor", "Ny", "Or", "Tam",
    "Ul", "Yar",
];
const NAME_ENDS: [&str; 8] = ["da", "ga", "ka", "na", "ric", "ro", "sha", "wen"];

/// What characters need of the file reader, which lies above this crate.
pub trait Catalog: GearLists {
    fn game(&self) -> GameId;

    /// Holds a character to the limits on files, so that it can be saved and read again.
    fn check_limits(&self, character: &Character) -> Result<(), Refusal>;
}

impl Recipe {
    /// The hero, if the rules of the catalog's game allow it.
    pub fn create(&self, catalog: &dyn Catalog) -> Result<Character, Refusal> {
        let game = catalog.game();
        if self.name.trim().is_empty() {
            return Err(Refusal::new("name", "a hero needs a name"));
        }
        let is_known = |key| game.character_options().recipe.iter().any(|it| it.key == key);
        if let Some(&key) = self.choices.keys().find(|&&key| !is_known(key)) {
            return Err(Refusal::new(key, format!("heroes of {} have no {key}", game.title())));
        }
        let hero = game.characters().create(self, catalog)?;
        catalog.check_limits(&hero).map(|()| hero)
    }

    /// The same choices, with each blank filled in at random.
    #[must_use]
    pub fn completed(&self, catalog: &dyn Catalog, seed: u64) -> Self {
        let (mut recipe, roller) = (self.clone(), &mut Roller::new(seed, 0));
        if recipe.name.trim().is_empty() {
            let parts = [&NAME_STARTS[..], &NAME_ENDS].map(|parts| pick(roller, parts));
            recipe.name = parts.into_iter().flatten().collect();
        }
        catalog.game().characters().complete(&mut recipe, catalog, roller);
        recipe
    }

    /// The same choices, with only the blanks that a hero cannot have filled in at random.
    #[must_use]
    pub fn with_essentials(mut self, catalog: &dyn Catalog, seed: u64) -> Self {
        let mut completed = self.completed(catalog, seed);
        for &RecipeKey { key, kind } in catalog.game().character_options().recipe {
            if kind.is_essential() {
                self.set(key, completed.choices.remove(key));
            }
        }
        self
    }
}

/// The starting heroes of a game that are worth ranking.
#[derive(Clone, Debug)]
pub struct StartingRecipes {
    pub builds: Vec<Build>,
    /// The names of what they all carry.
    pub kit: Vec<String>,
}

impl StartingRecipes {
    /// They differ in the `varied` list of gear, or as the game likes, and all `carry` the same.
    pub fn new(
        catalog: &dyn Catalog,
        varied: Option<&str>,
        carry: &[String],
    ) -> Result<Self, Refusal> {
        let game = catalog.game();
        let carry = match carry {
            [] => game.character_options().build_kit.to_vec(),
            names => names.iter().map(String::as_str).collect(),
        };
        let (mut base, mut kit) = (Recipe::default(), Vec::new());
        for name in carry {
            let (list, label) = find_in_any_list(catalog, name)?;
            kit.push(label.name);
            base.set(list, Choice::Names([base.names(list), &[name.to_owned()]].concat()));
        }
        Ok(Self { builds: game.characters().builds(&base, varied, catalog)?, kit })
    }
}

fn find_in_any_list(catalog: &dyn Catalog, name: &str) -> Result<(&'static str, Label), Refusal> {
    let choices = catalog.game().character_options().recipe.iter();
    let lists = choices.filter(|choice| !choice.kind.is_essential()).map(|choice| choice.key);
    let found = lists.clone().find_map(|list| Some((list, catalog.entry(list, name)?)));
    let (list, entry) = found.ok_or_else(|| {
        let near = nearest(name, lists.flat_map(|list| catalog.ids(list)));
        let mend = near.map(|near| format!(": did you mean `{near}`?")).unwrap_or_default();
        Refusal::new("gear", format!("there is no gear called `{name}`{mend}"))
    })?;
    Ok((list, entry.read()?))
}
