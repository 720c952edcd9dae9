//! Where choices come from when nobody is playing.

use fracas_engine::{Ask, Choice, Game, State};

/// A way of making every fighter's choices.
pub trait Policy<G: Game>: Sync {
    /// It must be legal, and depend on nothing but the state, the question and the memory.
    fn choose(&self, game: &G, state: &State<G>, ask: Ask<G>, memory: &mut Memory) -> Choice<G>;
}

/// What a policy keeps from one choice of a step to the next, since the state does not show what
/// has been declared, such as where a mover is going. A driver starts a fight with the default. It
/// need not be kept between steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Memory(pub u32);

/// Each fighter by its own tactics, with `best` playing as `smart`.
#[derive(Clone, Copy, Debug)]
pub struct ByTactics;

impl<G: Game> Policy<G> for ByTactics {
    #[inline(always)]
    fn choose(&self, game: &G, state: &State<G>, ask: Ask<G>, _: &mut Memory) -> Choice<G> {
        game.by_tactics(state, ask)
    }
}
