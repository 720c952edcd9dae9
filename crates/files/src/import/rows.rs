//! Reads each row under a sheet's headings as a creature.

use std::collections::HashSet;

use fracas_engine::spelling::{clipped, fold};

use super::grid::{Cell, Row, Sheet, letters};
use super::header::Header;
use super::headings::Headings;
use super::record::{Reading, Record, Stated};

/// What a row of sums starts with.
const TOTALS: [&str; 6] = ["total", "totals", "subtotal", "grandtotal", "sum", "average"];

pub(super) fn read(sheet: &Sheet, header: &Header, reading: &mut Reading) {
    let Some(names) = header.column_of("name") else {
        let top = header.rows.first().unwrap_or_else(|| &header.body[0]);
        let spot = sheet.spot(top.number, top.cells[0].column);
        let mend = "put that over the names, or choose the column that has them";
        return reading.note(spot.error("no column is headed `name`", mend));
    };
    let (table, words) = (Table { sheet, header, names }, Headings::of(header.game));
    // A name that is merged down over several rows is one creature's.
    let origin = |row: &Row| row.cell(names).map(|cell| cell.origin);
    for rows in header.body.chunk_by(|a, b| origin(a).is_some() && origin(a) == origin(b)) {
        let row = &rows[0];
        if reading.is_full() {
            break;
        } else if table.is_decoration(row) {
            continue;
        } else if row.own_cells().count() > 1
            && row.cells.iter().all(|cell| words.word(&cell.text).is_some())
        {
            let mend = "give it a sheet or a file of its own";
            return reading
                .note(sheet.spot(row.number, names).error("this row starts another table", mend));
        }
        table.read_creature(rows, reading);
    }
}

struct Table<'a> {
    sheet: &'a Sheet,
    header: &'a Header<'a>,
    /// The column of names.
    names: usize,
}

impl Table<'_> {
    /// Printed tables repeat their headings, and typed ones rule lines between rows.
    fn is_decoration(&self, row: &Row) -> bool {
        let is_same =
            |(a, b): (&Cell, &Cell)| a.column == b.column && fold(&a.text) == fold(&b.text);
        row.cells.iter().all(|cell| cell.text.chars().all(|c| "-=:_+".contains(c)))
            || self.header.rows.iter().any(|top| row.cells.iter().zip(&top.cells).all(is_same))
    }

    fn read_creature(&self, rows: &[Row], reading: &mut Reading) {
        let row = &rows[0];
        let spot = |column| self.sheet.spot(row.number, column);
        // A merged cell gives each key under it once.
        let mut given = HashSet::new();
        let stated = rows.iter().flat_map(|row| &row.cells).filter_map(|cell| {
            let field = self.header.field_at(cell.column)?;
            let spot = self.sheet.spot(cell.origin.0, cell.origin.1);
            given.insert((&field.key, cell.origin)).then(|| Stated {
                field,
                text: cell.text.clone(),
                spot,
            })
        });
        let stated: Vec<Stated> = stated.collect();
        let first = &row.cells[0];
        // A creature of that name, in an export, has its game beside it.
        let mut labels = [Some(first), row.cell(self.names)].into_iter().flatten();
        let is_total = labels
            .any(|cell| TOTALS.contains(&fold(cell.text.trim_end_matches(':')).as_str()))
            && stated.iter().all(|stated| stated.field.key != "game");
        let is_one_cell =
            rows.iter().flat_map(|row| &row.cells).all(|cell| cell.origin == first.origin);
        if stated.is_empty() || is_one_cell || is_total {
            let message = format!("the row `{}` is passed over", clipped(&first.text));
            return reading
                .note(spot(first.column).warning(message, "a creature has a name and a stat"));
        }
        let last = row.cells.last().map_or(0, |cell| cell.column);
        let is_cut_off =
            |width| self.header.headings.iter().any(|it| it.column > width && it.meaning.is_some());
        match self.header.rows.first().and_then(|top| top.width).zip(row.width) {
            Some((headings, _)) if last > headings => {
                let message =
                    format!("this row goes past the last heading, in column {}", letters(headings));
                return reading
                    .note(spot(last).error(message, "put quotes round a cell that holds a comma"));
            }
            Some((_, width)) if is_cut_off(width) => {
                let mend = "check that no cell is missing; those after it are taken as empty";
                reading.note(spot(width).warning("this row ends early", mend));
            }
            _ => {}
        }
        reading.add(Record { spot: spot(self.names), stated });
    }
}
