//! `pwc.attack` and `pwc.damage`: a blow, its answer, and the hearts that it costs.

use std::hint::black_box;

use fracas_dice::Pool;
use fracas_engine::effects::Number;
use fracas_engine::{
    Attack, Choice, Driver, EffectRules, FighterId, Means, Roll, Scene, StepResult,
};

use super::action::{Action, Blow, Deed, Question};
use super::event::Event;
use super::gear::Use;
use super::turn::Step;
use super::virtue::MAX_DICE;
use super::{Pwc, State};

impl Pwc {
    /// What a deed is done with: its item or spell, or else the weapon in hand.
    #[inline(always)]
    pub(super) fn means(&self, state: &State, id: FighterId, deed: Deed) -> Means<'_> {
        match self.usable(id, deed) {
            Some(gear) => gear.means(),
            None => self.weapon(state, id).means(),
        }
    }

    /// A blow as its maker's effects see it, if it is an attack. An area on a map has no other party.
    #[inline(always)]
    fn scene(&self, state: &State, Blow { by, on, action, .. }: Blow) -> Option<Scene<'_>> {
        let is_attack = self.usable(by, action.deed).is_none_or(|it| it.does == Use::Attack);
        is_attack.then(|| Scene {
            other: (on != by).then_some(on),
            means: Some(self.means(state, by, action.deed)),
        })
    }

    /// The dice that a blow would be rolled with now.
    pub(super) fn pool_of(&self, state: &State, blow: Blow) -> Pool {
        let more = self
            .scene(state, blow)
            .map_or(0, |it| self.modifier(state, blow.by, Number::AttackDice, it));
        self.terms.rules.success.changed_pool(blow.die, blow.dice, more)
    }

    /// Takes hearts from a standing fighter.
    #[inline(always)]
    pub(super) fn take_hearts(
        &self,
        state: &mut State,
        driver: &mut impl Driver<Self>,
        [by, on]: [FighterId; 2],
        hearts: u32,
    ) {
        let hearts = hearts.min(state[on].hearts.into()) as u16;
        state[on].hearts -= hearts;
        let left = state[on].hearts;
        driver.note(Event::Hurt { by, on, hearts, left });
        if left == 0 {
            state[on].break_chain();
            state.set_status(on, self.profile(on).fallen);
            driver.note(Event::Falls { by, on });
        }
    }
}

