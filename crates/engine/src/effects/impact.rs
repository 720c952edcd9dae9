//! What an event achieved, in terms that tallies and odds understand for any game.

use fracas_grid::FighterId;

use super::ConditionId;
use crate::scenario;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Impact {
    pub by: FighterId,
    pub on: FighterId,
    pub kind: ImpactKind,
    /// Hearts or Health; for a fall or a flight, figures.
    pub amount: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImpactKind {
    Damage,
    Healing,
    Fall,
    Flight,
    Inflicting(ConditionId),
    Curing(ConditionId),
    /// Anything else, in words: "stun" and "is stunned". An amount of 0 is not shown.
    Feat {
        verb: &'static str,
        outcome: &'static str,
    },
}

impl Impact {
    /// What a search finds is left out, or its odds would tell.
    #[inline]
    pub fn of(scenario::Event { who, what }: scenario::Event) -> Option<Self> {
        let feat = |amount| Self {
            by: who,
            on: who,
            kind: ImpactKind::Feat { verb: "succeed", outcome: "succeeds" },
            amount,
        };
        if let scenario::Happening::Succeeds(successes) = what {
            return Some(feat(successes.into()));
        }
        (what == scenario::Happening::LooksWell).then(|| feat(0))
    }
}
