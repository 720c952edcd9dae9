//! `acid.control` and `acid.rampage`

use arrayvec::ArrayVec;
use fracas_dice::{Pass, Pool};
use fracas_engine::effects::Number;
use fracas_engine::{
    Driver, EffectRules, FighterId, MAX_FIGHTERS, Pick, Resist, Roll, Scene, Side, Status,
    StepResult,
};
use fracas_grid::Order;

use super::action::Action;
use super::event::Event;
use super::item_dice::Aid;
use super::mob::AttackWith;
use super::power::Power;
use super::sheet::ReservedFor;
use super::state::{FighterState, Mind, Troop};
use super::turn::Step;
use super::{AcidAge, State};

impl AcidAge {
    /// The side that it began on. A stray's is that of the mob that it left.
    pub(super) fn home_side(&self, state: &State, id: FighterId) -> Side {
        let home = if self.profile(id).room == Some(ReservedFor::Stray) {
            self.mob_left_by(state, id)
        } else {
            id
        };
        self.roster.member(home).side
    }

    pub(super) fn mob_left_by(&self, state: &State, stray: FighterId) -> FighterId {
        let kind = usize::from(self.troops(state, stray)[0].kind);
        FighterId::at(self.profiles.partition_point(|profile| profile.troops.end <= kind))
    }

    pub(super) fn spare_stray(&self, state: &State) -> Option<FighterId> {
        self.reserved(ReservedFor::Stray).find(|&id| state[id].status == Status::Absent)
    }

    /// The most Willpower that a use can leave its target with, if it gives and does not drain.
    pub(super) fn gift(
        &self,
        state: &State,
        by: FighterId,
        on: FighterId,
        power: &Power,
    ) -> Option<u8> {
        let gives = [Mind::Rampaging, Mind::Controlled(by)].contains(&state[on].mind);
        gives.then(|| power.level.min(self.first(state, on).willpower))
    }
}

