//! `deeds`: what a trigger does to one fighter.

use fracas_grid::{FighterId, Gait};

use super::standing::Held;
use super::triggers::{Cause, Triggers};
use super::{EffectRules, Scene, place_of};
use crate::effects::{ConditionId, Does, Happening, MAX_SEVERITY, SourceId, slot};
use crate::game::{Driver, Game, StepResult};
use crate::setup::Amount;
use crate::state::Status;

/// For one who is stopped at the brink of water or a pit, and fails its roll.
pub const BRINK_DAMAGE: u32 = 2;

impl<G: Game, D: Driver<G>> Triggers<'_, G, D> {
    pub(super) fn do_deed(&mut self, held: &Held, on: FighterId, cause: Cause) -> StepResult<G, D> {
        let (source, ids) = (held.record.source, [held.holder, on]);
        let count = |amount: Amount| amount.of(held.severity, cause.successes).unsigned_abs();
        let squares = |amount| count(amount).min(200) as i16;
        match held.record.does {
            Does::Damage(amount) => self.damage(source, ids, count(amount))?,
            Does::Heal(amount) => self.heal(source, ids, count(amount)),
            Does::Inflict(Some(condition), severity) => {
                self.inflict(
                    source,
                    ids,
                    condition,
                    count(severity).min(MAX_SEVERITY.into()) as u8,
                );
            }
            Does::Cure(Some(condition)) => self.cure(source, ids, condition),
            Does::Push(amount) => self.shove(source, ids, squares(amount), cause)?,
            Does::Pull(amount) => self.shove(source, ids, -squares(amount), cause)?,
            Does::Summon(_) => self.summon(held, cause),
            Does::Inflict(None, _) | Does::Cure(None) => {}
            Does::Change(..) | Does::Grant(_) | Does::Forbid(..) | Does::Immune(_) => {
                debug_assert!(false, "a standing effect has no moment");
            }
        }
        Ok(())
    }

    pub(in crate::game) fn damage(
        &mut self,
        source: SourceId,
        [by, on]: [FighterId; 2],
        damage: u32,
    ) -> StepResult<G, D> {
        self.note(source, [by, on], Happening::Damages(damage.min(u16::MAX.into()) as u16));
        let place = place_of(self.state, on, by);
        self.game.wound(self.state, self.driver, [by, on], damage);
        match self.state[on].stands() {
            true => Ok(()),
            false => self.fall(on, Scene { other: Some(by), means: None }, place),
        }
    }

    fn heal(&mut self, source: SourceId, ids: [FighterId; 2], life: u32) {
        if let healed @ 1.. = self.game.mend(self.state, ids[1], life) {
            self.note(source, ids, Happening::Heals(healed));
        }
    }

    /// `condition`
    pub(in crate::game) fn inflict(
        &mut self,
        source: SourceId,
        [by, on]: [FighterId; 2],
        condition: ConditionId,
        severity: u8,
    ) {
        if let Some(immunity) = self.game.immunity(self.state, on, condition) {
            return self.note(immunity, [by, on], Happening::IsImmune(condition));
        }
        let before = self.game.severity(self.state, on, condition);
        let stacks = self.game.effects().condition(condition).stacks;
        let now = before.max(if stacks {
            before.saturating_add(severity).min(MAX_SEVERITY)
        } else {
            severity
        });
        if now > before {
            self.game.set_severity(self.state, on, condition, now);
            self.note(source, [by, on], Happening::Inflicts(condition, now));
        }
    }

    fn cure(&mut self, source: SourceId, ids: [FighterId; 2], condition: ConditionId) {
        if self.game.severity(self.state, ids[1], condition) > 0 {
            self.game.set_severity(self.state, ids[1], condition, 0);
            let is_its_own = self.game.effects().condition(condition).source == source;
            if self.state[ids[1]].stands() {
                self.note(
                    source,
                    ids,
                    if is_its_own {
                        Happening::Ends(condition)
                    } else {
                        Happening::Cures(condition)
                    },
                );
            }
        }
    }

    /// Away from the holder, or for fewer squares than none, toward it.
    pub(super) fn shove(
        &mut self,
        source: SourceId,
        [by, on]: [FighterId; 2],
        squares: i16,
        cause: Cause,
    ) -> StepResult<G, D> {
        let from = cause.place.or_else(|| place_of(self.state, by, on));
        let is_movable = by != on && !self.game.is_mob(on);
        let (Some(board), Some(from), true) = (&mut self.state.board, from, is_movable) else {
            return Ok(());
        };
        let shove = board.shove(on, from, squares);
        if shove.to != board.footprint(on).at {
            board.shift(on, 0, shove.to);
            self.note(
                source,
                [by, on],
                if squares > 0 { Happening::Pushes(shove.to) } else { Happening::Pulls(shove.to) },
            );
        }
        if shove.at_brink
            && self.game.gait(self.state, on) == Gait::Walking
            && !self.succeeds(source, [by, on], 0, Happening::RollsAtBrink)?
        {
            self.damage(source, [by, on], BRINK_DAMAGE)?;
        }
        Ok(())
    }

    fn summon(&mut self, &Held { index, record, holder, .. }: &Held, cause: Cause) {
        let (effects, state) = (self.game.effects(), &mut *self.state);
        let done = state.counters.get(holder, slot::DONE + index);
        let kept = effects.holders[holder.index()].summons.iter().filter(|it| it.0 == index);
        let Some(&(_, id)) = kept.skip(done.into()).find(|it| state[it.1].status == Status::Absent)
        else {
            return;
        };
        if let Some(board) = &mut state.board
            && !board.arrive(id, cause.place.unwrap_or_else(|| board.footprint(holder)).at)
        {
            return;
        }
        state.counters.set(holder, slot::DONE + index, done + 1);
        state.set_side(id, state[holder].side);
        state.set_status(id, Status::Standing);
        state.seat_after(id, holder);
        self.game.muster(state, id);
        effects.begin(&mut state.counters, id);
        state.counters.set(id, slot::NEW, 1);
        self.note(record.source, [holder, id], Happening::Summons);
    }
}
