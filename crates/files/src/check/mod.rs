//! Holds values to their shapes, and respells them in the one way that the games read.
//!
//! A value at fault becomes null and the check goes on, so that one reading finds every fault.

pub(crate) mod scalar;

use std::ops::RangeInclusive;
use std::sync::Arc;

use fracas_engine::spelling::{clipped, nearest, suggest};
use fracas_engine::{RESERVED_KEYS, SetupCheck};
use fracas_games::GameId;
use serde_json::Value;

use self::scalar::wrong;
use crate::Table;
use crate::source::{At, Faults, Part, Problem, Source};
use crate::vocabulary::{Field, Shape, Vocabulary, stray, vocabulary};

/// Resolving and validation lengthen names, with numbers and the like.
const ADDED_TO_NAMES: usize = 150;

/// Holds a resolved setup to the keys, spellings and ranges of the game's vocabulary.
pub fn check_setup(game: GameId, setup: &Value) -> Result<(), String> {
    vocabulary(game).check(setup)
}

impl SetupCheck for Vocabulary {
    fn check(&self, setup: &Value) -> Result<(), String> {
        let (source, mut faults) = (Source::named(""), Faults::default());
        let table = setup.as_object().ok_or("a setup must be a table")?;
        let mut check = Check { faults: &mut faults, is_strict: true, game: None };
        check.table(&self.setup, table, &At::Top(&source));
        faults.or(Some(())).map_err(|problems| problems.to_string())
    }
}

/// Whether `text` will do as the value of `field`.
pub(crate) fn accepts(field: &Field, text: &str) -> bool {
    let (source, mut faults) = (Arc::default(), Faults::default());
    Check::new(&mut faults).value(&field.key, &field.shape, &text.into(), &At::Top(&source));
    faults.is_empty()
}

pub(crate) struct Check<'a> {
    faults: &'a mut Faults,
    /// Takes nothing that it would have to respell.
    is_strict: bool,
    /// That of a whole file, in which another game's keys are a likely slip.
    game: Option<GameId>,
}

impl<'a> Check<'a> {
    pub(crate) fn new(faults: &'a mut Faults) -> Self {
        Self { faults, is_strict: false, game: None }
    }

    pub(crate) fn of_file(faults: &'a mut Faults, game: GameId) -> Self {
        Self { game: Some(game), ..Self::new(faults) }
    }

    pub(crate) fn table(&mut self, fields: &[Field], table: &Table, at: &At) -> Table {
        let mut checked = Table::new();
        let mut meant = Vec::new();
        for (key, value) in table {
            if value.is_null()
                || self.faults.is_full()
                || (self.is_strict && RESERVED_KEYS.contains(&key.as_str()))
            {
                continue;
            }
            let at = at.key(key);
            let find = if self.is_strict { Field::exactly } else { Field::find };
            let (message, mend) = match find(fields, key) {
                Some(field) if checked.contains_key(&field.key) => {
                    (format!("`{}` is stated twice", field.key), "remove one".to_owned())
                }
                Some(field) => {
                    let value = self.value(&field.key, &field.shape, value, &at);
                    if value != "" || self.is_strict {
                        checked.insert(field.key.clone(), value);
                    }
                    continue;
                }
                None => {
                    let known = Field::keys(fields);
                    meant.extend(nearest(key, known.iter().copied()));
                    let stray = self.game.and_then(|it| stray(it, |it| vocabulary(it).has(key)));
                    let mend = stray.unwrap_or_default() + &suggest(key, &known);
                    (format!("unknown key `{}`", clipped(key)), mend)
                }
            };
            self.faults.add(&at, Part::Key, Problem::new("", message, mend));
        }
        // A misspelt key is at fault, and is not also missing.
        for key in meant {
            checked.entry(key).or_insert(Value::Null);
        }
        if !checked.contains_key("use") {
            for field in fields.iter().filter(|field| field.required) {
                if !checked.contains_key(&field.key) {
                    self.faults.error(at, format!("`{}` is missing", field.key), adding(field));
                    checked.insert(field.key.clone(), Value::Null);
                }
            }
        }
        checked
    }

    pub(crate) fn value(&mut self, key: &str, shape: &Shape, value: &Value, at: &At) -> Value {
        let refuse = |wanted, mend: &str| Err((wrong(key, value, wanted), mend.to_owned()));
        let checked = match (shape.for_value(value), value) {
            (Shape::Text, _) => {
                scalar::text(key, value, usize::from(self.is_strict) * ADDED_TO_NAMES)
            }
            (Shape::Flag, _) => scalar::flag(key, value),
            (&Shape::Number { min, max }, _) => scalar::number(key, value, min, max),
            (&Shape::Decimal { min, max }, _) => scalar::decimal(key, value, min, max),
            (Shape::Choice { choices }, _) => scalar::choice(key, value, choices),
            (Shape::Table { fields, .. }, Value::Object(table)) => {
                return self.table(fields, table, at).into();
            }
            (Shape::Table { list: Some(_), .. }, Value::String(_)) => scalar::text(key, value, 0),
            (Shape::Table { list: Some(_), .. }, _) => {
                refuse("a name or a table", "write a \"name\", or { key = value }")
            }
            (Shape::List { of, min, max }, Value::Array(items)) => {
                return self.list(key, of, *min..=*max, items, at);
            }
            (Shape::List { of, min: ..=1, .. }, Value::String(_) | Value::Object(_))
                if !self.is_strict =>
            {
                return vec![self.value(key, of, value, at)].into();
            }
            (Shape::List { .. }, _) => refuse("a list", "write [first, second]"),
            _ => refuse("a table", "write { key = value }"),
        };
        let checked = checked.and_then(|checked| {
            let is_same = checked == *value || (matches!(shape, Shape::Text) && value.is_string());
            if self.is_strict && !is_same {
                Err((wrong(key, value, &checked.to_string()), String::new()))
            } else {
                Ok(checked)
            }
        });
        checked.unwrap_or_else(|(message, mend)| {
            self.faults.error(at, message, mend);
            Value::Null
        })
    }

    fn list(
        &mut self,
        key: &str,
        of: &Shape,
        lengths: RangeInclusive<usize>,
        items: &[Value],
        at: &At,
    ) -> Value {
        let (min, max, length) = (*lengths.start(), *lengths.end(), items.len());
        if lengths.contains(&length) {
            let items = items.iter().enumerate();
            return items
                .map(|(index, item)| self.value(key, of, item, &at.index(index)))
                .collect();
        }
        let (wanted, mend) = match length {
            _ if min == max => (format!("needs {min}"), format!("list exactly {min}")),
            _ if length < min => (format!("needs at least {min}"), "add one".to_owned()),
            _ => (format!("the limit is {max}"), "remove some".to_owned()),
        };
        self.faults.error(at, format!("`{key}` lists {length}, and {wanted}"), mend);
        Value::Null
    }
}

fn adding(field: &Field) -> String {
    match &field.shape {
        Shape::Choice { choices } => format!("add it, as one of {}", choices.join(", ")),
        Shape::Text
        | Shape::Flag
        | Shape::Number { .. }
        | Shape::Decimal { .. }
        | Shape::List { .. }
        | Shape::Table { .. }
        | Shape::Either { .. } => format!("add `{} = ...`", field.key),
    }
}
