//! The cells of a spreadsheet that have something in them.

use std::sync::Arc;

use super::MAX_BYTES;
use crate::limits::MEGABYTE;
use crate::source::{Problem, Problems};

const MAX_CELLS: usize = 500_000;
const MAX_SHEETS: usize = 100;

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
    /// Each with its column. There is at least one.
    pub(super) cells: Vec<(usize, String)>,
    /// In CSV, how many cells it has, empty ones included.
    pub(super) width: Option<usize>,
}

impl Sheet {
    pub(super) fn spot(&self, row: usize, column: usize) -> Spot {
        Spot { file: self.label.clone(), row, column, is_cell: true }
    }
}

/// Gathers sheets, within limits that a few compressed bytes could otherwise pass.
pub(super) struct Grid<'a> {
    name: &'a str,
    pub(super) sheets: Vec<Sheet>,
    cells: usize,
    bytes: usize,
}

impl<'a> Grid<'a> {
    pub(super) fn new(name: &'a str) -> Self {
        Self { name, sheets: Vec::new(), cells: 0, bytes: 0 }
    }

    pub(super) fn start_sheet(&mut self, title: Option<&str>) -> Result<(), Problems> {
        let label = match title {
            Some(title) => format!("{} [{}]", self.name, fracas_engine::spelling::clipped(title)),
            None => self.name.to_owned(),
        };
        if self.sheets.len() == MAX_SHEETS {
            let message = format!("the workbook passes the limit of {MAX_SHEETS} sheets");
            return Err(Problem::new(self.name, message, SAVE_ALONE).into());
        }
        self.sheets.push(Sheet { label: label.into(), rows: Vec::new() });
        Ok(())
    }

    /// Adds a cell to the last sheet.
    pub(super) fn put(&mut self, row: usize, column: usize, text: &str) -> Result<(), Problems> {
        self.spend(text)?;
        let text = text.trim_matches(is_padding);
        let Some(sheet) = self.sheets.last_mut().filter(|_| !text.is_empty()) else {
            return Ok(());
        };
        let cell = (column, text.to_owned());
        match sheet.rows.last_mut().filter(|last| last.number == row) {
            Some(last) => last.cells.push(cell),
            None => sheet.rows.push(Row { number: row, cells: vec![cell], width: None }),
        }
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

pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}
