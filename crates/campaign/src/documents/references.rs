//! How one document refers to another.
//!
//! People and files give names. A name that is a document's is kept as that document's id, and is
//! turned back into a name on the way out, so a rename cannot break it.

use std::collections::HashMap;

use fracas_engine::spelling::slug;
use fracas_files::spec::Target;
use serde::{Deserialize, Serialize};

use super::body::{Body, Namespace};
use super::collection::{Document, Documents};
use crate::error::{Error, Result};
use crate::ids::DocumentId;

/// What stands in a body where a file would name a creature, a piece of gear or a commander.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Reference {
    Document(DocumentId),
    /// A document, and how its name was spelled here if that was not the usual way.
    Spelled(DocumentId, String),
    /// Something that is no document: a built-in entry, an ally in the same encounter, or
    /// nothing as yet.
    Name(String),
}

impl Reference {
    pub fn document(&self) -> Option<DocumentId> {
        match *self {
            Self::Document(id) | Self::Spelled(id, _) => Some(id),
            Self::Name(_) => None,
        }
    }

    fn to(document: &Document, target: Target, spelling: String) -> Self {
        if spelling == usual_spelling(document, target) {
            Self::Document(document.id)
        } else {
            Self::Spelled(document.id, spelling)
        }
    }
}

fn usual_spelling(document: &Document, target: Target) -> String {
    match target {
        Target::Creature | Target::Gear(_) => slug(document.name()),
        Target::Mention(_) | Target::Commander => document.name().to_owned(),
    }
}

fn namespace(target: Target) -> Namespace<'static> {
    match target {
        Target::Creature | Target::FOES_COMMANDER => Namespace::Creatures,
        Target::Gear(list) | Target::Mention(list) => Namespace::Gear { list },
        Target::Commander => Namespace::Party,
    }
}

impl Documents {
    /// A document's body with every reference as a name.
    pub fn body(&self, document: &Document) -> Body {
        document.body.map_references(self.game, |target, reference| self.name_of(target, reference))
    }

    /// The documents that refer to this one.
    pub fn referring_to(&self, id: DocumentId) -> impl Iterator<Item = &Document> {
        let is_to_it = move |(_, to): &(Target, Reference)| to.document() == Some(id);
        self.all().filter(move |it| it.body.references(self.game).iter().any(is_to_it))
    }

    fn name_of(&self, target: Target, reference: &Reference) -> String {
        match reference {
            Reference::Document(id) => {
                self.get(*id).map(|it| usual_spelling(it, target)).unwrap_or_default()
            }
            Reference::Spelled(_, name) | Reference::Name(name) => name.clone(),
        }
    }

    /// Gives each reference the id of the document that has its name. So a new creature takes over
    /// from a built-in or deleted namesake. No body reads any differently, so no revision goes up.
    pub fn link(&mut self) {
        let mut named = HashMap::new();
        for document in self.all().filter(|it| !it.deleted) {
            named.entry((document.body.namespace(), slug(document.name()))).or_insert(document);
        }
        let link = |target, reference: &Reference| {
            // Gear that has moved to another list is no longer what was meant.
            let meant = reference.document().and_then(|id| self.get(id).ok());
            let meant = meant.filter(|it| it.body.namespace() == namespace(target));
            if meant.is_some_and(|it| !it.deleted) {
                return reference.clone();
            }
            let name = self.name_of(target, reference);
            match named.get(&(namespace(target), slug(&name))).copied().or(meant) {
                Some(document) => Reference::to(document, target, name),
                None => Reference::Name(name),
            }
        };
        let linked = self.mapped(link);
        linked.into_iter().for_each(|(id, body)| self.entry(id).body = body);
    }

    /// Turns the references to documents that are about to go back into names.
    pub(super) fn unlink(&mut self, is_going: impl Fn(DocumentId) -> bool) {
        let unlinked = self.mapped(|target, reference| match reference.document() {
            Some(id) if is_going(id) => Reference::Name(self.name_of(target, reference)),
            _ => reference.clone(),
        });
        unlinked.into_iter().for_each(|(id, body)| self.entry(id).body = body);
    }

    /// Gives a document a new name. Whatever refers to it now reads differently, and so has a new
    /// revision: an edit that was made with the old name in view must be refused.
    pub(super) fn rename(&mut self, id: DocumentId, name: String) -> Result<()> {
        let before: Vec<_> = self.referring_to(id).map(|it| (it.id, self.body(it))).collect();
        self.entry(id).body.set_name(name);
        let respelled = self.mapped(|_, reference| match reference.document() {
            Some(to) if to == id => Reference::Document(id),
            _ => reference.clone(),
        });
        respelled.into_iter().for_each(|(id, body)| self.entry(id).body = body);
        for (id, before) in before {
            let after = self.body(self.get(id)?);
            // An encounter's own lists come first, so there the name would mean something else.
            if after.references(self.game).len() < before.references(self.game).len() {
                let holder = after.name();
                return Err(Error::Conflict(format!(
                    "That name is taken in {holder}: choose another."
                )));
            }
            if after != before {
                self.revise(id);
            }
        }
        Ok(())
    }

    /// The bodies that `map` would change, as it would leave them.
    fn mapped(
        &self,
        map: impl Fn(Target, &Reference) -> Reference,
    ) -> Vec<(DocumentId, Body<Reference>)> {
        let changed = |document: &Document| {
            let is_changed = |(target, to): &(Target, Reference)| map(*target, to) != *to;
            let is_changed = document.body.references(self.game).iter().any(is_changed);
            is_changed.then(|| (document.id, document.body.map_references(self.game, &map)))
        };
        self.all().filter_map(changed).collect()
    }
}
