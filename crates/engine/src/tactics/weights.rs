//! The numbers of the valuation that every game has. `scripts/tactics fit` finds them.

use serde::Deserialize;

use super::posture::Posture;

/// All are positive.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Weights {
    /// How far a side values its might as a share of itself, which makes the weaker side careful.
    pub(super) care: f32,
    /// What a point of life counts for, however many are left.
    pub(super) bulk: f32,
    /// Damage in the turns ahead, beside damage now.
    pub(super) tempo: f32,
    /// How soon the end of the fight makes that worthless.
    pub(super) horizon: f32,
    /// What is in stock for other things than attacks.
    pub(super) reserves: f32,
    /// A worse defence against the blows after the next.
    pub(super) later_guard: f32,
    /// A worse defence for an enemy whom allies may attack.
    pub(super) opening: f32,
    /// Damage to one whom they are likely to.
    pub(super) focus: f32,
    /// The share of a mob's fire that comes from the edge of its reach.
    pub(super) vanguard: f32,
    /// Danger to a fighter who is a better target than its allies.
    pub(super) fragility: f32,
    /// What provoking counts for with an enemy who plays `basic`, and so will come anyway.
    pub(super) rashness: f32,
    /// Danger where it attacks, while its allies are too far back to join in.
    pub(super) lagging: f32,
    /// Starting a melee against a crowd.
    pub(super) rushing: f32,
    /// The rounds of blows that a choke point keeps off.
    pub(super) cover: f32,
    holding: SquareWeights,
    advancing: SquareWeights,
    outshooting: SquareWeights,
    outshot: SquareWeights,
    melee: SquareWeights,
}

impl Weights {
    #[inline]
    pub(super) const fn of(&self, posture: Posture) -> SquareWeights {
        match posture {
            Posture::Holding => self.holding,
            Posture::Advancing => self.advancing,
            Posture::Outshooting => self.outshooting,
            Posture::Outshot => self.outshot,
            Posture::Melee => self.melee,
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct SquareWeights {
    /// The attack of an enemy who would otherwise have nobody to attack.
    pub(super) provoking: f32,
    /// That of one who has others to choose from.
    pub(super) sharing: f32,
    /// Either, where it makes an attack of its own.
    pub(super) entering: f32,
    /// An attack of its own on its next turn: from a safe square, and from any other.
    pub(super) promise: f32,
    pub(super) exposed_promise: f32,
    /// A move's worth of the way to the enemy.
    pub(super) progress: f32,
    /// A move's worth of the way to the middle of its side.
    pub(super) together: f32,
    /// Staying where it is, in turns.
    pub(super) inertia: f32,
}
