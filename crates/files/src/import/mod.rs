//! Creatures from spreadsheets and pasted stat blocks, and creatures as CSV.
//!
//! Each reader gives records of text. Those are checked as a pack's creatures, by the code that
//! checks a pack's file, and each fault is then placed on the cell or the line that it came from.

mod cell;
mod columns;
mod delimited;
mod export;
mod grid;
mod headings;
mod ods;
mod record;
mod stat_block;
mod workbook;

use fracas_games::GameId;
use serde::Serialize;

use crate::draft::{Draft, Library};
use crate::limits::MEGABYTE;
use crate::source::{Problem, Problems};
use crate::vocabulary::{CREATURES, items};

pub use export::{export, export_file};

/// The size of a spreadsheet.
pub const MAX_BYTES: usize = 20 * MEGABYTE;

/// What was understood.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Import {
    /// "CSV", "TSV", "xlsx", "ods" or "stat blocks".
    pub format: &'static str,
    /// Empty for stat blocks.
    pub columns: Vec<Column>,
    /// What was passed over, or taken on trust.
    pub warnings: Problems,
    pub pack: Draft,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Column {
    pub heading: String,
    /// The key that it was read as, or none if it was ignored.
    pub key: Option<String>,
}

impl Import {
    /// A row of keys, and then a row for each creature.
    pub fn table(&self) -> Vec<Vec<String>> {
        let pack = self.pack.to_json();
        export::table(&Library::built_in(self.pack.game()), items(&pack[CREATURES]))
    }
}

/// Reads every creature or none. The format is told from the content, and so is the game unless
/// it is given. Gear is looked up in `library`, or else in the built-in one.
pub fn read(
    name: &str,
    bytes: &[u8],
    game: Option<GameId>,
    library: Option<&Library>,
) -> Result<Import, Problems> {
    crate::source::within_limit(name, bytes.len(), MAX_BYTES)?;
    let game = game.or(library.map(Library::game));
    let (format, reading) = if bytes.starts_with(b"PK\x03\x04") {
        let (format, sheets) = workbook::read(name, bytes)?;
        (format, columns::read(name, &sheets, game)?)
    } else if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        let message = "this is an old .xls workbook, or one with a password";
        return Err(Problem::new(name, message, "save it as .xlsx or CSV, with no password").into());
    } else {
        let text = crate::source::decode(name, bytes)?;
        match delimited::read(name, &text)? {
            Some((format, sheet)) => (format, columns::read(name, &[sheet], game)?),
            None => ("stat blocks", stat_block::read(name, &text, game)?),
        }
    };
    let library = library.cloned().unwrap_or_else(|| Library::built_in(reading.game));
    reading.into_import(name, format, &library)
}
