//! Which interactions there are for a fighter, and why one may not be done.

use fracas_grid::{FighterId, Footprint, Square};

use super::situation::{MAX_GO, Situation};
use crate::game::{EffectRules, Game};
use crate::scenario::{Hindrance, Interaction, Lock, Lot, ThingId};
use crate::setup::{DoorState, Place, Side};

type Legality = Result<(), Hindrance>;

fn require(holds: bool, hindrance: Hindrance) -> Legality {
    if holds { Ok(()) } else { Err(hindrance) }
}

impl<G: Game> Situation<'_, G> {
    /// Only what is within reach is listed, so that the list tells of nothing that is unseen.
    pub(super) fn each_interaction(self, who: FighterId, each: &mut dyn FnMut(Interaction)) {
        let rules = self.rules;
        let all =
            |count: usize, interaction: fn(u8) -> Interaction| (0..count as u8).map(interaction);
        let fixtures = all(rules.doors.len(), Interaction::Open)
            .chain(all(rules.doors.len(), Interaction::Shut))
            .chain(all(rules.chests.len(), Interaction::OpenChest))
            .chain(all(rules.levers.len(), Interaction::Pull))
            .chain(all(rules.signs.len(), Interaction::Read))
            .chain(all(rules.challenges.len(), Interaction::Attempt));
        let handing = self.carried(who).flat_map(|(thing, quantity)| {
            Lot::each(quantity).flat_map(move |lot| {
                let allies = self.allies(who).filter_map(|id| u8::try_from(id.0).ok());
                let gifts = allies.map(move |to| Interaction::Give(thing, lot, to));
                gifts.chain([Interaction::Drop(thing, lot)])
            })
        });
        let rest =
            [Interaction::Search, Interaction::Linger, Interaction::Stay, Interaction::GiveUp];
        let picking = rules.things.ids().map(Interaction::PickUp);
        let listed =
            [Interaction::Go].into_iter().chain(fixtures).chain(picking).chain(handing).chain(rest);
        listed.filter(|&it| self.is_at_hand(who, it)).for_each(each);
    }

    pub(super) fn is_at_hand(self, who: FighterId, interaction: Interaction) -> bool {
        let Self { state, progress, rules, .. } = self;
        let at = usize::from;
        let has =
            |thing, lot: Lot| self.carried(who).any(|it| it.0 == thing && it.1 >= lot.of(it.1));
        match interaction {
            Interaction::Open(nth) | Interaction::Shut(nth) => {
                let door = progress.doors[at(nth)];
                (door.state == DoorState::Open) == (interaction == Interaction::Shut(nth))
                    && !door.secret
                    && self.is_on(who, &rules.doors[at(nth)].used_from)
            }
            Interaction::OpenChest(nth) => {
                !progress.opened[at(nth)]
                    && self.is_on(who, &rules.chests[at(nth)].fixture.used_from)
            }
            Interaction::Pull(nth) => self.is_on(who, &rules.levers[at(nth)].fixture.used_from),
            Interaction::Read(nth) => self.is_on(who, &rules.signs[at(nth)].fixture.used_from),
            Interaction::Attempt(nth) => {
                at(nth) < rules.challenges.len()
                    && self
                        .places_for(nth)
                        .any(|it| it.is_none_or(|squares| self.is_on(who, squares)))
            }
            Interaction::Search => {
                let has_secrets =
                    !rules.traps.is_empty() || rules.doors.iter().any(|it| it.start.secret);
                rules.explores && (rules.is_delve || has_secrets) && state[who].side == Side::Heroes
            }
            Interaction::PickUp(thing) => self.pile_of(who, thing).is_some(),
            Interaction::Give(thing, lot, to) => {
                let to = FighterId(to.into());
                let is_near = self.board().is_none_or(|board| board.in_range(who, to, 1));
                to != who && is_near && self.allies(who).any(|it| it == to) && has(thing, lot)
            }
            Interaction::Drop(thing, lot) => has(thing, lot),
            Interaction::Go | Interaction::Linger => progress.is_exploring,
            Interaction::Stay => rules.guides_tactics && self.enemies(who).next().is_none(),
            Interaction::GiveUp => {
                rules.guides_tactics
                    && (self.enemies(who).next().is_none() || self.is_a_standstill())
            }
        }
    }

    pub(super) fn check(self, who: FighterId, interaction: Interaction) -> Legality {
        let Self { game, state, progress, rules } = self;
        require(self.is_at_hand(who, interaction), Hindrance::OutOfReach)?;
        let is_waiting = interaction.is_idle() || interaction == Interaction::Linger;
        let is_helpless =
            progress.is_exploring && game.forbidder(state, who, |it| it == "turn").is_some();
        require(is_waiting || !is_helpless, Hindrance::CannotAct)?;
        let (at, is_in_hand) = (usize::from, |thing| {
            let place = rules.things.listing(who, thing).place;
            place.is_some_and(|it| matches!(it, Place::Weapon { .. }) && game.holds(state, who, it))
        });
        match interaction {
            Interaction::Open(nth) if progress.doors[at(nth)].state == DoorState::Locked => {
                self.unlocking(who, rules.doors[at(nth)].lock).map(drop)
            }
            Interaction::Shut(nth) => require(self.may_shut(nth), Hindrance::InTheDoorway),
            Interaction::OpenChest(nth) => self.unlocking_chest(who, nth).map(drop),
            Interaction::Attempt(nth) => {
                require(progress.verdict(nth).is_none(), Hindrance::Over)?;
                self.lacks_for(who, nth).map_or(Ok(()), |thing| Err(Hindrance::Lacks(thing)))
            }
            Interaction::PickUp(thing) => require(self.room_for(who, thing) > 0, Hindrance::NoRoom),
            Interaction::Give(thing, lot, to) => {
                let to = FighterId(to.into());
                require(!is_in_hand(thing), Hindrance::InHand)?;
                require(
                    self.room_for(to, thing) >= lot.of(self.quantity(who, thing)),
                    Hindrance::NoRoom,
                )
            }
            Interaction::Drop(thing, _) => require(!is_in_hand(thing), Hindrance::InHand),
            Interaction::Go => {
                let can_move = game.pace(state, who) > 0
                    && self.mover(who).is_some_and(|it| it.can_move(MAX_GO));
                require(can_move, Hindrance::CannotMove)
            }
            Interaction::GiveUp => require(!self.time_will_tell(), Hindrance::OutOfReach),
            Interaction::Open(_)
            | Interaction::Pull(_)
            | Interaction::Read(_)
            | Interaction::Search
            | Interaction::Linger
            | Interaction::Stay => Ok(()),
        }
    }

    /// `door`: the key that has to be spent on a lock, if one has.
    pub(super) fn unlocking(
        self,
        who: FighterId,
        lock: Lock,
    ) -> Result<Option<ThingId>, Hindrance> {
        let Lock { key, challenge } = lock;
        if challenge.is_some_and(|nth| self.progress.verdict(nth) == Some(true)) {
            return Ok(None);
        }
        key.filter(|&it| self.quantity(who, it) > 0)
            .map(Some)
            .ok_or(Hindrance::Locked { key, challenge })
    }

    pub(super) fn unlocking_chest(
        self,
        who: FighterId,
        nth: u8,
    ) -> Result<Option<ThingId>, Hindrance> {
        let lock = self.rules.chests[usize::from(nth)].lock;
        if lock.key.is_none() && lock.challenge.is_none() {
            Ok(None)
        } else {
            self.unlocking(who, lock)
        }
    }

    /// Whether everyone could still stand where they do.
    pub(super) fn may_shut(self, door: u8) -> bool {
        let open = (0..).zip(&self.progress.doors).filter(|it| it.1.state == DoorState::Open);
        let terrain = self.rules.terrain(open.map(|it| it.0).filter(|&it| it != door).collect());
        self.board().zip(terrain).is_some_and(|(board, terrain)| {
            let on_board = self.state.ids().filter(|&id| !self.state[id].status.is_secret());
            on_board.flat_map(|id| board.figures(id)).all(|it| !terrain.is_split(it))
        })
    }

    /// `attempt-cost`: an item that a challenge takes, and that it does not have.
    pub(super) fn lacks_for(self, who: FighterId, challenge: u8) -> Option<ThingId> {
        let takes = &self.rules.challenges[usize::from(challenge)].takes;
        takes.iter().filter_map(|it| it.item).find(|&it| self.quantity(who, it) == 0)
    }

    /// Some of a thing that lies within its reach.
    pub(super) fn pile_of(self, who: FighterId, thing: ThingId) -> Option<(Square, u16)> {
        let mut piles = self.progress.lying().filter(|it| it.1 == thing).map(|it| (it.0, it.2));
        piles.find(|&(at, _)| self.is_within(who, 1, Footprint { at, size: 1 }))
    }
}
