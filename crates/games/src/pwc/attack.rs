//! `pwc.attack` and `pwc.damage`: a blow, its answer, and the hearts that it costs.

use fracas_engine::{Driver, FighterId, Roll, StepResult};

use super::Pwc;
use super::action::{Action, Blow, Deed, Question};
use super::event::Event;
use super::turn::Step;

impl<D: Driver<Pwc>> Step<'_, D> {
    /// Whether it dealt damage.
    #[inline(always)]
    pub(super) fn attack(&mut self, blow: Blow) -> StepResult<Pwc, D, bool> {
        let answer = self.answer(blow.on, Question::Attacked(blow))?.action;
        if answer.deed == Deed::FlurryRush {
            return self.flurry_rush(blow, answer);
        }
        let left = self.contest(blow, answer)?;
        Ok(self.land(blow, left))
    }

    /// The successes left of a blow that is met by one die. The die is not rolled for nothing.
    #[inline(always)]
    pub(super) fn contest(&mut self, blow: Blow, answer: Action) -> StepResult<Pwc, D, u32> {
        let successes = self.strike(blow)?;
        if successes == 0 {
            self.driver.note(Event::Misses { blow, spent: answer.virtue });
            return Ok(0);
        }
        // A defence has no momentum and needs no one virtue, so neither is looked up.
        let (who, pool) = (blow.on, self.game.profile(blow.on).die(answer.virtue).pool(1));
        let why = Event::Acts { who, action: answer, momentum: 0 };
        let left = successes - self.driver.roll(Roll { who, pool, why })?;
        if left == 0 {
            self.driver.note(Event::Cancelled(blow));
        }
        Ok(left)
    }

    /// Whether a blow that meets no defence dealt damage.
    pub(super) fn unopposed(&mut self, blow: Blow) -> StepResult<Pwc, D, bool> {
        let successes = self.strike(blow)?;
        if successes == 0 {
            self.driver.note(Event::Misses { blow, spent: None });
        }
        Ok(self.land(blow, successes))
    }

    #[inline(never)]
    fn flurry_rush(&mut self, blow: Blow, answer: Action) -> StepResult<Pwc, D, bool> {
        let successes = self.strike(blow)?;
        if successes > 0 {
            self.driver.note(Event::Acts { who: blow.on, action: answer, momentum: 0 });
            return Ok(self.land(blow, successes));
        }
        self.unopposed(self.game.blow(self.state, blow.on, answer, blow.by))?;
        Ok(false)
    }

    #[inline(always)]
    pub(super) fn strike(&mut self, blow: Blow) -> StepResult<Pwc, D, u32> {
        let who = blow.by;
        let successes =
            self.driver.roll(Roll { who, pool: blow.pool(), why: Event::Strikes(blow) })?;
        let Some(pool) = self.game.item_momentum(blow) else { return Ok(successes) };
        Ok(successes + self.driver.roll(Roll { who, pool, why: Event::AddsMomentum(blow) })?)
    }

    /// Whether the successes left dealt damage.
    #[inline(always)]
    pub(super) fn land(&mut self, blow: Blow, left: u32) -> bool {
        let hearts = self.game.hearts_for(left, blow.damage);
        if hearts > 0 {
            self.hurt(blow.by, blow.on, hearts);
        }
        hearts > 0
    }

    #[inline(always)]
    fn hurt(&mut self, by: FighterId, on: FighterId, hearts: u32) {
        self.state[by].break_chain();
        let hearts = hearts.min(self.state[on].hearts.into()) as u16;
        self.state[on].hearts -= hearts;
        let left = self.state[on].hearts;
        self.driver.note(Event::Hurt { by, on, hearts, left });
        if left == 0 {
            self.state[on].break_chain();
            self.state.set_status(on, self.game.profile(on).fallen);
            self.driver.note(Event::Falls { by, on });
        }
    }
}
