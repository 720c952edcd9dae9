//! `trigger`, `turn-moments` and `attack-moments`: which deeds a moment sets off, and on whom.

use fracas_grid::{FighterId, Footprint};

use super::standing::{Held, Standing};
use super::{Attack, EffectRules, Scene};
use crate::effects::{
    ConditionId, Does, Event, Fades, Happening, Moment, Number, Place, SourceId, Topics, slot,
};
use crate::game::{Driver, Game, Roll, StepResult};
use crate::setup::Whom;
use crate::state::State;

pub(crate) struct Triggers<'a, G: Game, D> {
    pub(crate) game: &'a G,
    pub(crate) state: &'a mut State<G>,
    pub(crate) driver: &'a mut D,
}

/// All that a deed may go by.
#[derive(Clone, Copy, Default)]
pub(super) struct Cause<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) successes: u32,
    /// Its holder has just fallen, and was at `place` if there is a map.
    pub(super) is_fall: bool,
    pub(super) place: Option<Footprint>,
}

impl<G: Game, D: Driver<G>> Triggers<'_, G, D> {
    pub(crate) fn note(&mut self, source: SourceId, [by, on]: [FighterId; 2], what: Happening) {
        self.driver.note(Event { source, by, on, what }.into());
    }

    pub(crate) fn set_off(
        &mut self,
        holder: FighterId,
        moment: Moment,
        scene: Scene,
    ) -> StepResult<G, D> {
        self.run(holder, moment, Cause { scene, ..Cause::default() })
    }

    #[inline(never)]
    pub(super) fn after_attack(
        &mut self,
        Attack { by, on, means }: Attack,
        hurt: bool,
        place: Option<Footprint>,
    ) -> StepResult<G, D> {
        let felled = hurt && !self.state[on].stands();
        if felled {
            self.fall(on, means.against(by), place)?;
        } else if hurt {
            self.set_off(on, Moment::IsHurt, means.against(by))?;
        }
        self.set_off(by, if hurt { Moment::Hurts } else { Moment::Misses }, means.against(on))?;
        if felled { self.set_off(by, Moment::Kills, means.against(on)) } else { Ok(()) }
    }

    /// `condition`: whoever falls loses those that fade at a turn's end, after its `falls` effects.
    pub(in crate::game) fn fall(
        &mut self,
        who: FighterId,
        scene: Scene,
        place: Option<Footprint>,
    ) -> StepResult<G, D> {
        self.run(who, Moment::Falls, Cause { scene, successes: 0, is_fall: true, place })?;
        self.game.effects().fall(&mut self.state.counters, who);
        Ok(())
    }

    /// `apply`
    pub(super) fn apply(
        &mut self,
        Attack { by, on, means }: Attack,
        place: Place,
        successes: u32,
    ) -> StepResult<G, D> {
        let (effects, cause) = (
            self.game.effects(),
            Cause { scene: means.against(on), successes, ..Cause::default() },
        );
        let records = &effects.holders[self.game.model(self.state, by).index()].records;
        for &(index, _) in records.iter().filter(|it| it.1 == place) {
            self.try_effect(by, (index, 1), Moment::Lands, cause)?;
        }
        Ok(())
    }

    /// `object`: does a trap's deeds.
    pub(in crate::game) fn spring(&mut self, trap: SourceId, who: FighterId) -> StepResult<G, D> {
        let mut records = self.game.effects().source(trap).records.clone();
        records
            .try_for_each(|index| self.try_effect(who, (index, 1), Moment::Lands, Cause::default()))
    }

    /// Each effect is looked for as its place in the order comes, since earlier ones may change that.
    #[inline(never)]
    fn run(&mut self, holder: FighterId, moment: Moment, cause: Cause) -> StepResult<G, D> {
        let (game, effects, topic) = (self.game, self.game.effects(), Topics::moment(moment));
        let own = &effects.holders[game.model(self.state, holder).index()];
        for &(index, place) in own.records.iter().filter(|_| own.topics.meet(topic)) {
            if effects.records[usize::from(index)].topic == topic
                && game.holds(self.state, holder, place)
            {
                self.try_effect(holder, (index, 1), moment, cause)?;
            }
        }
        let mut next = 0;
        while let Some(id) = self.condition_from(holder, next) {
            let condition = effects.condition(id);
            for index in effects
                .source(condition.source)
                .records
                .clone()
                .filter(|_| condition.topics.meet(topic))
            {
                if let severity @ 1.. = self.state.counters.get(holder, id.0.into()) {
                    self.try_effect(holder, (index, severity), moment, cause)?;
                }
            }
            next = id.0 + 1;
        }
        Ok(())
    }

    #[inline]
    fn condition_from(&self, holder: FighterId, first: u8) -> Option<ConditionId> {
        let next = self.state.counters.from(holder, first.into()).next();
        next.filter(|it| it.0 < slot::GROUNDED).map(|it| ConditionId(it.0 as u8))
    }

    fn try_effect(
        &mut self,
        holder: FighterId,
        (index, severity): (u16, u8),
        moment: Moment,
        cause: Cause,
    ) -> StepResult<G, D> {
        let record = &self.game.effects().records[usize::from(index)];
        let held = Held { index, record, holder, severity };
        let is_spent = || record.once && self.state.counters.get(holder, slot::DONE + index) > 0;
        if record.topic != Topics::moment(moment)
            || !(self.state[holder].stands() || cause.is_fall)
            || is_spent()
            || !Standing::new(self.game, self.state).passes(&held, cause.scene)
        {
            return Ok(());
        }
        // A summons keeps its own count.
        if record.once && !matches!(record.does, Does::Summon(_)) {
            self.state.counters.set(holder, slot::DONE + index, 1);
        }
        if record.on == Whom::Holder
            || (record.on == Whom::Other && cause.scene.other == Some(holder))
        {
            // One who has felled itself is its own other party, and must not fall again.
            let is_open = self.state[holder].stands()
                || matches!(record.does, Does::Summon(_) | Does::Cure(_));
            return if is_open { self.affect(&held, holder, cause) } else { Ok(()) };
        }
        // If its own deed fells it, the rest are still reached from where it stood.
        let place = self.state.board.as_ref().filter(|board| board.squares(holder).len() == 1);
        let cause =
            Cause { place: cause.place.or(place.map(|board| board.footprint(holder))), ..cause };
        for id in self.state.ids() {
            let standing = Standing::new(self.game, self.state);
            if self.state[id].stands()
                && standing.covers(&held, (cause.scene.other, cause.place), id)
            {
                self.affect(&held, id, cause)?;
            }
        }
        Ok(())
    }

    fn affect(&mut self, held: &Held, on: FighterId, cause: Cause) -> StepResult<G, D> {
        let (source, ids) = (held.record.source, [held.holder, on]);
        if let Some(stat) = held.record.resist.filter(|_| self.state[on].stands())
            && self.succeeds(source, ids, stat, Happening::RollsToResist(stat))?
        {
            self.note(source, ids, Happening::Resists);
            return Ok(());
        }
        self.do_deed(held, on, cause)
    }

    /// A check that exhausts nothing.
    pub(super) fn succeeds(
        &mut self,
        source: SourceId,
        [by, on]: [FighterId; 2],
        stat: u8,
        what: Happening,
    ) -> StepResult<G, D, bool> {
        let scene = Scene { other: Some(by), means: None };
        let dice =
            self.game.noted_modifier((self.state, self.driver), on, Number::CheckDice, scene);
        let pool = self.game.check_pool(self.state, on, stat.into(), dice);
        let roll = Roll { who: on, pool, why: Event { source, by, on, what }.into() };
        Ok(self.game.roll_check((self.state, self.driver), roll, stat.into())? > 0)
    }

    /// `condition`: as a turn ends.
    #[inline(never)]
    pub(crate) fn fade(&mut self, who: FighterId) {
        let mut next = 0;
        while let Some(id) = self.condition_from(who, next) {
            let condition = self.game.effects().condition(id);
            if condition.fades == Fades::TurnEnd {
                let left = self.state.counters.get(who, id.0.into()) - 1;
                self.state.counters.set(who, id.0.into(), left);
                if left == 0 {
                    self.note(condition.source, [who; 2], Happening::Ends(id));
                }
            }
            next = id.0 + 1;
        }
    }
}
