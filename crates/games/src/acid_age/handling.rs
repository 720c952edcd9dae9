//! `acid.handling` and `acid.ammunition`: things that a fight uses up.

use arrayvec::ArrayVec;
use fracas_engine::effects::{Amount, Place};
use fracas_engine::{
    Aim, Attack, Driver, EffectRules, FighterId, MAX_FIGHTERS, Means, ScenarioRules, StepResult,
};

use super::event::Event;
use super::kit::Piece;
use super::legality::{Legality, Refusal, require};
use super::mob::hostile;
use super::sheet::Item;
use super::turn::Step;
use super::{AcidAge, State};

impl Item {
    pub(super) fn means(&self) -> Means<'_> {
        Means { tags: &self.usage.qualities.tags, range: self.range }
    }

    /// The Health that it gives, if that is all that it does.
    pub(super) fn healing(&self) -> Option<u16> {
        let healed = self.usage.effects.iter().map(|it| match it.heal? {
            Amount::Fixed(health) => Some(health.unsigned_abs().into()),
            Amount::Severity | Amount::MinusSeverity | Amount::Successes => Some(1),
        });
        healed.sum::<Option<u16>>().filter(|_| self.is_consumable() && self.usage.area.is_none())
    }
}

impl AcidAge {
    pub(super) fn may_aim_item(
        &self,
        state: &State,
        who: FighterId,
        item: &Item,
        at: FighterId,
    ) -> bool {
        match item.usage.area.is_some() && state.board.is_some() {
            // On a map, an area is aimed by its square.
            true => at == who,
            false => {
                state[at].stands() && item.usage.target().admits(at == who, hostile(state, who, at))
            }
        }
    }

    /// Whether one fighter can get at another with something other than a weapon.
    pub(super) fn check_reach(
        &self,
        state: &State,
        [who, at]: [FighterId; 2],
        means: Means,
    ) -> Legality {
        let range = self.changed_range(state, who, means);
        let is_near =
            at == who || state.board.as_ref().is_none_or(|it| it.in_range(who, at, range));
        let is_aloft = hostile(state, who, at) && self.is_aloft(state, [who, at], means.range);
        require(!is_aloft, Refusal::Aloft(at))?;
        require(is_near, Refusal::OutOfRange(at))
    }

    pub(super) fn check_consuming(
        &self,
        state: &State,
        who: FighterId,
        nth: u8,
        at: FighterId,
    ) -> Legality {
        let item = self.item(who, nth);
        require(!state.shared.spent.rose, Refusal::Rose)?;
        require(self.stock(state, who, Piece::Item(nth)).quantity > 0, Refusal::NoneLeft)?;
        require(self.may_aim_item(state, who, item, at), Refusal::NoTarget(at))?;
        self.check_reach(state, [who, at], item.means())?;
        item.healing().map_or(Ok(()), |_| self.check_healing(state, at))
    }

    pub(super) fn check_shot(&self, state: &State, who: FighterId) -> Legality {
        let weapon = state[who].in_hand;
        require(!self.is_out_of_shots(state, who, weapon), Refusal::NoAmmunition(who, weapon))
    }
}

impl<D: Driver<AcidAge>> Step<'_, D> {
    /// It needs no roll, and lands as if with one success.
    pub(super) fn consume(
        &mut self,
        by: FighterId,
        nth: u8,
        on: FighterId,
        aim: Option<Aim>,
    ) -> StepResult<AcidAge, D> {
        let (game, means) = (self.game, self.game.item(by, nth).means());
        game.change_stock(self.state, by, Piece::Item(nth), |it| it.quantity -= 1);
        self.driver.note(Event::Consumes { by, item: nth, on });
        let mut targets = ArrayVec::<_, { 3 * MAX_FIGHTERS }>::new();
        match aim {
            Some(aim) => {
                aim.square.into_iter().for_each(|at| self.driver.note(Event::Aims { who: by, at }));
                game.rouse((self.state, self.driver), aim);
                targets.extend(aim.caught(game, self.state).map(|it| it.id));
                // It is caught last, since nothing of its own works once it has fallen.
                if let Some(at) = targets.iter().position(|&id| id == by) {
                    targets[at..].rotate_left(1);
                }
            }
            None => targets.push(on),
        }
        for on in targets {
            if self.state[on].stands() {
                if hostile(self.state, by, on) {
                    game.swoop(self.state, by);
                }
                game.apply(
                    (self.state, self.driver),
                    Attack { by, on, means },
                    Place::Item(nth),
                    1,
                )?;
            }
        }
        Ok(())
    }

    /// If the weapon in hand has its shots counted.
    pub(super) fn spend_shot(&mut self, who: FighterId) {
        if let Some(Some(item)) = self.game.next_shot(self.state, who, self.state[who].in_hand) {
            self.game.change_stock(self.state, who, Piece::Item(item), |it| {
                (it.quantity, it.shot) = (it.quantity - 1, it.shot.saturating_add(1));
            });
            let left = self.game.stock(self.state, who, Piece::Item(item)).quantity;
            self.driver.note(Event::Shoots { who, item, left });
        }
    }
}
