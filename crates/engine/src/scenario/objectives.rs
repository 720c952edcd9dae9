//! `objective`: what a side plays for, and what decided a fight.

use fracas_grid::FighterId;

use super::Scenario;
use crate::setup::Side;

#[derive(Debug)]
pub(crate) struct Objective {
    pub(crate) side: Side,
    pub(crate) aim: Aim,
    /// "Hold Altar for 3 rounds".
    pub(crate) text: String,
}

#[derive(Debug)]
pub(crate) enum Aim {
    Defeat(Vec<FighterId>),
    Survive(u16),
    /// With nobody named, it is for all who stand.
    Reach {
        zone: u8,
        who: Vec<FighterId>,
    },
    Hold {
        zone: u8,
        rounds: u16,
    },
    Complete(u8),
}

/// What ended a fight, where that was not the fall of a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decider(pub(crate) Reason);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Reason {
    Met(u8),
    BothMet(u8, u8),
    /// By a side that fell in meeting it.
    MetInFalling(u8),
    /// `delve`
    Explored,
    Unmet(u8),
    UnreachedFighter(FighterId),
    UnreachedChest(u8),
}

impl Decider {
    pub(crate) const fn rule(self) -> &'static str {
        if matches!(self.0, Reason::Met(_) | Reason::BothMet(..) | Reason::MetInFalling(_)) {
            "objective"
        } else {
            "delve"
        }
    }
}

impl Scenario {
    pub(crate) fn objectives_of(&self, side: Side) -> impl Iterator<Item = (usize, &Aim)> + Clone {
        let all = self.objectives.iter().enumerate();
        all.filter(move |(_, it)| it.side == side).map(|(nth, it)| (nth, &it.aim))
    }

    /// Whether beating its enemies is not enough for a side.
    pub(crate) fn needs_objective(&self, side: Side) -> bool {
        self.objectives_of(side).any(|it| !matches!(it.1, Aim::Defeat(_) | Aim::Survive(_)))
    }

    /// Whether a fighter's side has lost with it, or cannot win without it.
    pub(crate) fn is_at_stake(&self, id: FighterId) -> bool {
        self.objectives.iter().any(|it| match &it.aim {
            Aim::Defeat(named) | Aim::Reach { who: named, .. } => named.contains(&id),
            Aim::Survive(_) | Aim::Hold { .. } | Aim::Complete(_) => false,
        })
    }

    /// The side that has to come on, if the objectives say: time is against it, or it has a ward to get at.
    pub(crate) fn attacker(&self) -> Option<Side> {
        let only = |test: &dyn Fn(Side) -> bool| match Side::BOTH.map(test) {
            [true, false] => Some(Side::Heroes),
            [false, true] => Some(Side::Foes),
            _ => None,
        };
        let can_wait = |side| {
            self.objectives_of(side).any(|it| !matches!(it.1, Aim::Defeat(_) | Aim::Reach { .. }))
        };
        only(&can_wait)
            .map(Side::other)
            .or_else(|| only(&|side| self.objectives_of(side).next().is_some()))
    }

    /// "Objective of the heroes: Defeat Packlord", or "Could not reach Packlord".
    pub fn decided_by(&self, decider: Decider, name: impl Fn(FighterId) -> String) -> String {
        match decider.0 {
            Reason::Met(nth) => {
                let Objective { side, text, .. } = &self.objectives[usize::from(nth)];
                format!("Objective of the {side}: {text}")
            }
            Reason::BothMet(one, other) => {
                let [one, other] = [one, other].map(|nth| &self.objectives[usize::from(nth)].text);
                format!("Both sides at once: {one}, and {other}")
            }
            Reason::MetInFalling(nth) => {
                let Objective { side, text, .. } = &self.objectives[usize::from(nth)];
                format!("Both sides at once: {text}, and the {side} have fallen")
            }
            Reason::Explored => "Nothing is left to explore".to_owned(),
            Reason::Unmet(nth) => match &self.objectives[usize::from(nth)].aim {
                Aim::Defeat(named) => format!("Could not reach {}", name(named[0])),
                &Aim::Reach { zone, .. } | &Aim::Hold { zone, .. } => {
                    format!("Could not reach {}", self.zones[usize::from(zone)].name)
                }
                &Aim::Complete(nth) => format!("Could not complete “{}”", self.challenge_name(nth)),
                Aim::Survive(_) => "Nobody is left to hold out".to_owned(),
            },
            Reason::UnreachedFighter(id) => format!("Could not reach {}", name(id)),
            Reason::UnreachedChest(nth) => {
                let chest = &self.chests[usize::from(nth)].fixture;
                format!("Could not open {} at {}", chest.name, chest.at)
            }
        }
    }
}
