//! The places where a spec names something outside itself, as the game's vocabulary gives them.

use std::collections::HashSet;

use fracas_engine::Side;
use fracas_engine::spelling::slug;
use fracas_games::GameId;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::copies::within;
use super::fragment::Fragment;
use super::other_keys::{checked, value};
use crate::Table;
use crate::vocabulary::{CONDITIONS, CREATURES, Field, Shape, items, vocabulary};

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// A creature to start from.
    Creature,
    /// A piece of gear to start from, in this list.
    Gear(&'static str),
    /// An entry in this list that another speaks of, such as a power's prerequisite.
    Mention(&'static str),
    /// Whoever leads one of the heroes.
    Commander,
}

impl Target {
    /// Whoever leads a foe is another foe, which goes by its creature's name unless it has its own.
    pub const FOES_COMMANDER: Self = Self::Mention(CREATURES);

    /// The list of a library that it is in.
    pub fn list(self) -> Option<&'static str> {
        match self {
            Self::Creature => Some(CREATURES),
            Self::Gear(list) | Self::Mention(list) => Some(list),
            Self::Commander => None,
        }
    }

    /// Whether nothing can be made of its holder without it.
    pub fn is_needed(self) -> bool {
        matches!(self, Self::Creature | Self::Gear(_))
    }

    fn entry_in(list: &'static str) -> Self {
        if list == CREATURES { Self::Creature } else { Self::Gear(list) }
    }
}

/// A spec whose keys are `fields`, with each of its references mapped.
pub(super) fn mapped<R: DeserializeOwned, S: Serialize, Spec: DeserializeOwned>(
    game: GameId,
    fields: &'static [Field],
    spec: &impl Serialize,
    mut map: impl FnMut(Target, &R) -> S,
) -> Spec {
    let mut keys = Fragment::of(spec).0;
    let mut walk = Walk {
        visit: &mut |target, name| *name = value(map(target, &checked(name.take()))),
        own: HashSet::new(),
        commander: Target::Commander,
    };
    for Field { key: list, .. } in vocabulary(game).lists() {
        let names = keys.get(list).map_or(&[][..], items).iter().filter_map(stated_name);
        let targets = [Target::entry_in(list), Target::Mention(list)];
        walk.own.extend(names.flat_map(|name| targets.map(|target| (target, name.clone()))));
    }
    // What a copy of a trait says of a condition is said of the copy that it gives.
    within(fields, &mut keys, &mut |_, list, table| {
        let name = copied_condition(list, table);
        walk.own.extend(name.map(|name| (Target::Mention(CONDITIONS), name)));
    });
    for (key, value) in &mut keys {
        let Some(field) = Field::exactly(fields, key) else { continue };
        let is_foes = *key == Side::Foes.to_string();
        walk.commander = if is_foes { Target::FOES_COMMANDER } else { Target::Commander };
        match (&field.shape, value) {
            (Shape::List { of, .. }, Value::Array(entries))
                if Field::exactly(vocabulary(game).lists(), key).is_some() =>
            {
                entries.iter_mut().for_each(|entry| walk.own_entry(&field.key, of, entry));
            }
            (_, value) => walk.field(field, value),
        }
    }
    checked(keys)
}

/// A table with no name of its own goes by that of what it uses, whatever that comes to be.
fn stated_name(table: &Value) -> Option<String> {
    table["name"].as_str().map(slug)
}

fn copied_condition(list: Option<&str>, table: &Table) -> Option<String> {
    let is_copy = list == Some(CONDITIONS) && !table.contains_key("use");
    table.get("name")?.as_str().filter(|_| is_copy).map(slug)
}

struct Walk<'a> {
    visit: &'a mut dyn FnMut(Target, &mut Value),
    /// The names that the spec itself defines, which are not references.
    own: HashSet<(Target, String)>,
    /// What a `commander` stands for in the list being walked.
    commander: Target,
}

impl Walk<'_> {
    /// An entry that uses its own name builds on the one that it shadows.
    fn own_entry(&mut self, list: &'static str, shape: &'static Shape, entry: &mut Value) {
        let itself =
            stated_name(entry).and_then(|name| self.own.take(&(Target::entry_in(list), name)));
        self.value(shape, entry);
        self.own.extend(itself);
    }

    fn table(&mut self, fields: &'static [Field], list: Option<&'static str>, table: &mut Table) {
        // A condition that spreads names itself.
        let itself = copied_condition(list, table).map(|name| (Target::Gear(CONDITIONS), name));
        let itself = itself.filter(|name| self.own.insert(name.clone()));
        for (key, value) in table {
            match (key.as_str(), list, Field::exactly(fields, key)) {
                ("use", Some(list), _) => self.name(Target::entry_in(list), value),
                ("commander", ..) => self.name(self.commander, value),
                (.., Some(field)) => self.field(field, value),
                (.., None) => {}
            }
        }
        itself.iter().for_each(|name| _ = self.own.remove(name));
    }

    fn field(&mut self, field: &'static Field, value: &mut Value) {
        match &field.mentions {
            Some(list) => self.name(Target::Mention(list), value),
            None => self.value(&field.shape, value),
        }
    }

    fn value(&mut self, shape: &'static Shape, value: &mut Value) {
        match (shape, value) {
            (Shape::Table { fields, list }, Value::Object(table)) => {
                self.table(fields, list.as_deref(), table);
            }
            (Shape::Table { list: Some(list), .. }, name) => {
                self.name(Target::entry_in(list), name);
            }
            (Shape::List { of, .. }, Value::Array(items)) => self.list(of, items),
            (Shape::Either { shapes }, value) => shapes.iter().for_each(|it| self.value(it, value)),
            (
                Shape::Text
                | Shape::Flag
                | Shape::Number { .. }
                | Shape::Decimal { .. }
                | Shape::Choice { .. },
                _,
            )
            | (Shape::List { .. } | Shape::Table { .. }, _) => {}
        }
    }

    /// Whatever is named in a list is what its neighbours mean by that name.
    fn list(&mut self, of: &'static Shape, items: &mut [Value]) {
        let mut neighbours = Vec::new();
        if let Shape::Table { list: Some(list), .. } = of {
            let names = items.iter().filter_map(stated_name);
            neighbours.extend(names.map(|name| (Target::Mention(list), name)));
        }
        neighbours.retain(|name| self.own.insert(name.clone()));
        items.iter_mut().for_each(|item| self.value(of, item));
        neighbours.iter().for_each(|name| _ = self.own.remove(name));
    }

    fn name(&mut self, target: Target, name: &mut Value) {
        if !name.as_str().is_some_and(|name| self.own.contains(&(target, slug(name)))) {
            (self.visit)(target, name);
        }
    }
}
