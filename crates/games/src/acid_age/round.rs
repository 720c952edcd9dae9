//! What comes between turns: initiative, and morale as each round ends.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use fracas_dice::Pass;
use fracas_engine::effects::Number;
use fracas_engine::{
    Driver, EffectRules, FighterId, First, MAX_FIGHTERS, Pick, Roll, Scene, Side, Status,
    StepResult,
};

use super::event::Event;
use super::sheet::Surprised;
use super::stat::Stat;
use super::turn::Step;
use super::{AcidAge, State};

/// Whether anyone has to roll as this round ends.
#[inline]
pub(super) fn needs_rolls(state: &State) -> bool {
    state.shared.is_ambush || state.fighters().iter().any(|it| it.killed > 0 || it.straining)
}

impl<D: Driver<AcidAge>> Step<'_, D> {
    pub(super) fn open(&mut self) -> StepResult<AcidAge, D> {
        let game = self.game;
        if game.terms.rules.things.encumbrance {
            for (who, _) in self.state.standing() {
                if let speed @ 1.. = game.profile(who).encumbrance {
                    self.driver.note(Event::Overloaded { who, speed });
                }
            }
        }
        if game.terms.surprised != Surprised::Nobody && self.surprise()? {
            return Ok(());
        }
        self.roll_initiative()
    }

    /// `acid.initiative`
    fn roll_initiative(&mut self) -> StepResult<AcidAge, D> {
        let game = self.game;
        let first = match game.terms.first {
            First::Heroes => Side::Heroes,
            First::Foes => Side::Foes,
            First::Roll => return self.roll_order(),
        };
        self.state.order.sort_unstable_by_key(|&id| (game.roster.member(id).side != first, id));
        Ok(())
    }

    #[inline(never)]
    fn roll_order(&mut self) -> StepResult<AcidAge, D> {
        let game = self.game;
        // A mob that made no roll would give its hidden commander away.
        let commander = |state: &State, id| {
            game.profile(id)
                .commander
                .filter(|&it| !state[it].status.is_secret() && state[it].status != Status::Unaware)
        };
        let mut scores = ArrayVec::<_, MAX_FIGHTERS>::new();
        for who in self.state.ids() {
            let present = self.state.is_in_the_order(who);
            if present && commander(self.state, who).is_none() && game.profile(who).room.is_none() {
                let presence = game.first(self.state, who).dots[Stat::Presence as usize];
                let roll = Roll {
                    who,
                    pool: game.core().pool(presence.into(), 0),
                    why: Event::RollsInitiative(who),
                };
                scores.push((Reverse((self.roll_stat(roll, Stat::Presence)?, presence)), who));
            }
        }
        scores.sort_unstable();
        let mut leaders: ArrayVec<_, MAX_FIGHTERS> = scores.iter().map(|score| score.1).collect();
        for place in 0..leaders.len() {
            let tied =
                scores[place..].iter().take_while(|score| score.0 == scores[place].0).count();
            if tied > 1 {
                let tied = &mut leaders[place..place + tied];
                let winner = self.driver.pick(tied, Pick::RollOff("acid.initiative"))?;
                tied[..=winner].rotate_right(1);
            }
        }
        let mut order = std::mem::take(&mut self.state.order);
        order.sort_unstable_by_key(|&id| {
            let leader = commander(self.state, id).unwrap_or(id);
            let place = leaders.iter().position(|&other| other == leader);
            (place.unwrap_or(leaders.len()), leader, leader != id, id)
        });
        self.state.order = order;
        Ok(())
    }

    /// `acid.morale`, then `acid.rampage`, then the initiative that a surprise put off.
    pub(super) fn end_round(&mut self) -> StepResult<AcidAge, D> {
        for who in self.state.ids() {
            let killed = std::mem::take(&mut self.state[who].killed);
            if self.state.ending().is_none() {
                self.test_morale(who, who, killed)?;
            }
        }
        for who in self.state.ids() {
            if std::mem::take(&mut self.state[who].straining) && self.state.ending().is_none() {
                self.strain(who)?;
            }
        }
        if std::mem::take(&mut self.state.shared.is_ambush) && self.state.ending().is_none() {
            self.roll_initiative()?;
        }
        Ok(())
    }

    pub(super) fn test_morale(
        &mut self,
        by: FighterId,
        who: FighterId,
        dice: u32,
    ) -> StepResult<AcidAge, D> {
        if dice == 0 || !self.state[who].stands() || self.game.first(self.state, who).fearless {
            return Ok(());
        }
        let pool = self.game.morale_dice(self.state, who, dice);
        let Pass::AtMost(nerve @ 1..) = pool.pass else { return Ok(()) };
        for number in [Number::Morale, Number::MoraleRolls] {
            self.game.noted_modifier((self.state, self.driver), who, number, Scene::default());
        }
        let failed =
            self.driver.roll(Roll { who, pool, why: Event::RollsMorale { who, nerve } })?;
        let figures = failed.min(self.state[who].figures);
        if figures == 0 {
            self.driver.note(Event::Holds(who));
            return Ok(());
        }
        let mut running = figures;
        for troop in
            self.state.shared.troops[self.game.profile(who).troops.clone()].iter_mut().rev()
        {
            let these = running.min(troop.alive);
            (troop.alive, troop.fled, running) =
                (troop.alive - these, troop.fled + these, running - these);
            troop.wounds *= u16::from(troop.alive > 0);
        }
        let left = self.state[who].figures - figures;
        if let Some(board) = &mut self.state.board {
            (left..left + figures).rev().for_each(|nth| _ = board.remove(who, nth as usize));
        }
        self.state[who].figures = left;
        self.driver.note(Event::RunAway { by, on: who, figures, left });
        if left == 0 {
            self.retire(who, Status::Fled);
        }
        Ok(())
    }
}
