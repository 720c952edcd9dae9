//! A position in a fight of any game.

use std::any::Any;
use std::sync::Arc;

use fracas_engine::Position;

use super::GameId;
use crate::ruleset::Ruleset;

/// [`with_position!`](crate::with_position) reaches the game's own.
#[derive(Clone, Debug)]
pub struct AnyPosition {
    game: GameId,
    position: Arc<dyn Any + Send + Sync>,
}

impl AnyPosition {
    pub fn game(&self) -> GameId {
        self.game
    }

    pub fn downcast<G: Ruleset>(&self) -> Option<&Position<G>> {
        self.position.downcast_ref()
    }
}

impl<G: Ruleset> From<Position<G>> for AnyPosition {
    fn from(position: Position<G>) -> Self {
        Self { game: GameId::of::<G>(), position: Arc::new(position) }
    }
}
