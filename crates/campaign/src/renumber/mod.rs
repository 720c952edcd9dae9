//! Moving a campaign to a keeper who has other ids for its documents and fights.
//!
//! Each struct is taken apart in full, so that a new field does not compile until someone has said
//! whether it holds an id.

mod seating;
mod travel;

use fracas_games::GameId;

use crate::documents::{Body, Reference};
use crate::ids::DocumentId;
use crate::staging::Staging;
use crate::subject::Subject;

/// Gives the same new id each time for an old one. What has been erased gets one too, which
/// nothing else will ever have.
pub trait NewIds {
    fn document(&mut self, old: DocumentId) -> DocumentId;
    fn fight(&mut self, old: i64) -> i64;
}

/// Something that holds ids. The address of a picture is the keeper's, and is left to it.
pub trait Renumber {
    fn renumber(&mut self, ids: &mut dyn NewIds);
}

impl Renumber for DocumentId {
    fn renumber(&mut self, ids: &mut dyn NewIds) {
        *self = ids.document(*self);
    }
}

impl<T: Renumber> Renumber for Option<T> {
    fn renumber(&mut self, ids: &mut dyn NewIds) {
        self.iter_mut().for_each(|it| it.renumber(ids));
    }
}

impl<T: Renumber> Renumber for Vec<T> {
    fn renumber(&mut self, ids: &mut dyn NewIds) {
        self.iter_mut().for_each(|it| it.renumber(ids));
    }
}

impl Renumber for Reference {
    fn renumber(&mut self, ids: &mut dyn NewIds) {
        match self {
            Self::Document(id) | Self::Spelled(id, _) => id.renumber(ids),
            Self::Name(_) => {}
        }
    }
}

impl Renumber for Subject {
    fn renumber(&mut self, ids: &mut dyn NewIds) {
        match self {
            Self::Document(id) => id.renumber(ids),
            Self::Creature(_) => {}
        }
    }
}

impl Renumber for Staging {
    fn renumber(&mut self, ids: &mut dyn NewIds) {
        let Self { absent, reserves, places, picture: _ } = self;
        absent.renumber(ids);
        reserves.renumber(ids);
        *places = places.iter().map(|(&member, &at)| (ids.document(member), at)).collect();
    }
}

impl Body<Reference> {
    /// The game's vocabulary says where its references are.
    pub fn renumbered(&self, game: GameId, ids: &mut dyn NewIds) -> Self {
        self.map_references(game, |_, reference| {
            let mut reference = reference.clone();
            reference.renumber(ids);
            reference
        })
    }
}
