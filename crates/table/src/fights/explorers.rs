//! Exploring, when there are no turns and several people act at once.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError};

use fracas_engine::view::{FighterView, Prompt};
use fracas_engine::{FighterId, Side, Status};

use super::odds::OfferWithOdds;
use super::open_fight::OpenFight;
use crate::access::Seat;
use crate::error::{Error, Result};

/// The oldest of an audience's versions from which each hero may still be moved. One explorer's
/// move does not spoil another's, but a second tap, or a second window, must not move a hero twice.
#[derive(Default)]
pub(super) struct Freshness {
    all: u32,
    heroes: HashMap<FighterId, u32>,
}

impl Freshness {
    pub(super) fn from(version: u32) -> Self {
        Self { all: version, heroes: HashMap::new() }
    }

    pub(super) fn note(&mut self, hero: FighterId, version: u32) {
        self.heroes.insert(hero, version);
    }

    pub(super) fn admits(&self, hero: FighterId, version: u32) -> bool {
        version >= self.all && self.heroes.get(&hero).is_none_or(|&moved| version >= moved)
    }
}

impl OpenFight {
    pub(super) fn is_exploring(&self) -> bool {
        *self.fight.prompt() == Prompt::Exploring
    }

    /// The hero whose offers a seat is shown: the one `wanted` if it may move that, or else its first.
    pub(super) fn explorer(&self, seat: &Seat, wanted: Option<FighterId>) -> Option<FighterId> {
        if !self.is_exploring() {
            return None;
        }
        let can_go = |it: &&FighterView| {
            it.side == Side::Heroes && it.status == Status::Standing && self.obeys(it, seat)
        };
        let mut heroes = self.view_for(seat).fighters.iter().filter(can_go).map(|it| it.id);
        heroes.clone().find(|&id| Some(id) == wanted).or_else(|| heroes.next())
    }

    pub(super) fn explorers_offers(&self, hero: FighterId) -> Arc<[OfferWithOdds]> {
        let mut known = self.explorers_offers.lock().unwrap_or_else(PoisonError::into_inner);
        let work_out = || self.fight.explorers_offers(hero).into_iter().map(Into::into).collect();
        Arc::clone(known.entry(hero).or_insert_with(work_out))
    }

    pub(super) fn require_obeys(&self, id: FighterId, seat: &Seat) -> Result<()> {
        let fighter = self.fighter(seat, id)?;
        self.obeys(fighter, seat).then_some(()).ok_or_else(|| Error::not_yours(&fighter.name))
    }
}
