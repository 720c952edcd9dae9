//! The course of a fight: surprise, order, rounds, and one action a turn.

use fracas_engine::effects::Number;
use fracas_engine::{
    Ask, Choice, Driver, EffectRules, FighterId, First, Game, Roll, ScenarioRules, Scene, Side,
    Square, StepResult, Turn,
};

use super::action::{Action, Deed, Question, counter_action};
use super::event::Event;
use super::sheet::{Refresh, Surprised};
use super::virtue::Virtue;
use super::{Pwc, State};

/// One step being played.
pub(super) struct Step<'a, D> {
    pub(super) game: &'a Pwc,
    pub(super) state: &'a mut State,
    pub(super) driver: &'a mut D,
}

impl Pwc {
    /// `pwc.refresh`
    #[inline]
    pub(super) fn refresh_for_round(&self, state: &mut State) {
        if self.terms.rules.refresh == Refresh::Round {
            state.each_mut().for_each(|own| own.exhausted = 0);
        }
    }

    /// `pwc.refresh`
    #[inline]
    pub(super) fn refresh_for_turn(&self, state: &mut State, who: FighterId) {
        if self.terms.rules.refresh == Refresh::OwnTurn {
            state[who].exhausted = 0;
        }
    }
}

impl<D: Driver<Pwc>> Step<'_, D> {
    /// `pwc.surprise`, `pwc.order` and `pwc.order-roll`
    pub(super) fn open(&mut self) -> StepResult<Pwc, D> {
        let terms = &self.game.terms;
        for id in self.state.ids() {
            let surprised = match terms.surprised {
                _ if !self.state.may_be_surprised(id) => false,
                Surprised::Nobody => false,
                Surprised::Heroes => self.state[id].side == Side::Heroes,
                Surprised::Foes => self.state[id].side == Side::Foes,
                Surprised::Roll => !self.tests(id, Virtue::Wisdom, Event::RollsSurprise(id))?,
            };
            if surprised {
                self.state[id].surprised = true;
                self.driver.note(Event::Surprised(id));
            }
        }
        self.state.order.sort_unstable();
        let mut early = 0;
        for id in self.state.ids() {
            let goes_early = match terms.first {
                First::Heroes => self.state[id].side == Side::Heroes,
                First::Foes => self.state[id].side == Side::Foes,
                First::Roll => {
                    self.state.is_in_the_order(id)
                        && self.tests(id, Virtue::Courage, Event::RollsOrder(id))?
                }
            };
            if goes_early {
                self.state.order[early..=id.index()].rotate_right(1);
                early += 1;
            }
        }
        Ok(())
    }

    /// A roll that exhausts nothing.
    fn tests(&mut self, who: FighterId, virtue: Virtue, why: Event) -> StepResult<Pwc, D, bool> {
        let pool = self.game.check_pool(self.state, who, virtue as usize, 0);
        Ok(self.driver.roll(Roll { who, pool, why })? > 0)
    }

    #[inline]
    pub(super) fn start_turn(&mut self, who: FighterId) -> Turn {
        if !self.state[who].surprised {
            return Turn::GoesOn;
        }
        self.state[who].break_chain();
        self.driver.note(Event::CaughtOut(who));
        Turn::Ends
    }

    #[inline(always)]
    pub(super) fn act(&mut self, who: FighterId, choice: Choice<Pwc>) -> StepResult<Pwc, D, Turn> {
        let Choice { action, square } = choice;
        let momentum = self.state[who].momentum_for(action.deed);
        self.exhaust(who, action.virtue);
        let dealt_damage = if let Deed::Attack(target) = action.deed
            && let Some(driver) = &mut self.game.unaffected(self.state, self.driver)
        {
            let blow = self.game.blow(self.state, who, action, target);
            Step { game: self.game, state: self.state, driver }.attack(blow)?
        } else {
            self.act_otherwise(who, action, square)?
        };
        // `pwc.momentum-chain`
        let own = &mut self.state[who];
        if dealt_damage || !self.game.builds_momentum(who, action.deed) || !own.stands() {
            own.break_chain();
        } else {
            own.chain = Some(action.deed);
            own.momentum = self.game.momentum_after(momentum);
        }
        Ok(Turn::Ends)
    }

    /// Whether it dealt damage. Apart from `act`, which keeps the commonest action's code small.
    #[inline(never)]
    fn act_otherwise(
        &mut self,
        who: FighterId,
        action: Action,
        square: Option<Square>,
    ) -> StepResult<Pwc, D, bool> {
        match (action.deed, square) {
            (Deed::Attack(target), _) => {
                return self.attack(self.game.blow(self.state, who, action, target));
            }
            (Deed::Charge(target), Some(aim)) => return self.charge(who, action, target, aim),
            (Deed::UseItem(_, target) | Deed::CastMagic(_, target), _) => {
                return self.use_gear(who, Choice { action, square }, target);
            }
            (Deed::Move | Deed::Sprint, Some(to)) => self.walk(who, action, to)?,
            (Deed::Flee, _) => self.flee(who, action)?,
            (Deed::Improvise(challenge), _) => self.improvise(who, action, challenge)?,
            (Deed::Interact(it), _) => {
                self.game.interact((self.state, self.driver), who, it, square)?
            }
            (Deed::Wait, _) => self.driver.note(Event::Acts { who, action, momentum: 0 }),
            (Deed::Rest, _) => {
                let hearts = self.roll(who, action)?.min(1);
                self.state[who].rested = self.heal(who, action, who, hearts);
            }
            (Deed::DropNDraw(weapon), _) => {
                self.state[who].in_hand = weapon;
                self.driver.note(Event::Acts { who, action, momentum: 0 });
            }
            (Deed::Charge(_) | Deed::Move | Deed::Sprint, None) | (counter_action!(), _) => {
                debug_assert!(false, "{action:?} at {square:?} is not legal on a turn")
            }
        }
        Ok(false)
    }

    /// The virtue in use, with any momentum.
    pub(super) fn roll(&mut self, who: FighterId, action: Action) -> StepResult<Pwc, D, u32> {
        let momentum = self.state[who].momentum_for(action.deed);
        let more = match matches!(action.deed, Deed::Improvise(_)) {
            true => self.game.noted_modifier(
                (self.state, self.driver),
                who,
                Number::CheckDice,
                Scene::default(),
            ),
            false => 0,
        };
        let pool = self.game.terms.rules.success.changed_pool(
            self.game.die(self.state, who, action),
            1 + momentum,
            more,
        );
        self.driver.roll(Roll { who, pool, why: Event::Acts { who, action, momentum } })
    }

    /// A counter-action, which exhausts its virtue as soon as it is declared.
    #[inline(always)]
    pub(super) fn answer(
        &mut self,
        who: FighterId,
        question: Question,
    ) -> StepResult<Pwc, D, Choice<Pwc>> {
        let answer = self.driver.choose(self.game, self.state, Ask { who, question })?;
        self.exhaust(who, answer.action.virtue);
        Ok(answer)
    }

    /// `pwc.exhaustion`, and `pwc.use-item` for the wide awake.
    #[inline(always)]
    fn exhaust(&mut self, who: FighterId, virtue: Option<Virtue>) {
        let own = &mut self.state[who];
        own.exhaust(virtue);
        if own.wide_awake && own.nothing_ready() {
            own.wide_awake = false;
            own.ready_all_but(virtue);
            self.driver.note(Event::Refreshed(who));
        }
    }

    /// `pwc.challenge` and `pwc.attempts`
    fn improvise(&mut self, who: FighterId, action: Action, at: Option<u8>) -> StepResult<Pwc, D> {
        let successes = self.roll(who, action)? as u8;
        if successes > 0 {
            self.driver.note(Event::Succeeds { who, successes });
        }
        at.map_or(Ok(()), |nth| {
            self.game.attempted((self.state, self.driver), who, nth, successes.into())
        })
    }
}
