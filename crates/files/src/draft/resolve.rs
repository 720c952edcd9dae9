//! Spells out `use` and known names.
//!
//! A value that is at fault is left out, so that what remains can still be checked for meaning.

use std::cell::OnceCell;
use std::collections::HashMap;

use fracas_engine::spelling::{clipped, slug, suggest};
use serde_json::Value;

use super::Draft;
use super::library::{Layer, Library, READY_MADE};
use super::resolution::{Resolution, Resolved};
use crate::Table;
use crate::source::At;
use crate::vocabulary::{CONDITIONS, CREATURES, Field, FileKind, Shape, items, stray, vocabulary};

/// An unknown name is compared with no more ids than this, those with its initial first.
const MAX_COMPARED: usize = 300;

const SUMMON: &str = "summon";

/// The names that one file can see: its own lists, over its packs, over the library.
pub(super) struct Scope<'a, 'b> {
    pub(super) resolution: &'a mut Resolution<'b>,
    pub(super) draft: &'a Draft,
    /// The table that has the lists: the draft's top, or one of a campaign's encounters.
    lists: &'a Table,
    lists_at: At<'a>,
    below: Library,
    /// The file's own entries. Each is null until it is resolved, and stays so if it is at fault.
    own: Layer,
    /// Where in its list each entry is that has not been resolved to the end.
    waiting: HashMap<(String, String), usize>,
    /// The entry that is being resolved.
    current: Option<(String, String)>,
    within: Within,
    /// The ids of those that the draft spells out where it uses them, once that is asked.
    pub(super) conditions_in_place: OnceCell<Vec<String>>,
}

/// What the value in hand is part of. Effects may lead back to that, and this keeps it from looping.
#[derive(Default)]
struct Within {
    /// By id. One of these that is inflicted again stays a name.
    conditions: Vec<String>,
    /// A creature that is summoned, which therefore summons nothing.
    summons: bool,
}

impl<'a, 'b> Scope<'a, 'b> {
    /// Reads the draft's packs and resolves its lists. `at` is where the draft was named.
    pub(super) fn open(
        draft: &'a Draft,
        library: &Library,
        resolution: &'a mut Resolution<'b>,
        at: &At,
    ) -> Option<Self> {
        if draft.game != library.game() {
            let (is, wanted) = (draft.game.title(), library.game().title());
            let message = format!("this file is for {is}, not {wanted}");
            resolution.faults.error(at, message, format!("choose a file for {wanted}"));
            return None;
        }
        let top = At::Top(&draft.source);
        let mut below = library.clone();
        for (index, path) in draft.list("packs").iter().enumerate() {
            let Some(path) = path.as_str() else { continue };
            let packs = top.key("packs");
            match resolution.file(draft, path, FileKind::Pack, &below, &packs.index(index)) {
                Some(Resolved::Pack(pack)) => below.cover_with(&pack),
                _ => below.is_partial = true,
            }
        }
        Some(Self::over(below, draft, (&draft.top, top), resolution))
    }

    /// Resolves the lists in one of a draft's tables.
    pub(super) fn over(
        below: Library,
        draft: &'a Draft,
        (lists, lists_at): (&'a Table, At<'a>),
        resolution: &'a mut Resolution<'b>,
    ) -> Self {
        let (own, waiting, current, within, conditions_in_place) = Default::default();
        let mut scope = Self {
            resolution,
            draft,
            lists,
            lists_at,
            below,
            own,
            waiting,
            current,
            within,
            conditions_in_place,
        };
        for (list, index, id) in scope.index() {
            match id {
                Some(id) => scope.settle(&(list.to_owned(), id), &lists_at),
                None => scope.entry(list, index).map(drop),
            };
        }
        scope
    }

    pub(super) fn into_library(mut self) -> Library {
        self.own.values_mut().for_each(|list| list.retain(|_, entry| !entry.is_null()));
        self.below.over(self.own)
    }

    /// The fighter at the top level of a character's file.
    pub(super) fn character(&mut self) -> Option<Table> {
        let (draft, fields) = (self.draft, vocabulary(self.draft.game).fighter());
        self.table(fields, Some(CREATURES), &draft.top, &At::Top(&draft.source))
    }

