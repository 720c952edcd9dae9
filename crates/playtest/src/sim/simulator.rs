//! One fight, from the position to its ending.

use std::convert::Infallible;

use fracas_dice::Sampler;
use fracas_engine::{
    Ask, Choice, Driver, Ending, FighterId, Game, LAST_ROUND, Pick, Position, Resumed, Roll, State,
};

use super::{Finish, Observer};
use crate::policy::{Memory, Policy};

/// Plays fight after fight in one state, so that it never allocates.
pub(super) struct Simulator<'a, G: Game, P> {
    position: &'a Position<G>,
    policy: &'a P,
    seed: u64,
    state: State<G>,
}

impl<'a, G: Game, P: Policy<G>> Simulator<'a, G, P> {
    pub(super) fn new(position: &'a Position<G>, policy: &'a P, seed: u64) -> Self {
        Self { position, policy, seed, state: position.state.clone() }
    }

    pub(super) fn play(&mut self, fight: u64, observer: &mut impl Observer<G>) {
        let (position, policy) = (self.position, self.policy);
        self.state.clone_from(&position.state);
        let sampler = Sampler::new(self.seed, fight);
        let mut driver = SimDriver {
            policy,
            memory: Memory::default(),
            observer,
            sampler,
            round: position.round,
        };
        let (game, state) = (&*position.game, &mut self.state);
        if !position.answers.is_empty() {
            let Ok(()) = game.step(state, &mut Resumed::new(&position.answers, &mut driver));
        }
        while state.ending().is_none() && (driver.round < LAST_ROUND || !game.begins_round(state)) {
            let Ok(()) = game.step(state, &mut driver);
        }
        let ending = state.ending().unwrap_or(Ending::Stalemate);
        let finish = Finish { fight, ending, rounds: driver.round.min(LAST_ROUND) };
        observer.finish(game, state, finish);
    }
}

/// The driver of one fight. It draws just as a replay of the fight does.
struct SimDriver<'a, P, W> {
    policy: &'a P,
    memory: Memory,
    observer: &'a mut W,
    sampler: Sampler,
    round: u32,
}

impl<G: Game, P: Policy<G>, W: Observer<G>> Driver<G> for SimDriver<'_, P, W> {
    type Pause = Infallible;

    #[inline(always)]
    fn choose(&mut self, game: &G, state: &State<G>, ask: Ask<G>) -> Result<Choice<G>, Infallible> {
        let choice = self.policy.choose(game, state, ask, &mut self.memory);
        self.observer.chose(game, state, ask, choice);
        Ok(choice)
    }

    #[inline(always)]
    fn roll(&mut self, roll: Roll<G>) -> Result<u32, Infallible> {
        Ok(self.sampler.draw(roll.pool))
    }

    #[inline]
    fn pick(&mut self, among: &[FighterId], _: Pick) -> Result<usize, Infallible> {
        Ok(self.sampler.pick(among.len() as u32) as usize)
    }

    #[inline(always)]
    fn note(&mut self, event: G::Event) {
        self.observer.note(event);
    }

    #[inline(always)]
    fn begin_round(&mut self) {
        self.round += 1;
        self.observer.begin_round(self.round);
    }
}
