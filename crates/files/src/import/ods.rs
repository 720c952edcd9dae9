//! The cells of an ods workbook.
//!
//! The format says "repeat this a million times" in a few bytes, and `calamine` makes the copies
//! before any limit of ours could stop it. So the cells are read here, from the XML.

#![expect(clippy::wildcard_enum_match_arm, reason = "few of the parser's variants matter here")]

use std::collections::HashSet;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::grid::Grid;
use super::workbook::damaged;
use crate::source::Problems;

/// Where the reader is in a sheet.
#[derive(Default)]
struct Position {
    is_hidden: bool,
    rows_above: usize,
    row_repeats: usize,
    columns_before: usize,
    /// The first column, the repeats and the text of each filled cell in the row so far.
    cells: Vec<(usize, usize, String)>,
}

pub(super) fn read(name: &str, xml: &str, grid: &mut Grid) -> Result<(), Problems> {
    let mut reader = Reader::from_str(xml);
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
                    at = Position { is_hidden, ..Position::default() };
                    grid.start_sheet(attribute(&tag, "name").as_deref())?;
                }
                "table-row" => {
                    (at.row_repeats, at.columns_before) = (repeats(&tag, "number-rows-repeated"), 0)
                }
                "table-cell" | "covered-table-cell" => {
                    let text = cell(&tag, &mut reader).map_err(|error| damaged(name, error))?;
                    let repeats = repeats(&tag, "number-columns-repeated");
                    if !text.is_empty() && !at.is_hidden {
                        at.cells.push((at.columns_before + 1, repeats, text));
                    }
                    at.columns_before += repeats;
                }
                _ => {}
            },
            Event::End(tag) if tag.local_name().as_ref() == "table-row" => at.end_row(grid)?,
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

impl Position {
    fn end_row(&mut self, grid: &mut Grid) -> Result<(), Problems> {
        let filled_rows = if self.cells.is_empty() { 0 } else { self.row_repeats };
        for row in 1..=filled_rows {
            for (first, repeats, text) in &self.cells {
                (*first..first + repeats)
                    .try_for_each(|column| grid.put(self.rows_above + row, column, text))?;
            }
        }
        self.rows_above += self.row_repeats;
        self.cells.clear();
        Ok(())
    }
}

/// Reads to the end of a cell, and gives its value or else its text.
fn cell(start: &BytesStart, reader: &mut Reader<&[u8]>) -> Result<String, quick_xml::Error> {
    let (mut text, mut depth) = (String::new(), 1usize);
    while depth > 0 {
        match reader.read_event()? {
            Event::Start(tag) if tag.local_name().as_ref() == "annotation" => {
                reader.read_to_end(tag.name())?;
            }
            Event::Start(tag) => {
                depth += 1;
                match tag.local_name().as_ref() {
                    "p" | "line-break" if !text.is_empty() => text.push('\n'),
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
    let stated =
        ["value", "boolean-value", "date-value"].iter().find_map(|key| attribute(start, key));
    // A formula that failed has the value 0, and shows its error.
    let has_failed = text.starts_with('#') || text.starts_with("Err:");
    Ok(stated.filter(|_| !has_failed).unwrap_or(text))
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let found =
        attributes.with_checks(false).flatten().find(|a| a.key.local_name().as_ref() == name)?;
    Some(quick_xml::escape::unescape(&found.value).ok()?.into_owned())
}

fn repeats(tag: &BytesStart, name: &str) -> usize {
    const LONGEST_SHEET: usize = 1 << 24;
    attribute(tag, name).and_then(|n| n.parse().ok()).unwrap_or(1).clamp(1, LONGEST_SHEET)
}
