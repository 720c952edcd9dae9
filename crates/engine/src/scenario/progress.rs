//! What changes in a scenario.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use fracas_grid::{FighterId, OpenDoors, Square};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Scenario, ThingId};
use crate::setup::DoorState;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct DoorNow {
    pub(crate) state: DoorState,
    pub(crate) secret: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TrapState {
    #[default]
    Hidden,
    /// Players see it, and it is still set.
    Found,
    /// It does nothing more.
    Sprung,
}

/// What a challenge takes.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub successes: u8,
    /// The most allowed, of all who take part together.
    pub attempts: Option<u8>,
}

impl Goal {
    /// Whether it has been met or failed, or `None` while it is still open.
    #[inline]
    pub fn verdict(self, successes: u32, attempts: u32) -> Option<bool> {
        let met = successes >= self.successes.into();
        (met || self.attempts.is_some_and(|most| attempts >= most.into())).then_some(met)
    }
}

/// How a challenge stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Attempts {
    pub(crate) successes: u8,
    /// They are counted only if they are limited, so that a fight has finitely many states.
    pub(crate) attempts: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Holder {
    Fighter(FighterId),
    /// Without a map, all that is dropped lies on one square.
    Ground(Square),
}

#[derive(Debug, Default)]
pub(crate) struct Progress {
    pub(crate) rules: Arc<Scenario>,
    /// Rounds begun, up to the scenario's last.
    pub(crate) round: u16,
    pub(crate) is_exploring: bool,
    /// `delve`: tactics have found nothing left within reach.
    pub(crate) gave_up: bool,
    pub(crate) doors: Vec<DoorNow>,
    pub(crate) opened: Vec<bool>,
    pub(crate) pulled: Vec<bool>,
    pub(crate) traps: Vec<TrapState>,
    /// For each zone that a wave waits on, whether a hero has been in it.
    pub(crate) entered: Vec<bool>,
    pub(crate) challenges: Vec<Attempts>,
    /// For each objective, the rounds that count toward it.
    pub(crate) rounds_held: Vec<u16>,
    /// `posture`: by id, whether it has been drawn from its zone.
    pub(crate) provoked: Vec<bool>,
    /// `exploring`: by id, the squares that it is ahead of the rounds that have passed.
    pub(crate) travel: Vec<i8>,
    /// All that no game keeps count of, in order, and never with a quantity of 0.
    pub(crate) holdings: Vec<(Holder, ThingId, u16)>,

    // The rest is no part of what a state is.
    /// By id, where it stood before the step in hand, which is where its things fall.
    pub(crate) last_squares: Vec<Square>,
    /// The same of its life, which tells whether a guard has been hurt.
    pub(crate) last_lives: Vec<u32>,
    /// It was made or changed from outside the rules, so something may be due.
    pub(crate) is_unsettled: bool,
    /// The GM goes on with it after its ending.
    pub(crate) goes_on: bool,
}

impl Progress {
    pub(crate) fn new(rules: Scenario) -> Self {
        let fighters = rules.roles.len();
        let mut progress = Self {
            doors: rules.doors.iter().map(|it| it.start).collect(),
            opened: vec![false; rules.chests.len()],
            pulled: vec![false; rules.levers.len()],
            traps: vec![TrapState::Hidden; rules.traps.len()],
            entered: vec![false; rules.zones.len()],
            challenges: vec![Attempts::default(); rules.challenges.len()],
            rounds_held: vec![0; rules.objectives.len()],
            provoked: vec![false; fighters],
            travel: vec![0; fighters],
            last_squares: vec![Square::default(); fighters],
            last_lives: vec![0; fighters],
            is_unsettled: true,
            ..Self::default()
        };
        progress.rules = Arc::new(rules);
        progress
    }

    pub(crate) fn open_doors(&self) -> OpenDoors {
        (0..).zip(&self.doors).filter(|it| it.1.state == DoorState::Open).map(|it| it.0).collect()
    }

    /// Whether a challenge has been met or failed.
    pub(crate) fn verdict(&self, nth: u8) -> Option<bool> {
        let Attempts { successes, attempts } = self.challenges[usize::from(nth)];
        self.rules.challenges[usize::from(nth)].goal.verdict(successes.into(), attempts.into())
    }

    fn find(&self, holder: Holder, thing: ThingId) -> Result<usize, usize> {
        self.holdings.binary_search_by_key(&(holder, thing), |it| (it.0, it.1))
    }

    pub(crate) fn held(&self, holder: Holder, thing: ThingId) -> u16 {
        self.find(holder, thing).map_or(0, |at| self.holdings[at].2)
    }

    pub(crate) fn set_held(&mut self, holder: Holder, thing: ThingId, quantity: u16) {
        match self.find(holder, thing) {
            Ok(at) if quantity == 0 => _ = self.holdings.remove(at),
            Ok(at) => self.holdings[at].2 = quantity,
            Err(at) if quantity > 0 => self.holdings.insert(at, (holder, thing, quantity)),
            Err(_) => {}
        }
    }

    pub(crate) fn lay(&mut self, at: Square, thing: ThingId, quantity: u16) {
        let ground = Holder::Ground(at);
        self.set_held(ground, thing, self.held(ground, thing).saturating_add(quantity));
    }

    /// What lies on the ground, square by square.
    pub(crate) fn lying(&self) -> impl Iterator<Item = (Square, ThingId, u16)> + Clone {
        self.holdings.iter().filter_map(|&(holder, thing, quantity)| match holder {
            Holder::Ground(at) => Some((at, thing, quantity)),
            Holder::Fighter(_) => None,
        })
    }

    fn identity(&self) -> impl Eq + Hash {
        let map = (&self.doors, &self.opened, &self.pulled, &self.traps, &self.entered);
        let fighters = (&self.provoked, &self.travel, &self.holdings);
        let flags = (self.round, self.is_exploring, self.gave_up);
        (flags, map, &self.challenges, &self.rounds_held, fighters)
    }
}

impl Clone for Progress {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        // Threads share the rules, and would otherwise fight over their count.
        if !Arc::ptr_eq(&self.rules, &source.rules) {
            self.rules = Arc::clone(&source.rules);
        }
        (self.round, self.is_exploring, self.gave_up) =
            (source.round, source.is_exploring, source.gave_up);
        self.doors.clone_from(&source.doors);
        self.opened.clone_from(&source.opened);
        self.pulled.clone_from(&source.pulled);
        self.traps.clone_from(&source.traps);
        self.entered.clone_from(&source.entered);
        self.challenges.clone_from(&source.challenges);
        self.rounds_held.clone_from(&source.rounds_held);
        self.provoked.clone_from(&source.provoked);
        self.travel.clone_from(&source.travel);
        self.holdings.clone_from(&source.holdings);
        self.last_squares.clone_from(&source.last_squares);
        self.last_lives.clone_from(&source.last_lives);
        (self.is_unsettled, self.goes_on) = (source.is_unsettled, source.goes_on);
    }
}

impl PartialEq for Progress {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Progress {}

impl Hash for Progress {
    #[inline(never)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}
