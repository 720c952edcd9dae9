//! The creatures and gear that a file may name.

use std::collections::HashMap;
use std::sync::Arc;

use fracas_engine::Side;
use fracas_engine::spelling::slug;
use fracas_games::GameId;
use serde_json::{Value, json};

use super::Draft;
use super::resolution::{NoFiles, Resolution};
use super::resolve::Scope;
use crate::Table;
use crate::check::Check;
use crate::per_game::PerGame;
use crate::source::{At, Faults, Problem, Problems, Source};
use crate::vocabulary::{CREATURES, Field, FileKind, Shape, vocabulary};

/// The built-in heroes, which `use` finds but the bestiary does not list.
pub(super) const READY_MADE: &str = "ready-made";

/// One pack's entries, by list and id.
pub(super) type Layer = HashMap<String, Table>;

/// The built-in pack and any others, the later shadowing the earlier. Every entry is fully
/// resolved. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Library {
    game: GameId,
    layers: Vec<Arc<Layer>>,
    /// A pack that belongs here could not be read.
    pub(super) is_partial: bool,
}

impl Library {
    pub fn built_in(game: GameId) -> Self {
        static ALL: PerGame<Library> = PerGame::new();
        let read = || Self::read(game).expect("a test reads the built-in content");
        ALL.get_or_init(game, read).clone()
    }

    fn read(game: GameId) -> Result<Self, Problems> {
        let pack = Draft::built_in(game, game.key(), game.content().pack, FileKind::Pack)?;
        let library = Self { game, layers: Vec::new(), is_partial: false }.with(&pack)?;
        game.heroes().try_fold(library, |library, hero| {
            let hero = Draft::built_in(game, hero.name, hero.text, FileKind::Character)?;
            library.with_in(READY_MADE, &hero)
        })
    }

    pub fn game(&self) -> GameId {
        self.game
    }

    /// This library with a draft's packs and lists over it. A character joins the creatures.
    pub fn with(&self, draft: &Draft) -> Result<Self, Problems> {
        self.with_in(CREATURES, draft)
    }

    fn with_in(&self, list: &str, draft: &Draft) -> Result<Self, Problems> {
        let mut resolution = Resolution::new(draft, &NoFiles, Faults::default());
        let scope = Scope::open(draft, self, &mut resolution, &At::Top(&draft.source));
        let library = scope.and_then(|mut scope| {
            if draft.kind != FileKind::Character {
                return Some(scope.into_library());
            }
            let mut character = scope.character()?;
            let id = slug(character.entry("name").or_insert("Hero".into()).as_str()?);
            let creatures = Table::from_iter([(id, character.into())]);
            Some(scope.into_library().over(Layer::from([(list.to_owned(), creatures)])))
        });
        resolution.faults.or(library)
    }

