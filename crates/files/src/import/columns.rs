//! Finds a sheet's headings, and reads each row under them as a creature.

use fracas_engine::spelling::{clipped, fold, nearest};
use fracas_games::GameId;

use super::grid::{Row, Sheet, letters};
use super::headings::{Headings, is_list};
use super::record::{Reading, Record, Stated};
use super::{Column, headings};
use crate::source::{Problem, Problems};
use crate::vocabulary::{CREATURES, Field, Shape, vocabulary};

/// How many filled rows may stand above the headings.
const MAX_TITLE_ROWS: usize = 50;
/// How many columns are searched for headings.
pub(super) const WIDEST: usize = 256;
/// What a row of sums starts with.
const TOTALS: [&str; 6] = ["total", "totals", "subtotal", "grandtotal", "sum", "average"];

pub(super) struct Header<'a> {
    pub(super) score: usize,
    game: GameId,
    is_game_in_doubt: bool,
    /// Its place among the sheet's filled rows.
    index: usize,
    /// Each heading, with its column and what it means.
    columns: Vec<(usize, &'a str, Option<&'static Field>)>,
}

impl<'a> Header<'a> {
    /// The first row that has two keys, as the game that explains it best reads it.
    pub(super) fn find(sheet: &'a Sheet, preferred: Option<GameId>) -> Option<Self> {
        let rows = &sheet.rows[..sheet.rows.len().min(MAX_TITLE_ROWS)];
        let (header, is_game_in_doubt) = headings::likeliest(preferred, |headings| {
            let found =
                rows.iter().enumerate().filter_map(|(i, row)| Self::read(&headings, i, row));
            let header = found.min_by_key(|header| header.column_of("name").is_none())?;
            Some((header.score + usize::from(header.is_named_in(sheet)), header))
        })?;
        Some(Self { is_game_in_doubt, ..header })
    }

    fn read(headings: &Headings, index: usize, row: &'a Row) -> Option<Self> {
        let cells = || row.cells.iter().take(WIDEST);
        let meanings: Vec<_> = cells().map(|(_, heading)| headings.column(heading)).collect();
        let is_stated =
            |key: &str| meanings.iter().flatten().any(|m| !m.is_alias && m.field.key == key);
        let kept: Vec<_> = (meanings.iter().copied())
            .map(|meaning| {
                meaning.filter(|m| !m.is_alias || is_list(m.field) || !is_stated(&m.field.key))
            })
            .collect();
        let first = kept.iter().flatten().next()?.field;
        // "Fearless, dreadful" is a line of a stat block.
        let has_more = kept.iter().flatten().any(|meaning| meaning.field.key != first.key);
        let has_value = kept.iter().flatten().any(|m| !matches!(m.field.shape, Shape::Flag));
        let columns =
            cells().zip(&kept).map(|((at, text), m)| (*at, text.as_str(), m.map(|m| m.field)));
        (has_more && has_value).then(|| Self {
            score: kept.iter().flatten().map(|meaning| meaning.score()).sum(),
            game: headings.game,
            is_game_in_doubt: false,
            index,
            columns: columns.collect(),
        })
    }

    fn column_of(&self, key: &str) -> Option<usize> {
        let mut columns = self.columns.iter();
        columns.find(|(.., field)| field.is_some_and(|field| field.key == key)).map(|&(at, ..)| at)
    }

    /// Whether the first creature has this game in a `game` column.
    fn is_named_in(&self, sheet: &Sheet) -> bool {
        let first = sheet.rows.get(self.index + 1).into_iter().flat_map(|row| &row.cells);
        let mut games = first.filter(|&&(at, _)| Some(at) == self.column_of("game"));
        games.any(|(_, text)| GameId::named(text) == Some(self.game))
    }

