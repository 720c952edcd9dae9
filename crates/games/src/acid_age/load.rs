//! `acid.slots`: what a sheet carries, against what it can.

use super::sheet::{Item, Mob, Sheet};
use super::stat::Stat;
use super::things::Slots;

const BASE_SLOTS: u64 = 10;
const SLOTS_A_DOT: u64 = 2;
/// Each so many slots too many cost a point of Speed.
const SLOTS_A_SPEED: u64 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Load {
    pub(super) used: Slots,
    pub(super) room: Slots,
}

impl Item {
    pub(super) fn load(&self) -> Slots {
        self.thing.slots.times(self.quantity.div_ceil(self.bundle.max(1)).into())
    }
}

impl Sheet {
    /// A mob pools its figures' slots, and each figure has its own weapons.
    pub(super) fn load(&self) -> Load {
        let kinds = self.mob.as_ref().map_or_else(|| Mob::Figures(1).kinds(), Mob::kinds);
        let blocks = kinds.iter().map(|kind| (kind.block.within(&self.block), kind.figures));
        let weapons = blocks.clone().map(|(block, figures)| {
            block.weapons.iter().flatten().map(|it| it.thing.slots.times(figures)).sum()
        });
        let room = blocks.map(|(block, figures)| {
            Slots::whole(BASE_SLOTS + SLOTS_A_DOT * u64::from(block.dots(Stat::Fierce)))
                .times(figures)
        });
        Load { used: weapons.chain(self.items.iter().map(Item::load)).sum(), room: room.sum() }
    }

    /// The Speed that its load costs it.
    pub(super) fn encumbrance(&self) -> u8 {
        if !self.switches.encumbrance {
            return 0;
        }
        let Load { used, room } = self.load();
        used.lots_beyond(room, SLOTS_A_SPEED).min(u8::MAX.into()) as u8
    }
}