impl<D: Driver<AcidAge>> Step<'_, D> {
    /// Whether any success got through.
    pub(super) fn control(
        &mut self,
        (roll, aid): (Roll<AcidAge>, Option<Aid>),
        on: FighterId,
        power: &Power,
    ) -> StepResult<AcidAge, D, bool> {
        let (by, morale) = (roll.who, self.morale(on));
        self.mark_paid(by, on);
        let resist =
            Resist { who: on, bar: morale, why: Event::ResistsControl { who: on, morale } };
        let left = match aid {
            None => self.driver.roll_against(roll, resist)?,
            Some(_) => resist.apart(roll.pool, self.roll_aided(roll, aid)?, self.driver)?,
        };
        let left = left.min(255) as u8;
        if left == 0 {
            return Ok(false);
        }
        if let Some(most) = self.game.gift(self.state, by, on, power) {
            let own = &mut self.state[on];
            own.willpower = own.willpower.saturating_add(left).min(most);
            own.mind = Mind::Controlled(by);
            self.driver.note(Event::Controlled { by, on, willpower: own.willpower });
            self.state.set_side(on, self.state[by].side);
        } else {
            self.drain(by, on, left);
        }
        Ok(true)
    }

    fn morale(&mut self, who: FighterId) -> u8 {
        self.game.noted_modifier((self.state, self.driver), who, Number::Morale, Scene::default());
        self.game.morale(self.state, who)
    }

    fn mark_paid(&mut self, by: FighterId, on: FighterId) {
        if let Some(start) = self.game.profile(by).paid {
            self.state.shared.paid[start + on.index()] = true;
        }
    }

    fn drain(&mut self, by: FighterId, on: FighterId, amount: u8) {
        let own = &mut self.state[on];
        let amount = amount.min(own.willpower);
        own.willpower -= amount;
        let left = own.willpower;
        if amount > 0 {
            self.driver.note(Event::Drained { by, on, amount, left });
        }
        match (left, self.game.profile(on).is_mob) {
            (0, false) => self.break_loose(by, on),
            (0, true) => self.stray(by, on),
            _ => {}
        }
    }

    pub(super) fn break_loose(&mut self, by: FighterId, who: FighterId) {
        let own = &mut self.state[who];
        (own.mind, own.willpower, own.straining) = (Mind::Rampaging, 0, false);
        // It has no allies to defend or to defend it, but goes on defending itself.
        for id in self.state.ids() {
            self.state[id].guarding.take_if(|ward| (id == who) != (*ward == who));
        }
        self.state.set_side(who, self.game.home_side(self.state, who));
        self.driver.note(Event::Rampages { by, who });
        self.release(who);
    }

    /// A mob's first figure leaves it, rampaging.
    fn stray(&mut self, by: FighterId, mob: FighterId) {
        let game = self.game;
        let Some(stray) = game.spare_stray(self.state) else { return };
        let front = game.front(self.state, mob);
        let troops = &mut self.state.shared.troops;
        troops[game.profile(stray).troops.start] = Troop { alive: 1, fled: 0, ..troops[front] };
        (troops[front].alive, troops[front].wounds) = (troops[front].alive - 1, 0);
        if let Some(board) = &mut self.state.board {
            let at = board.remove(mob, 0);
            board.insert(stray, 0, at);
        }
        self.state[stray].own = FighterState {
            figures: 1,
            in_hand: self.state[mob].in_hand,
            guarding: (self.state[mob].guarding == Some(mob)).then_some(stray),
            ..FighterState::default()
        };
        self.state.set_status(stray, Status::Standing);
        self.state.seat_after(stray, mob);
        self.mark_paid(by, stray);
        self.break_loose(by, stray);

        let willpower = game.first(self.state, mob).willpower;
        let own = &mut self.state[mob];
        (own.figures, own.willpower) = (own.figures - 1, willpower);
        own.fresh = own.fresh.min(own.figures.min(255) as u8);
        if own.figures == 0 {
            self.retire(mob, Status::Absent);
        }
    }

    /// A controlled creature that was hurt this round may slip its leash.
    pub(super) fn strain(&mut self, who: FighterId) -> StepResult<AcidAge, D> {
        let morale = self.morale(who);
        let pool = Pool::new(1, 10, Pass::AtLeast(morale + 1));
        if self.driver.roll(Roll { who, pool, why: Event::Strains { who, morale } })? == 0 {
            self.drain(who, who, 1);
        } else {
            self.driver.note(Event::StaysCalm(who));
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn rampage(&mut self, who: FighterId) -> StepResult<AcidAge, D> {
        let game = self.game;
        let in_range = |state: &State| -> ArrayVec<FighterId, { 3 * MAX_FIGHTERS }> {
            let reached = |&other: &FighterId| {
                game.volley(state, who, other, AttackWith::ON_THE_MOVE).figures > 0
            };
            game.enemies(state, who).filter(reached).collect()
        };
        if game.check_shot(self.state, who).is_err() {
            self.drop_weapon(who);
        }
        if game.legality(self.state, who, Action::StandUp).is_ok() {
            self.stand_up(who);
        }
        let mut victims = in_range(self.state);
        if victims.is_empty() && game.is_grappled(self.state, who) {
            return self.struggle(who);
        }
        if victims.is_empty()
            && let Some(nearest) = game.nearest_enemy(self.state, who)
        {
            if !std::mem::replace(&mut self.state.shared.spent.moved, true) {
                self.march(who, Action::Move, Order::Against(nearest));
            }
            victims = in_range(self.state);
            if victims.is_empty() {
                self.march(who, Action::Run, Order::Against(nearest));
            }
        }
        let victim = match victims[..] {
            [] => return Ok(()),
            [first, ..] if game.check_allowed(self.state, who, Action::Attack(first)).is_err() => {
                return Ok(());
            }
            [only] => only,
            _ => victims[self.driver.pick(&victims, Pick::AtRandom)?],
        };
        self.attack(who, victim, AttackWith::weapon(self.state))
    }
}
