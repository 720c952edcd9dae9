//! The cells of a spreadsheet that have something in them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use fracas_engine::spelling::{clipped, suggest};

use super::MAX_BYTES;
use super::typography::as_typed;
use crate::limits::MEGABYTE;
use crate::source::{Problem, Problems};

const MAX_CELLS: usize = 500_000;
const MAX_SHEETS: usize = 100;
/// How many columns are searched for headings.
pub(super) const WIDEST: usize = 256;

pub(super) const SAVE_ALONE: &str = "save the creatures alone, in a file of their own";

/// A cell, or a place in pasted text. Rows and columns count from 1.
#[derive(Clone, Debug)]
pub(super) struct Spot {
    pub(super) file: Arc<str>,
    pub(super) row: usize,
    pub(super) column: usize,
    pub(super) is_cell: bool,
}

impl Spot {
    pub(super) fn error(&self, message: impl AsRef<str>, mend: impl AsRef<str>) -> Problem {
        let mut problem = Problem::new(&self.file, message, mend);
        (problem.line, problem.column) = (self.row, self.column);
        problem.letters = self.is_cell.then(|| letters(self.column));
        problem
    }

    pub(super) fn warning(&self, message: impl AsRef<str>, mend: impl AsRef<str>) -> Problem {
        Problem { warning: true, ..self.error(message, mend) }
    }
}

/// Column 28 is AB.
pub(super) fn letters(column: usize) -> String {
    match column {
        0 => String::new(),
        _ => format!(
            "{}{}",
            letters((column - 1) / 26),
            char::from(b'A' + ((column - 1) % 26) as u8)
        ),
    }
}

pub(super) struct Sheet {
    /// The file's name and, in a workbook, the sheet's.
    pub(super) label: Arc<str>,
    pub(super) rows: Vec<Row>,
}

pub(super) struct Row {
    pub(super) number: usize,
    /// In the order of their columns. There is at least one.
    pub(super) cells: Vec<Cell>,
    /// In CSV, how many cells it has, empty ones included.
    pub(super) width: Option<usize>,
}

#[derive(Clone)]
pub(super) struct Cell {
    pub(super) column: usize,
    pub(super) text: String,
    /// The row and column where the text is written. The cells of a merged range share one.
    pub(super) origin: (usize, usize),
}

/// Cells that are shown as one, with the text of the first.
pub(super) struct Merged {
    pub(super) rows: RangeInclusive<usize>,
    pub(super) columns: RangeInclusive<usize>,
}

impl Sheet {
    pub(super) fn spot(&self, row: usize, column: usize) -> Spot {
        Spot { file: self.label.clone(), row, column, is_cell: true }
    }
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> Option<&Cell> {
        let found = self.cells.binary_search_by_key(&column, |cell| cell.column);
        found.ok().map(|index| &self.cells[index])
    }

    /// The cells whose text is written in this row, each merged range once.
    pub(super) fn own_cells(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| cell.origin == (self.number, cell.column))
    }
}

/// Gathers sheets, within limits that a few compressed bytes could otherwise pass.
pub(super) struct Grid<'a> {
    name: &'a str,
    /// The sheets that were asked for, if any were.
    chosen: &'a [String],
    /// Of every sheet, read or not.
    pub(super) titles: Vec<String>,
    /// Those that are read.
    pub(super) sheets: Vec<Sheet>,
    pub(super) warnings: Vec<Problem>,
    cells: usize,
    bytes: usize,
}

impl<'a> Grid<'a> {
    pub(super) fn new(name: &'a str, chosen: &'a [String]) -> Self {
        let (titles, sheets, warnings) = Default::default();
        Self { name, chosen, titles, sheets, warnings, cells: 0, bytes: 0 }
    }

    /// Notes a workbook's next sheet, and starts on it if it is one to read. Says whether it is.
    pub(super) fn next_sheet(&mut self, title: &str, is_hidden: bool) -> Result<bool, Problems> {
        if self.titles.len() == MAX_SHEETS {
            let message = format!("the workbook passes the limit of {MAX_SHEETS} sheets");
            return Err(Problem::new(self.name, message, SAVE_ALONE).into());
        }
        let label = format!("{} [{}]", self.name, clipped(title));
        self.titles.push(clipped(title));
        let is_read = match self.chosen {
            [] => !is_hidden,
            chosen => chosen.iter().any(|word| is_same_title(word, title)),
        };
        if is_read {
            self.start_sheet(label.trim_start());
        } else if self.chosen.is_empty() {
            let message = "this sheet is hidden, and is passed over";
            self.warn(Problem::new(label.trim_start(), message, "choose it to have it read"));
        }
        Ok(is_read)
    }

