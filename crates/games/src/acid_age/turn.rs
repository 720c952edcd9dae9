//! `acid.turn`: one move and one action. Each is a step.

use super::action::Action;
use super::event::Event;
use super::mob::Means;
use super::stat::pool;
use super::state::{Mind, Spent};
use super::{AcidAge, Fray};
use crate::fray::{FighterId, Stage, Status};
use crate::game::{Ask, Choice, Driver, Game, Roll, Stepped};
use crate::map::Order;

/// One step being played.
pub(super) struct Scene<'a, D> {
    pub(super) game: &'a AcidAge,
    pub(super) fray: &'a mut Fray,
    pub(super) driver: &'a mut D,
}

#[inline]
pub(super) fn end_turn(fray: &mut Fray, who: FighterId) {
    let own = &mut fray[who];
    (own.toppled, own.fresh) = (false, 0);
    fray.shared.spent = Spent::default();
    fray.pass_turn();
}

impl<D: Driver<AcidAge>> Scene<'_, D> {
    #[inline]
    pub(super) fn step(&mut self) -> Stepped<AcidAge, D> {
        match self.fray.stage {
            Stage::Opening => return self.roll_initiative(),
            _ if self.game.begins_round(self.fray) => {
                self.driver.begin_round();
                self.fray.start_round();
            }
            Stage::RoundEnd => return self.end_round(),
            _ => {}
        }
        if self.fray.stage == Stage::RoundEnd {
            return Ok(());
        }
        let who = self.fray.actor();
        if self.fray[who].stands() && (self.fray.stage == Stage::Turn || self.start_turn(who)?) {
            self.fray.stage = Stage::Turn;
            let choice = self.driver.choose(self.game, self.fray, Ask::turn(who))?;
            self.act(who, choice)?;
            let spent = self.fray.shared.spent;
            let done = spent.acted && (spent.moved || self.fray.board.is_none());
            if !done && self.fray[who].stands() {
                return Ok(());
            }
            self.fray[who].shaken = false;
        }
        end_turn(self.fray, who);
        Ok(())
    }

    /// Whether the fighter has a choice. If it has none, its turn is played here.
    #[inline]
    fn start_turn(&mut self, who: FighterId) -> Stepped<AcidAge, D, bool> {
        let own = &mut self.fray[who];
        (own.guarding, own.reckless) = (None, false);
        let own = own.own;
        self.fray.shared.spent =
            Spent { moved: own.toppled && self.fray.board.is_some(), ..Spent::default() };
        if own.terror > 0 {
            self.run_in_terror(who)?;
        } else if own.mind == Mind::Rampaging {
            self.fray[who].shaken = false;
            self.rampage(who)?;
        } else {
            return Ok(own.figures > own.fresh.into());
        }
        Ok(false)
    }

    #[inline(always)]
    fn act(&mut self, who: FighterId, choice: Choice<AcidAge>) -> Stepped<AcidAge, D> {
        match choice.action {
            Action::Attack(target) => {
                self.fray.shared.spent.acted = true;
                self.attack(who, target, Means::weapon(self.fray))
            }
            _ => self.act_otherwise(who, choice),
        }
    }

    /// Apart from `act`, which keeps the commonest action's code small.
    #[inline(never)]
    fn act_otherwise(&mut self, who: FighterId, choice: Choice<AcidAge>) -> Stepped<AcidAge, D> {
        let Choice { action, square } = choice;
        let spent = &mut self.fray.shared.spent;
        spent.moved |= action.spends_move();
        spent.acted |= action.spends_action();
        match action {
            Action::Move | Action::Run => {
                if let Some(square) = square {
                    self.march(who, action, Order::To(square));
                }
            }
            Action::Advance(target) | Action::RunAt(target) => {
                self.march(who, action, Order::Against(target));
            }
            Action::CloseIn(target) => {
                self.march(who, action, Order::Against(target));
                self.attack(who, target, Means::ON_THE_MOVE)?;
            }
            Action::Attack(target) | Action::ShootOnTheMove(target) => {
                self.attack(who, target, Means::ON_THE_MOVE)?;
            }
            Action::Use(power, _, target) => self.use_power(who, power, target)?,
            Action::Defend(whom) => {
                self.fray[who].guarding = Some(whom);
                self.driver.note(Event::Defends { who, whom });
            }
            Action::Draw(weapon) => {
                spent.swapped = true;
                self.fray[who].in_hand = weapon;
                self.driver.note(Event::Draws { who, weapon });
            }
            Action::Leave => self.leave(who),
            Action::Improvise(stat) => {
                let troops = self.game.troops(self.fray, who).iter();
                let dots =
                    troops.map(|it| it.alive * u32::from(self.game.breed(it).dots[stat as usize]));
                let roll =
                    Roll { who, pool: pool(dots.sum(), 0), why: Event::Improvises { who, stat } };
                if let successes @ 1.. = self.driver.roll(roll)? {
                    self.driver.note(Event::Succeeds { who, successes });
                }
            }
            Action::EndTurn => (spent.moved, spent.acted) = (true, true),
        }
        Ok(())
    }

    pub(super) fn leave(&mut self, who: FighterId) {
        self.driver.note(Event::Leaves { who, figures: self.fray[who].figures });
        for troop in &mut self.fray.shared.troops[self.game.profile(who).troops.clone()] {
            troop.fled += std::mem::take(&mut troop.alive);
        }
        self.retire(who, Status::Fled);
    }
}
