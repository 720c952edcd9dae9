//! What a character can do, and what it can be asked.

use fracas_engine::FighterId;
use fracas_engine::scenario::Interaction;
use fracas_grid::Square;

use super::virtue::{Die, Virtue};

/// A deed, and the virtue that it exhausts. With none, or not the one it needs, its dice are d4s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    pub deed: Deed,
    pub virtue: Option<Virtue>,
}

/// Weapons, items, spells and challenges go by their place in their list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[repr(u8)]
pub enum Deed {
    Move,
    Sprint,
    Charge(FighterId),
    Rest,
    Attack(FighterId),
    DropNDraw(u8),
    UseItem(u8, FighterId),
    CastMagic(u8, FighterId),
    Flee,
    Wait,
    Improvise(Option<u8>),
    /// `door`: in a fight, it is a use of an item.
    Interact(Interaction),

    Defend,
    FlurryRush,
    StandAndReceive,
    FallBack,
    StandAndShoot,
    CounterCharge,
    OpportunityAttack,
    Pursue,
    /// Lets an enemy go, or takes a blow that it may not defend against, for free.
    Pass,
}

// Every turn copies several, and a larger one slows a plain fight by a tenth.
const _: () = assert!(size_of::<Deed>() == 4);

/// The pattern of every deed that answers another, for a match that treats them alike.
macro_rules! counter_action {
    () => {
        Deed::Defend
            | Deed::FlurryRush
            | Deed::StandAndReceive
            | Deed::FallBack
            | Deed::StandAndShoot
            | Deed::CounterCharge
            | Deed::OpportunityAttack
            | Deed::Pursue
            | Deed::Pass
    };
}

/// The pattern of every deed of a turn that is aimed at nobody.
macro_rules! unaimed_action {
    () => {
        Deed::Move
            | Deed::Sprint
            | Deed::Rest
            | Deed::DropNDraw(_)
            | Deed::Flee
            | Deed::Wait
            | Deed::Improvise(_)
            | Deed::Interact(_)
    };
}

pub(super) use {counter_action, unaimed_action};

impl Deed {
    #[inline]
    pub const fn target(self) -> Option<FighterId> {
        match self {
            Self::Charge(id) | Self::Attack(id) | Self::UseItem(_, id) | Self::CastMagic(_, id) => {
                Some(id)
            }
            unaimed_action!() | counter_action!() => None,
        }
    }

    /// The same deed at another target, if it has one.
    #[inline]
    pub(super) const fn aimed_at(self, id: FighterId) -> Self {
        match self {
            Self::Charge(_) => Self::Charge(id),
            Self::Attack(_) => Self::Attack(id),
            Self::UseItem(nth, _) => Self::UseItem(nth, id),
            Self::CastMagic(nth, _) => Self::CastMagic(nth, id),
            unaimed_action!() | counter_action!() => self,
        }
    }

    /// Whether it comes with a square.
    #[inline]
    pub(super) const fn moves(self) -> bool {
        matches!(self, Self::Move | Self::Sprint | Self::Charge(_) | Self::FallBack)
    }

    /// `exploring`: whether it has a place only where there are turns.
    #[inline]
    pub(super) const fn needs_a_fight(self) -> bool {
        matches!(self, Self::Move | Self::Sprint | Self::Flee | Self::Wait)
    }

    /// Only what is rolled can gain momentum. For an item, its effect decides that too.
    #[inline]
    pub(super) const fn builds_momentum(self) -> bool {
        !matches!(
            self,
            Self::Move | Self::Sprint | Self::DropNDraw(_) | Self::Wait | Self::Interact(_)
        )
    }

    #[inline]
    pub(super) const fn uses_weapon(self) -> bool {
        matches!(
            self,
            Self::Attack(_)
                | Self::Charge(_)
                | Self::FlurryRush
                | Self::StandAndShoot
                | Self::CounterCharge
                | Self::OpportunityAttack
        )
    }

    /// What `forbid` and `without` know it by.
    pub(super) fn id(self) -> &'static str {
        if self == Self::Pass { "pass" } else { self.rule().trim_start_matches("pwc.") }
    }

    pub const fn rule(self) -> &'static str {
        match self {
            Self::Move => "pwc.move",
            Self::Sprint => "pwc.sprint",
            Self::Charge(_) => "pwc.charge",
            Self::Rest => "pwc.rest",
            Self::Attack(_) => "pwc.attack",
            Self::DropNDraw(_) => "pwc.drop-n-draw",
            Self::UseItem(..) => "pwc.use-item",
            Self::CastMagic(..) => "pwc.cast-magic",
            Self::Flee => "pwc.flee",
            Self::Wait => "pwc.wait",
            Self::Improvise(_) => "pwc.improvise",
            Self::Interact(interaction) => interaction.rule(),
            Self::Defend => "pwc.defend",
            Self::FlurryRush => "pwc.flurry-rush",
            Self::StandAndReceive => "pwc.stand-and-receive",
            Self::FallBack => "pwc.fall-back",
            Self::StandAndShoot => "pwc.stand-and-shoot",
            Self::CounterCharge => "pwc.counter-charge",
            Self::OpportunityAttack => "pwc.opportunity-attack",
            Self::Pursue => "pwc.pursue",
            Self::Pass => "pwc.counter-actions",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Turn,
    Attacked(Blow),
    /// The blow has the charge die, and the charger is making for `aim`.
    Charged {
        blow: Blow,
        aim: Square,
    },
    /// An enemy is stepping out of reach, or fleeing.
    Left {
        by: FighterId,
        fleeing: bool,
    },
}

/// An attack that has been declared and not yet rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blow {
    pub(super) by: FighterId,
    pub(super) on: FighterId,
    pub(super) action: Action,
    pub(super) die: Die,
    /// Momentum and the charge die are among them, but not an item's momentum, nor any effect's dice.
    pub(super) dice: u8,
    pub(super) momentum: u8,
    /// Hearts for each success left.
    pub(super) damage: u8,
}

impl Blow {
    pub(super) const fn without_charge_die(self) -> Self {
        Self { dice: self.dice - 1, ..self }
    }
}
