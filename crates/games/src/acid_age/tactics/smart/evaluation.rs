//! What fighters, attacks and defences are worth.

use std::cell::OnceCell;

use fracas_dice::Pool;
use fracas_engine::evaluation::{Stake, Strength, Strengths, expect};
use fracas_engine::{FighterId, Side, Tactics};

use crate::acid_age::attack::Spread;
use crate::acid_age::encounter::KindStats;
use crate::acid_age::mob::AttackWith;
use crate::acid_age::state::Mind;
use crate::acid_age::{AcidAge, MobWounds, Power, PowerEffect, Stat, State, pool};

/// A rampaging creature is as much the enemy's trouble as one's own.
const WILD: f64 = 0.3;
/// What a power that is not an attack counts for in its user's fire, for each success.
const GUILE: f64 = 0.8;
/// The figures that a hazard is taken to catch, until it is aimed.
const USUAL_CATCH: u32 = 2;

/// Fire and life are counted in successes, before Defense.
pub(super) struct Evaluator<'a> {
    pub(super) game: &'a AcidAge,
    pub(super) state: &'a State,
    /// Most moves are chosen without them.
    strengths: OnceCell<Strengths>,
    /// Saves looking for each target's defender.
    anyone_defends: bool,
}

/// The share of successes that get past a Defense.
#[inline]
pub(super) fn let_through(defense: u8) -> f64 {
    let die = pool(1, 0).surviving(defense);
    f64::from(die.bar) / f64::from(die.sides)
}

impl<'a> Evaluator<'a> {
    #[inline]
    pub(super) fn new(game: &'a AcidAge, state: &'a State) -> Self {
        let anyone_defends = state.fighters().iter().any(|it| it.guarding.is_some());
        Self { game, state, strengths: OnceCell::new(), anyone_defends }
    }

    #[inline]
    pub(super) fn strengths(&self) -> &Strengths {
        self.strengths.get_or_init(|| {
            let strength = |id| Strength::new(self.reckon_fire(id), self.life_left(id));
            Strengths::weigh(self.state.standing().map(|(id, it)| (id, it.side, strength(id))))
        })
    }

    /// The successes that it takes to deal one of a kind this much damage.
    #[inline]
    fn life(&self, kind: &KindStats, health: f64) -> f64 {
        health / let_through(kind.defense.max(self.game.terms.rules.defense_floor).max(1))
    }

    /// What one figure would bring.
    pub(super) fn figure(&self, kind: &KindStats) -> Strength {
        let fire = pool(kind.dots[Stat::Fierce as usize].into(), 0).mean();
        Strength::new(fire, self.life(kind, kind.health.into()))
    }

    #[inline]
    pub(super) fn health(&self, id: FighterId) -> f64 {
        let troops = self.game.troops(self.state, id).iter();
        let full = |it| f64::from(self.game.kind(it).health);
        troops.map(|it| f64::from(it.alive) * full(it) - f64::from(it.wounds)).sum()
    }

    #[inline]
    pub(super) fn fire(&self, id: FighterId) -> f64 {
        self.strengths.get().and_then(|it| it.fire(id)).unwrap_or_else(|| self.reckon_fire(id))
    }

    /// The powers that a fighter can pay for. `basic` never uses any, so they are no threat.
    #[inline]
    fn powers(&self, id: FighterId) -> impl Iterator<Item = &'a Power> + use<'a> {
        let (willpower, tactics) = (self.state[id].willpower, self.game.roster.tactics(id));
        let powers = self.game.profile(id).powers.iter();
        powers.filter(move |it| it.willpower <= willpower && tactics != Tactics::Basic)
    }

    /// Its best attack, with everyone in range.
    #[inline]
    fn reckon_fire(&self, id: FighterId) -> f64 {
        let Self { game, state, .. } = *self;
        let successes = |means| game.full_volley(state, id, means).pool.mean();
        let mut fire = successes(AttackWith { moving: false, ..AttackWith::ON_THE_MOVE });
        for power in self.powers(id) {
            fire = fire.max(match power.effect {
                PowerEffect::Attack => successes(power.into()),
                PowerEffect::Hazard => power.damage(USUAL_CATCH, 1).into(),
                PowerEffect::Terrify | PowerEffect::Inspire => GUILE * successes(power.into()),
                // The rest wait for the right target, which may never come.
                PowerEffect::SpreadTerror
                | PowerEffect::Raise
                | PowerEffect::Control
                | PowerEffect::Rally
                | PowerEffect::Rout
                | PowerEffect::Heal => 0.0,
            });
        }
        fire
    }

    #[inline]
    fn life_left(&self, id: FighterId) -> f64 {
        self.life(self.game.first(self.state, id), self.health(id))
    }

    #[inline]
    pub(super) fn strength(&self, id: FighterId) -> Strength {
        Strength::new(self.fire(id), self.life_left(id))
    }

    #[inline]
    pub(super) fn stake(&self, id: FighterId) -> Stake {
        self.strengths().stake(self.state[id].side, self.strength(id))
    }

