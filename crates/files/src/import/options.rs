//! What someone may say about a file, where it does not explain itself.

use std::str::FromStr;

use fracas_games::GameId;

/// By default, everything is told from the content.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub game: Option<GameId>,
    /// The names of the sheets to read. With none, all that are visible.
    pub sheets: Vec<String>,
    pub columns: Vec<ColumnChoice>,
}

/// What a column means, written `Toughness=health`, `C=health`, or `Size=` to leave it out.
#[derive(Clone, Debug)]
pub struct ColumnChoice {
    /// Its heading, or else its letters.
    pub(super) column: String,
    pub(super) key: Option<String>,
}

impl FromStr for ColumnChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let sides = text.rsplit_once('=').map(|(column, key)| (column.trim(), key.trim()));
        let (column, key) = sides
            .filter(|(column, _)| !column.is_empty())
            .ok_or("write HEADING=KEY, or HEADING= to leave the column out")?;
        Ok(Self { column: column.to_owned(), key: (!key.is_empty()).then(|| key.to_owned()) })
    }
}
