//! The cells of an ods workbook.
//!
//! The format says "repeat this a million times" in a few bytes, and `calamine` makes the copies
//! before any limit of ours could stop it. So the cells are read here, from the XML.

#![expect(clippy::wildcard_enum_match_arm, reason = "few of the parser's variants matter here")]

use std::collections::HashSet;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::error_codes;
use super::grid::{Grid, Merged};
use super::workbook::{Workbook, damaged};
use crate::source::Problems;

const LONGEST_SHEET: usize = 1 << 24;

/// Where the reader is in a sheet.
#[derive(Default)]
struct Position {
    is_read: bool,
    rows_above: usize,
    row_repeats: usize,
    columns_before: usize,
    /// The filled cells in the row so far, each with its first column.
    cells: Vec<(usize, Cell)>,
    merged: Vec<Merged>,
}

struct Cell {
    text: String,
    repeats: usize,
    /// How many rows and columns it covers.
    span: (usize, usize),
    has_note: bool,
}

pub(super) fn read<'a>(
    name: &'a str,
    bytes: &[u8],
    chosen: &'a [String],
) -> Result<Grid<'a>, Problems> {
    let (mut workbook, mut grid) = (Workbook::open(name, bytes)?, Grid::new(name, chosen));
    if workbook.has_under("Pictures/") {
        grid.leave_out("pictures");
    }
    let xml = workbook.text_of("content.xml")?;
    let mut reader = Reader::from_str(&xml);
    reader.config_mut().expand_empty_elements = true;
    let (mut at, mut style, mut hidden_styles) = (Position::default(), None, HashSet::new());
    loop {
        match reader.read_event().map_err(|error| damaged(name, error))? {
            Event::Start(tag) => match tag.local_name().as_ref() {
                "style" => style = attribute(&tag, "name"),
                "table-properties"
                    if attribute(&tag, "display").is_some_and(|on| on == "false") =>
                {
                    hidden_styles.extend(style.take());
                }
                "table" => {
                    let is_hidden =
                        attribute(&tag, "style-name").is_some_and(|s| hidden_styles.contains(&s));
                    let title = attribute(&tag, "name").unwrap_or_default();
                    at = Position {
                        is_read: grid.next_sheet(&title, is_hidden)?,
                        ..Position::default()
                    };
                }
                // These hold tables and cells that are no part of a sheet.
                "shapes" | "dde-links" | "tracked-changes" => {
                    reader.read_to_end(tag.name()).map_err(|error| damaged(name, error))?;
                }
                "table-row" => {
                    (at.row_repeats, at.columns_before) =
                        (count(attribute(&tag, "number-rows-repeated")), 0)
                }
                "table-cell" | "covered-table-cell" => {
                    at.add(
                        cell(&tag, &mut reader).map_err(|error| damaged(name, error))?,
                        &mut grid,
                    );
                }
                _ => {}
            },
            Event::End(tag) => match tag.local_name().as_ref() {
                "table-row" => at.end_row(&mut grid)?,
                "table" if at.is_read => grid.merge(&std::mem::take(&mut at).merged)?,
                _ => {}
            },
            Event::Eof => return Ok(grid),
            _ => {}
        }
    }
}

impl Position {
    fn add(&mut self, cell: Cell, grid: &mut Grid) {
        let first = self.columns_before + 1;
        self.columns_before += cell.repeats;
        if self.is_read && cell.has_note {
            grid.leave_out("notes on cells");
        }
        if self.is_read && !cell.text.is_empty() {
            self.cells.push((first, cell));
        }
    }

    fn end_row(&mut self, grid: &mut Grid) -> Result<(), Problems> {
        let filled_rows = if self.cells.is_empty() { 0 } else { self.row_repeats };
        for row in (self.rows_above + 1..).take(filled_rows) {
            for &(first, Cell { ref text, repeats, span: (down, across), .. }) in &self.cells {
                (first..first + repeats).try_for_each(|column| grid.put(row, column, text))?;
                if (down, across) != (1, 1) {
                    self.merged.push(Merged {
                        rows: row..=row + down - 1,
                        columns: first..=first + across - 1,
                    });
                }
            }
        }
        self.rows_above += self.row_repeats;
        self.cells.clear();
        Ok(())
    }
}

