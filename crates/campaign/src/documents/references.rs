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
use crate::ids::DocumentId;

/// The creature that a fighter uses, or whoever commands it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Reference {
    Document(DocumentId),
    /// A document, and how its name was spelled here if that was not the usual way.
    Spelled(DocumentId, String),
    /// Something that is no document: a built-in creature, an ally in the same encounter, or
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
        Target::Creature => slug(document.name()),
        Target::Commander => document.name().to_owned(),
    }
}

fn namespace(target: Target) -> Namespace<'static> {
    match target {
        Target::Creature => Namespace::Creatures,
        Target::Commander => Namespace::Party,
    }
}

impl Documents {
    /// A document's body with every reference as a name.
    pub fn body(&self, document: &Document) -> Body {
        document.body.map_references(|target, reference| self.name_of(target, reference))
    }

    /// The documents that refer to this one.
    pub fn referring_to(&self, id: DocumentId) -> impl Iterator<Item = &Document> {
        self.all().filter(move |it| it.body.references().any(|(_, to)| to.document() == Some(id)))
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
            if reference.document().is_some_and(|id| self.get(id).is_ok_and(|it| !it.deleted)) {
                return reference.clone();
            }
            let name = self.name_of(target, reference);
            match named.get(&(namespace(target), slug(&name))) {
                Some(document) => Reference::to(document, target, name),
                None => reference.clone(),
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
    pub(super) fn rename(&mut self, id: DocumentId, name: String) {
        let before: Vec<_> = self.referring_to(id).map(|it| (it.id, self.body(it))).collect();
        self.entry(id).body.set_name(name);
        let respelled = self.mapped(|_, reference| match reference.document() {
            Some(to) if to == id => Reference::Document(id),
            _ => reference.clone(),
        });
        respelled.into_iter().for_each(|(id, body)| self.entry(id).body = body);
        for (id, before) in before {
            if self.get(id).is_ok_and(|it| self.body(it) != before) {
                self.revise(id);
            }
        }
    }

    /// The bodies that `map` would change, as it would leave them.
    fn mapped(
        &self,
        map: impl Fn(Target, &Reference) -> Reference,
    ) -> Vec<(DocumentId, Body<Reference>)> {
        let changes = |it: &&Document| it.body.references().any(|(of, to)| map(of, to) != *to);
        self.all().filter(changes).map(|it| (it.id, it.body.map_references(&map))).collect()
    }
}
