//! Reading and changing one value of a draft, by a path such as `Gnolls.mob` or `rules.morale`.

use std::path::Path;

use fracas_engine::Side;
use fracas_engine::spelling::{clipped, fold, slug, suggest};
use serde_json::{Value, json};

use super::Draft;
use crate::check::Check;
use crate::source::{At, Faults, Problem, Problems, Source, loose_value};
use crate::vocabulary::{Field, Shape, items, vocabulary};

#[derive(Clone, Copy)]
pub(super) enum Step {
    Key(&'static str),
    Index(usize),
}

impl Step {
    pub(super) fn within(self, value: &Value) -> &Value {
        match self {
            Self::Key(key) => &value[key],
            Self::Index(index) => &value[index],
        }
    }

    pub(super) fn within_mut(self, value: &mut Value) -> &mut Value {
        match self {
            Self::Key(key) => &mut as_table(value)[key],
            Self::Index(index) => &mut value[index],
        }
    }
}

/// A key, and the way to each table in which the path means it.
pub(super) struct Target {
    pub(super) field: &'static Field,
    pub(super) tables: Vec<Vec<Step>>,
    pub(super) owner: Owner,
}

/// Whose key a path means.
pub(super) enum Owner {
    One,
    /// All of one list.
    Everyone,
    /// Each copy of this creature or gear.
    Named(String),
}

impl Target {
    fn under(mut self, steps: &[Step]) -> Self {
        self.tables.iter_mut().for_each(|table| drop(table.splice(..0, steps.iter().copied())));
        self
    }
}

impl Draft {
    /// Moves one of the switches under `[rules]`.
    pub fn set_rule(&mut self, key: &str, value: &str) -> Result<(), Problems> {
        let switches = vocabulary(self.game).switches();
        let switch = Field::find(switches, key).ok_or_else(|| {
            let message = format!("{} has no switch `{}`", self.game.title(), clipped(key));
            Problem::new("", message, suggest(key, &Field::keys(switches)))
        })?;
        self.set(&format!("rules.{}", switch.key), value)
    }

    /// Sets a key to a value as it would be typed: `12`, `d8`, `false` or `["spear", "sling"]`.
    ///
    /// A path is a top-level key (`first`), a switch (`morale` or `rules.morale`), a key of a
    /// fighter by name or place (`Gnolls.mob`, `foes.0.mob`), a key of everyone on a side
    /// (`heroes.tactics`), or a key of something that a fighter lists (`Pack.Alpha.figures`).
    pub fn set(&mut self, path: &str, value: &str) -> Result<(), Problems> {
        self.set_json(path, &loose_value(value.trim()))
    }

    /// As [`Draft::set`]. Null removes the key.
    pub fn set_json(&mut self, path: &str, value: &Value) -> Result<(), Problems> {
        self.write(self.to_json(), self.target(path)?, value)
    }

    /// Becomes `document` with one key set, unless the value is refused.
    pub(super) fn write(
        &mut self,
        mut document: Value,
        Target { field, tables, .. }: Target,
        value: &Value,
    ) -> Result<(), Problems> {
        let (source, mut faults) = (Source::named(""), Faults::default());
        let top = At::Top(&source);
        let value = (!value.is_null() || field.required).then(|| {
            Check::new(&mut faults).value(&field.key, &field.shape, value, &top.key(&field.key))
        });
        let value = faults.or(Some(value))?.filter(|value| value != "" || field.required);
        for steps in tables {
            let table = steps.iter().fold(&mut document, |value, step| step.within_mut(value));
            match (&value, as_table(table)) {
                (Some(value), table) => table[&field.key] = value.clone(),
                (None, table) => drop(table.as_object_mut().map(|t| t.shift_remove(&field.key))),
            }
        }
        if let Value::Object(top) = document {
            self.top = top;
        }
        Ok(())
    }

    /// As [`Draft::set`], and where that changes a `count`, a list of squares keeps up with it.
    pub(super) fn set_with_squares(&mut self, path: &str, value: &str) -> Result<(), Problems> {
        self.set(path, value)?;
        let count = path.rsplit_once('.').filter(|(_, key)| fold(key) == "count");
        if let Some(at) = count.map(|(owner, _)| format!("{owner}.at"))
            && let Some(Value::Array(squares)) = self.get(&at)
            && let Some(first) = squares.first().filter(|first| first.is_array())
        {
            let count = self.get(path).and_then(|count| count.as_u64()).unwrap_or(1);
            self.set_json(&at, &squares.get(..count as usize).map_or(first.clone(), Value::from))?;
        }
        Ok(())
    }

    /// The value at a path, if the draft itself states one.
    pub fn get(&self, path: &str) -> Option<Value> {
        let Target { field, tables, .. } = self.target(path).ok()?;
        let document = self.to_json();
        let table = tables.first()?.iter().fold(&document, |value, step| step.within(value));
        table.get(&field.key).cloned()
    }

    /// The key that a path ends in.
    pub fn field(&self, path: &str) -> Result<&'static Field, Problems> {
        Ok(self.target(path)?.field)
    }

    /// The start of a path to a listed fighter. Its name is kinder than its place, if that leads to
    /// it and can stand in a list of `KEY=VALUE`.
    pub(super) fn path_to(&self, side: Side, index: usize, name: &str) -> String {
        let side = side.to_string();
        let is_it = |table: &Vec<Step>| matches!(table[..], [Step::Key(list), Step::Index(at)] if list == side && at == index);
        let target = self.target(&format!("{name}.name"));
        let leads_to_it = target.is_ok_and(|target| target.tables.iter().any(is_it));
        if leads_to_it && !name.contains(['=', ',']) {
            name.to_owned()
        } else {
            format!("{side}.{index}")
        }
    }

