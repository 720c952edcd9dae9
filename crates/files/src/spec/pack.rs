//! Creatures and gear together.

use fracas_games::GameId;
use serde_json::Value;

use super::fighter::FighterSpec;
use super::fragment::Fragment;
use super::gear::GearSpec;
use super::other_keys::{checked, value};
use crate::vocabulary::{CREATURES, items};
use crate::{Draft, FileKind, Library, Problems, Table};

/// The lists of a pack, with every entry spelled out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PackSpec {
    pub creatures: Vec<FighterSpec>,
    pub gear: Vec<GearSpec>,
}

impl PackSpec {
    /// The game's built-in library, with this over it.
    pub fn library(&self, game: GameId) -> Result<Library, Problems> {
        Library::built_in(game).with(&Fragment(self.lists(None)).into_draft(game, FileKind::Pack)?)
    }

    /// As a file, for a reader who will have this library.
    pub fn to_draft(&self, library: &Library) -> Result<Draft, Problems> {
        Fragment(self.lists(Some(library))).into_draft(library.game(), FileKind::Pack)
    }

    pub(super) fn filtered(&self, keeps_name: impl Fn(&str) -> bool) -> Self {
        Self {
            creatures: self.creatures.iter().filter(|it| keeps_name(&it.name)).cloned().collect(),
            gear: self.gear.iter().filter(|it| keeps_name(&it.name)).cloned().collect(),
        }
    }

    /// With a library, the creatures carry its gear by name.
    pub(super) fn lists(&self, library: Option<&Library>) -> Table {
        let gear = self.gear.iter().map(|piece| (piece.list(), piece.entry().0.into()));
        let creatures = self.creatures.iter().map(value).map(|creature| match library {
            Some(library) => (CREATURES, library.shorten(&creature)),
            None => (CREATURES, creature),
        });
        let mut lists = Table::new();
        for (list, entry) in gear.chain(creatures) {
            if let Value::Array(list) = lists.entry(list).or_insert(Value::Array(Vec::new())) {
                list.push(entry);
            }
        }
        lists
    }
}

/// One entry of a pack's lists.
#[derive(Clone, Debug, PartialEq)]
pub enum PackEntry {
    Creature(FighterSpec),
    Gear(GearSpec),
}

/// What a file's lists would bring to a library.
#[derive(Debug)]
pub struct PackUpdate {
    /// The library with the file's lists over it.
    pub library: Library,
    /// The entries that are new, or that differ from their namesakes.
    pub changed: Vec<PackEntry>,
    /// How many others there are.
    pub unchanged: u32,
    /// Whether the file lists any gear, changed or not.
    pub has_gear: bool,
}

impl PackUpdate {
    pub fn of(before: &Library, draft: &Draft) -> Result<Self, Problems> {
        let (after, file) = (before.with(draft)?, draft.to_json());
        let (mut changed, mut unchanged) = (Vec::new(), 0);
        for list in after.lists() {
            for entry in items(&file[list]) {
                let name = entry.get("name").or(entry.get("use")).unwrap_or(entry);
                let name = name.as_str().unwrap_or_default();
                let Some(new) = after.get(list, name) else { continue };
                let alike = |old: &Value| match list {
                    CREATURES => before.shorten(old) == before.shorten(new),
                    _ => old == new,
                };
                match list {
                    _ if before.get(list, name).is_some_and(alike) => unchanged += 1,
                    CREATURES => changed.push(PackEntry::Creature(checked(new.clone()))),
                    _ => changed.push(PackEntry::Gear(GearSpec::in_list(list, new.clone()))),
                }
            }
        }
        let has_gear = GearSpec::lists(&after).any(|list| !items(&file[list]).is_empty());
        Ok(Self { library: after, changed, unchanged, has_gear })
    }
}
