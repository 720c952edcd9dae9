//! The gear that a character can choose from, which a game reads a piece at a time.

use std::fmt;

use fracas_engine::spelling::nearest;
use serde::Deserializer;
use serde::de::DeserializeOwned;

use super::Refusal;

/// The lists of a game's packs: "weapons", "spells".
pub trait GearLists {
    /// In the order of the packs.
    fn ids(&self, list: &str) -> Vec<&str>;

    /// The entry with this id or name.
    fn entry(&self, list: &str, name: &str) -> Option<RawGear<'_>>;

    /// For each set of entries that differ only in words, the first's id and all of their names.
    fn alike(&self, list: &str) -> Vec<(&str, Vec<&str>)>;
}

impl dyn GearLists + '_ {
    pub fn find<T: DeserializeOwned>(&self, list: &'static str, name: &str) -> Result<T, Refusal> {
        let Some(entry) = self.entry(list, name) else {
            let ids = self.ids(list);
            let mend = match nearest(name, ids.iter().copied()) {
                Some(id) => format!("did you mean `{id}`?"),
                None => format!("choose from {}", ids.join(", ")),
            };
            return Err(Refusal::new(list, format!("`{name}` is not among the {list}: {mend}")));
        };
        entry.read().map_err(|refusal| Refusal { field: list, ..refusal })
    }
}

/// A piece of gear that its game has yet to read.
pub struct RawGear<'a>(Box<dyn erased_serde::Deserializer<'a> + 'a>);

impl<'a> RawGear<'a> {
    pub fn new(keys: impl Deserializer<'a> + 'a) -> Self {
        Self(Box::new(<dyn erased_serde::Deserializer>::erase(keys)))
    }

    pub fn read<T: DeserializeOwned>(mut self) -> Result<T, Refusal> {
        erased_serde::deserialize(&mut *self.0)
            .map_err(|error| Refusal::new("gear", fracas_engine::reworded(error)))
    }
}

/// A piece of gear in a line, without its name.
#[derive(Clone, Debug, Default)]
pub struct GearSummary {
    /// As a sheet that held it would say.
    pub does: String,
    /// What else someone choosing it should know: its price, or its uses.
    pub terms: Option<String>,
    /// It is only carried, as a key is.
    pub is_plain: bool,
}

impl GearSummary {
    pub fn of(does: &impl ToString) -> Self {
        Self { does: does.to_string(), ..Self::default() }
    }
}

impl fmt::Display for GearSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.does)?;
        self.terms.iter().try_for_each(|terms| write!(f, "; {terms}"))
    }
}
