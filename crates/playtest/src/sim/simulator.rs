//! One fight, from the position to its ending.

use std::convert::Infallible;

use fracas_dice::Sampler;
use fracas_engine::{
    Ask, Choice, DEADLOCK_ROUNDS, Driver, Ending, FighterId, Game, LAST_ROUND, Pick, Position,
    Resumed, Roll, State,
};

use super::{Finish, Observer};
use crate::policy::{Memory, Policy};

/// The steps between one asking of whether to go on and the next. A vast fight takes seconds.
const STRETCH: u32 = 256;

/// `ending`: the round that a fight is a stalemate in, if it is to go no further after `round`.
#[inline(always)]
pub(super) fn stalemate<G: Game>(game: &G, state: &State<G>, round: u32) -> Option<u32> {
    let is_due = round >= LAST_ROUND || (round > 0 && round.is_multiple_of(DEADLOCK_ROUNDS));
    let is_over =
        is_due && game.begins_round(state) && (round >= LAST_ROUND || game.is_deadlocked(state));
    is_over.then(|| LAST_ROUND.min(round + 1))
}

/// Plays fight after fight in one state, so that it never allocates.
pub(super) struct Simulator<'a, G: Game, P> {
    position: &'a Position<G>,
    policy: &'a P,
    seed: u64,
    state: State<G>,
    is_deadlocked: bool,
}

impl<'a, G: Game, P: Policy<G>> Simulator<'a, G, P> {
    pub(super) fn new(position: &'a Position<G>, policy: &'a P, seed: u64) -> Self {
        let is_deadlocked = position.game.is_deadlocked(&position.state);
        Self { position, policy, seed, state: position.state.clone(), is_deadlocked }
    }

    /// Says whether it played to the end, as it does unless `go_on` returns false.
    pub(super) fn play(
        &mut self,
        fight: u64,
        observer: &mut impl Observer<G>,
        go_on: &dyn Fn() -> bool,
    ) -> bool {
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
        let mut steps = 0_u32;
        let (ending, rounds) = loop {
            if let Some(ending) = state.ending() {
                break (ending, driver.round.min(LAST_ROUND));
            }
            if self.is_deadlocked {
                break (Ending::Stalemate, driver.round.clamp(1, LAST_ROUND));
            }
            if let Some(round) = stalemate(game, state, driver.round) {
                break (Ending::Stalemate, round);
            }
            steps += 1;
            if steps.is_multiple_of(STRETCH) && !go_on() {
                return false;
            }
            let Ok(()) = game.step(state, &mut driver);
        };
        observer.finish(game, state, Finish { fight, ending, rounds });
        true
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
