//! Playing effects. The engine does all of it, and a game calls in wherever one may bear on a rule.
//!
//! Each method first asks whether anyone has such an effect, and is out of line from there on.

mod area;
mod deeds;
mod stand_in;
mod standing;
mod triggers;

use fracas_grid::{FighterId, Footprint, Gait};

pub use self::area::{Aim, Caught};
pub use self::deeds::BRINK_DAMAGE;
pub use self::stand_in::PackedCounters;
pub(crate) use self::standing::Standing;
pub(crate) use self::triggers::Triggers;
use super::{Driver, Game, StepResult, Unaffected};
use crate::effects::{ConditionId, Does, Moment, Number, Place, SourceId, Topics, slot};
use crate::setup::Grant;
use crate::state::State;

/// What an attack or a use is made with.
#[derive(Clone, Copy, Debug)]
pub struct Means<'a> {
    pub tags: &'a [String],
    /// Before any effect on it.
    pub range: u8,
}

/// What is going on, for effects to test. The default is nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scene<'a> {
    pub other: Option<FighterId>,
    pub means: Option<Means<'a>>,
}

impl<'a> Means<'a> {
    #[inline(always)]
    pub const fn against(self, other: FighterId) -> Scene<'a> {
        Scene { other: Some(other), means: Some(self) }
    }

    #[inline(always)]
    pub const fn alone(self) -> Scene<'a> {
        Scene { other: None, means: Some(self) }
    }
}

/// One attack on one target.
#[derive(Clone, Copy, Debug)]
pub struct Attack<'a> {
    pub by: FighterId,
    pub on: FighterId,
    pub means: Means<'a>,
}

/// `modifier`: a Speed with so much more, within the limits of any Speed.
pub fn speed_with(speed: u8, more: i32) -> u8 {
    (i32::from(speed) + more).clamp(0, 30) as u8
}

const AFTER_AN_ATTACK: Topics = Topics::moment(Moment::Hurts)
    .and(Topics::moment(Moment::Misses))
    .and(Topics::moment(Moment::Kills))
    .and(Topics::moment(Moment::IsHurt))
    .and(Topics::moment(Moment::Falls));