    /// Refuses a choice of a sheet that is not there.
    pub(super) fn check_chosen(&self) -> Result<(), Problems> {
        let is_there = |word: &str| self.titles.iter().any(|title| is_same_title(word, title));
        let Some(word) = self.chosen.iter().find(|word| !is_there(word)) else {
            return Ok(());
        };
        let titles: Vec<&str> = self.titles.iter().map(String::as_str).collect();
        let message = format!("there is no sheet called `{}`", clipped(word));
        Err(Problem::new(self.name, message, suggest(word, &titles)).into())
    }

    pub(super) fn start_sheet(&mut self, label: &str) {
        self.sheets.push(Sheet { label: label.into(), rows: Vec::new() });
    }

    /// Says that the workbook has things of some kind that are not read.
    pub(super) fn leave_out(&mut self, things: &str) {
        self.warn(Problem::new(self.name, format!("its {things} are left out"), ""));
    }

    fn warn(&mut self, problem: Problem) {
        let warning = Problem { warning: true, ..problem };
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Adds a cell to the last sheet.
    pub(super) fn put(&mut self, row: usize, column: usize, text: &str) -> Result<(), Problems> {
        self.spend(text)?;
        let text = as_typed(text);
        let text = text.trim();
        let Some(sheet) = self.sheets.last_mut().filter(|_| !text.is_empty()) else {
            return Ok(());
        };
        let cell = Cell { column, text: text.to_owned(), origin: (row, column) };
        match sheet.rows.last_mut().filter(|last| last.number == row) {
            Some(last) => last.cells.push(cell),
            None => sheet.rows.push(Row { number: row, cells: vec![cell], width: None }),
        }
        Ok(())
    }

    /// Copies the first cell of each range over the rest, in the last sheet's filled rows.
    pub(super) fn merge(&mut self, ranges: &[Merged]) -> Result<(), Problems> {
        let Some(mut sheet) = self.sheets.pop() else { return Ok(()) };
        let ends = sheet.rows.iter().filter_map(|row| row.cells.last());
        let widest = ends.map(|cell| cell.column).max().unwrap_or(0);
        let mut copies = Vec::new();
        for Merged { rows, columns } in ranges {
            let Ok(top) = sheet.rows.binary_search_by_key(rows.start(), |row| row.number) else {
                continue;
            };
            let Some(first) = sheet.rows[top].cell(*columns.start()) else { continue };
            let covered = sheet.rows[top..].iter().take_while(|row| rows.contains(&row.number));
            for (index, _) in (top..).zip(covered) {
                for column in *columns.start()..=widest.min(*columns.end()) {
                    self.spend(&first.text)?;
                    copies.push((index, Cell { column, ..first.clone() }));
                }
            }
        }
        for (index, copy) in copies {
            sheet.rows[index].cells.push(copy);
        }
        // A covered cell may keep text of its own, which nobody sees. The copy came after it.
        for row in &mut sheet.rows {
            row.cells.reverse();
            row.cells.sort_by_key(|cell| cell.column);
            row.cells.dedup_by_key(|cell| cell.column);
        }
        self.sheets.push(sheet);
        Ok(())
    }

    fn spend(&mut self, text: &str) -> Result<(), Problems> {
        self.cells += usize::from(!text.is_empty());
        self.bytes += text.len();
        if self.cells <= MAX_CELLS && self.bytes <= MAX_BYTES {
            return Ok(());
        }
        let most = MAX_BYTES / MEGABYTE;
        let message =
            format!("it passes the limit of {MAX_CELLS} filled cells, or {most} MB of text");
        Err(Problem::new(self.name, message, SAVE_ALONE).into())
    }
}

/// A workbook's sheets differ in more than their case.
fn is_same_title(a: &str, b: &str) -> bool {
    clipped(a).to_lowercase() == clipped(b).to_lowercase()
}