    pub(super) fn target(&self, path: &str) -> Result<Target, Problems> {
        let is_switch = Field::find(self.fields(), path).is_none()
            && Field::exactly(self.fields(), "rules").is_some()
            && Field::find(vocabulary(self.game).switches(), path).is_some();
        let path = if is_switch { &format!("rules.{path}") } else { path };
        self.in_table(self.fields(), &self.to_json(), path)
    }

    pub(super) fn in_table(
        &self,
        fields: &'static [Field],
        table: &Value,
        path: &str,
    ) -> Result<Target, Problems> {
        if let Some(field) = Field::find(fields, path) {
            return Ok(Target { field, tables: vec![Vec::new()], owner: Owner::One });
        }
        let Some((head, tail)) = path.split_once('.') else {
            let switches =
                fields.iter().filter(|f| f.key == "rules").flat_map(|f| f.shape.fields());
            let keys: Vec<&str> = fields.iter().chain(switches).map(|f| f.key.as_str()).collect();
            return Err(Problem::new(
                "",
                format!("unknown key `{}`", clipped(path)),
                suggest(path, &keys),
            )
            .into());
        };
        let holders: Vec<&Field> = fields.iter().filter(|f| !f.shape.fields().is_empty()).collect();
        let Some(holder) = Field::find(fields, head).filter(|f| !f.shape.fields().is_empty())
        else {
            return self.by_name(&holders, table, path);
        };
        let (inner, value, key) =
            (holder.shape.fields(), &table[&holder.key], Step::Key(&holder.key));
        if matches!(holder.shape, Shape::Table { .. }) {
            return Ok(self.in_table(inner, value, tail)?.under(&[key]));
        }
        let place =
            tail.split_once('.').and_then(|(index, tail)| Some((index.parse().ok()?, tail)));
        match (place, Field::find(inner, tail)) {
            (Some((index, tail)), _) if index < items(value).len() => {
                Ok(self.in_table(inner, &value[index], tail)?.under(&[key, Step::Index(index)]))
            }
            (_, Some(field)) => {
                let everyone = (0..items(value).len()).map(|index| vec![key, Step::Index(index)]);
                Ok(Target { field, tables: everyone.collect(), owner: Owner::Everyone })
            }
            _ if tail.contains('.') => self.by_name(&[holder], table, tail),
            _ => self.in_table(inner, &Value::Null, tail),
        }
    }

    /// Follows a path that starts with the name of an entry in one of `lists`.
    fn by_name(
        &self,
        lists: &[&'static Field],
        table: &Value,
        path: &str,
    ) -> Result<Target, Problems> {
        let mut entries = Vec::new();
        for &list in lists {
            let named = items(&table[&list.key]).iter().enumerate();
            entries.extend(named.map(|(index, entry)| (self.name_of(entry), list, index)));
        }
        // A name may have full stops of its own.
        for (dot, _) in path.rmatch_indices('.').take(8) {
            let (name, id) = (&path[..dot], slug(&path[..dot]));
            let mut found: Vec<_> = entries.iter().filter(|(name, ..)| slug(name) == id).collect();
            // A fighter comes before the creature of the file's own that it uses.
            if found.iter().any(|(_, list, _)| ["heroes", "foes"].contains(&list.key.as_str())) {
                found.retain(|(_, list, _)| ["heroes", "foes"].contains(&list.key.as_str()));
            }
            match found[..] {
                [] => {}
                [&(_, list, index)] => {
                    let entry = &table[&list.key][index];
                    let target = self.in_table(list.shape.fields(), entry, &path[dot + 1..])?;
                    return Ok(target.under(&[Step::Key(&list.key), Step::Index(index)]));
                }
                [(_, list, index), ..] => {
                    let mend =
                        format!("give its place, as in `{}.{index}{}`", list.key, &path[dot..]);
                    return Err(Problem::new(
                        "",
                        format!("more than one is called `{name}`"),
                        mend,
                    )
                    .into());
                }
            }
        }
        let name = path.rsplit_once('.').map_or(path, |(name, _)| name);
        let names: Vec<&str> = entries.iter().map(|&(name, ..)| name).collect();
        Err(Problem::new(
            "",
            format!("nothing here is called `{}`", clipped(name)),
            suggest(name, &names),
        )
        .into())
    }

    fn name_of<'a>(&'a self, entry: &'a Value) -> &'a str {
        let in_file =
            || self.character_used_by(entry).map(Self::name).filter(|name| !name.is_empty());
        let used = entry.get("use").unwrap_or(entry).as_str().unwrap_or("");
        let stem =
            used.strip_suffix(".toml").and_then(|path| Path::new(path).file_name()?.to_str());
        entry["name"].as_str().or_else(in_file).or(stem).unwrap_or(used)
    }
}

/// A known name becomes a table that uses it, and so can have keys beside it.
pub(super) fn as_table(value: &mut Value) -> &mut Value {
    match value {
        Value::String(name) => *value = json!({ "use": name }),
        Value::Null => *value = json!({}),
        Value::Bool(_) | Value::Number(_) | Value::Array(_) | Value::Object(_) => {}
    }
    value
}