/// Every game has these.
pub trait EffectRules: Game {
    /// A driver for an attack with a weapon, if nobody has any effect or could gain one by it.
    #[inline(always)]
    fn unaffected<'a, D>(
        &self,
        state: &State<Self>,
        driver: &'a mut D,
    ) -> Option<Unaffected<'a, D>> {
        self.effects().are_idle(&state.counters).then_some(Unaffected(driver))
    }

    /// `modifier`: all that apply to a number, added together.
    #[inline(always)]
    fn modifier(&self, state: &State<Self>, who: FighterId, number: Number, scene: Scene) -> i32 {
        match self.effects().may_have(Topics::number(number), &state.counters) {
            true => Standing::new(self, state).modifier(who, number, scene, drop),
            false => 0,
        }
    }

    /// Whether any of these numbers may be changed for anyone, and so is worth asking about.
    #[inline(always)]
    fn may_change<const N: usize>(&self, state: &State<Self>, numbers: [Number; N]) -> bool {
        let topics =
            numbers.into_iter().fold(Topics::default(), |all, it| all.and(Topics::number(it)));
        self.effects().may_have(topics, &state.counters)
    }

    /// A modifier, with a line in the log for each effect in it.
    #[inline(always)]
    fn noted_modifier<D: Driver<Self>>(
        &self,
        (state, driver): (&State<Self>, &mut D),
        who: FighterId,
        number: Number,
        scene: Scene,
    ) -> i32 {
        match D::MEETS_EFFECTS && self.effects().may_have(Topics::number(number), &state.counters) {
            true => {
                Standing::new(self, state).modifier(who, number, scene, |it| driver.note(it.into()))
            }
            false => 0,
        }
    }

    /// One who cannot move has none.
    #[inline(always)]
    fn changed_speed(&self, state: &State<Self>, who: FighterId, speed: u8) -> u8 {
        if !self
            .effects()
            .may_have(Topics::number(Number::Speed).and(Topics::FORBID), &state.counters)
        {
            return speed;
        }
        let speed = speed_with(speed, self.modifier(state, who, Number::Speed, Scene::default()));
        self.forbidder(state, who, |it| it == "move").map_or(speed, |_| 0)
    }

    /// What is only for its user stays so, and anything else reaches at least next door.
    #[inline(always)]
    fn changed_range(&self, state: &State<Self>, who: FighterId, means: Means) -> u8 {
        match self.modifier(state, who, Number::Range, means.alone()) {
            by if by == 0 || means.range == 0 => means.range,
            by => (i32::from(means.range) + by).clamp(1, 200) as u8,
        }
    }

    /// `grant`
    #[inline(always)]
    fn gait(&self, state: &State<Self>, who: FighterId) -> Gait {
        match self.effects().may_have(Topics::GAIT, &state.counters) {
            true => Standing::new(self, state).gait(who),
            false => Gait::Walking,
        }
    }

    /// `grant`: whether a target is in the air, where what has this range cannot get at it.
    #[inline(always)]
    fn is_aloft(&self, state: &State<Self>, [by, on]: [FighterId; 2], range: u8) -> bool {
        self.effects().may_have(Topics::grant(Grant::Flying), &state.counters)
            && range == 1
            && state.board.is_some()
            && self.gait(state, on).flies()
            && !self.gait(state, by).flies()
            && state.counters.get(on, slot::GROUNDED) == 0
    }

    /// `grant`: a flier who attacks can be reached until its next turn starts.
    #[inline(always)]
    fn swoop(&self, state: &mut State<Self>, who: FighterId) {
        if self.gait(state, who).flies() && state.board.is_some() {
            state.counters.set(who, slot::GROUNDED, 1);
        }
    }

    /// `grant`: whatever forbids a fighter any of the ids that are `meant`.
    #[inline(always)]
    fn forbidder(
        &self,
        state: &State<Self>,
        who: FighterId,
        meant: impl Fn(&str) -> bool,
    ) -> Option<SourceId> {
        let forbids = |does| matches!(does, Does::Forbid(id, _) if meant(id));
        let may = self.effects().may_have(Topics::FORBID, &state.counters);
        may.then(|| Standing::new(self, state).find(who, Topics::FORBID, &forbids))?
    }

    /// Whether an effect may make illegal what the game's own rules allow.
    #[inline(always)]
    fn is_restricted(&self, state: &State<Self>) -> bool {
        self.effects().may_have(
            Topics::FORBID.and(Topics::GAIT).and(Topics::number(Number::Range)),
            &state.counters,
        )
    }

    /// `grant`: whatever makes a fighter immune to a condition.
    fn immunity(&self, state: &State<Self>, who: FighterId, to: ConditionId) -> Option<SourceId> {
        let may = self.effects().may_have(Topics::IMMUNE, &state.counters);
        let protects = |does| matches!(does, Does::Immune(it) if it == Some(to));
        may.then(|| Standing::new(self, state).find(who, Topics::IMMUNE, &protects))?
    }

    #[inline]
    fn severity(&self, state: &State<Self>, who: FighterId, of: ConditionId) -> u8 {
        state.counters.get(who, of.0.into())
    }

    /// For a save that has its own key for a condition.
    fn set_severity(&self, state: &mut State<Self>, who: FighterId, of: ConditionId, severity: u8) {
        state.counters.set(who, of.0.into(), severity);
    }

    /// `condition`, for one that the game's own rules give. Those may go past the highest severity.
    fn inflict<D: Driver<Self>>(
        &self,
        (state, driver): (&mut State<Self>, &mut D),
        ids: [FighterId; 2],
        condition: ConditionId,
        severity: u8,
    ) {
        let source = self.effects().condition(condition).source;
        Triggers { game: self, state, driver }.inflict(source, ids, condition, severity);
    }

    /// `modifier`: the damage of an attack that would deal this much.
    #[inline(always)]
    fn changed_damage<D: Driver<Self>>(
        &self,
        (state, driver): (&State<Self>, &mut D),
        Attack { by, on, means }: Attack,
        damage: u32,
    ) -> u32 {
        let may =
            D::MEETS_EFFECTS && self.may_change(state, [Number::DamageDealt, Number::DamageTaken]);
        if !may || damage == 0 {
            return damage;
        }
        let dealt =
            self.noted_modifier((state, driver), by, Number::DamageDealt, means.against(on));
        damage.saturating_add_signed(
            dealt
                + self.noted_modifier((state, driver), on, Number::DamageTaken, means.against(by)),
        )
    }

    /// `attack-moments`: an attacker has rolled its dice.
    #[inline(always)]
    fn after_rolling<D: Driver<Self>>(
        &self,
        (state, driver): (&mut State<Self>, &mut D),
        by: FighterId,
        scene: Scene,
    ) -> StepResult<Self, D> {
        if !D::MEETS_EFFECTS {
            return Ok(());
        }
        self.swoop(state, by);
        match self.effects().may_have(Topics::moment(Moment::Attacks), &state.counters) {
            true => Triggers { game: self, state, driver }.set_off(by, Moment::Attacks, scene),
            false => Ok(()),
        }
    }

    /// `attack-moments`: has `harm` do an attack's damage, if it has any, and runs all that follows.
    /// It gives what `harm` does, which is whether any life was lost.
    #[inline(always)]
    fn land<D: Driver<Self>>(
        &self,
        (state, driver): (&mut State<Self>, &mut D),
        attack: Attack,
        harm: impl FnOnce(&mut State<Self>, &mut D) -> bool,
    ) -> StepResult<Self, D, bool> {
        let has_effects =
            D::MEETS_EFFECTS && self.effects().may_be_due(AFTER_AN_ATTACK, &state.counters);
        let place = has_effects.then(|| place_of(state, attack.on, attack.by));
        let hurt = harm(state, driver);
        if let Some(place) = place {
            Triggers { game: self, state, driver }.after_attack(attack, hurt, place)?;
        }
        Ok(hurt)
    }

    /// `deeds`: a push that the game's own rules make.
    fn push<D: Driver<Self>>(
        &self,
        (state, driver): (&mut State<Self>, &mut D),
        source: SourceId,
        ids: [FighterId; 2],
        squares: u8,
    ) -> StepResult<Self, D> {
        Triggers { game: self, state, driver }.shove(
            source,
            ids,
            squares.into(),
            Default::default(),
        )
    }

    /// `apply`: the gear at a place has landed on a target, with so many successes left.
    fn apply<D: Driver<Self>>(
        &self,
        (state, driver): (&mut State<Self>, &mut D),
        attack: Attack,
        place: Place,
        successes: u32,
    ) -> StepResult<Self, D> {
        Triggers { game: self, state, driver }.apply(attack, place, successes)
    }
}

impl<G: Game> EffectRules for G {}

/// Where a fighter is, as seen from another. Its `falls` go by this, since the dead leave the board.
fn place_of<G: Game>(state: &State<G>, id: FighterId, from: FighterId) -> Option<Footprint> {
    state.board.as_ref().map(|board| board.nearest(board.footprint(from), id))
}
