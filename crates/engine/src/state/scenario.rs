//! What a game's rules and tactics need to know of a scenario.

use fracas_grid::FighterId;

use super::{State, StateParts, Status};
use crate::scenario::{Arrival, Attempts, Holder, Interaction, Role, Scenario, TrapState};
use crate::setup::{DoorState, Place, Side};

impl<G: StateParts> State<G> {
    #[inline(always)]
    pub fn has_scenario(&self) -> bool {
        if self.scenario.is_some() {
            // Or the compiler lays the plain path out as the rare one.
            std::hint::cold_path();
        }
        self.scenario.is_some()
    }

    #[inline]
    pub fn scenario(&self) -> Option<&Scenario> {
        self.scenario.as_ref().map(|it| &*it.rules)
    }

    #[inline]
    pub fn is_exploring(&self) -> bool {
        self.scenario.as_ref().is_some_and(|it| it.is_exploring)
    }

    /// Whether an interaction takes none of a turn's means.
    #[inline]
    pub fn is_free(&self, interaction: Interaction) -> bool {
        self.is_exploring() || interaction.is_idle()
    }

    pub(crate) fn role(&self, id: FighterId) -> Option<&Role> {
        self.scenario().map(|it| &it.roles[id.index()])
    }

    /// Whether a fighter has a place in the order that is being settled. The unaware come last.
    pub fn is_in_the_order(&self, id: FighterId) -> bool {
        self[id].status.is_present() && self[id].status != Status::Unaware
    }

    /// `wave`
    pub fn may_be_surprised(&self, id: FighterId) -> bool {
        self.is_in_the_order(id) && self.role(id).is_none_or(|it| it.arrival.is_none())
    }

    pub(crate) fn status_on_arrival(&self, id: FighterId) -> Status {
        if self.role(id).is_some_and(|it| it.unaware) { Status::Unaware } else { Status::Standing }
    }

    /// `things`: false for a weapon that has a place on a sheet, but has yet to be found.
    #[inline]
    pub fn has_weapon(&self, who: FighterId, nth: u8) -> bool {
        self.scenario.as_ref().is_none_or(|progress| {
            let things = &progress.rules.things;
            let is_lent =
                |&it: &_| things.listing(who, it).place == Some(Place::Weapon { kind: 0, nth });
            things.ids().find(is_lent).is_none_or(|it| progress.held(Holder::Fighter(who), it) > 0)
        })
    }

    /// Whether it matters which squares a move crosses.
    #[inline]
    pub fn has_tripwires(&self) -> bool {
        self.scenario.as_ref().is_some_and(|it| {
            it.traps.iter().any(|&trap| trap != TrapState::Sprung)
                || self.awaited_zones().next().is_some()
        })
    }

    fn awaited(&self) -> impl Iterator<Item = (FighterId, Arrival)> + Clone {
        let waiting = self.ids().filter(|&id| self[id].status == Status::Awaited);
        waiting.filter_map(|id| Some((id, self.role(id)?.arrival?)))
    }

    /// Those that no hero has entered, and that a wave waits on.
    pub(crate) fn awaited_zones(&self) -> impl Iterator<Item = u8> {
        let zones = self
            .awaited()
            .filter_map(|it| if let Arrival::Zone(zone) = it.1 { Some(zone) } else { None });
        zones.filter(|&zone| !self.is_due(Arrival::Zone(zone)))
    }

    /// `wave`: the first whose time has come.
    pub(crate) fn next_to_arrive(&self) -> Option<FighterId> {
        self.awaited().find(|it| self.is_due(it.1)).map(|it| it.0)
    }

    /// `wave`: whether a side has someone who is sure to come.
    pub(crate) fn expects_a_wave(&self, side: Side) -> bool {
        let mut own = self.awaited().filter(|it| self[it.0].side == side);
        own.any(|(_, arrival)| matches!(arrival, Arrival::Round(_)) || self.is_due(arrival))
    }

    fn is_due(&self, arrival: Arrival) -> bool {
        self.scenario.as_ref().is_some_and(|progress| match arrival {
            Arrival::Round(round) => progress.round >= round,
            Arrival::Door(door) => progress.doors[usize::from(door)].state == DoorState::Open,
            Arrival::Zone(zone) => progress.entered[usize::from(zone)],
            Arrival::Fall(id) => self[id].status.has_fallen(),
        })
    }

    /// `posture`: the zone that a fighter is keeping to.
    pub(crate) fn post(&self, id: FighterId) -> Option<u8> {
        let progress = self.scenario.as_ref()?;
        let role = progress.rules.roles[id.index()];
        role.guards.filter(|_| !progress.provoked[id.index()] && self[id].side == role.side)
    }

    /// Sets how a challenge stands, within its bounds.
    pub fn set_attempts(&mut self, nth: usize, so_far: Attempts) {
        let Some(progress) = self.scenario.as_deref_mut() else { return };
        if let Some(challenge) = progress.rules.challenges.get(nth) {
            let successes = so_far.successes.min(challenge.goal.successes);
            progress.challenges[nth] = Attempts { successes, ..so_far };
        }
    }

    /// Brings the board up to date with the doors.
    pub(crate) fn redraw_doors(&mut self) {
        if let (Some(board), Some(progress)) = (&mut self.board, &self.scenario)
            && let Some(terrain) = progress.rules.terrain(progress.open_doors())
        {
            board.set_terrain(terrain);
        }
    }
}
