//! What happens in an Acid Age fight. `narrate` puts these into words.

use fracas_engine::scenario;
use fracas_engine::{FighterId, Impact, ImpactKind, Side, effects};
use fracas_grid::Square;

use super::attack::Spread;
use super::kit::Piece;
use super::stat::Stat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    RollsInitiative(FighterId),
    Moves {
        who: FighterId,
        to: Square,
        running: bool,
    },
    Attacks {
        by: FighterId,
        on: FighterId,
        figures: u32,
        wielded: bool,
    },
    Uses {
        by: FighterId,
        power: u8,
        on: FighterId,
    },
    Cancels {
        who: FighterId,
        defense: u8,
    },
    Misses {
        by: FighterId,
        on: FighterId,
    },
    Fails {
        by: FighterId,
        power: u8,
    },
    Hurt {
        by: FighterId,
        on: FighterId,
        damage: u32,
        left: u16,
    },
    Killed {
        by: FighterId,
        on: FighterId,
        figures: u32,
        left: u32,
        spread: Spread,
    },
    Falls {
        by: FighterId,
        on: FighterId,
    },
    Defends {
        who: FighterId,
        whom: FighterId,
    },
    Waits(FighterId),
    Draws {
        who: FighterId,
        weapon: u8,
    },
    Leaves {
        who: FighterId,
        figures: u32,
    },
    Improvises {
        who: FighterId,
        stat: Stat,
    },
    Succeeds {
        who: FighterId,
        successes: u32,
    },
    RollsMorale {
        who: FighterId,
        nerve: u8,
    },
    Holds(FighterId),
    RunAway {
        by: FighterId,
        on: FighterId,
        figures: u32,
        left: u32,
    },
    Reacts {
        who: FighterId,
        stat: Stat,
        figures: u32,
        needed: u32,
    },
    FallsShort {
        who: FighterId,
        short: u32,
        damage: u32,
    },
    ResistsTerror(FighterId),
    Terrified {
        by: FighterId,
        on: FighterId,
        severity: u8,
    },
    Cowers(FighterId),
    Recovers(FighterId),
    Calms {
        who: FighterId,
        severity: u8,
    },
    Raised {
        by: FighterId,
        servants: FighterId,
        figures: u32,
    },
    Crumble(FighterId),
    ResistsControl {
        who: FighterId,
        morale: u8,
    },
    Drained {
        by: FighterId,
        on: FighterId,
        amount: u8,
        left: u8,
    },
    Rampages {
        by: FighterId,
        who: FighterId,
    },
    Controlled {
        by: FighterId,
        on: FighterId,
        willpower: u8,
    },
    Strains {
        who: FighterId,
        morale: u8,
    },
    StaysCalm(FighterId),
    Rallied {
        by: FighterId,
        on: FighterId,
        figures: u32,
    },
    Healed {
        by: FighterId,
        on: FighterId,
        health: u16,
    },
    Aims {
        who: FighterId,
        at: Square,
    },
    Drops {
        who: FighterId,
        weapon: u8,
    },
    RollsThing {
        who: FighterId,
        piece: Piece,
        worn: u8,
    },
    CountsOnes {
        who: FighterId,
        piece: Piece,
    },
    Wears {
        who: FighterId,
        piece: Piece,
        worn: u8,
    },
    Shoots {
        who: FighterId,
        item: u8,
        left: u16,
    },
    Consumes {
        by: FighterId,
        item: u8,
        on: FighterId,
    },
    Overloaded {
        who: FighterId,
        speed: u8,
    },
    Sneaks(FighterId),
    Watches(FighterId),
    /// The side that was being crept up on.
    Notice(Side),
    Surprises(Side),
    Shoves {
        by: FighterId,
        on: FighterId,
    },
    Braces(FighterId),
    KeepsFooting(FighterId),
    Overpowers {
        by: FighterId,
        squares: u8,
    },
    Nets {
        by: FighterId,
        item: u8,
        on: FighterId,
    },
    Evades(FighterId),
    Struggles(FighterId),
    StaysHeld(FighterId),
    GetsFree(FighterId),
    DropsProne(FighterId),
    StandsUp(FighterId),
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
            Self::Hurt { by, on, damage, .. } => (by, on, ImpactKind::Damage, damage),
            Self::Killed { by, on, figures, .. } => (by, on, ImpactKind::Fall, figures),
            Self::Falls { by, on } => (by, on, ImpactKind::Fall, 1),
            Self::Leaves { who, figures } => (who, who, ImpactKind::Flight, figures),
            Self::RunAway { by, on, figures, .. } => (by, on, ImpactKind::Flight, figures),
            Self::Healed { by, on, health } => (by, on, ImpactKind::Healing, health.into()),
            Self::Succeeds { who, successes } => (who, who, feat("succeed", "succeeds"), successes),
            Self::Terrified { by, on, severity } => {
                (by, on, feat("terrify", "is terrified"), severity.into())
            }
            Self::Raised { by, figures, .. } => (by, by, feat("raise", "raises the dead"), figures),
            Self::Drained { by, on, amount, .. } => {
                (by, on, feat("drain", "loses Willpower"), amount.into())
            }
            Self::Rampages { by, who } => (by, who, feat("start a rampage", "rampages"), 0),
            Self::Controlled { by, on, .. } => (by, on, feat("control", "is controlled"), 0),
            Self::Rallied { by, on, figures } => {
                (by, on, feat("rally", "regains figures"), figures)
            }
            Self::GetsFree(who) => (who, who, feat("break free", "is free"), 0),
            Self::Effect(event) => return event.impact(),
            Self::Scenario(event) => return Impact::of(event),
            Self::RollsInitiative(_)
            | Self::Moves { .. }
            | Self::Attacks { .. }
            | Self::Aims { .. }
            | Self::Uses { .. }
            | Self::Cancels { .. }
            | Self::Misses { .. }
            | Self::Fails { .. }
            | Self::Holds(_)
            | Self::StaysCalm(_)
            | Self::Defends { .. }
            | Self::Waits(_)
            | Self::Draws { .. }
            | Self::Improvises { .. }
            | Self::RollsMorale { .. }
            | Self::Reacts { .. }
            | Self::FallsShort { .. }
            | Self::ResistsTerror(_)
            | Self::Cowers(_)
            | Self::Recovers(_)
            | Self::Calms { .. }
            | Self::Crumble(_)
            | Self::ResistsControl { .. }
            | Self::Drops { .. }
            | Self::RollsThing { .. }
            | Self::CountsOnes { .. }
            | Self::Wears { .. }
            | Self::Shoots { .. }
            | Self::Consumes { .. }
            | Self::Overloaded { .. }
            | Self::Sneaks(_)
            | Self::Watches(_)
            | Self::Notice(_)
            | Self::Surprises(_)
            | Self::Shoves { .. }
            | Self::Braces(_)
            | Self::KeepsFooting(_)
            | Self::Overpowers { .. }
            | Self::Nets { .. }
            | Self::Evades(_)
            | Self::Struggles(_)
            | Self::StaysHeld(_)
            | Self::DropsProne(_)
            | Self::StandsUp(_)
            | Self::Strains { .. } => return None,
        };
        Some(Impact { by, on, kind, amount })
    }
}
