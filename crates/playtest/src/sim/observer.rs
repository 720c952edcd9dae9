//! What can be seen of simulated fights.

use fracas_engine::{Ask, Choice, Ending, Game, State};

/// Hears each fight that one thread plays, whole, but in no fixed order of fights. If the run is
/// stopped, the last may have no finish.
pub trait Observer<G: Game>: Send {
    /// False if `chose` does nothing. This and `wants` only make a run quicker.
    const WANTS_CHOICES: bool = true;

    /// False for an event that `note` does nothing with.
    fn wants(_event: G::Event) -> bool {
        true
    }

    fn chose(&mut self, _game: &G, _state: &State<G>, _ask: Ask<G>, _choice: Choice<G>) {}

    fn note(&mut self, _event: G::Event) {}

    fn begin_round(&mut self, _round: u32) {}

    fn finish(&mut self, game: &G, state: &State<G>, finish: Finish);

    /// Takes in what another thread's observer saw.
    fn merge(&mut self, other: Self);
}

/// How one fight ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    /// Its number in the run, from 0, by which it can be replayed.
    pub fight: u64,
    pub ending: Ending,
    /// The round that it ended in.
    pub rounds: u32,
}

impl<G: Game, A: Observer<G>, B: Observer<G>> Observer<G> for (A, B) {
    const WANTS_CHOICES: bool = A::WANTS_CHOICES || B::WANTS_CHOICES;

    fn wants(event: G::Event) -> bool {
        A::wants(event) || B::wants(event)
    }

    #[inline]
    fn chose(&mut self, game: &G, state: &State<G>, ask: Ask<G>, choice: Choice<G>) {
        self.0.chose(game, state, ask, choice);
        self.1.chose(game, state, ask, choice);
    }

    #[inline]
    fn note(&mut self, event: G::Event) {
        self.0.note(event);
        self.1.note(event);
    }

    #[inline]
    fn begin_round(&mut self, round: u32) {
        self.0.begin_round(round);
        self.1.begin_round(round);
    }

    fn finish(&mut self, game: &G, state: &State<G>, finish: Finish) {
        self.0.finish(game, state, finish);
        self.1.finish(game, state, finish);
    }

    fn merge(&mut self, other: Self) {
        self.0.merge(other.0);
        self.1.merge(other.1);
    }
}
