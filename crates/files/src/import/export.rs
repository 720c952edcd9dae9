//! Creatures as CSV that imports again.

use fracas_engine::spelling::slug;
use serde_json::Value;

use super::cell;
use crate::draft::{Draft, Library, NoFiles};
use crate::source::Problems;
use crate::vocabulary::{CREATURES, Field, FileKind, items, vocabulary};

/// One row a creature, each resolved against `library`. Only built-in gear is written by name, so
/// the file stands alone.
pub fn export<'a>(library: &Library, creatures: impl IntoIterator<Item = &'a Value>) -> String {
    let built_in = Library::built_in(library.game());
    let whole = |creature| {
        let creature = library.shorten(creature);
        built_in.shorten(&library.gear(CREATURES, &creature).unwrap_or(creature))
    };
    let creatures: Vec<Value> = creatures.into_iter().map(whole).collect();
    let mut csv = String::new();
    for (index, mut row) in table(&built_in, &creatures).into_iter().enumerate() {
        row.push(if index == 0 { "game" } else { library.game().key() }.to_owned());
        csv += &row.iter().map(|text| quoted(text)).collect::<Vec<_>>().join(",");
        csv += "\r\n";
    }
    // Without the mark, Excel takes UTF-8 for Windows-1252.
    if csv.is_ascii() { csv } else { format!("\u{feff}{csv}") }
}

/// A file's own creatures, or its character, unless it has none.
pub fn export_file(draft: &Draft) -> Result<Option<String>, Problems> {
    let (library, written) = (Library::built_in(draft.game()).with(draft)?, draft.to_json());
    if draft.kind() == FileKind::Character {
        let hero = draft.character(&Library::built_in(draft.game()), &NoFiles)?;
        return Ok(Some(export(&library, [&hero])));
    }
    let name =
        |entry: &Value| entry.get("name").or(entry.get("use")).unwrap_or(entry).as_str().map(slug);
    let creatures: Vec<_> = items(&written[CREATURES])
        .iter()
        .filter_map(|entry| library.get(CREATURES, &name(entry)?))
        .collect();
    Ok((!creatures.is_empty()).then(|| export(&library, creatures)))
}

/// Semicolons and tabs are quoted too, since a spreadsheet may split at them and find a formula.
fn quoted(text: &str) -> String {
    let guard = if cell::needs_guard(text) { "'" } else { "" };
    if text.contains([',', ';', '\t', '"', '\n']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

/// A row of the keys that any creature states, with the long `description` last, and then theirs.
pub(super) fn table(library: &Library, creatures: &[Value]) -> Vec<Vec<String>> {
    let is_stated =
        |field: &&Field| field.required || creatures.iter().any(|c| c.get(&field.key).is_some());
    let mut fields: Vec<&Field> =
        vocabulary(library.game()).gear(CREATURES).iter().filter(is_stated).collect();
    fields.sort_by_key(|field| field.key == "description");
    let row = |creature: &Value| {
        let text =
            |field: &&Field| creature.get(&field.key).map(|v| cell::write(field, v, library));
        fields.iter().map(|field| text(field).unwrap_or_default()).collect()
    };
    let keys = fields.iter().map(|field| field.key.clone()).collect();
    [keys].into_iter().chain(creatures.iter().map(row)).collect()
}