    fn read_rows(&self, sheet: &Sheet, reading: &mut Reading) {
        let top = &sheet.rows[self.index];
        let mut keys = Field::keys(vocabulary(self.game).gear(CREATURES));
        keys.retain(|key| self.column_of(key).is_none());
        let headings = Headings::of(self.game);
        for &(at, heading, field) in &self.columns {
            let column = Column { heading: clipped(heading), key: field.map(|f| f.key.clone()) };
            if !reading.columns.contains(&column) && reading.columns.len() < WIDEST {
                reading.columns.push(column);
            }
            let mend = match (headings.column(heading), nearest(heading, keys.iter().copied())) {
                _ if field.is_some() => None,
                (Some(it), _) => Some(format!("another column gives `{}`: keep one", it.field.key)),
                (None, near) => near.map(|near| format!("if it means `{near}`, call it that")),
            };
            if let Some(mend) = mend {
                let message = format!("the column `{}` is ignored", clipped(heading));
                reading.note(sheet.spot(top.number, at).warning(message, mend));
            }
        }
        let Some(names) = self.column_of("name") else {
            let spot = sheet.spot(top.number, top.cells[0].0);
            return reading
                .note(spot.error("no column is headed `name`", "put that over the names"));
        };
        for row in &sheet.rows[self.index + 1..] {
            if reading.is_full() {
                break;
            }
            // Printed tables repeat their headings, and typed ones rule lines between rows.
            let is_rule =
                row.cells.iter().all(|(_, text)| text.chars().all(|c| "-=:_+".contains(c)));
            let is_heading = row
                .cells
                .iter()
                .zip(&top.cells)
                .all(|(a, b)| a.0 == b.0 && fold(&a.1) == fold(&b.1));
            if is_rule || is_heading {
                continue;
            }
            if row.cells.len() > 1
                && row.cells.iter().all(|(_, text)| headings.word(text).is_some())
            {
                let mend = "give it a sheet or a file of its own";
                return reading.note(
                    sheet.spot(row.number, names).error("this row starts another table", mend),
                );
            }
            self.read_row(sheet, row, names, reading);
        }
    }

    fn read_row(&self, sheet: &Sheet, row: &Row, names: usize, reading: &mut Reading) {
        let spot = |column| sheet.spot(row.number, column);
        let stated = row.cells.iter().filter_map(|(at, text)| {
            let found = self.columns.binary_search_by_key(at, |&(at, ..)| at).ok()?;
            Some(Stated { field: self.columns[found].2?, text: text.clone(), spot: spot(*at) })
        });
        let stated: Vec<Stated> = stated.collect();
        let (first, text) = &row.cells[0];
        // A creature of that name, in an export, has its game beside it.
        let mut labels = row.cells.iter().filter(|(at, _)| at == first || *at == names);
        let is_total = labels
            .any(|(_, text)| TOTALS.contains(&fold(text.trim_end_matches(':')).as_str()))
            && stated.iter().all(|stated| stated.field.key != "game");
        if stated.is_empty() || row.cells.len() == 1 || is_total {
            let message = format!("the row `{}` is passed over", clipped(text));
            return reading.note(spot(*first).warning(message, "a creature has a name and a stat"));
        }
        let last = row.cells.last().map_or(0, |&(at, _)| at);
        match sheet.rows[self.index].width.zip(row.width) {
            Some((headings, _)) if last > headings => {
                let message =
                    format!("this row goes past the last heading, in column {}", letters(headings));
                return reading
                    .note(spot(last).error(message, "put quotes round a cell that holds a comma"));
            }
            Some((_, width))
                if self.columns.iter().any(|&(at, _, field)| at > width && field.is_some()) =>
            {
                let mend = "check that no cell is missing; those after it are taken as empty";
                reading.note(spot(width).warning("this row ends early", mend));
            }
            _ => {}
        }
        reading.add(Record { spot: spot(names), stated });
    }
}

/// Reads each sheet that has headings.
pub(super) fn read(
    name: &str,
    sheets: &[Sheet],
    wanted: Option<GameId>,
) -> Result<Reading, Problems> {
    let filled = sheets.iter().filter(|sheet| !sheet.rows.is_empty());
    let found: Vec<_> = filled.map(|sheet| (sheet, Header::find(sheet, wanted))).collect();
    let headers = || found.iter().filter_map(|(_, header)| header.as_ref());
    let Some(first) = headers().min_by_key(|header| header.is_game_in_doubt) else {
        let mend =
            "put a row of headings over them, such as Name, Fierce, Health or Name, Power, Hearts";
        return Err(Problem::new(name, "no creatures were found", mend).into());
    };
    let is_mixed = headers().any(|header| !header.is_game_in_doubt && header.game != first.game);
    let game = match wanted {
        Some(wanted) if headers().any(|header| header.game == wanted) => wanted,
        Some(wanted) => return Err(headings::wrong_game(name, first.game, wanted)),
        None if first.is_game_in_doubt || is_mixed => return Err(headings::which_game(name)),
        None => first.game,
    };
    let mut reading = Reading::new(game);
    for (sheet, _) in &found {
        match Header::find(sheet, Some(game)).filter(|header| header.game == game) {
            Some(header) => header.read_rows(sheet, &mut reading),
            None => {
                let message =
                    format!("this sheet has no {} headings, and is passed over", game.title());
                reading.note(Problem { warning: true, ..Problem::new(&sheet.label, message, "") });
            }
        }
    }
    Ok(reading)
}
