//! A scenario's state with named fields, as the journal keeps it. It holds only what differs from the
//! encounter's start, so that the rest follows a change to the encounter.

use std::collections::{BTreeMap, BTreeSet};

use fracas_grid::FighterId;
use serde::{Deserialize, Serialize};

use crate::game::{Game, Situation, set_quantity};
use crate::scenario::{Attempts, DoorNow, Holder, ThingId, TrapState};
use crate::setup::{MAX_QUANTITY, is_default};
use crate::state::State;

/// Doors and objects go by their place in their list, and fighters by their ids.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(super) struct SavedScenario {
    #[serde(skip_serializing_if = "is_default")]
    pub(super) exploring: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) gave_up: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) doors: BTreeMap<usize, DoorNow>,
    #[serde(skip_serializing_if = "is_default")]
    opened: BTreeSet<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pulled: BTreeSet<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) traps: BTreeMap<usize, TrapState>,
    #[serde(skip_serializing_if = "is_default")]
    entered: BTreeSet<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) challenges: BTreeMap<usize, Attempts>,
    #[serde(skip_serializing_if = "is_default")]
    rounds_held: BTreeMap<usize, u16>,
    #[serde(skip_serializing_if = "is_default")]
    provoked: BTreeSet<usize>,
    #[serde(skip_serializing_if = "is_default")]
    travel: BTreeMap<usize, i8>,
    /// Who or what square has so many more of a thing than at the start.
    #[serde(skip_serializing_if = "is_default")]
    gained: Vec<(Holder, String, i32)>,
}

fn changed<T: Copy + Default + PartialEq>(list: &[T]) -> BTreeMap<usize, T> {
    list.iter().copied().enumerate().filter(|it| it.1 != T::default()).collect()
}

fn put<T: Copy>(list: &mut [T], changed: impl IntoIterator<Item = (usize, T)>) {
    for (nth, now) in changed {
        list.get_mut(nth).into_iter().for_each(|it| *it = now);
    }
}

impl SavedScenario {
    pub(super) fn of<G: Game>(game: &G, state: &State<G>) -> Self {
        let Some(situation @ Situation { progress, rules, .. }) = Situation::of(game, state) else {
            return Self::default();
        };
        let flags = |list| changed(list).into_keys().collect();
        let doors = progress.doors.iter().copied().enumerate();
        let mut gained = BTreeMap::<(Holder, ThingId), i32>::new();
        for (id, thing) in state.ids().flat_map(|id| rules.things.ids().map(move |it| (id, it))) {
            let start = rules.things.listing(id, thing).own.unwrap_or(0);
            let more = i32::from(situation.quantity(id, thing)) - i32::from(start);
            gained.extend((more != 0).then_some(((Holder::Fighter(id), thing), more)));
        }
        let lying =
            progress.lying().map(|it| (it, 1)).chain(rules.piles.iter().map(|&it| (it, -1)));
        for ((at, thing, quantity), sign) in lying {
            *gained.entry((Holder::Ground(at), thing)).or_default() += sign * i32::from(quantity);
        }
        let gained = gained.into_iter().filter(|it| it.1 != 0);
        Self {
            exploring: progress.is_exploring,
            gave_up: progress.gave_up,
            doors: doors.filter(|&(nth, now)| now != rules.doors[nth].start).collect(),
            opened: flags(&progress.opened),
            pulled: flags(&progress.pulled),
            traps: changed(&progress.traps),
            entered: flags(&progress.entered),
            challenges: changed(&progress.challenges),
            rounds_held: changed(&progress.rounds_held),
            provoked: flags(&progress.provoked),
            travel: changed(&progress.travel),
            gained: gained
                .map(|((holder, it), more)| (holder, rules.things.get(it).key.clone(), more))
                .collect(),
        }
    }

    /// For a fighter whose sheet now says all that it carries.
    pub(super) fn follow_sheet(&mut self, id: FighterId) {
        self.gained.retain(|it| it.0 != Holder::Fighter(id));
    }

    /// Lays it over an encounter's opening state, in a round.
    pub(super) fn restore<G: Game>(&self, game: &G, state: &mut State<G>, round: u32) {
        let Some(progress) = state.scenario.as_deref_mut() else { return };
        let flags = |set: &BTreeSet<usize>| set.clone().into_iter().map(|nth| (nth, true));
        progress.round = round.min(progress.rules.last_round.into()) as u16;
        progress.is_exploring = self.exploring && progress.rules.explores;
        progress.gave_up = self.gave_up;
        put(&mut progress.doors, self.doors.clone());
        put(&mut progress.opened, flags(&self.opened));
        put(&mut progress.pulled, flags(&self.pulled));
        put(&mut progress.traps, self.traps.clone());
        put(&mut progress.entered, flags(&self.entered));
        put(
            &mut progress.rounds_held,
            self.rounds_held.iter().map(|(&nth, &it)| (nth, it.min(1000))),
        );
        put(&mut progress.provoked, flags(&self.provoked));
        put(&mut progress.travel, self.travel.iter().map(|(&nth, &it)| (nth, it.clamp(-60, 90))));
        self.challenges.iter().for_each(|(&nth, &so_far)| state.set_attempts(nth, so_far));
        for (holder, key, more) in &self.gained {
            let Some(situation) = Situation::of(game, state) else { return };
            let Some(thing) = situation.rules.things.named(key) else { continue };
            let with_more =
                |had: u16, most: u16| more.saturating_add(had.into()).clamp(0, most.into()) as u16;
            match *holder {
                Holder::Fighter(id) if state.has(id) => {
                    let had = situation.quantity(id, thing);
                    let quantity = with_more(had, had.max(MAX_QUANTITY));
                    set_quantity(game, state, id, thing, quantity);
                }
                Holder::Ground(at)
                    if state.board.as_ref().is_none_or(|it| it.terrain().contains(at)) =>
                {
                    let quantity = with_more(situation.progress.held(*holder, thing), u16::MAX);
                    state.scenario.iter_mut().for_each(|it| it.set_held(*holder, thing, quantity));
                }
                Holder::Fighter(_) | Holder::Ground(_) => {}
            }
        }
        state.redraw_doors();
    }
}