    /// The list, place and id of each of the file's own entries. One at fault may have no id.
    fn index(&mut self) -> Vec<(&'static str, usize, Option<String>)> {
        let (draft, mut entries) = (self.draft, Vec::new());
        let top = self.lists_at;
        for list in vocabulary(draft.game).lists_in(draft.kind) {
            let at = top.key(&list.key);
            for (index, entry) in self.listed(&list.key).iter().enumerate() {
                let named = entry.get("name").or(entry.get("use")).unwrap_or(entry);
                let Some(name) = named.as_str() else {
                    entries.push((list.key.as_str(), index, None));
                    continue;
                };
                let own = self.own.entry(list.key.clone()).or_default();
                if own.insert(slug(name), Value::Null).is_some() {
                    let message = format!("two {} are called `{}`", list.key, clipped(name));
                    self.resolution.faults.error(
                        &at.index(index).key("name"),
                        message,
                        "rename one",
                    );
                    entries.push((&list.key, index, None));
                    continue;
                }
                entries.push((&list.key, index, Some(slug(name))));
                self.waiting.insert((list.key.clone(), slug(name)), index);
            }
        }
        entries
    }

    /// Resolves one of the file's own entries, if that has not been done.
    fn settle(&mut self, entry: &(String, String), named_at: &At) -> Option<()> {
        self.waiting.get(entry)?;
        let within = std::mem::take(&mut self.within);
        let resolved = self.resolve_entry(entry, "", named_at);
        self.within = within;
        let resolved = resolved?;
        self.waiting.remove(entry);
        self.own.get_mut(&entry.0)?.insert(entry.1.clone(), resolved?);
        Some(())
    }

    /// Gives nothing if that would close a loop, and then nothing again if it is at fault.
    fn resolve_entry(
        &mut self,
        entry: &(String, String),
        how: &str,
        named_at: &At,
    ) -> Option<Option<Value>> {
        let (&index, (list, id)) = (self.waiting.get(entry)?, entry);
        self.resolution.enter(&format!("`{id}` in {list}{how}"), named_at)?;
        let outer = self.current.replace(entry.clone());
        let resolved = self.entry(list, index);
        self.current = outer;
        self.resolution.leave();
        Some(resolved)
    }

    fn entry(&mut self, list: &str, index: usize) -> Option<Value> {
        let (top, entry) = (self.lists_at, &self.listed(list)[index]);
        let Shape::List { of, .. } = &Field::exactly(self.draft.fields(), list)?.shape else {
            return None;
        };
        self.value(of, entry, &top.key(list).index(index))
    }

