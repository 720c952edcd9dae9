//! Making a new hero.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Character, Refusal, find, growth};
use crate::files::Library;
use crate::{Entry, GameId, acid_age, pwc};

/// `acid.points`
pub const STARTING_POINTS: u16 = 15;

/// A player's choices for a new hero. Gear is given by id or by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    pub name: String,
    pub ancestry: Option<String>,
    /// Fierce, Dark, Primal and Presence.
    pub dots: Option<[u8; 4]>,
    pub weapons: Vec<String>,
    pub items: Vec<String>,
    pub spells: Vec<String>,
    /// A power that is listed twice is bought at level 2.
    pub powers: Vec<String>,
}

/// `acid.stats`: the 24 ways to deal 3, 2, 1 and 0 to Fierce, Dark, Primal and Presence.
pub fn arrays() -> Vec<[u8; 4]> {
    let every = (0..=u8::MAX).rev().map(|bits| [6, 4, 2, 0].map(|shift| bits >> shift & 3));
    every.filter(|dots| (0..4).all(|count| dots.contains(&count))).collect()
}

impl Recipe {
    /// The hero, if the rules of the library's game allow it.
    pub fn create(&self, library: &Library) -> Result<Character, Refusal> {
        if self.name.trim().is_empty() {
            return Err(Refusal::new("name", "a hero needs a name"));
        }
        match library.game() == GameId::Pwc {
            true => Character::Pwc(self.entry(self.pwc(library)?)),
            false => Character::AcidAge(self.entry(self.acid_age(library)?)),
        }
        .within_limits(library)
    }

    fn entry<Sheet: Default>(&self, sheet: Sheet) -> Entry<Sheet> {
        Entry { name: self.name.trim().to_owned(), sheet, ..Entry::default() }
    }

    /// `pwc.new-hero`
    fn pwc(&self, library: &Library) -> Result<pwc::Sheet, Refusal> {
        foreign(library, [("dots", self.dots.is_some()), ("powers", !self.powers.is_empty())])?;
        let Some(ancestry) = &self.ancestry else {
            return Err(Refusal::new("ancestry", "a hero needs an ancestry"));
        };
        let ancestry = find(library, "ancestries", ancestry)
            .map_err(|refusal| Refusal { field: "ancestry", ..refusal })?;
        Ok(pwc::Sheet {
            ancestry: Some(ancestry),
            weapons: find_all(library, "weapons", &self.weapons)?,
            items: find_all(library, "items", &self.items)?,
            spells: find_all(library, "spells", &self.spells)?,
            ..pwc::Sheet::default()
        })
    }

    pub(super) fn acid_age(&self, library: &Library) -> Result<acid_age::Sheet, Refusal> {
        let given = [
            ("ancestry", self.ancestry.is_some()),
            ("items", !self.items.is_empty()),
            ("spells", !self.spells.is_empty()),
        ];
        foreign(library, given)?;
        let Some(dots) = self.dots.filter(|dots| arrays().contains(dots)) else {
            let message = "a new character has 3, 2, 1 and 0 dots, each in a different stat";
            return Err(Refusal::new("dots", message));
        };
        let [fierce, dark, primal, presence] = dots.map(Some);
        let weapons = Some(find_all(library, "weapons", &self.weapons)?);
        let weapons = weapons.filter(|weapons| !weapons.is_empty());
        let mut sheet = acid_age::Sheet {
            block: acid_age::Block {
                fierce,
                dark,
                primal,
                presence,
                weapons,
                ..Default::default()
            },
            points: STARTING_POINTS,
            ..Default::default()
        };
        // A list has no order of purchase, so a power may come before the one that it needs.
        let mut wanted: Vec<acid_age::Power> = find_all(library, "powers", &self.powers)?;
        while !wanted.is_empty() {
            let next = wanted.iter().position(|power| growth::lacked(&sheet, power).is_none());
            growth::buy(&mut sheet, wanted.remove(next.unwrap_or(0)))?;
        }
        Ok(sheet)
    }
}

fn find_all<T: DeserializeOwned>(
    library: &Library,
    list: &'static str,
    names: &[String],
) -> Result<Vec<T>, Refusal> {
    names.iter().map(|name| find(library, list, name)).collect()
}

/// Refuses choices that belong to the other game.
fn foreign<const N: usize>(
    library: &Library,
    given: [(&'static str, bool); N],
) -> Result<(), Refusal> {
    given.into_iter().find(|&(_, given)| given).map_or(Ok(()), |(field, _)| {
        Err(Refusal::new(field, format!("heroes of {} have no {field}", library.game().title())))
    })
}
