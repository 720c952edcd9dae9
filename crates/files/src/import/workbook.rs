//! Workbooks, which are zip archives of XML.

#![expect(clippy::wildcard_enum_match_arm, reason = "few of the parser's variants matter here")]

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::grid::{Grid, SAVE_ALONE, Sheet};
use super::ods;
use crate::limits::MEGABYTE;
use crate::source::{Problem, Problems};

const MAX_UNPACKED: usize = 40 * MEGABYTE;
/// An xlsx workbook's styles and its list of sheets swell most when they are read.
const MAX_UNPACKED_INDEX: usize = 4 * MEGABYTE;
const MAX_PARTS: usize = 2_000;

/// The format's name, and every sheet that is not hidden.
pub(super) fn read(name: &str, bytes: &[u8]) -> Result<(&'static str, Vec<Sheet>), Problems> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(name, error))?;
    let mut grid = Grid::new(name);
    let unpacked = measure(name, &mut archive)?;
    if let Ok(mut content) = archive.by_name("content.xml") {
        let mut xml = String::new();
        content.read_to_string(&mut xml).map_err(|error| damaged(name, error))?;
        ods::read(name, &xml, &mut grid)?;
        return Ok(("ods", grid.sheets));
    }
    read_xlsx(name, bytes, unpacked, &mut grid)?;
    Ok(("xlsx", grid.sheets))
}

pub(super) fn damaged(name: &str, why: impl Display) -> Problems {
    let why = fracas_engine::spelling::clipped(&why.to_string());
    let message = format!("this is not an xlsx or ods workbook that can be read ({why})");
    Problem::new(name, message, "save it again, or save it as CSV").into()
}

fn too_large(name: &str, limit: String) -> Problems {
    let message = format!("unpacked, the workbook passes the limit of {limit}");
    Problem::new(name, message, SAVE_ALONE).into()
}

/// Unpacks every part and keeps nothing, since an archive can lie about its sizes. Gives the
/// largest part's size.
fn measure(name: &str, archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<usize, Problems> {
    if archive.len() > MAX_PARTS {
        return Err(too_large(name, format!("{MAX_PARTS} parts")));
    }
    let (mut total, mut largest) = (0, 0);
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|error| damaged(name, error))?;
        let path = String::from_utf8_lossy(part.name_raw()).to_lowercase();
        let is_index =
            ["styles.xml", "workbook.xml", ".rels"].iter().any(|end| path.ends_with(end));
        let size = io::copy(&mut part.take((MAX_UNPACKED - total) as u64 + 1), &mut io::sink());
        let size = size.map_err(|error| damaged(name, error))? as usize;
        (total, largest) = (total + size, largest.max(size));
        if total > MAX_UNPACKED {
            return Err(too_large(name, format!("{} MB", MAX_UNPACKED / MEGABYTE)));
        } else if is_index && size > MAX_UNPACKED_INDEX {
            let most = MAX_UNPACKED_INDEX / MEGABYTE;
            return Err(too_large(name, format!("{most} MB for its styles or its list of sheets")));
        }
    }
    Ok(largest)
}

/// Cells are read one by one, because a range would take memory for every empty cell between them.
fn read_xlsx(name: &str, bytes: &[u8], largest: usize, grid: &mut Grid) -> Result<(), Problems> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|error| damaged(name, error))?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
    });
    // Every sheet might name the one largest part, and have it read again.
    if sheets.len().saturating_mul(largest) > 4 * MAX_UNPACKED {
        return Err(too_large(
            name,
            format!(
                "{} MB for its sheets, if each is as large as the largest",
                4 * MAX_UNPACKED / MEGABYTE
            ),
        ));
    }
    for sheet in &sheets {
        grid.start_sheet((sheets.len() > 1).then_some(&sheet.name))?;
        let mut cells =
            workbook.worksheet_cells_reader(&sheet.name).map_err(|e| damaged(name, e))?;
        while let Some(cell) =
            cells.next_cell_with_formula_metadata().map_err(|e| damaged(name, e))?
        {
            let text = match &cell.value {
                // A program that writes formulas may leave them for a spreadsheet to work out.
                DataRef::Empty if cell.formula.is_some() => "#UNCALCULATED!".to_owned(),
                DataRef::DateTime(_) | DataRef::DateTimeIso(_) => "#DATE!".to_owned(),
                value => calamine::Data::from(value.clone()).to_string(),
            };
            grid.put(cell.pos.0 as usize + 1, cell.pos.1 as usize + 1, &text)?;
        }
    }
    Ok(())
}
