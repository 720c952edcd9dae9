//! One fight, from the moment to its ending.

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
        let ending = bout.play(moment, &mut self.fray).unwrap_or(Ending::Stalemate);
        let finish = Finish { fight, ending, rounds: bout.round.min(LAST_ROUND) };
        watcher.finish(&moment.game, &self.fray, finish);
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

/// The last round is over.
struct OutOfTime;

impl<P, W> Bout<'_, P, W> {
    #[inline]
    fn play<G: Game>(&mut self, moment: &Moment<G>, fray: &mut Fray<G>) -> Result<Ending, OutOfTime>
    where
        Self: Driver<G, Pause = OutOfTime>,
    {
        let game = &*moment.game;
        if !moment.answers.is_empty() {
            game.step(fray, &mut Resumed::new(&moment.answers, self))?;
        }
        loop {
            self.in_time()?;
            if let Some(ending) = fray.ending() {
                return Ok(ending);
            }
            game.step(fray, self)?;
        }
    }

    #[inline(always)]
    fn in_time(&self) -> Result<(), OutOfTime> {
        if self.round > LAST_ROUND { Err(OutOfTime) } else { Ok(()) }
    }
}

impl<G: Game, P: Policy<G>, W: Watcher<G>> Driver<G> for Bout<'_, P, W> {
    type Pause = OutOfTime;

    #[inline(always)]
    fn choose(&mut self, game: &G, fray: &Fray<G>, ask: Ask<G>) -> Result<Choice<G>, OutOfTime> {
        self.in_time()?;
        let choice = self.policy.choose(game, fray, ask, &mut self.memory);
        self.watcher.chose(game, fray, ask, choice);
        Ok(choice)
    }

    #[inline(always)]
    fn roll(&mut self, roll: Roll<G>) -> Result<u32, OutOfTime> {
        Ok(self.sampler.draw(roll.pool))
    }

    #[inline]
    fn pick(&mut self, among: &[FighterId], _: Pick) -> Result<usize, OutOfTime> {
        Ok(self.sampler.pick(among.len() as u32) as usize)
    }

    #[inline(always)]
    fn note(&mut self, event: G::Event) {
        self.watcher.note(event);
    }

    #[inline(always)]
    fn begin_round(&mut self) {
        self.round += 1;
        if self.in_time().is_ok() {
            self.watcher.begin_round(self.round);
        }
    }
}
