//! One fight, from the moment to its ending.

use std::convert::Infallible;

use fracas_dice::Sampler;
use fracas_engine::{
    Ask, Choice, Driver, Ending, FighterId, Fray, Game, LAST_ROUND, Moment, Pick, Resumed, Roll,
};

use super::{Finish, Observer};
use crate::policy::{Memory, Policy};

/// Plays fight after fight in one state, so that it never allocates.
pub(super) struct Simulator<'a, G: Game, P> {
    moment: &'a Moment<G>,
    policy: &'a P,
    seed: u64,
    fray: Fray<G>,
}

impl<'a, G: Game, P: Policy<G>> Simulator<'a, G, P> {
    pub(super) fn new(moment: &'a Moment<G>, policy: &'a P, seed: u64) -> Self {
        Self { moment, policy, seed, fray: moment.fray.clone() }
    }

    pub(super) fn play(&mut self, fight: u64, observer: &mut impl Observer<G>) {
        let (moment, policy) = (self.moment, self.policy);
        self.fray.clone_from(&moment.fray);
        let sampler = Sampler::new(self.seed, fight);
        let mut driver =
            SimDriver { policy, memory: Memory::default(), observer, sampler, round: moment.round };
        let (game, fray) = (&*moment.game, &mut self.fray);
        if !moment.answers.is_empty() {
            let Ok(()) = game.step(fray, &mut Resumed::new(&moment.answers, &mut driver));
        }
        while fray.ending().is_none() && (driver.round < LAST_ROUND || !game.begins_round(fray)) {
            let Ok(()) = game.step(fray, &mut driver);
        }
        let ending = fray.ending().unwrap_or(Ending::Stalemate);
        let finish = Finish { fight, ending, rounds: driver.round.min(LAST_ROUND) };
        observer.finish(game, fray, finish);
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
    fn choose(&mut self, game: &G, fray: &Fray<G>, ask: Ask<G>) -> Result<Choice<G>, Infallible> {
        let choice = self.policy.choose(game, fray, ask, &mut self.memory);
        self.observer.chose(game, fray, ask, choice);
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
