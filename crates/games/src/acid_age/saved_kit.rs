//! A fighter's things as they are stored, as the GM edits them, and as a fight leaves them on a sheet.

use std::collections::BTreeMap;

use fracas_engine::carry::{Named, counterpart, set_count};
use fracas_engine::{FighterId, MAX_QUANTITY};
use serde::{Deserialize, Serialize};

use super::kit::{Kit, Piece};
use super::sheet::{Item, Sheet};
use super::state::Stock;
use super::{AcidAge, State};

/// Each list has a number for each of the sheet's weapons or items. An empty one leaves them as on the sheet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(super) struct SavedKit {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    worn: Vec<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    items: Vec<u16>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    items_worn: Vec<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shot: Vec<u16>,
    /// The wear and the shots of what it has found, by name. The scenario keeps their quantities.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    found: BTreeMap<String, (u8, u16)>,
}

impl Kit {
    /// The things that it has a place for, and that are not on its own sheet.
    fn lent(&self) -> impl Iterator<Item = Piece> + use<> {
        self.weapons().skip(self.own_weapons).chain(self.items().skip(self.own_items))
    }
}

impl AcidAge {
    pub(super) fn save_kit(&self, state: &State, id: FighterId) -> SavedKit {
        let Some(kit) = self.kit(id) else { return SavedKit::default() };
        let stock = |piece| self.stock(state, id, piece);
        let (weapons, items) =
            (kit.weapons().take(kit.own_weapons), kit.items().take(kit.own_items));
        let items_wear = items.clone().any(|it| self.bonus(state, id, it).wears);
        let shoots = (0..kit.own_items as u8).any(|nth| kit.is_ammunition(nth));
        let changed = kit
            .lent()
            .filter(|&it| stock(it).shot > 0 || stock(it).worn != self.stock[kit.slot(it)].worn);
        SavedKit {
            worn: weapons.filter(|_| kit.wears()).map(|it| stock(it).worn).collect(),
            items: items.clone().map(|it| stock(it).quantity).collect(),
            items_worn: items.clone().filter(|_| items_wear).map(|it| stock(it).worn).collect(),
            shot: items.filter(|_| shoots).map(|it| stock(it).shot).collect(),
            found: changed
                .map(|it| (self.piece(id, it).0.to_owned(), (stock(it).worn, stock(it).shot)))
                .collect(),
        }
    }

    pub(super) fn restore_kit(&self, state: &mut State, id: FighterId, saved: &SavedKit) {
        let Some(kit) = self.kit(id) else { return };
        let (weapons, items) =
            (kit.weapons().take(kit.own_weapons), kit.items().take(kit.own_items));
        let found =
            || kit.lent().filter_map(|it| Some((it, saved.found.get(self.piece(id, it).0)?)));
        let wear = weapons.zip(&saved.worn).chain(items.clone().zip(&saved.items_worn));
        for (piece, &worn) in wear.chain(found().map(|(it, found)| (it, &found.0))) {
            self.change_stock(state, id, piece, |it| it.worn = self.bonus_at(id, piece, worn).worn);
        }
        for (piece, &quantity) in items.clone().zip(&saved.items) {
            self.change_stock(state, id, piece, |it| it.quantity = quantity.min(MAX_QUANTITY));
        }
        for (piece, &shot) in
            items.zip(&saved.shot).chain(found().map(|(it, found)| (it, &found.1)))
        {
            let is_shot = matches!(piece, Piece::Item(nth) if kit.is_ammunition(nth));
            self.change_stock(state, id, piece, |it| it.shot = if is_shot { shot } else { 0 });
        }
    }

    /// Writes back the things of its own sheet, while each is still in its place. An empty quiver is kept.
    pub(super) fn write_back_kit(&self, state: &State, id: FighterId, sheet: &mut Sheet) {
        let Some(kit) = self.kit(id) else { return };
        for (piece, weapon) in kit.weapons().zip(sheet.block.weapons.iter_mut().flatten()) {
            self.write_back_wear(state, id, piece, &mut weapon.thing.worn);
        }
        let mut places = 0..;
        sheet.items.retain_mut(|item| {
            let nth = places.next().unwrap_or_default();
            let had = std::mem::replace(
                &mut item.quantity,
                self.stock(state, id, Piece::Item(nth)).quantity,
            );
            self.write_back_wear(state, id, Piece::Item(nth), &mut item.thing.worn);
            item.quantity > 0 || had == 0 || kit.is_ammunition(nth)
        });
    }

    fn write_back_wear(&self, state: &State, id: FighterId, piece: Piece, worn: &mut u8) {
        let (bonus, started) = (self.bonus(state, id, piece), self.bonus_at(id, piece, *worn));
        if bonus != started {
            *worn = bonus.worn;
        }
    }

    /// The wear of what it has found, and `acid.ammunition`: the shots that are found again.
    pub(super) fn write_back_found(
        &self,
        state: &State,
        id: FighterId,
        sheet: &mut Sheet,
        won: bool,
    ) {
        let Some(kit) = self.kit(id) else { return };
        for piece in kit.lent() {
            let name = self.piece(id, piece).0;
            let thing = match piece {
                Piece::Weapon(_) => sheet
                    .block
                    .weapons
                    .iter_mut()
                    .flatten()
                    .find(|it| it.name() == name)
                    .map(|it| &mut it.thing),
                Piece::Item(_) => {
                    sheet.items.iter_mut().find(|it| it.name() == name).map(|it| &mut it.thing)
                }
            };
            thing.into_iter().for_each(|it| self.write_back_wear(state, id, piece, &mut it.worn));
        }
        for (piece, item) in kit.items().zip(&kit.items).filter(|_| won) {
            let found = Stock { quantity: 0, ..self.stock(state, id, piece) }.recovered().quantity;
            let had: u32 =
                sheet.items.iter().filter(|it| it.name() == item.name()).map(Item::count).sum();
            if found > 0 {
                set_count(&mut sheet.items, item, had + u32::from(found));
            }
        }
    }
}

impl SavedKit {
    /// `sheet` says all there is to say of its things, but for the shots that may yet be found.
    pub(super) fn refit(&mut self, listed: &Sheet, sheet: &Sheet) {
        let shot = |nth| {
            let was = counterpart(&sheet.items, nth, &listed.items, Item::name);
            let found = || self.found.get(sheet.items[nth].name()).map(|it| it.1);
            was.map_or_else(found, |at| self.shot.get(at).copied()).unwrap_or(0)
        };
        let shot = Vec::from_iter((0..sheet.items.len()).map(shot));
        *self = Self {
            shot: if shot.iter().any(|&it| it > 0) { shot } else { Vec::new() },
            ..Self::default()
        };
    }
}