/// Reads to the end of a cell. Its value is taken over the text that it shows.
fn cell(start: &BytesStart, reader: &mut Reader<&[u8]>) -> Result<Cell, quick_xml::Error> {
    let (shown, has_note) = shown_text(reader)?;
    let mut cell = Cell { text: String::new(), repeats: 1, span: (1, 1), has_note };
    let (mut value, mut is_formula, mut has_failed) = (None, false, false);
    for (key, text) in attributes(start) {
        match key.as_str() {
            "value" | "boolean-value" | "string-value" => value = text,
            "date-value" | "time-value" => value = Some(error_codes::DATE.to_owned()),
            "value-type" => has_failed |= text.is_some_and(|kind| kind == "error"),
            "formula" => is_formula = true,
            "number-columns-repeated" => cell.repeats = count(text),
            "number-rows-spanned" => cell.span.0 = count(text),
            "number-columns-spanned" => cell.span.1 = count(text),
            _ => {}
        }
    }
    cell.text = match (value.filter(|value| !value.is_empty()), shown) {
        // A formula that failed has the value 0, and shows its error.
        (_, Some(shown)) if has_failed || (is_formula && error_codes::is_error(&shown)) => {
            error_codes::known(shown)
        }
        (Some(text), _) | (None, Some(text)) => text,
        (None, None) if is_formula => error_codes::UNCALCULATED.to_owned(),
        (None, None) => String::new(),
    };
    Ok(cell)
}

/// The cell's own paragraphs if it has any, and whether it has a note.
fn shown_text(reader: &mut Reader<&[u8]>) -> Result<(Option<String>, bool), quick_xml::Error> {
    let (mut text, mut depth, mut has_text, mut has_note) = (String::new(), 1usize, false, false);
    while depth > 0 {
        match reader.read_event()? {
            Event::Start(tag) => {
                let name = tag.local_name();
                let name: &str = name.as_ref();
                // Notes, pictures and drawings hang on a cell, and have text of their own.
                let is_paragraph = matches!(name, "p" | "h" | "list");
                if (depth == 1 && !is_paragraph) || matches!(name, "annotation" | "frame") {
                    has_note |= name == "annotation";
                    reader.read_to_end(tag.name())?;
                    continue;
                }
                (depth, has_text) = (depth + 1, true);
                match name {
                    "p" | "h" | "line-break" if !text.is_empty() => text.push('\n'),
                    "s" | "tab" => text.push(' '),
                    _ => {}
                }
            }
            Event::End(_) => depth -= 1,
            Event::Text(part) if depth > 1 => text += &part.xml10_content(),
            Event::GeneralRef(entity) => {
                text += &quick_xml::escape::unescape(&format!("&{};", entity.xml10_content()))?;
            }
            Event::Eof => break,
            _ => {}
        }
    }
    Ok((has_text.then_some(text), has_note))
}

/// Each by its name without a prefix. One that is badly escaped has no value.
fn attributes(tag: &BytesStart) -> Vec<(String, Option<String>)> {
    let mut all = tag.attributes();
    let read = all.with_checks(false).map_while(Result::ok).map(|it| {
        let value = quick_xml::escape::unescape(&it.value).ok().map(|value| value.into_owned());
        let name = it.key.local_name();
        let name: &str = name.as_ref();
        (name.to_owned(), value)
    });
    read.collect()
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    attributes(tag).into_iter().find(|(key, _)| key == name)?.1
}

fn count(stated: Option<String>) -> usize {
    stated.and_then(|count| count.parse().ok()).unwrap_or(1).clamp(1, LONGEST_SHEET)
}
