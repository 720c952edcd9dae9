//! CSV, TSV, and tables drawn with bars.

use super::columns::{Header, WIDEST};
use super::grid::{Grid, Sheet};
use crate::source::{Problem, Problems};

/// How much of the text is tried with each delimiter.
const SAMPLE: usize = 64 * 1024;

/// The format's name and the sheet, unless no delimiter gives a row of headings.
pub(super) fn read(name: &str, text: &str) -> Result<Option<(&'static str, Sheet)>, Problems> {
    let sample = &text[..text.floor_char_boundary(SAMPLE)];
    let scored = [b'|', b';', b'\t', b','].into_iter().filter_map(|delimiter| {
        let (sheet, _) = split(name, sample, delimiter).ok()?;
        Some((Header::find(&sheet, None)?.score, delimiter))
    });
    let Some((_, delimiter)) = scored.max_by_key(|&(score, _)| score) else { return Ok(None) };
    match split(name, text, delimiter)? {
        (_, Some(unclosed)) => Err(unclosed.into()),
        (sheet, None) => Ok(Some((if delimiter == b'\t' { "TSV" } else { "CSV" }, sheet))),
    }
}

/// The sheet, and the first quote that is never closed.
fn split(name: &str, text: &str, delimiter: u8) -> Result<(Sheet, Option<Problem>), Problems> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(text.as_bytes());
    let (mut grid, mut record) = (Grid::new(name), csv::StringRecord::new());
    let (mut row, mut start, mut unclosed) = (0, 0, None);
    grid.start_sheet(None)?;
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
            // The reader takes a quote after a space as plain text.
            let spaced = cell.strip_prefix(' ').and_then(|cell| cell.trim().strip_prefix('"'));
            grid.put(
                row,
                index + 1,
                spaced.and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell),
            )?;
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

/// Whether the cell ends at a quote of its own, and so has not swallowed the rows after it.
fn is_quoted_in(cell: &str, written: &str) -> bool {
    written.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
}
