//! What an event achieved, in terms that tallies and odds understand for any game.

use fracas_grid::FighterId;

use crate::effects::{self, ConditionId, Happening};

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

impl effects::Event {
    /// The life that it takes is told by the game's own events.
    #[inline]
    pub fn impact(self) -> Option<Impact> {
        let Self { source: _, by, on, what } = self;
        let feat = |verb, outcome| (ImpactKind::Feat { verb, outcome }, 0);
        let (kind, amount) = match what {
            Happening::Heals(life) => (ImpactKind::Healing, life.into()),
            Happening::Inflicts(condition, severity) => {
                (ImpactKind::Inflicting(condition), severity.into())
            }
            Happening::Cures(condition) => (ImpactKind::Curing(condition), 0),
            Happening::Pushes(_) => feat("push", "is pushed"),
            Happening::Pulls(_) => feat("pull", "is pulled"),
            Happening::Summons => feat("summon", "appears"),
            Happening::Changes(..)
            | Happening::Ends(_)
            | Happening::LosesTurn
            | Happening::RollsToResist(_)
            | Happening::Resists
            | Happening::Damages(_)
            | Happening::IsImmune(_)
            | Happening::RollsAtBrink => return None,
        };
        Some(Impact { by, on, kind, amount })
    }
}
