//! A campaign's documents together, and the steps by which they change.

use std::collections::BTreeMap;
use std::sync::Arc;

use fracas_files::Library;
use fracas_files::spec::{EncounterSpec, FighterSpec, HouseRules};
use fracas_games::GameId;
use fracas_games::characters::Character;

use super::body::{Body, Kind};
use super::references::Reference;
use crate::error::{Error, Result};
use crate::ids::{DocumentId, PlayerId};
use crate::names::{free_name, same_name};
use crate::staging::Staging;

#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub id: DocumentId,
    pub body: Body<Reference>,
    /// Goes up with each change.
    pub revision: i64,
    /// Who plays a character.
    pub player: Option<PlayerId>,
    /// How an encounter is set out, once that has been said.
    pub staging: Option<Staging>,
    /// It is in the bin.
    pub deleted: bool,
}

impl Document {
    pub fn kind(&self) -> Kind {
        self.body.kind()
    }

    pub fn name(&self) -> &str {
        self.body.name()
    }

    /// The member of the party who commands it.
    pub fn commander(&self) -> Option<DocumentId> {
        self.body.fighter()?.commander.as_ref()?.document()
    }

    /// What is in the bin can be read, copied and restored, and nothing else.
    pub(crate) fn require_live(&self) -> Result<()> {
        let refusal =
            || Error::Conflict(format!("{} is in the bin: restore it first.", self.name()));
        (!self.deleted).then_some(()).ok_or_else(refusal)
    }
}

/// Something that a command did to a campaign, for a store to do too.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// The campaign's [`Travel`](crate::Travel) is to be stored again.
    Travelled,
    Configured {
        name: String,
        rules: HouseRules,
    },
    /// A document is new, or differs.
    Saved(Arc<Document>),
    /// A document is gone for good.
    Erased(DocumentId),
}

/// Documents, oldest first. It is cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct Documents {
    /// Its vocabulary says where in a body the references are.
    pub(super) game: GameId,
    by_id: BTreeMap<DocumentId, Arc<Document>>,
    next_id: DocumentId,
}

impl Documents {
    /// Those that were stored, with whatever they refer to. New ones are numbered from `next_id`.
    pub fn new(
        game: GameId,
        documents: impl IntoIterator<Item = Document>,
        next_id: DocumentId,
    ) -> Self {
        let by_id = documents.into_iter().map(|it| (it.id, Arc::new(it))).collect();
        Self { game, by_id, next_id }
    }

    /// Those in the bin too.
    pub fn all(&self) -> impl Iterator<Item = &Document> {
        self.by_id.values().map(Arc::as_ref)
    }

    /// Finds one in the bin too.
    pub fn get(&self, id: DocumentId) -> Result<&Document> {
        self.by_id.get(&id).map(Arc::as_ref).ok_or(Error::NO_DOCUMENT)
    }

    /// Those of one kind that are not in the bin.
    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Document> {
        self.all().filter(move |it| it.kind() == kind && !it.deleted)
    }

    /// The characters, and then the followers.
    pub fn party(&self) -> impl Iterator<Item = &Document> {
        Kind::PARTY.into_iter().flat_map(|kind| self.of_kind(kind))
    }

    /// The campaign's own creature or gear of this name, leaving out the bin.
    pub(crate) fn entry_named(&self, list: &str, name: &str) -> Option<&Document> {
        self.all()
            .find(|it| !it.deleted && it.body.list() == Some(list) && same_name(it.name(), name))
    }

    /// Whether the game has a creature or gear of its own by this document's name.
    pub fn shadows_built_in(&self, document: &Document) -> bool {
        let is_in = |list| Library::built_in(self.game).get(list, document.name()).is_some();
        document.body.list().is_some_and(is_in)
    }

    /// A character, a follower or a creature, with its commander by name.
    pub fn fighter(&self, document: &Document) -> Result<FighterSpec> {
        match self.body(document) {
            Body::Character(it) | Body::Follower(it) | Body::Creature(it) => Ok(it),
            Body::Gear(_) | Body::Encounter(_) => Err(Error::NO_DOCUMENT),
        }
    }

