//! What a record changed of the state and of the encounter, with nothing of the fighters that it
//! left alone.

use fracas_grid::FighterId;
use serde::{Deserialize, Serialize};

use super::fog::Known;
use super::saved_scenario::SavedScenario;
use super::snapshot::{EndingRule, FighterSnapshot, Progress, SavedAnswer, Snapshot};
use crate::encounter::SetupOf;
use crate::position::Position;
use crate::save::Save;
use crate::setup::{Entry, HasScenario, Setup, is_default};
use crate::state::{Stage, State};

pub(super) type DeltaOf<G> = Delta<<G as Save>::SavedFighter, <G as Save>::SavedShared>;

/// From one [`Snapshot`] to the next.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Delta<FighterState, SharedState> {
    round: u32,
    stage: Stage,
    turn: FighterId,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<Tail<FighterId>>,
    /// Each whole, in listed order.
    fighters: Vec<(FighterId, FighterSnapshot<FighterState>)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shared: Option<SharedState>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scenario: Option<SavedScenario>,
    #[serde(skip_serializing_if = "Option::is_none")]
    known: Option<Known>,
    #[serde(skip_serializing_if = "Option::is_none")]
    said: Option<Tail<SavedAnswer>>,
    #[serde(default, skip_serializing_if = "is_default")]
    verdict: EndingRule,
}

impl<FighterState, SharedState> Delta<FighterState, SharedState>
where
    FighterState: Clone + PartialEq,
    SharedState: Clone + PartialEq,
{
    pub(super) fn between(
        old: &Snapshot<FighterState, SharedState>,
        new: &Snapshot<FighterState, SharedState>,
    ) -> Self {
        let fighters = new.fighters.iter().enumerate();
        let touched = fighters.filter(|&(index, now)| old.fighters.get(index) != Some(now));
        Self {
            round: new.round,
            stage: new.stage,
            turn: new.turn,
            order: Tail::between(&old.order, &new.order),
            fighters: touched.map(|(index, now)| (FighterId::at(index), now.clone())).collect(),
            shared: (old.shared != new.shared).then(|| new.shared.clone()),
            scenario: (old.scenario != new.scenario).then(|| new.scenario.clone()),
            known: (old.progress.known != new.progress.known).then(|| new.progress.known.clone()),
            said: Tail::between(&old.progress.saved_answers, &new.progress.saved_answers),
            verdict: new.progress.ending_rule,
        }
    }

    /// The same as far as a position. `before` is the state that `old` is of, if that was in the same
    /// encounter, so that the fighters who are as they were need not be saved to be compared.
    pub(super) fn towards<G>(
        old: &Snapshot<FighterState, SharedState>,
        before: Option<&State<G>>,
        position: &Position<G>,
        progress: Progress,
    ) -> Self
    where
        G: Save<SavedFighter = FighterState, SavedShared = SharedState>,
    {
        let Position { game, state, .. } = position;
        let shares_all = before.is_some_and(|before| before.shared == state.shared);
        let left_alone = |id: FighterId| {
            before.zip(old.fighters.get(id.index())).is_some_and(|(before, saved)| {
                before[id] == state[id]
                    && before.counters.from(id, 0).eq(state.counters.from(id, 0))
                    && (shares_all || game.same_share(before, state, id))
                    && saved.is_placed_as(state.board.as_ref(), id)
            })
        };
        let rest = state.ids().filter(|&id| !left_alone(id));
        let rest = rest.map(|id| (id, FighterSnapshot::of(position, id)));
        let mut fighters: Vec<_> =
            rest.filter(|(id, now)| old.fighters.get(id.index()) != Some(now)).collect();
        fighters.shrink_to_fit();
        Self { fighters, ..Self::between(old, &Snapshot::without_fighters(position, progress)) }
    }

    pub(super) fn apply(&self, snapshot: &mut Snapshot<FighterState, SharedState>) {
        (snapshot.round, snapshot.stage, snapshot.turn) = (self.round, self.stage, self.turn);
        self.order.iter().for_each(|tail| tail.apply(&mut snapshot.order));
        put(&mut snapshot.fighters, &self.fighters);
        self.shared.iter().for_each(|shared| snapshot.shared.clone_from(shared));
        self.scenario.iter().for_each(|scenario| snapshot.scenario.clone_from(scenario));
        self.known.iter().for_each(|known| snapshot.progress.known.clone_from(known));
        self.said.iter().for_each(|tail| tail.apply(&mut snapshot.progress.saved_answers));
        snapshot.progress.ending_rule = self.verdict;
    }
}

