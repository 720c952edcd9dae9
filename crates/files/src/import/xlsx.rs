//! The cells of an xlsx workbook.

#![expect(clippy::wildcard_enum_match_arm, reason = "few of the parser's variants matter here")]

use std::io::Cursor;

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};

use super::error_codes;
use super::grid::{Grid, Merged};
use super::workbook::{MAX_UNPACKED, Workbook, damaged, too_large};
use crate::limits::MEGABYTE;
use crate::source::Problems;

/// Every sheet might name the one largest part, and have it read again.
const MAX_READ: usize = 4 * MAX_UNPACKED;

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn read<'a>(
    name: &'a str,
    bytes: &[u8],
    chosen: &'a [String],
) -> Result<Grid<'a>, Problems> {
    let (workbook, mut grid) = (Workbook::open(name, bytes)?, Grid::new(name, chosen));
    for (folder, things) in [("xl/comments", "notes on cells"), ("xl/media/", "pictures")] {
        if workbook.has_under(folder) {
            grid.leave_out(things);
        }
    }
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|error| damaged(name, error))?;
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    for sheet in &sheets {
        if !grid.next_sheet(&sheet.name, sheet.visible != SheetVisible::Visible)? {
            continue;
        } else if grid.sheets.len() * workbook.largest_part > MAX_READ {
            let most = MAX_READ / MEGABYTE;
            return Err(too_large(
                name,
                format!("{most} MB for its sheets, if each is as large as the largest"),
            ));
        }
        read_cells(name, &mut book, &sheet.name, &mut grid)?;
        let ranges =
            book.merge_cells_by_sheet_name(&sheet.name).map_err(|error| damaged(name, error))?;
        grid.merge(&ranges.iter().map(merged).collect::<Vec<_>>())?;
    }
    if let ([_], [only]) = (&sheets[..], &mut grid.sheets[..]) {
        only.label = name.into();
    }
    Ok(grid)
}

/// One by one, because a range would take memory for every empty cell between them.
fn read_cells(name: &str, book: &mut Book, sheet: &str, grid: &mut Grid) -> Result<(), Problems> {
    let mut cells = book.worksheet_cells_reader(sheet).map_err(|error| damaged(name, error))?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(|e| damaged(name, e))? {
        let text = match &cell.value {
            DataRef::Empty if cell.formula.is_some() => error_codes::UNCALCULATED.to_owned(),
            DataRef::Empty => continue,
            DataRef::DateTime(_) | DataRef::DateTimeIso(_) => error_codes::DATE.to_owned(),
            DataRef::Error(code) => error_codes::known(code.to_string()),
            value => calamine::Data::from(value.clone()).to_string(),
        };
        grid.put(cell.pos.0 as usize + 1, cell.pos.1 as usize + 1, &text)?;
    }
    Ok(())
}

fn merged(&Dimensions { start, end }: &Dimensions) -> Merged {
    let span = |first: u32, last: u32| first as usize + 1..=last as usize + 1;
    Merged { rows: span(start.0, end.0), columns: span(start.1, end.1) }
}