    fn listed(&self, list: &str) -> &'a [Value] {
        self.lists.get(list).map_or(&[], items)
    }

    pub(super) fn value(&mut self, shape: &Shape, value: &Value, at: &At) -> Option<Value> {
        match (shape.for_value(value), value) {
            (_, Value::Null) => None,
            (Shape::Table { list: Some(list), .. }, Value::String(name))
                if list == CONDITIONS && self.within.conditions.contains(&slug(name)) =>
            {
                Some(value.clone())
            }
            (Shape::Table { .. }, effect)
                if self.within.summons && effect.get(SUMMON).is_some() =>
            {
                None
            }
            (Shape::Table { fields, list: Some(list) }, Value::String(name)) => {
                self.known(fields, list, name, at).map(Value::from)
            }
            (Shape::Table { fields, list }, Value::Object(table)) => {
                self.table(fields, list.as_deref(), table, at).map(Value::from)
            }
            (Shape::List { of, min, .. }, Value::Array(items)) => {
                let items = items.iter().enumerate();
                let items: Vec<_> =
                    items.filter_map(|(n, v)| self.value(of, v, &at.index(n))).collect();
                (items.len() >= *min).then(|| items.into())
            }
            (
                Shape::Text
                | Shape::Flag
                | Shape::Number { .. }
                | Shape::Decimal { .. }
                | Shape::Choice { .. },
                _,
            )
            | (Shape::List { .. } | Shape::Table { .. } | Shape::Either { .. }, _) => {
                Some(value.clone())
            }
        }
    }

    /// The table's own keys, over those of what it uses. Keys that are not `fields` are left out.
    pub(super) fn table(
        &mut self,
        fields: &[Field],
        list: Option<&str>,
        table: &Table,
        at: &At,
    ) -> Option<Table> {
        let used = match (list, table.get("use")) {
            (Some(list), Some(name)) => {
                name.as_str().and_then(|name| self.known(fields, list, name, &at.key("use")))
            }
            _ => Some(Table::new()),
        };
        let is_whole = used.is_some();
        let mut resolved = used.unwrap_or_default();
        let outer = self.within.conditions.len();
        let name = table.get("name").or(resolved.get("name")).and_then(Value::as_str);
        self.within.conditions.extend(name.filter(|_| list == Some(CONDITIONS)).map(slug));
        for (key, value) in table.iter().filter(|(key, _)| *key != "use") {
            let field = Field::exactly(fields, key);
            resolved
                .extend(field.and_then(|field| {
                    Some((key.clone(), self.field(field, value, &at.key(key))?))
                }));
        }
        self.within.conditions.truncate(outer);
        let has = |field: &Field| !field.required || resolved.contains_key(&field.key);
        (is_whole && fields.iter().all(has)).then_some(resolved)
    }

    fn field(&mut self, field: &Field, written: &Value, at: &At) -> Option<Value> {
        let outer = self.within.summons;
        self.within.summons |= field.key == SUMMON;
        let resolved = self.value(&field.shape, written, at);
        self.within.summons = outer;
        let resolved = resolved?;
        if let Some(owner) = field.effects_of {
            self.check_effects(owner, [written, &resolved], at);
        }
        if let (Some(CONDITIONS), Some(name)) = (field.mentions.as_deref(), resolved.as_str()) {
            self.check_mention(name, at);
        }
        Some(resolved)
    }

    /// Those keys of what `name` stands for that are among `fields`.
    fn known(&mut self, fields: &[Field], list: &str, name: &str, at: &At) -> Option<Table> {
        let entry = (list.to_owned(), slug(name));
        // An entry that uses its own name builds on the one that it shadows.
        let shadowed = self.below.by_id(list, &entry.1);
        let is_own = self.own.get(list).is_some_and(|own| own.contains_key(&entry.1))
            && !(shadowed.is_some() && self.current.as_ref() == Some(&entry));
        let is_path = list == CREATURES
            && (name.to_lowercase().ends_with(".toml")
                || (!is_own && shadowed.is_none() && name.contains(['/', '\\'])));
        let (file, summoned);
        let known = if is_path {
            file = self.resolution.file(self.draft, name, FileKind::Character, &self.below, at)?;
            let Resolved::Character(character) = &file else { return None };
            character
        } else if is_own && self.within.summons && self.waiting.contains_key(&entry) {
            summoned = self.resolve_entry(&entry, ", as summoned", at)??;
            &summoned
        } else if is_own {
            self.settle(&entry, at);
            &self.own[list][&entry.1]
        } else if let Some(known) = self.below.by_id(list, &entry.1) {
            known
        } else {
            self.unknown(list, name, at);
            return None;
        };
        let known = known.as_object()?;
        self.resolution.afford(known, 1, at)?;
        let taken = known.iter().filter(|(key, _)| Field::exactly(fields, key).is_some());
        Some(taken.map(|(key, value)| (key.clone(), value.clone())).collect())
    }

    /// Whether an unknown name is no news. It may well be in a pack that could not be read.
    pub(super) fn is_partial(&self) -> bool {
        self.below.is_partial || self.resolution.faults.is_full()
    }

    pub(super) fn knows(&self, list: &str, id: &str) -> bool {
        self.own.get(list).is_some_and(|own| own.contains_key(id))
            || self.below.by_id(list, id).is_some()
    }

    pub(super) fn ids(&self, list: &str) -> Vec<&str> {
        let own = self.own.get(list).into_iter().flat_map(|own| own.keys().map(String::as_str));
        let lists = [list].into_iter().chain((list == CREATURES).then_some(READY_MADE));
        own.chain(lists.flat_map(|list| self.below.list(list)).map(|(id, _)| id)).collect()
    }

    fn unknown(&mut self, list: &str, name: &str, at: &At) {
        if self.is_partial() {
            return;
        }
        let mut ids = self.ids(list);
        if ids.len() > MAX_COMPARED {
            let id = slug(name);
            ids.sort_by_key(|known| known.chars().next() != id.chars().next());
            ids.truncate(MAX_COMPARED);
        }
        let message = format!("`{}` is not among the known {list}", clipped(name));
        // This game's own built-in library may be the one that is being read.
        let game = self.below.game();
        let stray = stray(game, |it| it != game && Library::built_in(it).get(list, name).is_some());
        let mend = stray.unwrap_or_default() + &suggest(name, &ids);
        self.resolution.faults.error(at, message, mend);
    }
}

impl Draft {
    /// The items under a top-level key.
    pub(super) fn list(&self, key: &str) -> &[Value] {
        self.top.get(key).map_or(&[], items)
    }
}
