//! Creatures from spreadsheets and pasted stat blocks, and creatures as CSV.
//!
//! Each reader gives records of text. Those are checked as a pack's creatures, by the code that
//! checks a pack's file, and each fault is then placed on the cell or the line that it came from.

mod cell;
mod delimited;
mod error_codes;
mod export;
mod grid;
mod header;
mod headings;
mod ods;
mod options;
mod record;
mod rows;
mod sheets;
mod stat_block;
mod typography;
mod workbook;
mod xlsx;

use serde::Serialize;
use serde::de::IgnoredAny;

use self::record::Reading;
use crate::draft::{Draft, Library};
use crate::limits::MEGABYTE;
use crate::source::{self, Format, Problem, Problems};
use crate::vocabulary::{CREATURES, items};

pub use export::{export, export_file};
pub use options::{ColumnChoice, Options};
pub use sheets::creature_keys;

/// The size of a spreadsheet.
pub const MAX_BYTES: usize = 20 * MEGABYTE;
/// Each is tried on every cell that might be a heading.
const MAX_CHOICES: usize = 64;

/// What was understood.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Import {
    /// "CSV", "TSV", "xlsx", "ods" or "stat blocks".
    pub format: &'static str,
    #[serde(flatten)]
    pub layout: Layout,
    /// What was passed over, or taken on trust.
    pub warnings: Problems,
    pub pack: Draft,
}

/// Why nothing was read, with what was found that other [`Options`] might read.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Refusal {
    pub problems: Problems,
    #[serde(flatten)]
    pub layout: Layout,
}

/// What there is to choose among.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Layout {
    /// The names of a workbook's sheets, hidden ones too.
    pub sheets: Vec<String>,
    /// Empty for stat blocks.
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[non_exhaustive]
pub struct Column {
    pub heading: String,
    /// The key that it was read as, or none if it was ignored.
    pub key: Option<String>,
    /// What a choice calls it: its heading or, where that would not tell it apart, its letters.
    pub id: String,
}

impl Import {
    /// A row of keys, and then a row for each creature.
    pub fn table(&self) -> Vec<Vec<String>> {
        let pack = self.pack.to_json();
        export::table(&Library::built_in(self.pack.game()), items(&pack[CREATURES]))
    }
}

/// Reads every creature or none. Gear is looked up in `library`, or else in the built-in one.
pub fn read(
    name: &str,
    bytes: &[u8],
    options: &Options,
    library: Option<&Library>,
) -> Result<Import, Refusal> {
    let options = Options { game: options.game.or(library.map(Library::game)), ..options.clone() };
    let mut file =
        File { name, options: &options, layout: Layout::default(), warnings: Vec::new() };
    let read = file.read(bytes).and_then(|(format, mut reading)| {
        file.warnings.iter().for_each(|warning| reading.note(warning.clone()));
        let library = library.cloned().unwrap_or_else(|| Library::built_in(reading.game));
        Ok((format, reading.into_pack(name, &library)?))
    });
    match read {
        Ok((format, (pack, warnings))) => {
            Ok(Import { format, layout: file.layout, warnings, pack })
        }
        Err(problems) => {
            let mut problems = other_text(name, bytes).map_or(problems, Problems::from);
            // A wrong guess at the encoding, or a hidden sheet, may be the cause.
            problems.0.extend(file.warnings);
            Err(Refusal { problems, layout: file.layout })
        }
    }
}

/// A file that is being read, and what has been learnt of it so far.
struct File<'a> {
    name: &'a str,
    options: &'a Options,
    layout: Layout,
    warnings: Vec<Problem>,
}

impl File<'_> {
    /// The format's name, and the records.
    fn read(&mut self, bytes: &[u8]) -> Result<(&'static str, Reading), Problems> {
        source::within_limit(self.name, bytes.len(), MAX_BYTES)?;
        if self.options.columns.len() > MAX_CHOICES {
            return Err(
                self.refusal(format!("the limit is {MAX_CHOICES} chosen columns"), "choose fewer")
            );
        }
        let (format, grid) = match source::identify(bytes) {
            None => return self.read_text(bytes),
            Some(Format::Xlsx) => ("xlsx", xlsx::read(self.name, bytes, &self.options.sheets)?),
            Some(Format::Ods) => ("ods", ods::read(self.name, bytes, &self.options.sheets)?),
            Some(Format::Other { what, mend }) => {
                return Err(self.refusal(format!("this is {what}"), mend));
            }
        };
        self.layout.sheets = grid.titles.clone();
        grid.check_chosen()?;
        self.warnings.extend(grid.warnings);
        Ok((format, sheets::read(self.name, &grid.sheets, self.options, &mut self.layout.columns)?))
    }

    fn read_text(&mut self, bytes: &[u8]) -> Result<(&'static str, Reading), Problems> {
        let (text, warning) = source::decode_with_warning(self.name, bytes)?;
        self.warnings.extend(warning);
        if text.trim().is_empty() {
            return Err(
                self.refusal("the file is empty", "save it again, with the creatures in it")
            );
        } else if !self.options.sheets.is_empty() {
            return Err(self.refusal("this is text, and has no sheets", "choose none"));
        }
        let (name, options, columns) = (self.name, self.options, &mut self.layout.columns);
        if let Some((format, sheet)) = delimited::with_headings(name, &text, options)? {
            return Ok((format, sheets::read(name, &[sheet], options, columns)?));
        } else if options.columns.is_empty()
            && let Some(reading) = stat_block::read(name, &text, options.game)?
        {
            return Ok(("stat blocks", reading));
        }
        Err(match delimited::with_any_headings(name, &text) {
            Some(sheet) => sheets::unexplained(name, &[sheet], options, columns),
            None => nothing_found(name, options).into(),
        })
    }

    fn refusal(&self, message: impl AsRef<str>, mend: &str) -> Problems {
        Problem::new(self.name, message, mend).into()
    }
}

fn nothing_found(name: &str, options: &Options) -> Problem {
    if !options.columns.is_empty() {
        return Problem::new(name, "this is not a table, and has no columns", "choose none");
    }
    let mend = "give a table with headings such as Name and Health, or a stat block such as `Gnoll: Fierce OO, Health 3`";
    Problem::new(name, "no creatures were found", mend)
}

/// Names a kind of text that explains a refusal better than its faults do.
fn other_text(name: &str, bytes: &[u8]) -> Option<Problem> {
    let start = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
    let (what, mend) = if infer::text::is_xml(start) {
        ("XML".to_owned(), "open it in a spreadsheet program, and save it as xlsx or CSV")
    } else if infer::text::is_html(start) {
        ("a web page".to_owned(), "open it, and copy the creatures out as text")
    } else if matches!(start, [b'[' | b'{', ..])
        && serde_json::from_slice::<IgnoredAny>(start).is_ok()
    {
        ("JSON".to_owned(), "give a spreadsheet, or stat blocks")
    } else {
        let kind = Draft::from_bytes(name, bytes, None).ok()?.kind();
        (
            format!("{} in TOML", kind.with_article()),
            "Fracas opens it as it is, and not as a spreadsheet",
        )
    };
    Some(Problem::new(name, format!("this is {what}"), mend))
}
