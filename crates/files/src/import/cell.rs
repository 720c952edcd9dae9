//! One value as the text of a cell, and back.
//!
//! Gear is written `Spear; Claws (dice 2, range 1)`. Whatever cannot be written so is TOML.

use fracas_engine::spelling::{clipped, fold, nearest, slug};
use serde_json::{Value, json};

use super::error_codes::{self, is_error};
use super::record::{Reading, Stated};
use crate::Table;
use crate::draft::{Library, inline};
use crate::source::loose_value;
use crate::vocabulary::{CREATURES, Field, Shape};

/// More gear in a cell than any list takes, and more keys than any gear has.
const MAX_PARTS: usize = 64;
/// A cell's TOML takes many times its length in memory.
const LONGEST: usize = 32_767;

/// The value that a cell states, if it states one. It has yet to be checked.
pub(super) fn read(stated: &Stated, library: &Library, reading: &mut Reading) -> Option<Value> {
    let Stated { field, text, spot } = stated;
    if text.len() > LONGEST {
        reading.note(
            spot.error(format!("this is longer than the limit of {LONGEST} bytes"), "shorten it"),
        );
        return None;
    }
    if is_error(text) {
        let (message, mend) = error_codes::explain(&field.key, text);
        reading.note(spot.error(message, mend));
        return Some(format!("{text} {}", spot.row).into()).filter(|_| field.key == "name");
    }
    let unguarded = text.strip_prefix('\'').filter(|rest| needs_guard(rest));
    if matches!(field.shape, Shape::Text) {
        let text = unguarded.unwrap_or(text);
        // A long name is often wrapped by hand within its cell.
        let one_line = || text.split(['\n', '\t']).map(str::trim).collect::<Vec<_>>().join(" ");
        return Some(if field.key == "description" { text.into() } else { one_line().into() });
    }
    let text = text.strip_prefix('\'').unwrap_or(text);
    let is_list = matches!(field.shape, Shape::List { .. });
    match (fold(text).as_str(), list_of(&field.shape)) {
        ("none", Some(_)) if is_list => Some(json!([])),
        _ if is_blank(text) => None,
        _ if text.starts_with(['[', '{']) => Some(loose_value(text)),
        (_, Some(list)) if text.contains(char::is_alphabetic) => {
            let mut gear = Gear { library, list, fields: field.shape.fields(), stated, reading };
            let mut all: Vec<Value> =
                parts(text).take(MAX_PARTS).map(|part| gear.read(part)).collect();
            Some(if all.len() == 1 && matches!(field.shape, Shape::Table { .. }) {
                all.remove(0)
            } else {
                all.into()
            })
        }
        _ => Some(text.into()),
    }
}

/// Whether the text is one of the ways to say that there is no value.
fn is_blank(text: &str) -> bool {
    ["", "–", "—", "n/a", "na", "none", "null"].contains(&fold(text).as_str())
}

/// The list of the library whose names may stand in a value of this shape.
fn list_of(shape: &Shape) -> Option<&str> {
    match shape {
        Shape::Table { list, .. } => list.as_deref(),
        Shape::List { of, .. } => list_of(of),
        Shape::Either { shapes } => shapes.iter().find_map(list_of),
        Shape::Text
        | Shape::Flag
        | Shape::Number { .. }
        | Shape::Decimal { .. }
        | Shape::Choice { .. } => None,
    }
}

/// The pieces between those commas, semicolons and line ends that are outside brackets.
fn parts(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0usize;
    let pieces = text.split(move |c| {
        match c {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && ",;\n".contains(c)
    });
    pieces.map(str::trim).filter(|piece| !piece.is_empty())
}

struct Gear<'a> {
    library: &'a Library,
    list: &'a str,
    fields: &'a [Field],
    stated: &'a Stated,
    reading: &'a mut Reading,
}

