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

impl PackEntry {
    /// Each entry of a draft's lists, as it is in a library that has those lists.
    pub fn all_in(draft: &Draft, library: &Library) -> Vec<Self> {
        let (file, mut entries) = (draft.to_json(), Vec::new());
        for list in library.lists() {
            let resolved = items(&file[list]).iter().filter_map(|it| library.get(list, id_of(it)));
            entries.extend(resolved.cloned().map(|entry| match list {
                CREATURES => Self::Creature(checked(entry)),
                _ => Self::Gear(GearSpec::in_list(list, entry)),
            }));
        }
        entries
    }

    pub fn list(&self) -> &str {
        match self {
            Self::Creature(_) => CREATURES,
            Self::Gear(gear) => gear.list(),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Creature(creature) => &creature.name,
            Self::Gear(gear) => &gear.name,
        }
    }

    pub fn set_name(&mut self, name: String) {
        match self {
            Self::Creature(creature) => creature.name = name,
            Self::Gear(gear) => gear.name = name,
        }
    }

    /// Whether a library has one just like it, under its name.
    pub fn is_in(&self, library: &Library) -> bool {
        let entry = Value::from(self.table());
        library.get(self.list(), self.name()).is_some_and(|known| match self {
            Self::Creature(_) => library.shorten(known) == library.shorten(&entry),
            Self::Gear(_) => *known == entry,
        })
    }

    pub(super) fn table(&self) -> Table {
        match self {
            Self::Creature(creature) => Fragment::of(creature).0,
            Self::Gear(gear) => gear.entry().0,
        }
    }
}

/// The name that an entry of a file's list goes by: its own, or else that of what it uses.
pub(super) fn id_of(entry: &Value) -> &str {
    entry.get("name").or(entry.get("use")).unwrap_or(entry).as_str().unwrap_or_default()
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
        let library = before.with(draft)?;
        let entries = PackEntry::all_in(draft, &library);
        let has_gear = entries.iter().any(|entry| matches!(entry, PackEntry::Gear(_)));
        let (same, changed): (Vec<_>, _) = entries.into_iter().partition(|it| it.is_in(before));
        Ok(Self { library, changed, unchanged: same.len() as u32, has_gear })
    }
}