/// A list's new end.
#[derive(Debug, Serialize, Deserialize)]
struct Tail<T> {
    keep: usize,
    then: Vec<T>,
}

impl<T: Clone + PartialEq> Tail<T> {
    fn between(old: &[T], new: &[T]) -> Option<Self> {
        let keep = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        (keep < old.len().max(new.len())).then(|| Self { keep, then: new[keep..].to_vec() })
    }

    fn apply(&self, list: &mut Vec<T>) {
        list.truncate(self.keep);
        list.extend_from_slice(&self.then);
    }
}

/// From one setup to the next, which has lost no fighter.
#[derive(Debug, Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Revision<G: Save> {
    /// The setup without its fighters, if any of that is new.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    terms: Option<SetupOf<G>>,
    /// The entries that are not given here lose their `at`.
    #[serde(default, skip_serializing_if = "is_default")]
    unplaced: bool,
    fighters: Vec<(FighterId, Entry<G::Sheet>)>,
}

impl<G: Save> Revision<G> {
    pub(super) fn between(old: &SetupOf<G>, new: &SetupOf<G>) -> Self {
        let mut both = old.fighters.iter().zip(&new.fighters);
        let unplaced = both.any(|(old, new)| old.at.is_some() && new.at.is_none());
        let kept =
            |old: &Entry<G::Sheet>| Entry { at: old.at.filter(|_| !unplaced), ..old.clone() };
        let untouched = |index, now| old.fighters.get(index).is_some_and(|it| same(&kept(it), now));
        let touched = new.fighters.iter().enumerate().filter(|&(at, now)| !untouched(at, now));
        Self {
            terms: Some(terms(new)).filter(|now| !same(now, &terms(old))),
            unplaced,
            fighters: touched.map(|(index, now)| (FighterId::at(index), now.clone())).collect(),
        }
    }

    pub(super) fn apply(&self, setup: &mut SetupOf<G>) {
        if let Some(terms) = &self.terms {
            *setup = Setup { fighters: std::mem::take(&mut setup.fighters), ..terms.clone() };
        }
        if self.unplaced {
            setup.fighters.iter_mut().for_each(|entry| entry.at = None);
        }
        put(&mut setup.fighters, &self.fighters);
    }
}

fn terms<Terms: Clone, Sheet: HasScenario>(setup: &Setup<Terms, Sheet>) -> Setup<Terms, Sheet> {
    Setup {
        name: setup.name.clone(),
        description: setup.description.clone(),
        tactics: setup.tactics,
        map: setup.map.clone(),
        ground: setup.ground,
        terms: setup.terms.clone(),
        scenario: setup.scenario.clone(),
        conditions: setup.conditions.clone(),
        fighters: Vec::new(),
    }
}

/// As they would be stored, since a game's sheets need not be comparable.
fn same<T: Serialize>(one: &T, other: &T) -> bool {
    serde_json::to_vec(one).ok() == serde_json::to_vec(other).ok()
}

/// Replaces those that the list has, and adds the rest.
fn put<T: Clone>(list: &mut Vec<T>, changed: &[(FighterId, T)]) {
    for (id, now) in changed {
        match list.get_mut(id.index()) {
            Some(before) => before.clone_from(now),
            None => list.push(now.clone()),
        }
    }
}
