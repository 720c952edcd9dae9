//! Giving copies of built-in gear the keys that it has gained since they were made.

use fracas_games::GameId;
use serde_json::Value;

use super::copies::within;
use super::fragment::Fragment;
use super::gear::GearSpec;
use crate::vocabulary::{CREATURES, Field, vocabulary};
use crate::{Library, Table};

/// Some keys of a game's built-in gear, and of what its creatures carry. A copy is a table with the
/// name and the origin of such a piece. Each method gives a holder whose copies lack none of them.
pub struct BuiltInKeys {
    game: GameId,
    keys: &'static [&'static str],
    /// Each with its list.
    originals: Vec<(String, Table)>,
}

impl BuiltInKeys {
    pub fn new(game: GameId, keys: &'static [&'static str]) -> Self {
        let (library, mut originals) = (Library::built_in(game), Vec::new());
        for list in GearSpec::lists(&library) {
            let pieces = GearSpec::all_in(&library, list);
            originals.extend(pieces.map(|(_, piece)| (list.to_owned(), piece.entry().0)));
        }
        for (_, creature) in library.list(CREATURES) {
            within(
                vocabulary(game).fighter(),
                &mut Fragment::of(creature).0,
                &mut |_, list, it| {
                    originals.extend(list.map(|list| (list.to_owned(), it.clone())));
                },
            );
        }
        Self { game, keys, originals }
    }

    pub fn in_fighter(&self, fighter: &Fragment) -> Fragment {
        self.within(vocabulary(self.game).fighter(), fighter)
    }

    pub fn in_encounter(&self, encounter: &Fragment) -> Fragment {
        self.within(vocabulary(self.game).encounter(), encounter)
    }

    /// It has a `list`, and may itself be a copy.
    pub fn in_gear(&self, gear: &Fragment) -> Fragment {
        let mut completed = gear.clone();
        self.complete(gear.0.get("list").and_then(Value::as_str), &mut completed.0);
        completed
    }

    fn within(&self, fields: &[Field], holder: &Fragment) -> Fragment {
        let mut holder = holder.clone();
        within(fields, &mut holder.0, &mut |_, list, table| self.complete(list, table));
        holder
    }

    fn complete(&self, list: Option<&str>, copy: &mut Table) {
        let original = self.originals.iter().find(|(its_list, it)| {
            list == Some(its_list)
                && ["name", "origin"].iter().all(|&key| it.get(key) == copy.get(key))
        });
        // One with a `use` takes its keys from that.
        let Some((_, original)) = original.filter(|_| !copy.contains_key("use")) else { return };
        for (key, value) in original.iter().filter(|(key, _)| self.keys.contains(&key.as_str())) {
            copy.entry(key).or_insert_with(|| value.clone());
        }
    }
}
