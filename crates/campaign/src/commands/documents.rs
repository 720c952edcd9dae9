//! Adding, editing, copying, deleting and restoring a document of any kind.

use fracas_files::CONDITIONS;
use fracas_files::spec::{EntryEdit, Fragment};
use fracas_games::GameId;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use crate::actor::Actor;
use crate::campaign::Campaign;
use crate::documents::{Body, Document, Kind};
use crate::error::{Error, Result};
use crate::ids::{DocumentId, PlayerId};
use crate::lineup::stands_for;
use crate::names::same_name;
use crate::staging::Staging;

/// Whatever is left out stays as it is.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DocumentEdit {
    /// The revision that the edit was made to. Without one, it applies to any.
    pub revision: Option<i64>,
    /// Keys to set. A null clears its key.
    pub body: Option<Fragment>,
    /// For a creature or gear: those who hold a copy of it have the same keys changed.
    #[serde(default)]
    pub copies: bool,
    /// For an encounter.
    pub staging: Option<Staging>,
    /// Who plays a character, or null for nobody.
    #[serde(default, deserialize_with = "stated")]
    pub player: Option<Option<PlayerId>>,
}

/// Tells a null from a key that is left out.
fn stated<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Option<PlayerId>>, D::Error> {
    Option::deserialize(from).map(Some)
}

impl DocumentEdit {
    fn require_allowed(&self, game: GameId, actor: Actor, document: &Document) -> Result<()> {
        actor.require_plays(document)?;
        let is_modest =
            self.body.iter().flat_map(Fragment::keys).all(|key| actor.may_set(game, key))
                && self.staging.is_none()
                && self.player.flatten().is_none();
        if is_modest { Ok(()) } else { actor.require_gm() }
    }
}

impl Campaign {
    pub(super) fn add(&mut self, kind: Kind, keys: Fragment) -> Result<DocumentId> {
        let body = Body::check(&self.library()?, kind, keys)?;
        self.documents.require_free_name(&body)?;
        Ok(self.documents.add(&body))
    }

    pub(super) fn add_encounter(&mut self, mut keys: Fragment) -> Result<DocumentId> {
        if keys.name().is_none() {
            keys.set_name("New encounter".to_owned());
        }
        let body = Body::check(&self.library()?, Kind::Encounter, keys)?;
        Ok(self.documents.add_numbered(body))
    }

    pub(super) fn edit(&mut self, actor: Actor, id: DocumentId, edit: DocumentEdit) -> Result<()> {
        let document = actor.find(&self.documents, id)?;
        edit.require_allowed(self.game, actor, document)?;
        document.require_live()?;
        let (kind, name) = (document.kind(), document.name());
        if edit.revision.is_some_and(|revision| revision != document.revision) {
            return Err(Error::Conflict(format!("{name} has just been changed by someone else.")));
        }
        if let Some(patch) = edit.body {
            let before = self.documents.body(document);
            let mut keys = Fragment::of(&before).patched(patch);
            if before.list() == Some(CONDITIONS) {
                keys = keys.naming_itself(self.game, name);
            }
            let body = Body::check(&self.library()?, kind, keys)?;
            if !same_name(body.name(), name) || body.list() != before.list() {
                self.documents.require_free_name(&body)?;
                body.list().map_or(Ok(()), |list| self.require_no_capture(list, body.name()))?;
            }
            if kind == Kind::Follower && !same_name(body.name(), name) {
                self.rename_allies(id, body.name())?;
            }
            self.documents.replace(id, &body)?;
            if edit.copies && body.list() == before.list() {
                self.edit_copies(id, before)?;
            }
        }
        if let Some(staging) = edit.staging {
            require_kind(kind, Kind::Encounter, "staging")?;
            self.documents.revise(id).staging = Some(staging);
        }
        if let Some(player) = edit.player {
            require_kind(kind, Kind::Character, "player")?;
            if player.is_some_and(|player| !self.players.contains(&player)) {
                return Err(Error::Missing("There is no such player."));
            }
            self.documents.revise(id).player = player;
        }
        Ok(())
    }

    /// A follower takes the place of the ally of their name, who would come back if the two differed.
    fn rename_allies(&mut self, follower: DocumentId, name: &str) -> Result<()> {
        let follower = self.documents.get(follower)?;
        let renamed = self.documents.all().filter_map(|document| {
            let mut encounter = self.documents.encounter(document).ok()?;
            let ally = encounter.heroes.iter_mut().find(|ally| stands_for(ally, follower))?;
            ally.name = Some(name.to_owned());
            Some((document.id, Body::Encounter(encounter)))
        });
        let renamed: Vec<_> = renamed.collect();
        renamed.iter().try_for_each(|(id, body)| self.documents.replace(*id, body))
    }

    /// Passes on an edit that has been made to a creature or a piece of gear.
    fn edit_copies(&mut self, id: DocumentId, before: Body) -> Result<()> {
        let after = self.documents.body(self.documents.get(id)?);
        let (Some(before), Some(after)) = (before.into_entry(), after.into_entry()) else {
            return Ok(());
        };
        let edit = EntryEdit::new(self.game, &before, &after);
        let others = self.documents.all().filter(|it| !it.deleted && it.id != id);
        let edited = others.filter_map(|holder| {
            let was = self.documents.body(holder);
            let mut body = was.clone();
            (body.edit_copies(&edit) && body != was).then_some((holder.id, body))
        });
        let edited: Vec<_> = edited.collect();
        edited.iter().try_for_each(|(holder, body)| self.documents.replace(*holder, body))
    }

    pub(super) fn copy(&mut self, id: DocumentId) -> Result<DocumentId> {
        let original = self.documents.get(id)?;
        let (body, staging) = (self.documents.body(original), original.staging.clone());
        let copy = self.documents.add_numbered(body);
        self.documents.revise(copy).staging = staging;
        Ok(copy)
    }

    pub(crate) fn delete(&mut self, id: DocumentId) -> Result<()> {
        self.documents.get(id)?;
        self.documents.revise(id).deleted = true;
        Ok(())
    }

    /// It is numbered if its name has been taken meanwhile.
    pub(crate) fn restore(&mut self, id: DocumentId) -> Result<()> {
        let document = self.documents.get(id)?;
        if document.deleted {
            let body = self.documents.with_free_name(self.documents.body(document));
            self.documents.replace(id, &body)?;
            self.documents.revise(id).deleted = false;
        }
        Ok(())
    }
}

fn require_kind(kind: Kind, wanted: Kind, key: &str) -> Result<()> {
    let refusal = || Error::bad(format!("Only {}s have a `{key}`.", wanted.key()));
    (kind == wanted).then_some(()).ok_or_else(refusal)
}
