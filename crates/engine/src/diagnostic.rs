//! What validation finds wrong, or merely odd, in a setup.

use std::fmt;

use fracas_grid::MapError;

/// A fault in a setup, placed by its keys so that a reader of files can point at the value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The index in `fighters`, if the fault is one fighter's.
    pub fighter: Option<usize>,
    /// The key at fault, in the fighter or else at the top level.
    pub key: &'static str,
    /// For a fault in an entry of that key's list, its index.
    pub entry: Option<u16>,
    /// For a fault in the map, its row and column.
    pub cell: Option<(usize, usize)>,
    pub message: String,
    pub help: String,
    /// A legal oddity, which stops nothing.
    pub warning: bool,
    /// For a mob, the figures to leave in it, if making the rest a mob of their own would mend this.
    pub split_after: Option<u32>,
}

impl Diagnostic {
    pub fn error(key: &'static str, message: impl Into<String>, help: impl Into<String>) -> Self {
        let (message, help) = (message.into(), help.into());
        let (fighter, entry, cell, split_after) = Default::default();
        Self { fighter, key, entry, cell, message, help, warning: false, split_after }
    }

    pub fn warning(key: &'static str, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { warning: true, ..Self::error(key, message, help) }
    }

    pub(crate) fn at(self, entry: usize) -> Self {
        Self { entry: entry.try_into().ok(), ..self }
    }

    pub fn of(self, fighter: usize) -> Self {
        Self { fighter: Some(fighter), ..self }
    }
}

impl From<MapError> for Diagnostic {
    fn from(MapError { cell, message, help }: MapError) -> Self {
        Self { cell, ..Self::error("map", message, help) }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.help.as_str() {
            "" => f.write_str(&self.message),
            help => write!(f, "{}: {help}", self.message),
        }
    }
}
