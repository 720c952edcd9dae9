//! Giving copies of built-in gear the keys that it has gained since they were made.

use fracas_games::GameId;
use serde_json::Value;

use super::fragment::Fragment;
use super::gear::GearSpec;
use crate::vocabulary::CREATURES;
use crate::{Library, Table};

/// Some keys of a game's built-in gear, and of what its creatures carry. A copy is a table with the
/// name and the origin of such a piece, in a list of the same name.
pub struct BuiltInKeys {
    keys: &'static [&'static str],
    /// Those that have any of the keys, each with its list.
    originals: Vec<(String, Table)>,
}

impl BuiltInKeys {
    /// There are none if the game has no piece with any of these keys.
    pub fn new(game: GameId, keys: &'static [&'static str]) -> Option<Self> {
        let (library, mut originals) = (Library::built_in(game), Vec::new());
        for list in GearSpec::lists(&library).chain([CREATURES]) {
            for (_, entry) in library.list(list) {
                each_table(list, &mut entry.clone(), &mut |list, table| {
                    if keys.iter().any(|&key| table.contains_key(key)) {
                        originals.push((list.to_owned(), table.clone()));
                    }
                });
            }
        }
        (!originals.is_empty()).then_some(Self { keys, originals })
    }

    /// A document, a fight's record or the like with its copies complete, unless they were already.
    pub fn added_to(&self, holder: &Fragment) -> Option<Fragment> {
        // A piece of gear that stands alone says which list it is of.
        let list = holder.0.get("list").and_then(Value::as_str).unwrap_or_default();
        let mut whole = Value::Object(holder.0.clone());
        each_table(list, &mut whole, &mut |list, table| self.complete(list, table));
        Some(Fragment::of(&whole)).filter(|completed| completed != holder)
    }

    fn complete(&self, list: &str, copy: &mut Table) {
        let original = self.originals.iter().find(|it| it.0 == list && self.is_copy(copy, &it.1));
        // One with a `use` takes its keys from that.
        let Some((_, original)) = original.filter(|_| !copy.contains_key("use")) else { return };
        for (key, value) in original.iter().filter(|(key, _)| self.keys.contains(&key.as_str())) {
            copy.entry(key).or_insert_with(|| value.clone());
        }
    }

    fn is_copy(&self, table: &Table, original: &Table) -> bool {
        let agrees = |key: &str| table.get(key) == original.get(key);
        // Anyone may call a weapon Claws, so with no origin to go by the rest must agree.
        let mut older = original.keys().filter(|key| !self.keys.contains(&key.as_str()));
        let is_vouched = original.contains_key("origin") || older.all(|key| agrees(key));
        agrees("name") && agrees("origin") && is_vouched
    }
}

/// Visits each table with the key that it is under. No vocabulary describes a fight's record.
fn each_table(key: &str, value: &mut Value, visit: &mut dyn FnMut(&str, &mut Table)) {
    if let Some(items) = value.as_array_mut() {
        items.iter_mut().for_each(|item| each_table(key, item, visit));
    } else if let Some(table) = value.as_object_mut() {
        table.iter_mut().for_each(|(key, value)| each_table(key, value, visit));
        visit(key, table);
    }
}
