//! What a portrait or a GM's note is of.

use std::collections::BTreeMap;
use std::fmt;

use fracas_engine::spelling::slug;
use fracas_engine::words::capitalized;
use fracas_files::CREATURES;
use fracas_files::spec::Listing;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::documents::{Documents, Kind};
use crate::ids::DocumentId;
use crate::names::checked_name;

/// `document:12`, or for a creature that has no document, its name's slug: `creature:raider`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub enum Subject {
    Document(DocumentId),
    /// One of the game's own, or one that only an encounter describes.
    Creature(String),
}

/// A subject, and what to call it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct NamedSubject {
    pub subject: Subject,
    pub name: String,
}

/// "Raptor 2" is a raptor.
fn unnumbered(name: &str) -> &str {
    let name = name.split_once(" (").map_or(name, |(kind, _)| kind);
    let numbered = name.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
    numbered.map_or(name, |(kind, _)| kind)
}

impl Subject {
    /// The creature that a fighter's name tells of.
    pub fn named(name: &str) -> Self {
        Self::Creature(slug(unnumbered(name)))
    }

    pub fn document(&self) -> Option<DocumentId> {
        match *self {
            Self::Document(id) => Some(id),
            Self::Creature(_) => None,
        }
    }

    pub fn creature(&self) -> Option<&str> {
        match self {
            Self::Document(_) => None,
            Self::Creature(slug) => Some(slug),
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Document(id) => write!(f, "document:{}", id.0),
            Self::Creature(slug) => write!(f, "creature:{slug}"),
        }
    }
}

impl From<Subject> for String {
    fn from(subject: Subject) -> Self {
        subject.to_string()
    }
}

impl TryFrom<String> for Subject {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let subject = match text.split_once(':') {
            Some(("document", id)) => id.parse().ok().map(|id| Self::Document(DocumentId(id))),
            Some(("creature", name)) => checked_name(name).ok().map(|it| Self::Creature(slug(it))),
            _ => None,
        };
        subject.ok_or("a subject is such as `document:12` or `creature:raider`")
    }
}

impl Documents {
    /// The campaign's own creature of this name, if it has one.
    pub fn creature_named(&self, name: &str) -> Subject {
        let own = self.entry_named(CREATURES, name);
        own.map_or_else(|| Subject::Creature(slug(name)), |it| Subject::Document(it.id))
    }

    /// What a fighter is: whoever has its name, and then the `kind` that it is one of, if that differs.
    /// So Chief Grak has a face and a note of his own, and otherwise a gnoll's.
    pub fn subjects_of(&self, name: &str, kind: Option<&Subject>) -> Vec<NamedSubject> {
        let kind = kind.and_then(|kind| match kind {
            Subject::Document(id) => {
                let name = self.get(*id).ok()?.name().to_owned();
                Some(NamedSubject { subject: kind.clone(), name })
            }
            Subject::Creature(id) => Some(NamedSubject {
                subject: self.creature_named(id),
                name: capitalized(&id.replace('-', " ")),
            }),
        });
        let name =
            if self.entry_named(CREATURES, name).is_some() { name } else { unnumbered(name) };
        let own = NamedSubject { subject: self.creature_named(name), name: name.to_owned() };
        let kind = kind.filter(|kind| kind.subject != own.subject);
        [own].into_iter().chain(kind).collect()
    }

    /// For each name that an encounter gives a creature, that creature.
    pub fn kinds_by_name(&self) -> BTreeMap<Subject, Subject> {
        let encounters = self.of_kind(Kind::Encounter).filter_map(|it| self.encounter(it).ok());
        let entries = encounters.flat_map(|it| it.foes.into_iter().chain(it.heroes));
        entries
            .filter_map(|it| Some((Subject::named(it.name.as_ref()?), self.kind_of(&it)?)))
            .collect()
    }

    /// The creature that one of an encounter's entries starts from.
    pub fn kind_of(&self, listing: &Listing) -> Option<Subject> {
        listing.creature.as_deref().map(|name| self.creature_named(name))
    }
}
