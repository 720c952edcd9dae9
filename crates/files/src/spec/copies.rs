//! Passing an edit of a creature or a piece of gear on to those who hold a copy of it.
//!
//! A copy is a table that is spelled out under the original's name. Only the keys that the edit
//! changed are passed on, so a spent casting or a blade that its owner has sharpened stays so.

use fracas_engine::spelling::slug;
use fracas_games::GameId;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::encounter::EncounterSpec;
use super::fighter::FighterSpec;
use super::fragment::Fragment;
use super::gear::GearSpec;
use super::other_keys::checked;
use super::pack::PackEntry;
use crate::Table;
use crate::vocabulary::{CONDITIONS, Field, Shape, vocabulary};

/// An entry of a pack, before and after an edit. Each method makes the same edit to the copies
/// that something holds, and says whether it holds any.
pub struct EntryEdit<'a> {
    game: GameId,
    list: &'a str,
    id: String,
    before: Table,
    after: Table,
}

/// Is given a table with its fields, and the list that it could be a copy from.
pub(super) type Visit<'a> = &'a mut dyn FnMut(&[Field], Option<&str>, &mut Table);

impl<'a> EntryEdit<'a> {
    pub fn new(game: GameId, before: &'a PackEntry, after: &PackEntry) -> Self {
        let (list, id) = (before.list(), slug(before.name()));
        Self { game, list, id, before: before.table(), after: after.table() }
    }

    pub fn reach_fighter(&self, fighter: &mut FighterSpec) -> bool {
        let fields = vocabulary(self.game).fighter();
        self.reach(fighter, |keys, visit| within(fields, keys, visit))
    }

    pub fn reach_gear(&self, gear: &mut GearSpec) -> bool {
        let fields = vocabulary(self.game).gear(gear.list());
        self.reach(gear, |keys, visit| within(fields, keys, visit))
    }

    /// Its fighters and its own entries hold copies, and are not copies themselves.
    pub fn reach_encounter(&self, encounter: &mut EncounterSpec) -> bool {
        self.reach(encounter, |keys, visit| {
            for Field { key, shape, .. } in vocabulary(self.game).encounter() {
                let holders = keys.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten();
                for holder in holders.filter_map(Value::as_object_mut) {
                    within(shape.fields(), holder, visit);
                }
            }
        })
    }

    fn reach<Spec>(&self, holder: &mut Spec, walk: impl Fn(&mut Table, Visit)) -> bool
    where
        Spec: Serialize + DeserializeOwned,
    {
        let (mut keys, mut holds_any) = (Fragment::of(holder).0, false);
        walk(&mut keys, &mut |fields, list, table| {
            if list == Some(self.list) && !table.contains_key("use") && self.is_at(table, "name") {
                holds_any = true;
                self.repeat(fields, table);
            }
            // One copy may require another, and a condition is known throughout a fight by name.
            for name in names_of(self.list, &self.id, fields, table) {
                holds_any |= self.list == CONDITIONS;
                if self.before["name"] != self.after["name"] {
                    name.clone_from(&self.after["name"]);
                }
            }
        });
        if holds_any {
            *holder = checked(keys);
        }
        holds_any
    }

    /// Whether a key's value is the original's name.
    fn is_at(&self, table: &Table, key: &str) -> bool {
        table.get(key).and_then(Value::as_str).is_some_and(|name| slug(name) == self.id)
    }

    fn repeat(&self, fields: &[Field], copy: &mut Table) {
        for Field { key, default, .. } in fields {
            let [before, after] = [&self.before, &self.after].map(|table| table.get(key));
            match after {
                _ if before.or(default.as_ref()) == after.or(default.as_ref()) => {}
                Some(value) => _ = copy.insert(key.clone(), value.clone()),
                None => _ = copy.shift_remove(key),
            }
        }
    }
}

/// The values of a table that speak of an entry of a list by its name alone.
fn names_of<'a>(
    list: &str,
    id: &str,
    fields: &[Field],
    table: &'a mut Table,
) -> Vec<&'a mut Value> {
    let can_name = |field: &Field| {
        let is_given =
            matches!(&field.shape, Shape::Table { list: Some(it), .. } if it == CONDITIONS);
        field.mentions.as_deref() == Some(list) || (is_given && list == CONDITIONS)
    };
    let naming =
        table.iter_mut().filter(|(key, _)| Field::exactly(fields, key).is_some_and(can_name));
    naming.map(|it| it.1).filter(|it| it.as_str().is_some_and(|name| slug(name) == id)).collect()
}

impl Fragment {
    /// These keys of a condition that was called `was`, speaking of itself by the name that they give.
    #[must_use]
    pub fn naming_itself(mut self, game: GameId, was: &str) -> Self {
        if let Some(name) = self.0.get("name").cloned().filter(|it| it != was) {
            within(vocabulary(game).gear(CONDITIONS), &mut self.0, &mut |fields, _, table| {
                names_of(CONDITIONS, &slug(was), fields, table)
                    .into_iter()
                    .for_each(|it| it.clone_from(&name));
            });
        }
        self
    }
}

/// Visits every table within this one, the deepest first.
pub(super) fn within(fields: &[Field], table: &mut Table, visit: Visit) {
    for (key, value) in table {
        if let Some(field) = Field::exactly(fields, key) {
            tables_in(&field.shape, value, visit);
        }
    }
}

fn tables_in(shape: &Shape, value: &mut Value, visit: Visit) {
    match (shape.for_value(value), value) {
        (Shape::Table { fields, list }, Value::Object(table)) => {
            within(fields, table, visit);
            visit(fields, list.as_deref(), table);
        }
        (Shape::List { of, .. }, Value::Array(items)) => {
            items.iter_mut().for_each(|item| tables_in(of, item, visit));
        }
        (
            Shape::Text
            | Shape::Flag
            | Shape::Number { .. }
            | Shape::Decimal { .. }
            | Shape::Choice { .. },
            _,
        )
        | (Shape::List { .. } | Shape::Table { .. } | Shape::Either { .. }, _) => {}
    }
}
