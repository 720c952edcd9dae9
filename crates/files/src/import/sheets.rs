//! Tells the game from the headings of a file's sheets, and reads each sheet that has some.

use fracas_engine::spelling::{clipped, nearest, suggest};
use fracas_games::GameId;

use super::grid::{Sheet, WIDEST};
use super::header::{Header, Heading};
use super::headings::{self, Headings};
use super::record::Reading;
use super::{Column, Options, rows};
use crate::source::{Problem, Problems};
use crate::vocabulary::{CREATURES, Field, vocabulary};

/// Lists the columns in `columns`, whether or not they give any creatures.
pub(super) fn read(
    name: &str,
    sheets: &[Sheet],
    options: &Options,
    columns: &mut Vec<Column>,
) -> Result<Reading, Problems> {
    let filled = || sheets.iter().filter(|sheet| !sheet.rows.is_empty());
    let find = |sheet, game| Header::find(sheet, game, &options.columns);
    let found: Vec<Header> = filled().filter_map(|sheet| find(sheet, options.game)).collect();
    if found.is_empty() {
        return Err(unexplained(name, sheets, options, columns));
    }
    let game = game_of(name, &found, options.game).inspect_err(|_| list(found.iter(), columns))?;
    let headers: Vec<_> = filled()
        .map(|sheet| (sheet, find(sheet, Some(game)).filter(|it| it.game == game)))
        .collect();
    let read = || headers.iter().filter_map(|(_, header)| header.as_ref());
    list(read(), columns);
    check_choices(name, options, Some(game), read(), columns)?;

    let mut reading = Reading::new(game);
    for (sheet, header) in &headers {
        let Some(header) = header else {
            let message =
                format!("this sheet has no {} headings, and is passed over", game.title());
            reading.note(Problem { warning: true, ..Problem::new(&sheet.label, message, "") });
            continue;
        };
        warn_of_ignored(sheet, header, &mut reading);
        rows::read(sheet, header, &mut reading);
    }
    Ok(reading)
}

/// The refusal of sheets whose headings are not known. Lists the likeliest in `columns`.
pub(super) fn unexplained(
    name: &str,
    sheets: &[Sheet],
    options: &Options,
    columns: &mut Vec<Column>,
) -> Problems {
    let game = options.game.unwrap_or(GameId::ALL[0]);
    let header = sheets.iter().find_map(|sheet| Header::unexplained(sheet, game, &options.columns));
    list(header.iter(), columns);
    let mend = "head the columns with keys, such as Name, Fierce, Health or Name, Power, Hearts, or choose what they mean";
    let bad_choice = check_choices(name, options, options.game, header.iter(), columns).err();
    bad_choice.unwrap_or_else(|| Problem::new(name, "no creatures were found", mend).into())
}

fn game_of(name: &str, headers: &[Header], wanted: Option<GameId>) -> Result<GameId, Problems> {
    let first = headers.iter().find(|header| !header.is_game_in_doubt).unwrap_or(&headers[0]);
    let is_mixed =
        headers.iter().any(|header| !header.is_game_in_doubt && header.game != first.game);
    match wanted {
        Some(wanted) if headers.iter().any(|header| header.game == wanted) => Ok(wanted),
        Some(wanted) => Err(headings::wrong_game(name, first.game, wanted)),
        None if first.is_game_in_doubt || is_mixed => Err(headings::which_game(name)),
        None => Ok(first.game),
    }
}

fn list<'a>(headers: impl Iterator<Item = &'a Header<'a>>, columns: &mut Vec<Column>) {
    for column in headers.flat_map(Header::columns) {
        if !columns.contains(&column) && columns.len() < WIDEST {
            columns.push(column);
        }
    }
}

/// Refuses a choice of a column that is not there, or of a key that the game lacks.
fn check_choices<'a>(
    name: &str,
    options: &Options,
    game: Option<GameId>,
    headers: impl Iterator<Item = &'a Header<'a>>,
    columns: &[Column],
) -> Result<(), Problems> {
    let games = || GameId::ALL.iter().copied().filter(|&it| game.is_none_or(|game| game == it));
    let taken: Vec<usize> =
        headers.flat_map(|header| &header.headings).filter_map(|it| it.choice).collect();
    for (index, choice) in options.columns.iter().enumerate() {
        if let Some(key) = &choice.key
            && games().all(|game| Headings::of(game).word(key).is_none())
        {
            let mut keys: Vec<&str> = games().flat_map(creature_keys).collect();
            keys.sort_unstable();
            keys.dedup();
            let message = format!("a creature has no key `{}`", clipped(key));
            return Err(Problem::new(name, message, suggest(key, &keys)).into());
        } else if !taken.contains(&index) {
            let ids: Vec<&str> = columns.iter().map(|column| column.id.as_str()).collect();
            let message =
                format!("there is no column `{}`, or it is chosen twice", clipped(&choice.column));
            return Err(Problem::new(name, message, suggest(&choice.column, &ids)).into());
        }
    }
    Ok(())
}

/// The keys that a column may give.
pub fn creature_keys(game: GameId) -> Vec<&'static str> {
    Field::keys(vocabulary(game).gear(CREATURES))
}

/// Warns of each ignored column that was perhaps meant to be read.
fn warn_of_ignored(sheet: &Sheet, header: &Header, reading: &mut Reading) {
    let Some(row) = header.rows.last() else { return };
    let (words, mut missing) = (Headings::of(header.game), creature_keys(header.game));
    missing.retain(|key| header.column_of(key).is_none());
    let ignored = header.headings.iter().filter(|it| it.meaning.is_none() && it.choice.is_none());
    for &Heading { column, text, .. } in ignored {
        let mend = match (words.column(text), nearest(text, missing.iter().copied())) {
            _ if text.is_empty() => continue,
            (Some(it), _) => format!("another column gives `{}`: keep one", it.field.key),
            (None, Some(near)) => format!("if it means `{near}`, call it that"),
            (None, None) => continue,
        };
        let message = format!("the column `{}` is ignored", clipped(text));
        reading.note(sheet.spot(row.number, column).warning(message, mend));
    }
}
