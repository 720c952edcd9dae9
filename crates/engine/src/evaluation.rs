//! The currency in which `smart` weighs its choices, in either game.
//!
//! By Lanchester's square law a side is as strong as its fire times its life. A choice is worth
//! the strength that it takes from the enemy, less what it costs its own side. Only the four
//! operations are used, so that every machine makes the same choice.

use fracas_dice::Pool;
use fracas_grid::FighterId;

use crate::setup::Side;

/// A wound is worth this much of its share of a fighter's fire, which goes on until it falls.
const UNFINISHED: f64 = 0.7;
/// How far a side's strength is valued as a share of itself, which makes the weaker side careful.
/// At a half, a point of strength is worth the same to both.
const CARE: f64 = 0.75;
/// How far the enemy is taken to fell a side in the best order.
const FOCUS: f64 = 0.5;
/// The fighters whose fire is remembered. Any others' is worked out again when it is wanted.
const REMEMBERED: usize = 24;
/// Even the harmless have to be beaten.
const LEAST_FIRE: f64 = 0.02;
/// A larger pool is taken to roll its mean.
const MAX_COUNTED: u32 = 20;

/// What a fighter or a side brings to a fight.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strength {
    /// The damage that it deals in a round.
    pub fire: f64,
    /// The damage that it can take.
    pub life: f64,
}

impl Strength {
    #[inline]
    pub fn new(fire: f64, life: f64) -> Self {
        Self { fire: fire.max(LEAST_FIRE), life }
    }
}

/// Both sides, added up.
#[derive(Default)]
pub struct Strengths {
    fires: [f64; REMEMBERED],
    sides: [Strength; 2],
    fighters: [f64; 2],
    /// What each side's strength counts for.
    weights: [f64; 2],
}

impl Strengths {
    #[inline]
    pub fn weigh(standing: impl Iterator<Item = (FighterId, Side, Strength)>) -> Self {
        let mut strengths = Self::default();
        for (id, side, strength) in standing {
            if let Some(fire) = strengths.fires.get_mut(id.index()) {
                *fire = strength.fire;
            }
            strengths.sides[side as usize].fire += strength.fire;
            strengths.sides[side as usize].life += strength.life;
            strengths.fighters[side as usize] += 1.0;
        }
        let [heroes, foes] = strengths.sides.map(|it| it.fire * it.life);
        strengths.weights =
            [blend(CARE, heroes, foes), blend(CARE, foes, heroes)].map(|it| (heroes + foes) / it);
        strengths
    }

    /// A fighter's fire, if it is remembered.
    #[inline]
    pub fn fire(&self, id: FighterId) -> Option<f64> {
        self.fires.get(id.index()).copied().filter(|&fire| fire > 0.0)
    }

    #[inline]
    pub fn side(&self, side: Side) -> Strength {
        self.sides[side as usize]
    }

    #[inline]
    pub fn fighters(&self, side: Side) -> f64 {
        self.fighters[side as usize]
    }

    /// What one of a side's fighters is worth to it.
    #[inline]
    pub fn stake(&self, side: Side, strength: Strength) -> Stake {
        let all = self.side(side);
        let (fire, life) = (strength.fire * all.life, strength.life * all.fire);
        // Foes who choose their targets leave the feeble till last, when their life shields nobody.
        let weight =
            self.weights[side as usize] * blend(FOCUS, 2.0 * fire.min(life) / (fire + life), 1.0);
        Stake { fire: weight * fire, life: weight * life }
    }

    /// What newcomers would add to a side.
    pub fn gain(&self, side: Side, each: Strength, count: f64) -> f64 {
        let all = self.side(side);
        let grown = (all.fire + count * each.fire) * (all.life + count * each.life);
        self.weights[side as usize] * (grown - all.fire * all.life)
    }

    /// What it is worth to a side to deal one more damage to nobody in particular.
    #[inline]
    pub fn damage_by(&self, side: Side) -> f64 {
        (1.0 + UNFINISHED) * self.side(side.other()).fire * self.weights[side.other() as usize]
    }

    /// About how many rounds the fight has left.
    pub fn rounds_left(&self) -> f64 {
        let [heroes, foes] = self.sides;
        (heroes.life / foes.fire).min(foes.life / heroes.fire)
    }
}

/// The strength that a side has from one fighter's fire, and from its life.
#[derive(Clone, Copy)]
pub struct Stake {
    fire: f64,
    life: f64,
}

impl Stake {
    #[inline]
    pub fn whole(self) -> f64 {
        self.fire + self.life
    }

    /// What the loss of a share of its life is worth.
    #[inline]
    pub fn part(self, share: f64) -> f64 {
        if share >= 1.0 { self.whole() } else { self.rate() * share }
    }

    /// The same for each share of a life that goes on.
    #[inline]
    pub fn rate(self) -> f64 {
        UNFINISHED * self.fire + self.life
    }
}

/// The mean of what a pool's count of successes is worth.
#[inline]
pub fn expect(pool: Pool, worth: impl Fn(u32) -> f64) -> f64 {
    let ratio = |(passing, all): (u32, u32)| f64::from(passing) / f64::from(all);
    let chance = ratio(pool.die_chance());
    if pool.dice > MAX_COUNTED || chance == 1.0 {
        let mean = pool.mean();
        let below = mean as u32;
        return blend(mean - f64::from(below), worth(below + 1), worth(below));
    }
    let pair = if pool.pair { ratio(pool.pair_chance()) } else { 0.0 };
    let mut weight = (0..pool.dice).fold(1.0, |all_fail, _| all_fail * (1.0 - chance));
    let mut sum = 0.0;
    for count in 0..=pool.dice {
        let plain = worth(count);
        sum += weight * if pool.pair { blend(pair, worth(count + 1), plain) } else { plain };
        weight *= chance * f64::from(pool.dice - count) / ((1.0 - chance) * f64::from(count + 1));
    }
    sum
}

/// The mean of two outcomes, the first of which has this chance.
#[inline]
pub fn blend(chance: f64, then: f64, otherwise: f64) -> f64 {
    otherwise + chance * (then - otherwise)
}

/// The best choice so far. Of equals, the first stays.
pub struct BestChoice<T> {
    pub worth: f64,
    pub choice: T,
}

impl<T> BestChoice<T> {
    /// `legal` is asked only of a choice that would lead, since it may have to search the map.
    #[inline]
    pub fn offer(&mut self, worth: f64, legal: impl FnOnce() -> Option<T>) {
        if worth > self.worth
            && let Some(choice) = legal()
        {
            *self = Self { worth, choice };
        }
    }
}
