//! What changes in an Acid Age fight.

use std::hash::{Hash, Hasher};

use fracas_engine::{FighterId, Square, is_default, pack};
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Spent {
    pub(super) moved: bool,
    pub(super) acted: bool,
    pub(super) swapped: bool,
    /// Half of the move went on standing up.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) rose: bool,
}

impl Spent {
    /// Whether the move is no longer whole, to be given up for something else.
    #[inline]
    pub(super) const fn has_stirred(self) -> bool {
        self.moved | self.rose
    }
}

/// What has become of one weapon or item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Stock {
    /// These two are an item's.
    pub(super) quantity: u16,
    pub(super) shot: u16,
    pub(super) worn: u8,
}

/// Who holds a grappled fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Grip {
    pub(super) by: FighterId,
    /// Where the grappler and the grappled stood. The hold lasts only while both stay there.
    pub(super) squares: [Square; 2],
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct SharedState {
    pub(super) troops: Vec<Troop>,
    pub(super) spent: Spent,
    /// For each fighter that pays for control, a flag for each target that it has paid for.
    pub(super) paid: Vec<bool>,
    /// For each fighter with a kit, its weapons and then its items.
    pub(super) stock: Vec<Stock>,
    /// By id, if anyone can grapple.
    pub(super) grips: Vec<Option<Grip>>,
    /// This round's order is that of a surprise, and initiative is yet to come.
    pub(super) is_ambush: bool,
    /// In `smart`'s sandbox a thing's dice join the rest and do not wear, which leaves far fewer outcomes to walk.
    pub(super) pools_dice: bool,
}

impl Hash for SharedState {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self { troops, spent, paid, stock, grips, is_ambush, pools_dice: _ } = self;
        let Spent { moved, acted, swapped, rose } = *spent;
        (troops, paid).hash(hasher);
        hasher.write_u64(pack([moved, acted, swapped, rose, *is_ambush].map(|it| (it.into(), 1))));
        if !(stock.is_empty() && grips.is_empty()) {
            (stock, grips).hash(hasher);
        }
    }
}

impl Clone for SharedState {
    fn clone(&self) -> Self {
        Self {
            troops: self.troops.clone(),
            paid: self.paid.clone(),
            stock: self.stock.clone(),
            grips: self.grips.clone(),
            ..*self
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.troops.clone_from(&source.troops);
        (self.spent, self.is_ambush) = (source.spent, source.is_ambush);
        self.pools_dice = source.pools_dice;
        self.paid.clone_from(&source.paid);
        if self.stock.len() | self.grips.len() | source.stock.len() | source.grips.len() != 0 {
            self.stock.clone_from(&source.stock);
            self.grips.clone_from(&source.grips);
        }
    }
}
