//! A validated encounter of any game.

use std::fmt::Debug;
use std::ops::Deref;
use std::sync::Arc;

use fracas_dice::Sampler;
use fracas_engine::fight::{Dice, Fight};
use fracas_engine::{Diagnostic, Encounter, FighterId, Roster};

use super::{AnyFight, AnyPosition, AnySerialize, Character, GameId};
use crate::ruleset::Ruleset;

/// It never changes, and is cheap to clone. Its methods are those of [`ErasedEncounter`].
#[derive(Clone, Debug)]
pub struct AnyEncounter(Arc<dyn ErasedEncounter>);

impl<G: Ruleset> From<Encounter<G>> for AnyEncounter {
    fn from(encounter: Encounter<G>) -> Self {
        Self(Arc::new(encounter))
    }
}

impl Deref for AnyEncounter {
    type Target = dyn ErasedEncounter;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

/// An [`Encounter`], whose methods of these names say what they do.
pub trait ErasedEncounter: Debug + Send + Sync {
    fn game(&self) -> GameId;
    fn name(&self) -> &str;
    fn description(&self) -> &str;
    fn setup(&self) -> &dyn AnySerialize;
    /// A fighter's entry in the setup.
    fn character(&self, fighter: FighterId) -> Option<Character>;
    fn named_apart(&self, kept: &[FighterId]) -> Result<AnyEncounter, String>;
    fn warnings(&self) -> &[Diagnostic];
    fn roster(&self) -> &Roster;
    fn start(&self) -> AnyPosition;
    fn play(&self, seed: u64, dice: Dice) -> AnyFight;
    fn start_replay(&self, seed: u64, sampler: &mut Sampler) -> AnyFight;
}

impl<G: Ruleset> ErasedEncounter for Encounter<G> {
    fn game(&self) -> GameId {
        GameId::of::<G>()
    }

    fn name(&self) -> &str {
        &self.setup().name
    }

    fn description(&self) -> &str {
        &self.setup().description
    }

    fn setup(&self) -> &dyn AnySerialize {
        self.setup()
    }

    fn character(&self, fighter: FighterId) -> Option<Character> {
        self.setup().fighters.get(fighter.index()).cloned().map(Character::new::<G>)
    }

    fn named_apart(&self, kept: &[FighterId]) -> Result<AnyEncounter, String> {
        self.named_apart(kept).map(Into::into)
    }

    fn warnings(&self) -> &[Diagnostic] {
        self.warnings()
    }

    fn roster(&self) -> &Roster {
        self.game().roster()
    }

    fn start(&self) -> AnyPosition {
        self.start().into()
    }

    fn play(&self, seed: u64, dice: Dice) -> AnyFight {
        Fight::start(self.clone(), seed, dice).into()
    }

    fn start_replay(&self, seed: u64, sampler: &mut Sampler) -> AnyFight {
        Fight::start_replay(self.clone(), seed, sampler).into()
    }
}
