//! One fight, from the position to its ending.

use std::convert::Infallible;

use fracas_dice::Sampler;
use fracas_engine::{
    Ask, Choice, DEADLOCK_ROUNDS, Driver, Ending, FighterId, Game, LAST_ROUND, Pick, Position,
    Resumed, Roll, State,
};

use super::cache::StepCache;
use super::{Finish, Observer, Plan};
use crate::policy::{Memory, Policy};

/// The steps between one asking of whether to go on and the next. A vast fight takes seconds.
const STRETCH: u32 = 256;
/// Fewer fights would not repay a cache.
const FEWEST_TO_CACHE: u64 = 200;

/// `ending`: the round that a fight is a stalemate in, if it is to go no further after `round`.
#[inline(always)]
pub(super) fn stalemate<G: Game>(game: &G, state: &State<G>, round: u32) -> Option<u32> {
    let is_due = round >= LAST_ROUND || (round > 0 && round.is_multiple_of(DEADLOCK_ROUNDS));
    let is_over =
        is_due && game.begins_round(state) && (round >= LAST_ROUND || game.is_deadlocked(state));
    is_over.then(|| LAST_ROUND.min(round + 1))
}

/// A fight's ending and the round of it, if it is over.
#[inline(always)]
fn result<G: Game>(game: &G, state: &State<G>, round: u32) -> Option<(Ending, u32)> {
    match state.ending() {
        Some(ending) => Some((ending, round.min(LAST_ROUND))),
        None => Some((Ending::Stalemate, stalemate(game, state, round)?)),
    }
}

/// Plays fight after fight in one state.
pub(super) struct Simulator<'a, G: Game, P> {
    position: &'a Position<G>,
    policy: &'a P,
    seed: u64,
    state: State<G>,
    is_deadlocked: bool,
    cache: Option<StepCache<G>>,
}

impl<'a, G: Game, P: Policy<G>> Simulator<'a, G, P> {
    pub(super) fn new(position: &'a Position<G>, policy: &'a P, plan: &Plan) -> Self {
        let is_deadlocked = position.game.is_deadlocked(&position.state);
        let cache = (plan.fights >= FEWEST_TO_CACHE && !is_deadlocked).then(StepCache::new);
        Self {
            position,
            policy,
            seed: plan.seed,
            state: position.state.clone(),
            is_deadlocked,
            cache,
        }
    }

    /// Says whether it played to the end, as it does unless `go_on` returns false.
    pub(super) fn play(
        &mut self,
        fight: u64,
        observer: &mut impl Observer<G>,
        go_on: &dyn Fn() -> bool,
    ) -> bool {
        let Self { position, policy, seed, is_deadlocked, .. } = *self;
        let (game, sampler, memory) =
            (&*position.game, Sampler::new(seed, fight), Memory::default());
        let mut driver = SimDriver { policy, memory, observer, sampler, round: position.round };
        if let Some((state, (ending, rounds))) = self.open(&mut driver) {
            driver.observer.finish(game, state, Finish { fight, ending, rounds });
            return true;
        }
        // A driver that has not been lent can be kept in registers.
        let SimDriver { sampler, round, .. } = driver;
        let mut driver = SimDriver { policy, memory, observer, sampler, round };
        let (state, mut steps) = (&mut self.state, 0_u32);
        let (ending, rounds) = loop {
            if is_deadlocked && state.ending().is_none() {
                break (Ending::Stalemate, driver.round.clamp(1, LAST_ROUND));
            }
            if let Some(result) = result(game, state, driver.round) {
                break result;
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

    /// Plays as far as the cache goes. It gives the end, if that is as far, and otherwise leaves
    /// the state to be played on from.
    #[inline(never)]
    fn open(
        &mut self,
        driver: &mut SimDriver<P, impl Observer<G>>,
    ) -> Option<(&State<G>, (Ending, u32))> {
        let Self { position: Position { game, state: start, answers, .. }, state, cache, .. } =
            self;
        // Without a map, a step is as quick to play as to fetch from a large cache.
        cache.take_if(|cache| start.board.is_none() && cache.is_full());
        let mut known = cache.as_ref().and_then(StepCache::first).filter(|_| answers.is_empty());
        if known.is_none() {
            state.clone_from(start);
            if !answers.is_empty() {
                let Ok(()) = game.step(state, &mut Resumed::new(answers, driver));
            }
            known = cache.as_mut()?.find(state);
        }
        let cache = cache.as_mut()?;
        loop {
            let number = cache.follow(game, known?, driver);
            if let Some(result) = result(&**game, cache.state(number), driver.round) {
                return Some((cache.state(number), result));
            }
            state.clone_from(cache.state(number));
            known = cache.record(game, (number, state), driver);
        }
    }
}

/// The driver of one fight. It draws just as a replay of the fight does.
pub(super) struct SimDriver<'a, P, W> {
    policy: &'a P,
    memory: Memory,
    pub(super) observer: &'a mut W,
    pub(super) sampler: Sampler,
    pub(super) round: u32,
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
