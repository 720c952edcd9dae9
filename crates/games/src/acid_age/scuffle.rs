//! `acid.shove`, `acid.grapple` and `acid.prone`

use fracas_engine::effects::{ConditionId, Number};
use fracas_engine::{
    Attack, Driver, EffectRules, FighterId, Means, Roll, Scene, Square, StepResult,
};

use super::event::Event;
use super::item_dice::Dice;
use super::kit::Piece;
use super::legality::{Legality, Refusal, require};
use super::stat::Stat;
use super::state::Grip;
use super::things::Task;
use super::turn::Step;
use super::{AcidAge, State};

const BY_HAND: Means = Means { tags: &[], range: 1 };

/// The scene of a check that one fighter makes against another.
pub(super) const fn against(other: FighterId) -> Scene<'static> {
    Scene { other: Some(other), means: None }
}

fn squares(state: &State, ids: [FighterId; 2]) -> [Square; 2] {
    ids.map(|id| state.board.as_ref().map(|it| it.footprint(id).at).unwrap_or_default())
}

impl AcidAge {
    /// An encounter that has its own condition by the name is left to that, unless it `asks` for the rule.
    #[inline]
    fn suffers(&self, state: &State, id: FighterId, condition: ConditionId, asks: bool) -> bool {
        self.severity(state, id, condition) > 0 && (asks || !self.effects.is_redefined(condition))
    }

    #[inline]
    pub(super) fn is_prone(&self, state: &State, id: FighterId) -> bool {
        !state.counters.is_empty()
            && self.suffers(state, id, self.prone(), self.terms.rules.scuffles)
    }

    #[inline]
    pub(super) fn is_grappled(&self, state: &State, id: FighterId) -> bool {
        !state.counters.is_empty()
            && self.suffers(state, id, self.grappled(), !state.shared.grips.is_empty())
    }

    /// Whom a fighter is grappling.
    #[inline]
    pub(super) fn held_by(&self, state: &State, id: FighterId) -> Option<FighterId> {
        let mut grips = state.shared.grips.iter();
        grips.position(|grip| grip.is_some_and(|it| it.by == id)).map(FighterId::at)
    }

    pub(super) fn check_shove(&self, state: &State, who: FighterId, at: FighterId) -> Legality {
        require(state.board.is_some(), Refusal::NoMap)?;
        require(!self.profile(at).is_mob, Refusal::NotSingle(at))?;
        let size = |id| self.roster.member(id).size;
        require(size(at) <= size(who) + 1, Refusal::TooLarge(at))?;
        self.check_reach(state, [who, at], BY_HAND)?;
        require(
            state.board.as_ref().is_some_and(|it| it.in_range(who, at, 1)),
            Refusal::OutOfRange(at),
        )
    }

    pub(super) fn check_netting(
        &self,
        state: &State,
        who: FighterId,
        nth: u8,
        at: FighterId,
    ) -> Legality {
        require(self.stock(state, who, Piece::Item(nth)).quantity > 0, Refusal::NoneLeft)?;
        require(!self.bonus(state, who, Piece::Item(nth)).is_broken(), Refusal::Broken)?;
        require(!self.profile(at).is_mob, Refusal::NotSingle(at))?;
        require(!self.is_grappled(state, at), Refusal::Grappled(at))?;
        self.check_reach(state, [who, at], self.item(who, nth).means())
    }

    /// The dice of a Fierce check against another fighter, with any thing that suits one of some tasks.
    pub(super) fn fierce_dice(
        &self,
        state: &State,
        [who, other]: [FighterId; 2],
        tasks: &[Task],
    ) -> Dice {
        let more = self.modifier(state, who, Number::CheckDice, against(other));
        let dots = self.first(state, who).dots[Stat::Fierce as usize];
        self.aided(state, who, self.core().check(dots.into(), more), tasks)
    }
}

