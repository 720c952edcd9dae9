//! The kinds of document, and what each holds.

use fracas_files::Library;
use fracas_files::spec::{
    CREATURES, EncounterSpec, EntryEdit, FighterSpec, Fragment, GearSpec, PackEntry, Target,
};
use fracas_games::GameId;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};

use crate::error::{Error, Result, sentence};
use crate::names::checked_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "DocumentKind")]
pub enum Kind {
    Character,
    Follower,
    Creature,
    /// An entry in any of a pack's other lists, such as a weapon.
    Gear,
    Encounter,
}

impl Kind {
    /// Those that make up the party, in the order in which they join a fight.
    pub const PARTY: [Self; 2] = [Self::Character, Self::Follower];

    pub const fn key(self) -> &'static str {
        match self {
            Self::Character => "character",
            Self::Follower => "follower",
            Self::Creature => "creature",
            Self::Gear => "gear",
            Self::Encounter => "encounter",
        }
    }

    pub fn in_party(self) -> bool {
        Self::PARTY.contains(&self)
    }
}

/// What a document holds. It refers to other things by name, as files and people do, unless `R` is
/// a [`Reference`](super::Reference).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Body<R = String> {
    Character(FighterSpec<R>),
    Follower(FighterSpec<R>),
    Creature(FighterSpec<R>),
    Gear(GearSpec<R>),
    /// Its `heroes` are allies. The party joins them when it starts.
    Encounter(EncounterSpec<R>),
}

/// The documents among which a name must be unique.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Namespace<'a> {
    Party,
    Creatures,
    Gear { list: &'a str },
    Encounters,
}

impl<R> Body<R> {
    /// Reads a body that was serialized, which does not itself say what kind it is.
    pub fn deserialize<'de, D: Deserializer<'de>>(kind: Kind, from: D) -> Result<Self, D::Error>
    where
        R: DeserializeOwned,
    {
        match kind {
            Kind::Character => FighterSpec::deserialize(from).map(Self::Character),
            Kind::Follower => FighterSpec::deserialize(from).map(Self::Follower),
            Kind::Creature => FighterSpec::deserialize(from).map(Self::Creature),
            Kind::Gear => GearSpec::deserialize(from).map(Self::Gear),
            Kind::Encounter => EncounterSpec::deserialize(from).map(Self::Encounter),
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Character(_) => Kind::Character,
            Self::Follower(_) => Kind::Follower,
            Self::Creature(_) => Kind::Creature,
            Self::Gear(_) => Kind::Gear,
            Self::Encounter(_) => Kind::Encounter,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Character(it) | Self::Follower(it) | Self::Creature(it) => &it.name,
            Self::Gear(gear) => &gear.name,
            Self::Encounter(encounter) => &encounter.name,
        }
    }

    pub fn fighter(&self) -> Option<&FighterSpec<R>> {
        match self {
            Self::Character(it) | Self::Follower(it) | Self::Creature(it) => Some(it),
            Self::Gear(_) | Self::Encounter(_) => None,
        }
    }

    pub fn encounter(&self) -> Option<&EncounterSpec<R>> {
        if let Self::Encounter(encounter) = self { Some(encounter) } else { None }
    }

    pub(crate) fn fighter_mut(&mut self) -> Option<&mut FighterSpec<R>> {
        match self {
            Self::Character(it) | Self::Follower(it) | Self::Creature(it) => Some(it),
            Self::Gear(_) | Self::Encounter(_) => None,
        }
    }

    pub(crate) fn set_name(&mut self, name: String) {
        match self {
            Self::Character(it) | Self::Follower(it) | Self::Creature(it) => it.name = name,
            Self::Gear(gear) => gear.name = name,
            Self::Encounter(encounter) => encounter.name = name,
        }
    }

    /// The list of the campaign's library that it is in.
    pub fn list(&self) -> Option<&str> {
        match self {
            Self::Creature(_) => Some(CREATURES),
            Self::Gear(gear) => Some(gear.list()),
            Self::Character(_) | Self::Follower(_) | Self::Encounter(_) => None,
        }
    }