    /// What an ordinary turn is worth.
    pub(super) fn turn(&self, id: FighterId) -> f64 {
        self.fire(id) * self.strengths().damage_by(self.state[id].side)
    }

    #[inline]
    fn defense(&self, id: FighterId) -> u8 {
        let defended = self.anyone_defends && self.game.is_defended(self.state, id);
        self.game.defense_if(self.state, id, self.state[id].reckless, defended)
    }

    /// What each amount of damage is worth, if it can reach only so many figures.
    #[inline]
    pub(super) fn damage(&self, on: FighterId, figures: u32) -> impl Fn(u32) -> f64 + use<> {
        let Self { game, state, .. } = *self;
        let (first, is_mob) = (game.first(state, on), game.profile(on).is_mob);
        let (each, wounds) = (u32::from(first.health), u32::from(game.missing_health(state, on)));
        let most = figures.saturating_mul(each).saturating_sub(wounds);
        let drops = is_mob && game.terms.rules.mob_wounds == MobWounds::Dropped;
        let panics = is_mob && game.terms.rules.morale && !first.fearless;
        let runaways = if panics { game.morale_dice(state, on, 1).mean() } else { 0.0 };
        let (stake, health) = (self.stake(on), self.health(on));
        let weight = if state[on].mind == Mind::Rampaging { WILD } else { 1.0 };
        move |damage| {
            let dealt = damage.min(most);
            let kept = if drops { dealt - dealt % each } else { dealt };
            let share = f64::from(kept) / health;
            weight * stake.part(if share < 1.0 { (share * (1.0 + runaways)).min(1.0) } else { 1.0 })
        }
    }

    #[inline]
    pub(super) fn attack(
        &self,
        by: FighterId,
        dice: Pool,
        on: FighterId,
        power: Option<&Power>,
    ) -> f64 {
        let figures = if self.game.spread(by, power) == Spread::OneFigure { 1 } else { u32::MAX };
        expect(dice.surviving(self.defense(on)), self.damage(on, figures))
    }

    /// What one success against a fighter is worth, which is what draws attacks to it.
    pub(super) fn appeal(&self, id: FighterId) -> f64 {
        self.stake(id).rate() / self.life_left(id)
    }

    /// The range of a fighter's longest attack.
    #[inline]
    pub(super) fn range(&self, id: FighterId) -> u8 {
        let weapons = self.game.first(self.state, id).weapons.iter().map(|it| it.range);
        let powers = self.powers(id);
        let harmful =
            powers.filter(|it| matches!(it.effect, PowerEffect::Attack | PowerEffect::Hazard));
        weapons.chain(harmful.map(|it| it.range)).max().unwrap_or(1)
    }

    /// How far away a fighter can strike on its next turn, if it has one.
    #[inline]
    pub(super) fn reach(&self, id: FighterId) -> u8 {
        match &self.state[id] {
            own if own.terror > 0 => 0,
            own if own.toppled => self.range(id),
            _ => self.range(id).saturating_add(self.game.speed(self.state, id)),
        }
    }

    /// The successes that a fighter can expect to face before its next turn. Enemies who are
    /// defending do not count, so that two sides cannot both defend for ever.
    pub(super) fn threat(&self, on: FighterId) -> f64 {
        let Self { game, state, .. } = *self;
        let anyone = 1.0 / self.strengths().fighters(state[on].side);
        let threats = game
            .enemies(state, on)
            .filter(|&it| state[it].guarding.is_none() && state[it].terror == 0);
        let likely = |enemy| match self.gap(on, enemy) {
            Some(1) => anyone.max(0.5),
            Some(gap) if gap > self.reach(enemy) => 0.0,
            _ => anyone,
        };
        threats.map(|enemy| likely(enemy) * self.fire(enemy)).sum()
    }

    /// On a map, the distance between two fighters. For a mob it is close, and cheap.
    #[inline]
    pub(super) fn gap(&self, one: FighterId, other: FighterId) -> Option<u8> {
        let board = self.state.board.as_ref()?;
        let theirs = board.nearest(board.centre(one), other);
        Some(theirs.distance(board.nearest(theirs, one)))
    }

    /// What a fighter can expect to lose before its next turn, with this Defense.
    pub(super) fn losses(&self, id: FighterId, threat: f64, reckless: bool, defended: bool) -> f64 {
        let damage = threat * let_through(self.game.defense_if(self.state, id, reckless, defended));
        self.stake(id).part(damage / self.health(id))
    }

    /// What defending a fighter saves.
    pub(super) fn defence(&self, id: FighterId) -> f64 {
        if self.game.is_defended(self.state, id) {
            return 0.0;
        }
        let (threat, reckless) = (self.threat(id), self.state[id].reckless);
        self.losses(id, threat, reckless, false) - self.losses(id, threat, reckless, true)
    }

    /// More than any defence is likely to save a side: half of all that the enemy does in a round.
    pub(super) fn most_saved(&self, side: Side) -> f64 {
        self.strengths().side(side.other()).fire * self.strengths().damage_by(side.other()) / 2.0
    }
}
