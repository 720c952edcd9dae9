//! `trait`, `test` and `aura`: the effects that apply to a fighter as things stand.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use fracas_grid::{FighterId, Footprint, Gait};

use super::Scene;
use crate::counters::Slot;
use crate::effects::{
    ConditionId, Does, Effects, Event, Happening, Number, Record, SourceId, Test, Topics, slot,
};
use crate::game::Game;
use crate::setup::{Grant, Whom};
use crate::state::State;

/// An effect that someone has.
#[derive(Clone, Copy)]
pub(crate) struct Held<'a> {
    pub(crate) index: u16,
    pub(crate) record: &'a Record,
    pub(crate) holder: FighterId,
    pub(crate) severity: u8,
}

pub(crate) struct Standing<'a, G: Game> {
    game: &'a G,
    state: &'a State<G>,
    effects: &'a Effects,
}

type Compiled = Does<Option<ConditionId>>;

impl<'a, G: Game> Standing<'a, G> {
    #[inline]
    pub(crate) fn new(game: &'a G, state: &'a State<G>) -> Self {
        Self { game, state, effects: game.effects() }
    }

    /// A fighter's conditions with their severities, in the order of their names.
    #[inline]
    pub(crate) fn conditions(
        &self,
        id: FighterId,
    ) -> impl Iterator<Item = (ConditionId, u8)> + use<'a, G> {
        let counters = self.state.counters.from(id, 0).take_while(|it| it.0 < slot::GROUNDED);
        counters.map(|(slot, severity)| (ConditionId(slot as u8), severity))
    }

    /// Whether a fighter has any effect of some topics, be it held or not.
    #[inline]
    pub(crate) fn has_any(&self, id: FighterId, topics: Topics) -> bool {
        self.effects.holders[self.game.model(self.state, id).index()].topics.meet(topics)
            || self.conditions(id).any(|it| self.effects.condition(it.0).topics.meet(topics))
    }

    /// A fighter's effects of some topics, in the order in which they run.
    fn held(
        &self,
        holder: FighterId,
        topics: Topics,
    ) -> impl Iterator<Item = Held<'a>> + use<'a, G> {
        let Self { game, state, effects } = *self;
        let own = &effects.holders[game.model(state, holder).index()];
        let record = move |index: u16| &effects.records[usize::from(index)];
        let of_traits = if own.topics.meet(topics) { &own.records[..] } else { &[] };
        let of_traits = of_traits
            .iter()
            .filter(move |it| record(it.0).topic.meet(topics) && game.holds(state, holder, it.1));
        let conditions =
            self.conditions(holder).filter(move |it| effects.condition(it.0).topics.meet(topics));
        let of_conditions = conditions.flat_map(move |(id, severity)| {
            let records = effects.source(effects.condition(id).source).records.clone();
            records.filter(move |&it| record(it).topic.meet(topics)).map(move |it| (it, severity))
        });
        let all = of_traits.map(|it| (it.0, 1)).chain(of_conditions);
        all.map(move |(index, severity)| Held { index, record: record(index), holder, severity })
    }

    /// Visits the standing effects of some topics that apply to a fighter.
    fn each<B>(
        &self,
        who: FighterId,
        (topics, scene): (Topics, Scene),
        mut visit: impl FnMut(Held) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let applies = |it: &Held| it.record.on == Whom::Holder && self.passes(it, scene);
        self.held(who, topics).filter(applies).try_for_each(&mut visit)?;
        if !self.effects.auras.meet(topics) {
            return ControlFlow::Continue(());
        }
        let lent = self.state.counters.from(who, slot::AURAS).map(|(slot, severity)| {
            let index = slot - slot::AURAS;
            Held { index, record: &self.effects.records[usize::from(index)], holder: who, severity }
        });
        let auras =
            self.reaching(who, topics, scene).chain(lent.filter(|it| it.record.topic.meet(topics)));
        // To an aura, the other party is the opponent of whomever it is on, or else that fighter.
        let passes = |it: &Held| {
            let other = scene.other.filter(|&other| other != it.holder).unwrap_or(who);
            self.passes(it, Scene { other: Some(other), ..scene })
        };
        let mut counted = ArrayVec::<Slot, 16>::new();
        for aura in auras.filter(passes) {
            if !(aura.record.once && counted.contains(&aura.index)) {
                _ = aura.record.once.then(|| counted.try_push(aura.index));
                visit(aura)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// `aura`: others' effects of some topics that take in a fighter, whether or not their tests pass.
    pub(super) fn reaching(
        &self,
        who: FighterId,
        topics: Topics,
        scene: Scene,
    ) -> impl Iterator<Item = Held<'a>> + use<'a, '_, G> {
        let (holders, other) =
            (self.state.standing().map(|it| it.0).filter(move |&id| id != who), scene.other);
        let auras = holders.flat_map(move |id| self.held(id, topics));
        auras.filter(move |it| {
            self.covers(it, ((other == Some(it.holder)).then_some(who), None), who)
        })
    }

    /// `trigger`: whether an effect's `on` and `within` take in someone other than its holder. One who
    /// has fallen reaches from the `place` where it did.
    pub(super) fn covers(
        &self,
        &Held { record, holder, .. }: &Held,
        (other, place): (Option<FighterId>, Option<Footprint>),
        id: FighterId,
    ) -> bool {
        let is_meant = match record.on {
            Whom::Holder => false,
            Whom::Other => other == Some(id),
            Whom::Allies => !self.game.is_hostile(self.state, holder, id),
            Whom::Enemies => self.game.is_hostile(self.state, holder, id),
            Whom::Everyone => true,
        };
        let board = self.state.board.as_ref().filter(|_| record.within < u8::MAX);
        is_meant
            && id != holder
            && board.is_none_or(|board| match place {
                Some(place) => board.reaches(place, id, record.within),
                None => board.in_range(holder, id, record.within),
            })
    }

    /// `test`
    pub(super) fn passes(&self, &Held { record, holder, .. }: &Held, scene: Scene) -> bool {
        let hold = |tests: &[Test]| tests.iter().all(|it| self.holds(it, holder, scene));
        hold(&record.only_if) && (record.unless.is_empty() || !hold(&record.unless))
    }

    fn holds(&self, test: &Test, holder: FighterId, Scene { other, means }: Scene) -> bool {
        let has = |id, condition: Option<ConditionId>| {
            condition.is_some_and(|it| self.state.counters.get(id, it.0.into()) > 0)
        };
        match *test {
            Test::LifeAtMost(most) => self.game.life(self.state, holder) <= most,
            Test::Has(condition) => has(holder, condition),
            Test::OtherHas(condition) => other.is_some_and(|other| has(other, condition)),
            Test::Tag(ref wanted) => {
                let is_it =
                    |tag: &String| tag.chars().flat_map(char::to_lowercase).eq(wanted.chars());
                means.is_some_and(|it| it.tags.iter().any(is_it))
            }
            Test::Melee(wanted) => means.is_some_and(|it| (it.range == 1) == wanted),
            Test::AllyAdjacent(wanted) => self.is_flanking(holder, other) == wanted,
            Test::OnMap(wanted) => self.state.board.is_some() == wanted,
        }
    }

    pub(super) fn is_flanking(&self, holder: FighterId, other: Option<FighterId>) -> bool {
        let Self { game, state, .. } = *self;
        let is_beside = |id| match &state.board {
            Some(board) => other.is_some_and(|other| other != id && board.in_range(id, other, 1)),
            None => true,
        };
        let mut allies = state
            .standing()
            .map(|it| it.0)
            .filter(|&id| id != holder && !game.is_hostile(state, holder, id));
        state.counters.get(holder, slot::FLANKING) > 0 || allies.any(is_beside)
    }

    #[inline(never)]
    pub(super) fn modifier(
        &self,
        who: FighterId,
        number: Number,
        scene: Scene,
        mut note: impl FnMut(Event),
    ) -> i32 {
        let mut sum = 0;
        _ = self.each::<()>(who, (Topics::number(number), scene), |it| {
            if let Does::Change(_, by) = it.record.does {
                let by = by.of(it.severity, 0);
                sum += by;
                note(Event {
                    source: it.record.source,
                    by: it.holder,
                    on: who,
                    what: Happening::Changes(number, by as i16),
                });
            }
            ControlFlow::Continue(())
        });
        sum
    }

    /// The source of the first effect on a fighter that does what is `wanted`.
    #[inline(never)]
    pub(crate) fn find(
        &self,
        who: FighterId,
        topics: Topics,
        wanted: &dyn Fn(Compiled) -> bool,
    ) -> Option<SourceId> {
        let visit = |it: Held| match wanted(it.record.does) {
            true => ControlFlow::Break(it.record.source),
            false => ControlFlow::Continue(()),
        };
        self.each(who, (topics, Scene::default()), visit).break_value()
    }

    #[inline(never)]
    pub(super) fn gait(&self, who: FighterId) -> Gait {
        match [Grant::Flying, Grant::Swimming]
            .map(|it| self.find(who, Topics::grant(it), &|_| true).is_some())
        {
            [false, false] => Gait::Walking,
            [false, true] => Gait::Swimming,
            [true, false] => Gait::Flying,
            [true, true] => Gait::FlyingAndSwimming,
        }
    }
}
