//! What changes in an Acid Age fight.

use std::hash::{Hash, Hasher};

use fracas_engine::{FighterId, pack};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FighterState {
    /// The sum of its troops.
    pub(super) figures: u32,
    /// Figures killed this round, if it will roll morale for them.
    pub(super) killed: u32,
    /// Without a map, its dead that could still be raised. On one, they lie on the board.
    pub(super) corpses: u32,
    /// Servants raised this round, who do not act until the next.
    pub(super) fresh: u8,
    /// For a mob, its first figure's.
    pub(super) willpower: u8,
    pub(super) in_hand: u8,
    pub(super) terror: u8,
    pub(super) terror_of: FighterId,
    /// It has not had a free turn since it was terrified.
    pub(super) shaken: bool,
    /// Whom it is defending, itself included.
    pub(super) guarding: Option<FighterId>,
    pub(super) mind: Mind,
    /// Hurt this round while controlled.
    pub(super) straining: bool,
}

impl Hash for FighterState {
    /// What is rarely set is written only when it is.
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self {
            figures,
            killed,
            corpses,
            fresh,
            willpower,
            in_hand,
            terror,
            terror_of,
            shaken,
            guarding,
            mind,
            straining,
        } = *self;
        let id = |id: FighterId| u32::from(id.0);
        let mind = match mind {
            Mind::Own => 0,
            Mind::Rampaging => 1,
            Mind::Controlled(master) => 2 + id(master),
        };
        let counts = pack([(killed, 32), (corpses, 32)]);
        let conditions = pack([
            (fresh.into(), 8),
            (terror.into(), 8),
            (id(terror_of), 12),
            (guarding.map_or(0, |ward| 1 + id(ward)), 12),
            (mind, 12),
            (shaken.into(), 1),
            (straining.into(), 1),
        ]);
        let is_plain = counts | conditions == 0;
        hasher.write_u64(pack([
            (figures, 32),
            (willpower.into(), 8),
            (in_hand.into(), 8),
            (is_plain.into(), 1),
        ]));
        if !is_plain {
            (counts, conditions).hash(hasher);
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Mind {
    #[default]
    Own,
    Rampaging,
    Controlled(FighterId),
}

/// The figures of one kind in a fighter. A single creature is a troop of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Troop {
    pub(super) alive: u32,
    pub(super) fled: u32,
    /// On its first figure.
    pub(super) wounds: u16,
    /// An index into the encounter's kinds. It is state because a stray brings its own.
    pub(super) kind: u16,
}

/// What the turn in progress has used up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Spent {
    pub(super) moved: bool,
    pub(super) acted: bool,
    pub(super) swapped: bool,
}

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct SharedState {
    pub(super) troops: Vec<Troop>,
    pub(super) spent: Spent,
    /// For each fighter that pays for control, a flag for each target that it has paid for.
    pub(super) paid: Vec<bool>,
}

impl Clone for SharedState {
    fn clone(&self) -> Self {
        Self { troops: self.troops.clone(), spent: self.spent, paid: self.paid.clone() }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.troops.clone_from(&source.troops);
        self.spent = source.spent;
        self.paid.clone_from(&source.paid);
    }
}