impl Gear<'_> {
    fn read(&mut self, text: &str) -> Value {
        let (name, details) = match text.strip_suffix(')').and_then(|text| text.split_once('(')) {
            Some((name, details)) if self.library.get(self.list, text).is_none() => {
                (name.trim(), details)
            }
            _ => (text, ""),
        };
        let is_known = self.library.get(self.list, name).is_some();
        let name = &if is_known { slug(name) } else { name.to_owned() };
        let needs_more =
            self.list == CREATURES || self.fields.iter().any(|f| f.required && f.key != "name");
        if details.is_empty() && (is_known || needs_more) {
            return name.as_str().into();
        } else if details.is_empty() && self.reading.takes_warnings() {
            self.warn_unknown(name);
        }
        let mut table = Table::from_iter([(
            if is_known { "use" } else { "name" }.to_owned(),
            name.as_str().into(),
        )]);
        table.extend(parts(details).take(MAX_PARTS).filter_map(|detail| self.detail(detail)));
        table.into()
    }

    fn warn_unknown(&mut self, name: &str) {
        let message = format!(
            "`{}` is not among the known {}, so it is a plain one",
            clipped(name),
            self.list
        );
        let known = self.library.list(self.list);
        let mend = match nearest(name, known.iter().take(MAX_PARTS).map(|&(id, _)| id)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("give its numbers in brackets, as in `{}`", self.example(name)),
        };
        self.reading.note(self.stated.spot.warning(message, mend));
    }

    fn example(&self, name: &str) -> String {
        let numbers =
            self.fields.iter().filter(|field| matches!(field.shape, Shape::Number { .. }));
        let numbers: Vec<String> =
            numbers.take(2).map(|field| format!("{} 2", field.key)).collect();
        format!("{} ({})", clipped(name), numbers.join(", "))
    }

    /// `range 8`, `range: 8`, `+2 dice`, or the key of a flag alone.
    fn detail(&mut self, text: &str) -> Option<(String, Value)> {
        let split = |c: char| c.is_whitespace() || ":=".contains(c);
        let key_first = text.split_once(split);
        let key_last = text
            .rsplit_once(split)
            .map(|(value, key)| (if key == "die" { "dice" } else { key }, value));
        let alone =
            Field::find(self.fields, text).filter(|field| matches!(field.shape, Shape::Flag));
        let melee = (fold(text) == "melee").then_some(("range", "1"));
        let found = [alone.map(|_| (text, "true")), key_first, key_last, melee]
            .into_iter()
            .flatten()
            .find_map(|(key, value)| {
                Some((Field::find(self.fields, key)?.key.clone(), value.trim_matches(split).into()))
            });
        if found.is_none() {
            let mend = format!("name each number, as in `{}`", self.example("Name"));
            self.reading
                .note(self.stated.spot.error(format!("`{}` is ambiguous", clipped(text)), mend));
        }
        found
    }
}

/// The text that [`read`] takes as `value`, given the same library.
pub(super) fn write(field: &Field, value: &Value, library: &Library) -> String {
    let gear = |value| write_gear(value, list_of(&field.shape)?, library);
    let plain = match value {
        Value::String(text) => Some(text.clone()),
        Value::Array(items) if items.is_empty() => Some("none".to_owned()),
        Value::Array(items) => {
            items.iter().map(gear).collect::<Option<Vec<_>>>().map(|all| all.join("; "))
        }
        Value::Null | Value::Bool(_) | Value::Number(_) | Value::Object(_) => gear(value),
    };
    plain.unwrap_or_else(|| inline(value))
}

fn write_gear(value: &Value, list: &str, library: &Library) -> Option<String> {
    let plain = |value: &Value| match value {
        Value::String(text) => {
            let is_plain = !is_blank(text)
                && text.starts_with(char::is_alphabetic)
                && !text.contains(['(', ')', ',', ';', '\n']);
            (is_plain && !text.ends_with([':', '='])).then(|| text.clone())
        }
        other @ (Value::Null
        | Value::Bool(_)
        | Value::Number(_)
        | Value::Array(_)
        | Value::Object(_)) => (other.is_number() || other.is_boolean()).then(|| other.to_string()),
    };
    let Value::Object(table) = value else { return plain(value).filter(|_| value.is_string()) };
    let naming = if table.contains_key("use") { "use" } else { "name" };
    let name = plain(table.get(naming)?)?;
    let details = table.iter().filter(|(key, _)| *key != naming);
    let details: Vec<String> =
        details.map(|(key, v)| Some(format!("{key} {}", plain(v)?))).collect::<Option<_>>()?;
    // A known name is read as `use`, and an unknown one as `name`.
    let reads_back = library.get(list, &name).is_some() == (naming == "use");
    let details =
        if details.is_empty() { String::new() } else { format!(" ({})", details.join(", ")) };
    reads_back.then(|| name + &details)
}

/// Whether a spreadsheet would take the text as a formula, or we would take it as an error or
/// as guarded already.
pub(super) fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.starts_with(['=', '+', '-', '@', '#', '\t', '\r', '＝', '＋', '－', '＠'])
        || is_error(text)
}
