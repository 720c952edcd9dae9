//! Drafts written as a person would type them.

use serde_json::Value;

use super::Draft;
use crate::Table;
use crate::vocabulary::{FileKind, items, vocabulary};

const WIDTH: usize = 100;

/// Plain keys come first, then `[rules]`, then each `[[list]]`. All that is deeper is inline.
pub(super) fn document(draft: &Draft) -> String {
    let (mut plain, mut sections) = (String::new(), String::new());
    let is_carried = |key: &str| {
        draft.kind == FileKind::Character
            && vocabulary(draft.game).lists_in(draft.kind).all(|list| list.key != key)
    };
    for key in draft.fields().iter().map(|field| field.key.as_str()) {
        let Some(value) = draft.top.get(key) else { continue };
        let tables: Option<Vec<&Table>> = items(value).iter().map(Value::as_object).collect();
        match (value, tables) {
            _ if is_carried(key) => plain += &line(key, value),
            (Value::Object(table), _) => sections += &format!("\n[{key}]\n{}", lines(table)),
            (_, Some(tables)) if !tables.is_empty() => {
                sections
                    .extend(tables.iter().map(|table| format!("\n[[{key}]]\n{}", lines(table))));
            }
            _ => plain += &line(key, value),
        }
    }
    plain + &sections
}

fn lines(table: &Table) -> String {
    table.iter().map(|(key, value)| line(key, value)).collect()
}

fn line(key: &str, value: &Value) -> String {
    let line = format!("{key} = {}\n", inline(value));
    match value {
        Value::Array(items) if items.len() > 1 && line.chars().count() > WIDTH => {
            let items: String =
                items.iter().map(|item| format!("    {},\n", inline(item))).collect();
            format!("{key} = [\n{items}]\n")
        }
        Value::Null
        | Value::Bool(_)
        | Value::Number(_)
        | Value::String(_)
        | Value::Array(_)
        | Value::Object(_) => line,
    }
}

/// A value as TOML. The vocabulary's keys never need quotes.
pub(crate) fn inline(value: &Value) -> String {
    match value {
        Value::String(text) => toml::Value::from(text.as_str()).to_string(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", "))
        }
        Value::Object(table) if table.is_empty() => "{}".to_owned(),
        Value::Object(table) => {
            let keys = table.iter().map(|(key, value)| format!("{key} = {}", inline(value)));
            format!("{{ {} }}", keys.collect::<Vec<_>>().join(", "))
        }
        other @ (Value::Null | Value::Bool(_) | Value::Number(_)) => other.to_string(),
    }
}
