//! CSV, TSV, and tables drawn with bars.

use super::Options;
use super::grid::{Grid, Sheet, WIDEST};
use super::header::Header;
use crate::source::{Problem, Problems};

/// How much of the text is tried with each delimiter.
const SAMPLE: usize = 64 * 1024;

/// The format's name and the sheet, unless no delimiter gives a row of headings.
pub(super) fn with_headings(
    name: &str,
    text: &str,
    options: &Options,
) -> Result<Option<(&'static str, Sheet)>, Problems> {
    let score = |sheet: &Sheet| Some(Header::find(sheet, None, &options.columns)?.score);
    let Some((delimiter, _)) = best_sample(name, text, score) else { return Ok(None) };
    match split(name, text, delimiter)? {
        (_, Some(unclosed)) => Err(unclosed.into()),
        (sheet, None) => Ok(Some((if delimiter == b'\t' { "TSV" } else { "CSV" }, sheet))),
    }
}

/// The start of the text, if it looks like a table whose headings are not known.
pub(super) fn with_any_headings(name: &str, text: &str) -> Option<Sheet> {
    let score = |sheet: &Sheet| {
        let wide: Vec<usize> =
            sheet.rows.iter().map(|row| row.cells.len()).filter(|&cells| cells > 1).collect();
        (wide.len() > 1 && 2 * wide.len() > sheet.rows.len()).then(|| wide.iter().sum())
    };
    best_sample(name, text, score).map(|(_, sheet)| sheet)
}

fn best_sample(
    name: &str,
    text: &str,
    score: impl Fn(&Sheet) -> Option<usize>,
) -> Option<(u8, Sheet)> {
    let sample = &text[..text.floor_char_boundary(SAMPLE)];
    let scored = [b'|', b';', b'\t', b','].into_iter().filter_map(|delimiter| {
        let (sheet, _) = split(name, sample, delimiter).ok()?;
        Some((score(&sheet)?, (delimiter, sheet)))
    });
    scored.max_by_key(|&(score, _)| score).map(|(_, best)| best)
}

/// The sheet, and the first quote that is never closed.
fn split(name: &str, text: &str, delimiter: u8) -> Result<(Sheet, Option<Problem>), Problems> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(text.as_bytes());
    let (mut grid, mut record) = (Grid::new(name, &[]), csv::StringRecord::new());
    let (mut row, mut start, mut unclosed) = (0, 0, None);
    grid.start_sheet(name);
    while reader
        .read_record(&mut record)
        .map_err(|error| Problem::new(name, error.to_string(), ""))?
    {
        let end = text.ceil_char_boundary(reader.position().byte() as usize);
        // The reader passes over empty lines, which a spreadsheet counts as rows.
        let written = text[start..end].trim_start_matches('\n');
        row += 1 + (end - start - written.len());
        start = end;
        for (index, cell) in record.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            grid.put(row, index + 1, unwrapped(cell, delimiter))?;
            if index < WIDEST
                && cell.contains('\n')
                && unclosed.is_none()
                && !is_quoted_in(cell, written)
            {
                let spot = grid.sheets[0].spot(row, index + 1);
                unclosed =
                    Some(spot.error("a quote here is never closed", "close it, or remove it"));
            }
        }
        if let Some(last) = grid.sheets[0].rows.last_mut().filter(|last| last.number == row) {
            last.width = Some(record.len());
        }
    }
    Ok((grid.sheets.remove(0), unclosed))
}

/// Without Markdown's bold, or quotes after a space, which the reader takes as plain text.
fn unwrapped(cell: &str, delimiter: u8) -> &str {
    let within = |mark| cell.trim().strip_prefix(mark)?.strip_suffix(mark);
    let quoted = within("\"").filter(|_| cell.starts_with(' '));
    let bold =
        within("**").filter(|text| delimiter == b'|' && text.contains(char::is_alphanumeric));
    quoted.or(bold).unwrap_or(cell)
}

/// Whether the cell ends at a quote of its own, and so has not swallowed the rows after it.
fn is_quoted_in(cell: &str, written: &str) -> bool {
    written.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
}