    /// The names of its lists: "creatures", and then the game's gear.
    pub fn lists(&self) -> Vec<&'static str> {
        Field::keys(vocabulary(self.game).lists())
    }

    /// The ids and entries of a list, in the order of the packs.
    pub fn list(&self, list: &str) -> Vec<(&str, &Value)> {
        let (mut entries, mut places) = (Vec::new(), HashMap::new());
        for (id, entry) in self.layers.iter().filter_map(|layer| layer.get(list)).flatten() {
            match *places.entry(id).or_insert(entries.len()) {
                place if place == entries.len() => entries.push((id.as_str(), entry)),
                place => entries[place].1 = entry,
            }
        }
        entries
    }

    /// The entry with this id or name.
    pub fn get(&self, list: &str, name: &str) -> Option<&Value> {
        self.by_id(list, &slug(name))
    }

    /// The entries of a setup that one of `[[heroes]]` or `[[foes]]` stands for.
    pub fn fighters(&self, fighter: &Value, side: Side) -> Result<Vec<Value>, Problems> {
        let encounter = json!({ "game": self.game, side.to_string(): [fighter] });
        let draft = Draft::from_json_for(self.game, &encounter, FileKind::Encounter)?;
        let mut resolution = Resolution::new(&draft, &NoFiles, Faults::default());
        let scope = Scope::open(&draft, self, &mut resolution, &At::Top(&draft.source));
        let fighters = scope.and_then(|mut scope| draft.fighters(&mut scope));
        resolution.faults.or(fighters)
    }

    /// The whole table that a name, or a table with `use`, stands for in a list.
    pub fn gear(&self, list: &str, gear: &Value) -> Result<Value, Problems> {
        let lists = vocabulary(self.game).lists();
        let Some(Shape::List { of, .. }) = Field::exactly(lists, list).map(|list| &list.shape)
        else {
            return Err(Problem::new("", format!("{} has no {list}", self.game.title()), "").into());
        };
        let draft = Draft::from_json_for(self.game, &json!({ "game": self.game }), FileKind::Pack)?;
        let (source, mut faults) = (Source::named(""), Faults::default());
        let at = At::Top(&source);
        let gear = Check::new(&mut faults).value(list, of, gear, &at);
        let mut resolution = Resolution::new(&draft, &NoFiles, faults);
        let scope = Scope::open(&draft, self, &mut resolution, &at);
        let gear = scope.and_then(|mut scope| scope.value(of, &gear, &at));
        resolution.faults.or(gear)
    }

    /// A resolved fighter as a person would write it: no `side`, and known gear by its name.
    pub fn shorten(&self, fighter: &Value) -> Value {
        let Value::Object(fighter) = fighter else { return fighter.clone() };
        self.shorten_keys(vocabulary(self.game).fighter(), fighter).into()
    }

    fn shorten_keys(&self, fields: &[Field], table: &Table) -> Table {
        let shorten = |(key, value): (&String, &Value)| {
            let shape = &Field::exactly(fields, key).filter(|_| !value.is_null())?.shape;
            Some((key.clone(), self.shorten_value(shape, value)))
        };
        table.iter().filter_map(shorten).collect()
    }

    pub(super) fn shorten_value(&self, shape: &Shape, value: &Value) -> Value {
        match (shape.for_value(value), value) {
            (Shape::List { of, .. }, Value::Array(items)) => {
                items.iter().map(|item| self.shorten_value(of, item)).collect()
            }
            (Shape::Table { fields, list }, Value::Object(table)) => {
                let gear = list.as_deref().filter(|&list| list != CREATURES);
                let changes = gear.and_then(|list| self.changes(fields, list, table));
                match changes.as_ref().map(|changes| (changes.len(), changes)) {
                    Some((1, changes)) => changes["use"].clone(),
                    Some((_, changes)) => self.shorten_keys(fields, changes).into(),
                    None => self.shorten_keys(fields, table).into(),
                }
            }
            (
                Shape::Text
                | Shape::Flag
                | Shape::Number { .. }
                | Shape::Decimal { .. }
                | Shape::Choice { .. },
                _,
            )
            | (Shape::List { .. } | Shape::Table { .. } | Shape::Either { .. }, _) => value.clone(),
        }
    }

    /// `table` as the `use` of its namesake with some keys beside it, if it can be written so.
    fn changes(&self, fields: &[Field], list: &str, table: &Table) -> Option<Table> {
        let id = slug(table.get("name")?.as_str()?);
        let known = self.by_id(list, &id)?;
        let mut changes = Table::from_iter([("use".to_owned(), id.into())]);
        for Field { key, default, shape, .. } in fields {
            let [ours, theirs] = [table.get(key), known.get(key)].map(|value| {
                value.or(default.as_ref()).map(|value| without_defaults(shape, value))
            });
            if ours != theirs {
                changes.insert(key.clone(), ours?);
            }
        }
        Some(changes)
    }

    pub(super) fn by_id(&self, list: &str, id: &str) -> Option<&Value> {
        let find = |list| self.layers.iter().rev().find_map(|layer| layer.get(list)?.get(id));
        find(list).or_else(|| find(READY_MADE).filter(|_| list == CREATURES))
    }

    pub(super) fn over(mut self, layer: Layer) -> Self {
        self.layers.extend((!layer.is_empty()).then(|| Arc::new(layer)));
        self
    }

    /// Adds the layers of `other` that this library lacks.
    pub(super) fn cover_with(&mut self, other: &Self) {
        self.is_partial |= other.is_partial;
        for layer in &other.layers {
            if !self.layers.iter().any(|ours| Arc::ptr_eq(ours, layer)) {
                self.layers.push(layer.clone());
            }
        }
    }
}

/// A game's types write out keys that a pack leaves unstated, which is no difference.
fn without_defaults(shape: &Shape, value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(|item| without_defaults(shape, item)).collect(),
        Value::Object(table) => {
            let stated = |field: &Field| {
                let value = table.get(&field.key).filter(|&v| Some(v) != field.default.as_ref())?;
                Some((field.key.clone(), without_defaults(&field.shape, value)))
            };
            shape.fields().iter().filter_map(stated).collect::<Table>().into()
        }
        Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => value.clone(),
    }
}
