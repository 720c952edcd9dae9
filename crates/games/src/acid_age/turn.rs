//! `acid.turn`: one move and one action. Each is a step.

use fracas_engine::{
    Choice, Driver, EffectRules, FighterId, Game, ScenarioRules, Scene, Status, StepResult, Turn,
};
use fracas_grid::Order;

use super::action::Action;
use super::event::Event;
use super::kit::BARE_HANDS;
use super::mob::AttackWith;
use super::state::{Mind, Spent};
use super::{AcidAge, State};

/// One step being played.
pub(super) struct Step<'a, D> {
    pub(super) game: &'a AcidAge,
    pub(super) state: &'a mut State,
    pub(super) driver: &'a mut D,
}

impl<D: Driver<AcidAge>> Step<'_, D> {
    /// A fighter that has no choice has its turn played here.
    #[inline]
    pub(super) fn start_turn(&mut self, who: FighterId) -> StepResult<AcidAge, D, Turn> {
        self.loosen_grips();
        let own = self.state[who].own;
        self.state.shared.spent.moved =
            self.game.forbidder(self.state, who, |it| it == "free-move").is_some();
        if own.terror > 0 {
            self.run_in_terror(who)?;
        } else if own.mind == Mind::Rampaging {
            self.state[who].shaken = false;
            self.rampage(who)?;
        } else if own.figures > own.fresh.into() {
            return Ok(Turn::GoesOn);
        }
        self.loosen_grips();
        Ok(Turn::Ends)
    }

    #[inline(always)]
    pub(super) fn act(
        &mut self,
        who: FighterId,
        choice: Choice<AcidAge>,
    ) -> StepResult<AcidAge, D, Turn> {
        if let Action::Attack(target) = choice.action {
            self.state.shared.spent.acted = true;
            self.attack(who, target, AttackWith::weapon(self.state))?;
        } else {
            self.act_otherwise(who, choice)?;
        }
        self.loosen_grips();
        let spent = self.state.shared.spent;
        let done = spent.acted && (spent.moved || self.state.board.is_none());
        if !done && self.state[who].stands() {
            return Ok(Turn::GoesOn);
        }
        self.state[who].shaken = false;
        Ok(Turn::Ends)
    }

    /// Apart from `act`, which keeps the commonest action's code small.
    #[inline(never)]
    fn act_otherwise(&mut self, who: FighterId, choice: Choice<AcidAge>) -> StepResult<AcidAge, D> {
        let Choice { action, square } = choice;
        let spent = &mut self.state.shared.spent;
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
                self.attack(who, target, AttackWith::ON_THE_MOVE)?;
            }
            Action::Attack(target) | Action::ShootOnTheMove(target) => {
                self.attack(who, target, AttackWith::ON_THE_MOVE)?;
            }
            Action::Use(power, _, target) => match self.game.aim(who, choice) {
                Some(aim) => self.use_on_area(who, power, aim)?,
                None => self.use_power(who, power, target)?,
            },
            Action::Defend(whom) => {
                self.state[who].guarding = Some(whom);
                self.driver.note(Event::Defends { who, whom });
            }
            Action::Draw(weapon) => {
                spent.swapped = true;
                self.state[who].in_hand = weapon;
                self.driver.note(Event::Draws { who, weapon });
            }
            Action::Drop => self.drop_weapon(who),
            Action::Consume(item, target) => {
                self.consume(who, item, target, self.game.aim(who, choice))?
            }
            Action::Shove(target) => self.shove(who, target)?,
            Action::Net(item, target) => self.net(who, item, target)?,
            Action::BreakFree => self.struggle(who)?,
            Action::DropProne => self.drop_prone(who),
            Action::StandUp => self.stand_up(who),
            Action::Leave => self.leave(who),
            Action::Improvise(stat) => {
                let troops = self.game.troops(self.state, who).iter();
                let dots =
                    troops.map(|it| it.alive * u32::from(self.game.kind(it).dots[stat as usize]));
                let (dots, why) = (dots.sum(), Event::Improvises { who, stat });
                if let successes @ 1.. = self.check(who, (stat, dots), Scene::default(), why)? {
                    self.driver.note(Event::Succeeds { who, successes });
                }
            }
            Action::Interact(interaction) => {
                if interaction.is_idle() {
                    (spent.moved, spent.acted) = (true, true);
                }
                self.game.interact((self.state, self.driver), who, interaction, square)?;
            }
            Action::EndTurn => {
                if *spent == Spent::default() {
                    self.driver.note(Event::Waits(who));
                }
                (spent.moved, spent.acted) = (true, true);
            }
        }
        Ok(())
    }

    pub(super) fn drop_weapon(&mut self, who: FighterId) {
        let weapon = std::mem::replace(&mut self.state[who].in_hand, BARE_HANDS);
        self.driver.note(Event::Drops { who, weapon });
    }

    pub(super) fn leave(&mut self, who: FighterId) {
        self.driver.note(Event::Leaves { who, figures: self.state[who].figures });
        for troop in &mut self.state.shared.troops[self.game.profile(who).troops.clone()] {
            troop.fled += std::mem::take(&mut troop.alive);
        }
        self.retire(who, Status::Fled);
    }
}
