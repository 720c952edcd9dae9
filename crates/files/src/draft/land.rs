//! Checking a campaign's land and its trek.

use fracas_engine::spelling::{clipped, slug, suggest};
use fracas_engine::words::counted;
use fracas_games::travel::{Hex, MAX_HEXES_A_SIDE, MAX_NOTE};
use serde_json::Value;

use crate::Table;
use crate::source::{At, Faults};
use crate::vocabulary::items;

/// The keys of a trek and of a land that hold a hex, or a list of hexes or of tables with an `at`.
const HEXES: [(&str, &[&str]); 2] =
    [("land", &["camp", "keys"]), ("trek", &["at", "known", "influence", "cleared", "checks"])];

/// Whether the rows make a map, and every hex that is named is on it.
pub(super) fn check_shape(file: &Table, top: &At, faults: &mut Faults) {
    let land = file.get("land").unwrap_or(&Value::Null);
    let size = check_rows(land, &top.key("land"), faults);
    for (table, keys) in HEXES {
        for key in keys {
            let (value, at) = (&file.get(table).unwrap_or(&Value::Null)[key], top.key(table));
            let at = at.key(key);
            check_hex(value, size, &at, faults);
            for (index, item) in items(value).iter().enumerate() {
                check_hex(item, size, &at.index(index), faults);
                check_hex(&item["at"], size, &at.index(index).key("at"), faults);
            }
        }
    }
    let (mut keyed, at) = (Vec::new(), top.key("land"));
    let at = at.key("keys");
    for (index, key) in items(&land["keys"]).iter().enumerate() {
        let Some(hex) = key["at"].as_str().and_then(|it| it.parse::<Hex>().ok()) else { continue };
        if keyed.contains(&hex) {
            faults.error(&at.index(index).key("at"), format!("{hex} has two keys"), "join them");
        }
        if key["note"].as_str().is_some_and(|note| note.chars().count() > MAX_NOTE) {
            let message = format!("a note has up to {MAX_NOTE} characters");
            faults.error(&at.index(index).key("note"), message, "shorten it");
        }
        keyed.push(hex);
    }
}

/// Gives the columns and the rows.
fn check_rows(land: &Value, at: &At, faults: &mut Faults) -> [usize; 2] {
    let (mut letters, legend) = (Vec::new(), at.key("legend"));
    for (index, entry) in items(&land["legend"]).iter().enumerate() {
        let Some(text) = entry["letter"].as_str() else { continue };
        let at = legend.index(index);
        match text.parse::<char>().ok().filter(char::is_ascii_alphabetic) {
            Some(letter) if letters.contains(&letter) => {
                let message = format!("`{letter}` stands for two terrains");
                faults.error(&at.key("letter"), message, "choose another letter");
            }
            Some(letter) => letters.push(letter),
            None => {
                let message = format!("`{}` is not one letter", clipped(text));
                faults.error(&at.key("letter"), message, "use one from a to z, or from A to Z");
            }
        }
    }
    let (rows, at) = (items(&land["rows"]), at.key("rows"));
    let mut columns = None;
    for (index, row) in rows.iter().enumerate() {
        let Some(row) = row.as_str() else { continue };
        let hexes = || row.chars().filter(|letter| !letter.is_whitespace());
        let (count, at) = (hexes().count(), at.index(index));
        let has = format!("row {} has {}", index + 1, counted(count as u64, "hex"));
        if let Some(letter) = hexes().find(|letter| !letters.contains(letter)) {
            let message = format!("`{}` is not in the legend", letter.escape_debug());
            faults.error(&at, message, "add it there, or use one of the legend's letters");
        } else if !(1..=MAX_HEXES_A_SIDE.into()).contains(&count) {
            faults.error(&at, has, format!("a row has from 1 to {MAX_HEXES_A_SIDE}"));
        } else if let Some(first) = columns.filter(|&first| first != count) {
            faults.error(&at, has, format!("give it {first}, as the first row has"));
        }
        columns.get_or_insert(count);
    }
    [columns.unwrap_or(0), rows.len()]
}

fn check_hex(value: &Value, [columns, rows]: [usize; 2], at: &At, faults: &mut Faults) {
    match value.as_str().map(str::parse::<Hex>) {
        Some(Err(message)) => {
            faults.error(at, message, "write a column's letter and a row's number")
        }
        Some(Ok(hex)) if usize::from(hex.column) >= columns || usize::from(hex.row) >= rows => {
            let last = columns.checked_sub(1).zip(rows.checked_sub(1));
            let mend = last.map_or("give the campaign a `[land]`".to_owned(), |(column, row)| {
                format!("it runs from A1 to {}", Hex { column: column as u8, row: row as u8 })
            });
            faults.error(at, format!("{hex} is off the map"), mend);
        }
        Some(Ok(_)) | None => {}
    }
}

/// The ids of what a land and a trek may name.
pub(super) struct Known<'a> {
    pub(super) terrains: &'a [&'a str],
    pub(super) encounters: &'a [&'a str],
    pub(super) members: &'a [&'a str],
}

pub(super) fn check_names(file: &Table, known: &Known, top: &At, faults: &mut Faults) {
    let lists = [
        ("land", "legend", "terrain", "among the known terrains", known.terrains),
        ("land", "keys", "encounter", "among the encounters", known.encounters),
        ("trek", "travellers", "who", "in the party", known.members),
        ("trek", "checks", "who", "in the party", known.members),
    ];
    for (table, list, key, place, known) in lists {
        let (entries, at) =
            (file.get(table).map_or(&[][..], |it| items(&it[list])), top.key(table));
        let at = at.key(list);
        for (index, entry) in entries.iter().enumerate() {
            let name = entry[key].as_str().filter(|name| !known.contains(&slug(name).as_str()));
            if let Some(name) = name.filter(|_| !faults.is_full()) {
                let message = format!("`{}` is not {place}", clipped(name));
                faults.error(&at.index(index).key(key), message, suggest(name, known));
            }
        }
    }
}
