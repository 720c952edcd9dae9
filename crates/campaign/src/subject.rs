//! What a portrait or a GM's note is of.

use std::fmt;

use fracas_engine::spelling::slug;
use fracas_files::CREATURES;
use fracas_files::spec::Listing;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::documents::Documents;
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

impl Subject {
    /// The kind of creature that a fighter's name tells of: "Raptor 2" is a raptor.
    pub fn named(name: &str) -> Self {
        let name = name.split_once(" (").map_or(name, |(kind, _)| kind);
        let numbered = name.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
        Self::Creature(slug(numbered.map_or(name, |(kind, _)| kind)))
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

    /// The creature that one of an encounter's entries starts from, or else the entry itself.
    pub fn creature_listed(&self, listing: &Listing) -> Subject {
        self.creature_named(listing.creature.as_deref().or(listing.known_as()).unwrap_or("foe"))
    }
}
