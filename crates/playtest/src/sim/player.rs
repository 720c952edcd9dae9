//! One fight, from the moment to its ending.

use std::convert::Infallible;

use fracas_dice::Sampler;
use fracas_rules::engine::{
    Ask, Choice, Driver, Fray, Game, LAST_ROUND, Moment, Pick, Resumed, Roll,
};
use fracas_rules::{Ending, FighterId};

use super::{Finish, Watcher};
use crate::{Memory, Policy};

/// Plays fight after fight in one state, so that it never allocates.
pub(super) struct Player<'a, G: Game, P> {
    moment: &'a Moment<G>,
    policy: &'a P,
    seed: u64,
    fray: Fray<G>,
}

impl<'a, G: Game, P: Policy<G>> Player<'a, G, P> {
    pub(super) fn new(moment: &'a Moment<G>, policy: &'a P, seed: u64) -> Self {
        Self { moment, policy, seed, fray: moment.fray.clone() }
    }

    pub(super) fn play(&mut self, fight: u64, watcher: &mut impl Watcher<G>) {
        let (moment, policy) = (self.moment, self.policy);
        self.fray.clone_from(&moment.fray);
        let sampler = Sampler::new(self.seed, fight);
        let mut bout =
            Bout { policy, memory: Memory::default(), watcher, sampler, round: moment.round };
        let (game, fray) = (&*moment.game, &mut self.fray);
        if !moment.answers.is_empty() {
            let Ok(()) = game.step(fray, &mut Resumed::new(&moment.answers, &mut bout));
        }
        while fray.ending().is_none() && (bout.round < LAST_ROUND || !game.begins_round(fray)) {
            let Ok(()) = game.step(fray, &mut bout);
        }
        let ending = fray.ending().unwrap_or(Ending::Stalemate);
        let finish = Finish { fight, ending, rounds: bout.round.min(LAST_ROUND) };
        watcher.finish(game, fray, finish);
    }
}

/// The driver of one fight. It draws just as a replay of the fight does.
struct Bout<'a, P, W> {
    policy: &'a P,
    memory: Memory,
    watcher: &'a mut W,
    sampler: Sampler,
    round: u32,
}

impl<G: Game, P: Policy<G>, W: Watcher<G>> Driver<G> for Bout<'_, P, W> {
    type Pause = Infallible;

    #[inline(always)]
    fn choose(&mut self, game: &G, fray: &Fray<G>, ask: Ask<G>) -> Result<Choice<G>, Infallible> {
        let choice = self.policy.choose(game, fray, ask, &mut self.memory);
        self.watcher.chose(game, fray, ask, choice);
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
        self.watcher.note(event);
    }

    #[inline(always)]
    fn begin_round(&mut self) {
        self.round += 1;
        self.watcher.begin_round(self.round);
    }
}
