//! `door`, `object`, `things`, `search` and `attempt-cost`: playing an interaction.

use std::sync::Arc;

use fracas_grid::{FighterId, Footprint, Square};

use super::{ScenarioStep, set_quantity};
use crate::effects::Number;
use crate::game::{Driver, EffectRules, Game, Roll, Scene, StepResult, Triggers};
use crate::scenario::{DoorNow, Event, Happening, Holder, Interaction, ThingId, TrapState};
use crate::setup::DoorState;

/// `search`: how far away something can be found.
const SEARCH_RANGE: u8 = 2;

impl<G: Game, D: Driver<G>> ScenarioStep<'_, G, D> {
    pub(super) fn interact(
        &mut self,
        who: FighterId,
        interaction: Interaction,
        square: Option<Square>,
    ) -> StepResult<G, D> {
        match interaction {
            Interaction::Open(nth) => {
                let situation = self.situation();
                let is_locked =
                    situation.progress.doors[usize::from(nth)].state == DoorState::Locked;
                let key = situation.unlocking(who, situation.rules.doors[usize::from(nth)].lock);
                self.spend(who, key.ok().flatten().filter(|_| is_locked));
                self.note(who, Happening::Opens(nth));
                self.set_door(nth, DoorState::Open);
            }
            Interaction::Shut(nth) => {
                self.note(who, Happening::Shuts(nth));
                self.set_door(nth, DoorState::Closed);
            }
            Interaction::OpenChest(nth) => self.open_chest(who, nth),
            Interaction::Pull(nth) => self.pull(who, nth),
            Interaction::Read(nth) => self.note(who, Happening::Reads(nth)),
            Interaction::Attempt(nth) => {
                let stat = self.situation().rules.challenges[usize::from(nth)].stat;
                let successes = self.roll(who, stat, Happening::Attempts(nth))?;
                if successes > 0 {
                    self.note(who, Happening::Succeeds(successes as u8));
                }
                self.attempted(who, nth, successes)?;
            }
            Interaction::Search => self.search(who)?,
            Interaction::PickUp(thing) => {
                if let Some((at, quantity)) = self.situation().pile_of(who, thing) {
                    self.progress().set_held(Holder::Ground(at), thing, 0);
                    self.take(who, thing, quantity, at);
                }
            }
            Interaction::Give(thing, lot, to) => {
                let to = FighterId(to.into());
                let quantity = lot.of(self.situation().quantity(who, thing));
                self.note(who, Happening::Gives(thing, quantity, to));
                let situation = self.situation();
                let places = [who, to].map(|id| situation.rules.things.listing(id, thing).place);
                if let ([Some(from), Some(into)], 0) = (places, situation.quantity(to, thing)) {
                    self.game.hand_over(self.state, (who, from), (to, into));
                }
                self.add(who, thing, -i32::from(quantity));
                self.add(to, thing, quantity.into());
            }
            Interaction::Drop(thing, lot) => {
                self.drop(who, thing, lot.of(self.situation().quantity(who, thing)))
            }
            Interaction::Go => square.into_iter().for_each(|to| self.go(who, to)),
            Interaction::Linger => self.note(who, Happening::Lingers),
            Interaction::Stay if !self.state.is_exploring() => self.note(who, Happening::Stays),
            Interaction::Stay => {}
            Interaction::GiveUp => self.progress().gave_up = true,
        }
        Ok(())
    }

    fn roll(&mut self, who: FighterId, stat: usize, what: Happening) -> StepResult<G, D, u32> {
        let dice = self.game.noted_modifier(
            (self.state, self.driver),
            who,
            Number::CheckDice,
            Scene::default(),
        );
        let pool = self.game.check_pool(self.state, who, stat, dice);
        let roll = Roll { who, pool, why: Event { who, what }.into() };
        self.game.roll_check((self.state, self.driver), roll, stat)
    }

    fn set_door(&mut self, nth: u8, state: DoorState) {
        self.progress().doors[usize::from(nth)] = DoorNow { state, secret: false };
        self.state.redraw_doors();
    }

    fn add(&mut self, who: FighterId, thing: ThingId, more: i32) {
        let quantity = i32::from(self.situation().quantity(who, thing)) + more;
        set_quantity(self.game, self.state, who, thing, quantity.max(0) as u16);
    }

    fn spend(&mut self, who: FighterId, thing: Option<ThingId>) {
        if let Some(thing) = thing {
            self.note(who, Happening::Spends(thing));
            self.add(who, thing, -1);
        }
    }

    /// What there is no room for is left on a square.
    fn take(&mut self, who: FighterId, thing: ThingId, quantity: u16, at: Square) {
        let taken = quantity.min(self.situation().room_for(who, thing));
        if taken > 0 {
            self.note(who, Happening::Takes(thing, taken));
            self.add(who, thing, taken.into());
        }
        self.progress().lay(at, thing, quantity - taken);
    }

    pub(super) fn drop(&mut self, who: FighterId, thing: ThingId, quantity: u16) {
        self.note(who, Happening::Drops(thing, quantity));
        self.add(who, thing, -i32::from(quantity));
        let at = self.progress().last_squares[who.index()];
        self.progress().lay(at, thing, quantity);
    }

    fn open_chest(&mut self, who: FighterId, nth: u8) {
        self.spend(who, self.situation().unlocking_chest(who, nth).ok().flatten());
        self.note(who, Happening::OpensChest(nth));
        self.progress().opened[usize::from(nth)] = true;
        let (rules, at) =
            (Arc::clone(&self.progress().rules), self.progress().last_squares[who.index()]);
        for &(thing, quantity) in &rules.chests[usize::from(nth)].holds {
            self.take(who, thing, quantity, at);
        }
    }

    /// A door that began locked is locked again when it is shut, and stays open over anyone.
    fn pull(&mut self, who: FighterId, nth: u8) {
        self.note(who, Happening::Pulls(nth));
        self.progress().pulled[usize::from(nth)] = true;
        let rules = Arc::clone(&self.progress().rules);
        for &door in &rules.levers[usize::from(nth)].doors {
            let opens = self.progress().doors[usize::from(door)].state != DoorState::Open;
            let state = match rules.doors[usize::from(door)].start.state {
                _ if opens => DoorState::Open,
                _ if !self.situation().may_shut(door) => continue,
                DoorState::Locked => DoorState::Locked,
                DoorState::Open | DoorState::Closed => DoorState::Closed,
            };
            self.note(who, Happening::DoorMoves { opens });
            self.set_door(door, state);
        }
    }

    /// It is rolled whether or not there is anything to find, or the roll would say.
    fn search(&mut self, who: FighterId) -> StepResult<G, D> {
        let rules = Arc::clone(&self.progress().rules);
        let (succeeds, mut finds) =
            (self.roll(who, rules.search_stat, Happening::Searches)? > 0, false);
        if succeeds {
            self.note(who, Happening::LooksWell);
        }
        for (nth, door) in rules.doors.iter().enumerate().filter(|_| succeeds) {
            let is_near = |&at: &Square| {
                self.situation().is_within(who, SEARCH_RANGE - 1, Footprint { at, size: 1 })
            };
            if door.used_from.iter().any(is_near)
                && std::mem::take(&mut self.progress().doors[nth].secret)
            {
                self.note(who, Happening::FindsDoor);
                finds = true;
            }
        }
        for (nth, trap) in rules.traps.iter().enumerate().filter(|_| succeeds) {
            if self.progress().traps[nth] == TrapState::Hidden
                && self.situation().is_within(who, SEARCH_RANGE, trap.covers)
            {
                self.progress().traps[nth] = TrapState::Found;
                self.note(who, Happening::FindsTrap(nth as u8));
                finds = true;
            }
        }
        if !finds {
            self.note(who, Happening::FindsNothing);
        }
        Ok(())
    }

    pub(super) fn attempted(
        &mut self,
        who: FighterId,
        nth: u8,
        successes: u32,
    ) -> StepResult<G, D> {
        let rules = Arc::clone(&self.progress().rules);
        let challenge = &rules.challenges[usize::from(nth)];
        let so_far = &mut self.progress().challenges[usize::from(nth)];
        so_far.successes =
            (u32::from(so_far.successes) + successes).min(challenge.goal.successes.into()) as u8;
        so_far.attempts += u8::from(challenge.goal.attempts.is_some());
        let so_far = *so_far;
        self.note(who, Happening::Attempted(nth, so_far));

        let (source, conditions) = &self.game.effects().challenges[usize::from(nth)];
        let costs = challenge.takes.iter().zip(conditions);
        for (cost, &condition) in costs.filter(|it| successes == 0 || !it.0.on_failure) {
            self.spend(who, cost.item);
            let mut triggers = Triggers { game: self.game, state: self.state, driver: self.driver };
            if let Some((condition, severity)) = condition.filter(|_| triggers.state[who].stands())
            {
                triggers.inflict(*source, [who; 2], condition, severity);
            }
            if cost.life > 0 && triggers.state[who].stands() {
                triggers.damage(*source, [who; 2], cost.life.into())?;
            }
        }
        for (door, _) in (0..).zip(&rules.doors).filter(|it| it.1.lock.challenge == Some(nth)) {
            let progress = self.progress();
            if progress.verdict(nth) == Some(true)
                && progress.doors[usize::from(door)].state != DoorState::Open
            {
                self.note(who, Happening::DoorMoves { opens: true });
                self.set_door(door, DoorState::Open);
            }
        }
        Ok(())
    }
}
