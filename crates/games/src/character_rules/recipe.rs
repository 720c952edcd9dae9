//! A player's choices for a new hero.

use std::collections::BTreeMap;

use fracas_dice::Roller;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{GearLists, Refusal, Spread};

/// Gear is given by id or by name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recipe {
    pub name: String,
    /// By [`RecipeKey::key`]. A choice that is left blank has no entry.
    pub choices: BTreeMap<&'static str, Choice>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Choice {
    Name(String),
    Numbers(Vec<u8>),
    Names(Vec<String>),
}

/// A choice that a game puts to whoever makes a hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecipeKey {
    pub key: &'static str,
    pub kind: ChoiceKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChoiceKind {
    /// One entry of this list of gear.
    OneOf(&'static str),
    /// A number for each stat.
    Spread(Spread),
    /// Any entries of the list that has the key's name.
    Carried,
    /// The same, paid for in points. One that is listed twice is bought at level 2.
    Bought,
}

impl ChoiceKind {
    /// Whether there is no hero without it. The rest are lists of gear, which may be empty.
    pub fn is_essential(self) -> bool {
        match self {
            Self::OneOf(_) | Self::Spread(_) => true,
            Self::Carried | Self::Bought => false,
        }
    }
}

impl Recipe {
    pub fn has(&self, key: &str) -> bool {
        self.choices.contains_key(key)
    }

    /// Makes a choice. Nothing, or no names, leaves it blank.
    pub fn set(&mut self, key: &'static str, choice: impl Into<Option<Choice>>) {
        match choice.into().filter(|choice| *choice != Choice::Names(Vec::new())) {
            Some(choice) => self.choices.insert(key, choice),
            None => self.choices.remove(key),
        };
    }

    #[must_use]
    pub fn with(mut self, key: &'static str, choice: impl Into<Option<Choice>>) -> Self {
        self.set(key, choice);
        self
    }

    pub fn one(&self, key: &str) -> Option<&str> {
        if let Choice::Name(name) = self.choices.get(key)? { Some(name) } else { None }
    }

    pub fn numbers(&self, key: &str) -> Option<&[u8]> {
        if let Choice::Numbers(numbers) = self.choices.get(key)? { Some(numbers) } else { None }
    }

    pub fn names(&self, key: &str) -> &[String] {
        if let Some(Choice::Names(names)) = self.choices.get(key) { names } else { &[] }
    }

    /// What it names from one list.
    pub fn gear<T: DeserializeOwned>(
        &self,
        list: &'static str,
        gear: &dyn GearLists,
    ) -> Result<Vec<T>, Refusal> {
        self.names(list).iter().map(|name| gear.find(list, name)).collect()
    }

    /// Carries one piece at random from a list, unless some are chosen.
    pub fn carry_any(&mut self, list: &'static str, gear: &dyn GearLists, roller: &mut Roller) {
        if !self.has(list) {
            let id = pick(roller, &gear.ids(list));
            self.set(list, id.map(|id| Choice::Names(vec![id.to_owned()])));
        }
    }
}

pub(crate) fn pick<T: Clone>(roller: &mut Roller, from: &[T]) -> Option<T> {
    (!from.is_empty()).then(|| from[roller.pick(from.len() as u32) as usize].clone())
}