impl<'a, D: Driver<Pwc>> Step<'a, D> {
    /// What a blow is made with. Only effects ask, so it is not looked up where there are none.
    #[inline(always)]
    fn means(&self, Blow { by, action, .. }: Blow) -> Means<'a> {
        let unasked = Means { tags: &[], range: 1 };
        if D::MEETS_EFFECTS { self.game.means(self.state, by, action.deed) } else { unasked }
    }

    /// Whether an effect has felled a blow's target since it was declared.
    #[inline(always)]
    fn is_too_late(&self, blow: Blow) -> bool {
        D::MEETS_EFFECTS && !self.state[blow.on].stands()
    }

    /// Whether it dealt damage.
    #[inline(always)]
    pub(super) fn attack(&mut self, blow: Blow) -> StepResult<Pwc, D, bool> {
        let Some(Choice { action: answer, .. }) = self.meet(blow, Question::Attacked(blow))? else {
            return Ok(false);
        };
        if matches!(answer.deed, Deed::FlurryRush) {
            // Copies, for the reason that `Ask::out_of_line` gives.
            return self.flurry_rush(black_box(blow), black_box(answer));
        }
        let left = self.contest(blow, answer)?;
        self.land(blow, left)
    }

    /// Has a blow's target answer it, and gives that answer unless it has put a stop to the blow.
    #[inline(always)]
    pub(super) fn meet(
        &mut self,
        blow: Blow,
        question: Question,
    ) -> StepResult<Pwc, D, Option<Choice<Pwc>>> {
        let Blow { by, on, action, .. } = blow;
        if D::MEETS_EFFECTS {
            self.game.swoop(self.state, by);
        }
        let answer = self.answer(on, question)?;
        if !D::MEETS_EFFECTS
            || !matches!(answer.action.deed, Deed::UseItem(..) | Deed::CastMagic(..))
        {
            return Ok(Some(answer));
        }
        let gap = |state: &State| state.board.as_ref().map_or(0, |board| board.gap(by, on));
        let reach = gap(self.state).max(self.game.range(self.state, by, action.deed));
        self.answer_with_gear(on, answer.action, by)?;
        let is_on = self.both_stand(by, on) && gap(self.state) <= reach;
        if !is_on && self.both_stand(by, on) {
            self.driver.note(Event::Misses { blow, spent: None });
        }
        Ok(is_on.then_some(answer))
    }

    #[inline]
    pub(super) fn both_stand(&self, one: FighterId, other: FighterId) -> bool {
        self.state[one].stands() && self.state[other].stands()
    }

    /// The successes left of a blow that is met by a defence.
    #[inline(always)]
    pub(super) fn contest(&mut self, blow: Blow, answer: Action) -> StepResult<Pwc, D, u32> {
        let successes = self.strike(blow)?;
        self.defend(blow, answer, successes)
    }

    /// The same, once the blow is rolled. A defence is not rolled for nothing.
    #[inline(always)]
    pub(super) fn defend(
        &mut self,
        blow: Blow,
        answer: Action,
        successes: u32,
    ) -> StepResult<Pwc, D, u32> {
        let (game, who) = (self.game, blow.on);
        let is_rolled = matches!(answer.deed, Deed::Defend | Deed::StandAndReceive);
        if successes == 0 {
            self.driver.note(Event::Misses { blow, spent: answer.virtue.filter(|_| is_rolled) });
        }
        if successes == 0 || !is_rolled || self.is_too_late(blow) {
            return Ok(successes);
        }
        let scene = self.means(blow).against(blow.by);
        let dice =
            (1 + game.noted_modifier((self.state, self.driver), who, Number::DefenceDice, scene))
                .min(MAX_DICE);
        if dice <= 0 {
            return Ok(successes);
        }
        // A defence has no momentum and needs no one virtue, so neither is looked up.
        let pool = game.terms.rules.success.pool(game.defence_die(who, answer.virtue), dice as u32);
        let why = Event::Acts { who, action: answer, momentum: 0 };
        let left = successes.saturating_sub(self.driver.roll(Roll { who, pool, why })?);
        if left == 0 {
            self.driver.note(Event::Cancelled(blow));
        }
        Ok(left)
    }

    /// Whether a blow that meets no defence dealt damage.
    pub(super) fn unopposed(&mut self, blow: Blow) -> StepResult<Pwc, D, bool> {
        let left = self.contest(blow, Action { deed: Deed::Pass, virtue: None })?;
        self.land(blow, left)
    }

    #[inline(never)]
    fn flurry_rush(&mut self, blow: Blow, answer: Action) -> StepResult<Pwc, D, bool> {
        let successes = self.strike(blow)?;
        if successes > 0 {
            self.driver.note(Event::Acts { who: blow.on, action: answer, momentum: 0 });
        }
        let dealt_damage = self.land(blow, successes)?;
        if successes == 0 && self.both_stand(blow.by, blow.on) {
            self.unopposed(self.game.blow(self.state, blow.on, answer, blow.by))?;
        }
        Ok(dealt_damage)
    }

    #[inline(always)]
    pub(super) fn strike(&mut self, blow: Blow) -> StepResult<Pwc, D, u32> {
        let (game, who) = (self.game, blow.by);
        let scene = if D::MEETS_EFFECTS { game.scene(self.state, blow) } else { None };
        let more = scene.map_or(0, |it| {
            game.noted_modifier((self.state, self.driver), who, Number::AttackDice, it)
        });
        let pool = game.terms.rules.success.changed_pool(blow.die, blow.dice, more);
        let mut successes = self.driver.roll(Roll { who, pool, why: Event::Strikes(blow) })?;
        if let Some(pool) = game.item_momentum(blow) {
            successes += self.driver.roll(Roll { who, pool, why: Event::AddsMomentum(blow) })?;
        }
        if let Some(scene) = scene {
            game.after_rolling((self.state, self.driver), who, scene)?;
        }
        Ok(successes)
    }

    /// Whether the successes left dealt damage.
    #[inline(always)]
    pub(super) fn land(&mut self, blow: Blow, left: u32) -> StepResult<Pwc, D, bool> {
        let (game, Blow { by, on, damage, .. }) = (self.game, blow);
        if self.is_too_late(blow) {
            return Ok(false);
        }
        let attack = Attack { by, on, means: self.means(blow) };
        let unchanged = game.hearts_for(left, damage);
        let hearts = game.changed_damage((self.state, self.driver), attack, unchanged);
        game.land(
            (self.state, self.driver),
            attack,
            #[inline(always)]
            |state, driver| {
                if hearts > 0 {
                    state[by].break_chain();
                    game.take_hearts(state, driver, [by, on], hearts);
                } else if unchanged > 0 {
                    driver.note(Event::Cancelled(blow));
                }
                hearts > 0
            },
        )
    }
}
