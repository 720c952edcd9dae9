//! Characters between fights: making them, growing them, and their checks.

mod challenge;
mod check;
mod growth;
mod random;
mod recipe;
mod summary;

use fracas_dice::Pool;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::acid_age::{self, Stat};
use crate::files::{Library, nearest};
use crate::pwc::{self, Virtue};
use crate::{Entry, GameId, Side};

pub use challenge::Challenge;
pub use check::{Check, Outcome};
pub use growth::{Growth, Offer};
pub use recipe::{Recipe, STARTING_POINTS, arrays};

/// A hero, or any creature that stands in for one, with its gear spelled out.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Character {
    Pwc(Entry<pwc::Sheet>),
    AcidAge(Entry<acid_age::Sheet>),
}

/// Why the rules do not allow something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    /// The key at fault, for a form to point at.
    pub field: &'static str,
    pub message: String,
}

impl Refusal {
    fn new(field: &'static str, message: impl ToString) -> Self {
        Self { field, message: message.to_string() }
    }
}

impl Character {
    /// Reads a resolved fighter or creature. It is a hero unless it says otherwise.
    pub fn from_value(game: GameId, fighter: &Value) -> Result<Self, Refusal> {
        let mut fighter = fighter.clone();
        if let Some(keys) = fighter.as_object_mut() {
            keys.entry("side").or_insert(Side::Heroes.to_string().into());
        }
        match game == GameId::Pwc {
            true => serde_json::from_value(fighter).map(Self::Pwc),
            false => serde_json::from_value(fighter).map(Self::AcidAge),
        }
        .map_err(|error| Refusal::new("character", error))
    }

    /// Takes on what a fight changed, and keeps whatever else was edited meanwhile.
    pub fn carry_over(&mut self, survivor: &crate::fight::Survivor) {
        fn onto<G: fracas_games::Ruleset>(
            entry: &mut Entry<G::Sheet>,
            it: &crate::fight::Survivor,
        ) {
            if let Some((before, after)) = it.before.downcast::<G>().zip(it.after.downcast::<G>()) {
                entry.carry_over::<G>(before, after);
            }
        }
        match self {
            Self::Pwc(hero) => onto::<pwc::Pwc>(hero, survivor),
            Self::AcidAge(hero) => onto::<acid_age::AcidAge>(hero, survivor),
        }
    }

    pub fn to_value(&self) -> Value {
        serde_json::to_value(self).expect("a sheet is plain data")
    }

    pub fn game(&self) -> GameId {
        match self {
            Self::Pwc(_) => GameId::Pwc,
            Self::AcidAge(_) => GameId::AcidAge,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Pwc(hero) => &hero.name,
            Self::AcidAge(hero) => &hero.name,
        }
    }

    /// The dice that it rolls for the stat or virtue of this name, outside a fight.
    pub fn pool(&self, stat: &str) -> Result<Pool, Refusal> {
        match self {
            Self::Pwc(hero) => Ok(hero.sheet.die(virtue_named(stat)?).pool(1)),
            Self::AcidAge(_) => Ok(Check::new(self, stat, 1, None)?.pool()),
        }
    }

    /// Holds it to the limits on files, so that whatever is made can be saved and read again.
    fn within_limits(self, library: &Library) -> Result<Self, Refusal> {
        match library.fighters(&library.shorten(&self.to_value()), Side::Heroes) {
            Ok(_) => Ok(self),
            Err(problems) => Err(Refusal::new("character", problems)),
        }
    }
}

pub fn virtue_named(name: &str) -> Result<Virtue, Refusal> {
    named(Virtue::ALL, name, "a virtue")
}

pub fn stat_named(name: &str) -> Result<Stat, Refusal> {
    named(Stat::ALL, name, "a stat")
}

fn named<T: ToString, const N: usize>(all: [T; N], name: &str, what: &str) -> Result<T, Refusal> {
    let names = all.each_ref().map(T::to_string).join(", ");
    all.into_iter()
        .find(|one| one.to_string().eq_ignore_ascii_case(name))
        .ok_or_else(|| Refusal::new("stat", format!("`{name}` is not {what}: choose from {names}")))
}

/// One of a library's weapons, items, spells, powers or ancestries.
fn find<T: DeserializeOwned>(
    library: &Library,
    list: &'static str,
    name: &str,
) -> Result<T, Refusal> {
    let Some(found) = library.get(list, name) else {
        let ids = ids(library, list);
        let mend = match nearest(name, ids.iter().copied()) {
            Some(id) => format!("did you mean `{id}`?"),
            None => format!("choose from {}", ids.join(", ")),
        };
        return Err(Refusal::new(list, format!("`{name}` is not among the {list}: {mend}")));
    };
    T::deserialize(found).map_err(|error| Refusal::new(list, error))
}

fn ids<'a>(library: &'a Library, list: &str) -> Vec<&'a str> {
    library.list(list).into_iter().map(|(id, _)| id).collect()
}
