//! A character or a creature of any game.

use std::any::Any;
use std::fmt::Debug;
use std::marker::PhantomData;

use fracas_engine::Entry;
use fracas_engine::fight::Survivor;
use serde::{Serialize, Serializer};

use super::{AnySerialize, GameId};
use crate::ruleset::Ruleset;

/// A hero, or any creature that stands in for one, with its gear spelled out.
#[derive(Debug)]
pub struct Character(Box<dyn ErasedCharacter>);

impl Character {
    pub fn new<G: Ruleset>(entry: Entry<G::Sheet>) -> Self {
        Self(Box::new(Typed::<G>(entry, PhantomData)))
    }

    pub fn downcast<G: Ruleset>(&self) -> Option<&Entry<G::Sheet>> {
        (&*self.0 as &dyn Any).downcast_ref::<Typed<G>>().map(|typed| &typed.0)
    }

    pub fn game(&self) -> GameId {
        self.0.game()
    }

    pub fn name(&self) -> &str {
        self.0.name()
    }

    /// Takes on what a fight of its game changed, and keeps whatever else was edited meanwhile.
    pub fn carry_over(&mut self, survivor: &Survivor<Self>) {
        self.0.carry_over(survivor);
    }
}

impl Clone for Character {
    fn clone(&self) -> Self {
        self.0.duplicate()
    }
}

impl Serialize for Character {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.entry().serialize(serializer)
    }
}

#[derive(Debug)]
struct Typed<G: Ruleset>(Entry<G::Sheet>, PhantomData<G>);

trait ErasedCharacter: Any + Debug + Send + Sync {
    fn duplicate(&self) -> Character;
    fn entry(&self) -> &dyn AnySerialize;
    fn game(&self) -> GameId;
    fn name(&self) -> &str;
    fn carry_over(&mut self, survivor: &Survivor<Character>);
}

impl<G: Ruleset> ErasedCharacter for Typed<G> {
    fn duplicate(&self) -> Character {
        Character::new::<G>(self.0.clone())
    }

    fn entry(&self) -> &dyn AnySerialize {
        &self.0
    }

    fn game(&self) -> GameId {
        GameId::of::<G>()
    }

    fn name(&self) -> &str {
        &self.0.name
    }

    fn carry_over(&mut self, Survivor { before, after, .. }: &Survivor<Character>) {
        if let Some((before, after)) = before.downcast::<G>().zip(after.downcast::<G>()) {
            self.0.carry_over::<G>(before, after);
        }
    }
}