impl<D: Driver<AcidAge>> Step<'_, D> {
    pub(super) fn shove(&mut self, by: FighterId, on: FighterId) -> StepResult<AcidAge, D> {
        self.game.swoop(self.state, by);
        let mut lead = self.check_stat(by, Stat::Fierce, against(on), Event::Shoves { by, on })?;
        if lead > 0 {
            lead = lead.saturating_sub(self.check_stat(
                on,
                Stat::Fierce,
                against(by),
                Event::Braces(on),
            )?);
        }
        if lead == 0 {
            self.driver.note(Event::KeepsFooting(on));
            return Ok(());
        }
        let squares = lead.min(u8::MAX.into()) as u8;
        self.driver.note(Event::Overpowers { by, squares });
        self.game.push((self.state, self.driver), self.game.shoving, [by, on], squares)
    }

    /// Fierce against Defense, as an attack is, but for no damage.
    pub(super) fn net(&mut self, by: FighterId, item: u8, on: FighterId) -> StepResult<AcidAge, D> {
        let game = self.game;
        game.swoop(self.state, by);
        game.noted_modifier((self.state, self.driver), by, Number::CheckDice, against(on));
        let resist = self.defence(Attack { by, on, means: game.item(by, item).means() });
        let Dice { own: pool, aid } =
            game.fierce_dice(self.state, [by, on], &[Task::Grappling, Task::Fierce]);
        let successes =
            self.roll_aided(Roll { who: by, pool, why: Event::Nets { by, item, on } }, aid)?;
        match resist.apart(pool, successes, self.driver)? {
            0 => self.driver.note(Event::Evades(on)),
            _ => self.grapple(by, on),
        }
        Ok(())
    }

    /// Only one single creature grapples another, and it holds one at a time.
    pub(super) fn grapple(&mut self, by: FighterId, on: FighterId) {
        let game = self.game;
        if [by, on].iter().any(|&id| game.profile(id).is_mob || !self.state[id].stands()) {
            return;
        }
        game.inflict((self.state, self.driver), [by, on], game.grappled(), 1);
        if game.is_grappled(self.state, on) {
            game.held_by(self.state, by)
                .filter(|&it| it != on)
                .into_iter()
                .for_each(|it| self.set_free(it));
            self.state.shared.grips[on.index()] =
                Some(Grip { by, squares: squares(self.state, [by, on]) });
        }
    }

    pub(super) fn struggle(&mut self, who: FighterId) -> StepResult<AcidAge, D> {
        match self.check_stat(who, Stat::Fierce, Scene::default(), Event::Struggles(who))? {
            0 => self.driver.note(Event::StaysHeld(who)),
            _ => self.set_free(who),
        }
        Ok(())
    }

    fn set_free(&mut self, who: FighterId) {
        self.state.shared.grips.get_mut(who.index()).into_iter().for_each(|it| *it = None);
        let was_held = self.game.is_grappled(self.state, who) && self.state[who].stands();
        self.game.set_severity(self.state, who, self.game.grappled(), 0);
        if was_held {
            self.driver.note(Event::GetsFree(who));
        }
    }

    /// Ends each hold in which either has moved or fallen, however that came about.
    #[inline(always)]
    pub(super) fn loosen_grips(&mut self) {
        for index in 0..self.state.shared.grips.len() {
            self.loosen_grip(FighterId::at(index));
        }
    }

    #[inline(never)]
    fn loosen_grip(&mut self, on: FighterId) {
        let Some(Grip { by, squares: stood }) = self.state.shared.grips[on.index()] else { return };
        let holds = [by, on].iter().all(|&id| self.state[id].stands())
            && self.game.is_grappled(self.state, on)
            && squares(self.state, [by, on]) == stood;
        if !holds {
            self.set_free(on);
        }
    }

    pub(super) fn drop_prone(&mut self, who: FighterId) {
        self.game.set_severity(self.state, who, self.game.prone(), 1);
        self.driver.note(Event::DropsProne(who));
    }

    pub(super) fn stand_up(&mut self, who: FighterId) {
        self.state.shared.spent.rose = true;
        self.game.set_severity(self.state, who, self.game.prone(), 0);
        self.driver.note(Event::StandsUp(who));
    }
}
