//! Changing a character's file where the character changed, and nowhere else.

use fracas_engine::spelling::fold;
use fracas_games::Character;
use serde::Serialize;
use serde_json::{Map, Value};
use toml_edit::ser::ValueSerializer;
use toml_edit::{DocumentMut, InlineTable, Item, TableLike};

use super::keys_of;
use crate::draft::{Draft, Library, NoFiles, Resolver};
use crate::vocabulary::{FileKind, items};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The text of the file `name`, which held `before`, changed to hold `after`. There is none unless
/// it reads back as that.
pub fn rewrite_character(
    name: &str,
    original: &str,
    before: &Character,
    after: &Character,
    resolver: &dyn Resolver,
) -> Option<String> {
    let library = Library::built_in(after.game());
    let text = rewritten(original, &library, before, after)?;
    let draft = Draft::open(name, text.as_bytes(), Some(FileKind::Character), None, resolver);
    let fighter = draft.and_then(|draft| draft.character(&library, &NoFiles)).ok()?;
    let read = Character::from_value(after.game(), &fighter).ok()?;
    (keys_of(&read) == keys_of(after)).then_some(text)
}

fn rewritten(
    original: &str,
    library: &Library,
    before: &Character,
    after: &Character,
) -> Option<String> {
    let body = original.trim_start_matches(BYTE_ORDER_MARK);
    let mut document: DocumentMut = body.replace("\r\n", "\n").parse().ok()?;
    let (old, new) = (keys_of(before), keys_of(after));
    let short = library.shorten(&new);
    for (key, value) in changes(&old, &new) {
        let written = spelling(document.as_table(), &key);
        match (document.get_mut(&written), &value) {
            (Some(list), Value::Array(_)) => patch_list(list, &old[&key], &value, &short[&key])?,
            _ => set(document.as_table_mut(), &key, short.get(&key).unwrap_or(&value))?,
        }
    }
    let line_end = if body.contains("\r\n") { "\r\n" } else { "\n" };
    let mark = &original[..original.len() - body.len()];
    Some(mark.to_owned() + &document.to_string().replace('\n', line_end))
}

/// The keys whose values differ. One that a sheet now leaves out is written as what that means,
/// since removing its line would take the line's comments too.
fn changes(old: &Value, new: &Value) -> Map<String, Value> {
    let keys = [new, old].into_iter().filter_map(Value::as_object).flat_map(Map::keys);
    let unstated = |key: &str| match key {
        _ if old[key].is_array() => Value::Array(Vec::new()),
        "severity" => 1.into(),
        _ => 0.into(),
    };
    let changed = keys.filter(|&key| old[key] != new[key]);
    changed
        .map(|key| (key.clone(), new.get(key).cloned().unwrap_or_else(|| unstated(key))))
        .collect()
}

/// Entries change in place or go, and new ones go at the end in their `short` form.
fn patch_list(list: &mut Item, old: &Value, new: &Value, short: &Value) -> Option<()> {
    let (mut old, new) = (items(old).to_vec(), new.as_array()?);
    for index in (0..old.len()).rev() {
        if new.iter().all(|entry| entry["name"] != old[index]["name"]) {
            old.remove(index);
            remove(list, index)?;
        }
    }
    for (index, entry) in new.iter().enumerate() {
        match old.get(index) {
            None => push(list, &short[index])?,
            Some(was) if was != entry => {
                let written = list.get_mut(index)?;
                if let Some(name) = written.as_value_mut().filter(|value| value.is_str()) {
                    replace(name, using(name.as_str()?).into());
                }
                let table = written.as_table_like_mut()?;
                changes(was, entry).iter().try_for_each(|(key, value)| set(table, key, value))?;
            }
            Some(_) => {}
        }
    }
    Some(())
}

fn remove(list: &mut Item, index: usize) -> Option<()> {
    list.get(index)?;
    match list.as_array_of_tables_mut() {
        Some(tables) => _ = tables.remove(index),
        None => _ = list.as_array_mut()?.remove(index),
    }
    Some(())
}

fn push(list: &mut Item, entry: &Value) -> Option<()> {
    if let Some(tables) = list.as_array_of_tables_mut() {
        let table = entry.as_str().map(using);
        tables.push(table.or_else(|| toml(entry)?.as_inline_table().cloned())?.into_table());
        return Some(());
    }
    let list = list.as_array_mut()?;
    let before_last = list.iter().last().and_then(|last| last.decor().prefix()?.as_str());
    match before_last.and_then(|space| space.rsplit_once('\n')) {
        // One entry to a line. What trails the last is its comment, which must stay beside it.
        Some((_, indent)) => {
            let line = format!("\n{indent}");
            let last = list.get_mut(list.len() - 1)?.decor_mut();
            let suffix = last.suffix().and_then(|text| text.as_str()).unwrap_or("").to_owned();
            last.set_suffix("");
            let trailing = suffix + list.trailing().as_str().unwrap_or("");
            list.push_formatted(toml(entry)?.decorated(trailing.trim_end().to_owned() + &line, ""));
            list.set_trailing("\n");
            list.set_trailing_comma(true);
        }
        None => list.push(toml(entry)?),
    }
    Some(())
}

fn set(table: &mut dyn TableLike, key: &str, value: &Value) -> Option<()> {
    let (key, value) = (spelling(table, key), toml(value)?);
    match table.get_mut(&key) {
        Some(written) => replace(written.as_value_mut()?, value),
        None => drop(table.insert(&key, value.into())),
    }
    Some(())
}

fn replace(written: &mut toml_edit::Value, mut value: toml_edit::Value) {
    *value.decor_mut() = written.decor().clone();
    *written = value;
}

/// The key as the file spells it, since files are read without regard to letter case.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    let mut written = table.iter().map(|(written, _)| written);
    written.find(|written| fold(written) == fold(key)).unwrap_or(key).to_owned()
}

fn using(name: &str) -> InlineTable {
    InlineTable::from_iter([("use", name)])
}

fn toml(value: &Value) -> Option<toml_edit::Value> {
    value.serialize(ValueSerializer::new()).ok()
}
