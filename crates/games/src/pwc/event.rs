//! What happens in a PWC fight. `narrate` puts these into words.

use fracas_engine::scenario;
use fracas_engine::{FighterId, Impact, ImpactKind, effects};
use fracas_grid::Square;

use super::action::{Action, Blow};
use super::virtue::Virtue;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    RollsSurprise(FighterId),
    Surprised(FighterId),
    RollsOrder(FighterId),
    CaughtOut(FighterId),
    /// Any action or counter-action that is neither a blow nor a move.
    Acts {
        who: FighterId,
        action: Action,
        momentum: u8,
    },
    Moves {
        who: FighterId,
        action: Action,
        to: Square,
    },
    Aims {
        who: FighterId,
        at: Square,
    },
    Strikes(Blow),
    /// An item's momentum dice, which are of another size than its own.
    AddsMomentum(Blow),
    Misses {
        blow: Blow,
        /// On a defence that was not needed.
        spent: Option<Virtue>,
    },
    Cancelled(Blow),
    Hurt {
        by: FighterId,
        on: FighterId,
        hearts: u16,
        left: u16,
    },
    Falls {
        by: FighterId,
        on: FighterId,
    },
    Healed {
        by: FighterId,
        on: FighterId,
        hearts: u16,
        now: u16,
        action: Action,
    },
    HealsNothing {
        who: FighterId,
        action: Action,
    },
    Rises(FighterId),
    Readied {
        by: FighterId,
        on: FighterId,
    },
    /// It has no virtue to ready yet.
    WideAwake {
        by: FighterId,
        on: FighterId,
    },
    /// Being wide awake has readied its virtues.
    Refreshed(FighterId),
    Escapes(FighterId),
    Stays(FighterId),
    Catches {
        by: FighterId,
        on: FighterId,
    },
    GetsClear {
        who: FighterId,
        to: Square,
    },
    StopsShort {
        who: FighterId,
        at: Square,
    },
    Succeeds {
        who: FighterId,
        successes: u8,
    },
    Effect(effects::Event),
    Scenario(scenario::Event),
}

impl From<effects::Event> for Event {
    fn from(event: effects::Event) -> Self {
        Self::Effect(event)
    }
}

impl From<scenario::Event> for Event {
    fn from(event: scenario::Event) -> Self {
        Self::Scenario(event)
    }
}

impl Event {
    #[inline(always)]
    pub(super) fn impact(self) -> Option<Impact> {
        let feat = |verb, outcome| ImpactKind::Feat { verb, outcome };
        let (by, on, kind, amount) = match self {
            Self::Hurt { by, on, hearts, .. } => (by, on, ImpactKind::Damage, hearts),
            Self::Falls { by, on } => (by, on, ImpactKind::Fall, 1),
            Self::Healed { by, on, hearts, .. } => (by, on, ImpactKind::Healing, hearts),
            Self::Escapes(who) => (who, who, ImpactKind::Flight, 1),
            Self::Readied { by, on } => (by, on, feat("ready virtues", "is readied"), 0),
            Self::WideAwake { by, on } => (by, on, feat("wake up", "is wide awake"), 0),
            Self::Effect(event) => return event.impact(),
            Self::Scenario(event) => return Impact::of(event),
            Self::Catches { by, on } => (by, on, feat("keep up", "is pursued"), 0),
            Self::GetsClear { who, .. } => (who, who, feat("get clear", "gets clear"), 0),
            Self::Succeeds { who, successes } => {
                (who, who, feat("succeed", "succeeds"), successes.into())
            }
            Self::RollsSurprise(_)
            | Self::Surprised(_)
            | Self::RollsOrder(_)
            | Self::CaughtOut(_)
            | Self::Acts { .. }
            | Self::Moves { .. }
            | Self::Aims { .. }
            | Self::Strikes(_)
            | Self::AddsMomentum(_)
            | Self::Misses { .. }
            | Self::HealsNothing { .. }
            | Self::Refreshed(_)
            | Self::Cancelled(_)
            | Self::Rises(_)
            | Self::Stays(_)
            | Self::StopsShort { .. } => return None,
        };
        Some(Impact { by, on, kind, amount: amount.into() })
    }
}