    pub(crate) fn namespace(&self) -> Namespace<'_> {
        match self {
            Self::Character(_) | Self::Follower(_) => Namespace::Party,
            Self::Creature(_) => Namespace::Creatures,
            Self::Gear(gear) => Namespace::Gear { list: gear.list() },
            Self::Encounter(_) => Namespace::Encounters,
        }
    }
}

impl<R: Clone + Serialize + DeserializeOwned> Body<R> {
    pub fn references(&self, game: GameId) -> Vec<(Target, R)> {
        let mut references = Vec::new();
        self.map_references(game, |target, reference| {
            references.push((target, reference.clone()));
            reference.clone()
        });
        references
    }

    pub(crate) fn map_references<S: Serialize + DeserializeOwned>(
        &self,
        game: GameId,
        map: impl FnMut(Target, &R) -> S,
    ) -> Body<S> {
        match self {
            Self::Character(it) => Body::Character(it.map_references(map)),
            Self::Follower(it) => Body::Follower(it.map_references(map)),
            Self::Creature(it) => Body::Creature(it.map_references(map)),
            Self::Gear(gear) => Body::Gear(gear.map_references(game, map)),
            Self::Encounter(encounter) => Body::Encounter(encounter.map_references(game, map)),
        }
    }
}

impl Body {
    /// A body of these keys, if they are well formed. An encounter may still be unfinished.
    pub(crate) fn check(library: &Library, kind: Kind, mut keys: Fragment) -> Result<Self> {
        if let Some(name) = keys.name() {
            keys.set_name(checked_name(name)?.to_owned());
        }
        let fighter = |keys: Fragment| {
            // The file reader would make a name up.
            if !keys.has_use() {
                checked_name(keys.name().unwrap_or_default())?;
            }
            resolve_fighter(library, keys)
        };
        let no_list = || Error::bad("Gear needs a `list`, such as \"weapons\".");
        let body = match kind {
            Kind::Character => Self::Character(fighter(keys)?),
            Kind::Follower => Self::Follower(fighter(keys)?),
            Kind::Creature => Self::Creature(fighter(keys)?),
            Kind::Gear => Self::Gear(GearSpec::resolve(library, keys)?.ok_or_else(no_list)?),
            Kind::Encounter => Self::Encounter(EncounterSpec::check(library, keys)?),
        };
        checked_name(body.name())?;
        Ok(body)
    }

    pub(crate) fn into_entry(self) -> Option<PackEntry> {
        match self {
            Self::Creature(creature) => Some(PackEntry::Creature(creature)),
            Self::Gear(gear) => Some(PackEntry::Gear(gear)),
            Self::Character(_) | Self::Follower(_) | Self::Encounter(_) => None,
        }
    }

    /// Makes an edit to the copies that it holds, and says whether it holds any.
    pub(crate) fn edit_copies(&mut self, edit: &EntryEdit) -> bool {
        match self {
            Self::Character(it) | Self::Follower(it) | Self::Creature(it) => edit.reach_fighter(it),
            Self::Gear(gear) => edit.reach_gear(gear),
            Self::Encounter(encounter) => edit.reach_encounter(encounter),
        }
    }

    /// An entry of `library`, checked.
    pub(crate) fn of_entry(library: &Library, entry: &PackEntry) -> Result<Self> {
        match entry {
            PackEntry::Creature(it) => Self::check(library, Kind::Creature, Fragment::of(it)),
            PackEntry::Gear(gear) => Self::check(library, Kind::Gear, Fragment::of(gear)),
        }
    }
}

pub(crate) fn resolve_fighter(library: &Library, keys: Fragment) -> Result<FighterSpec> {
    FighterSpec::resolve(library, keys).map_err(|all| Error::invalid(all.iter().map(sentence)))
}