    /// A character, a follower or a creature, as the game's rules read it.
    pub fn character(&self, game: GameId, document: &Document) -> Result<Character> {
        Ok(self.fighter(document)?.character(game)?)
    }

    /// An encounter, with every reference as a name.
    pub fn encounter(&self, document: &Document) -> Result<EncounterSpec> {
        let Body::Encounter(encounter) = self.body(document) else {
            return Err(Error::NO_DOCUMENT);
        };
        Ok(encounter)
    }

    /// What makes these of `earlier`, which they were cloned from.
    pub fn changes_since(&self, earlier: &Self) -> Vec<Change> {
        let erased = earlier.by_id.keys().filter(|id| !self.by_id.contains_key(id));
        let is_same = |id, now| earlier.by_id.get(id).is_some_and(|then| Arc::ptr_eq(then, now));
        let saved = self.by_id.iter().filter(|&(id, now)| !is_same(id, now));
        let saved = saved.map(|(_, document)| Change::Saved(Arc::clone(document)));
        erased.copied().map(Change::Erased).chain(saved).collect()
    }

    /// The names that this body's must differ from.
    fn taken_names<'a>(&'a self, body: &'a Body) -> impl Iterator<Item = &'a str> {
        let rivals = self.all().filter(|it| !it.deleted && it.body.namespace() == body.namespace());
        rivals.map(Document::name)
    }

    pub(crate) fn require_free_name(&self, body: &Body) -> Result<()> {
        match self.taken_names(body).find(|name| same_name(name, body.name())) {
            Some(name) => {
                Err(Error::Conflict(format!("The name {name} is taken: choose another.")))
            }
            None => Ok(()),
        }
    }

    /// The body, numbered if its name is taken.
    pub(crate) fn with_free_name(&self, mut body: Body) -> Body {
        body.set_name(free_name(body.name(), self.taken_names(&body)));
        body
    }

    /// Its references are names until [`Self::link`].
    pub(crate) fn add(&mut self, body: &Body) -> DocumentId {
        let (id, body) = (self.next_id, self.unlinked(body));
        let document =
            Document { id, body, revision: 1, player: None, staging: None, deleted: false };
        self.by_id.insert(id, Arc::new(document));
        self.next_id = DocumentId(id.0 + 1);
        id
    }

    /// Adds a body, numbered if its name is taken.
    pub(crate) fn add_numbered(&mut self, body: Body) -> DocumentId {
        self.add(&self.with_free_name(body))
    }

    pub(crate) fn replace(&mut self, id: DocumentId, body: &Body) -> Result<()> {
        let unlinked = self.unlinked(body);
        let document = self.revise(id);
        let old_name = document.name().to_owned();
        document.body = unlinked;
        if body.name() != old_name {
            // The body may refer to itself, by the name that it had.
            document.body.set_name(old_name);
            self.link();
            self.rename(id, body.name().to_owned())?;
        }
        Ok(())
    }

    pub(crate) fn replace_fighter(&mut self, id: DocumentId, fighter: FighterSpec) -> Result<()> {
        let mut body = self.body(self.get(id)?);
        *body.fighter_mut().ok_or(Error::NO_DOCUMENT)? = fighter;
        self.replace(id, &body)
    }

    /// A document that is known to be here, to make one change to.
    pub(crate) fn revise(&mut self, id: DocumentId) -> &mut Document {
        let document = self.entry(id);
        document.revision += 1;
        document
    }

    pub(super) fn entry(&mut self, id: DocumentId) -> &mut Document {
        Arc::make_mut(self.by_id.get_mut(&id).expect("the document was looked up before"))
    }

    pub(crate) fn empty_bin(&mut self) {
        let binned: Vec<_> = self.all().filter(|it| it.deleted).map(|it| it.id).collect();
        self.unlink(|id| binned.binary_search(&id).is_ok());
        self.by_id.retain(|_, document| !document.deleted);
    }

    /// Gives a document a body that follows from a change which has raised its revision already.
    pub(crate) fn amend(&mut self, id: DocumentId, body: &Body) {
        self.entry(id).body = self.unlinked(body);
    }

    fn unlinked(&self, body: &Body) -> Body<Reference> {
        body.map_references(self.game, |_, name| Reference::Name(name.clone()))
    }
}
