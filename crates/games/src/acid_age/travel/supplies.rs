//! `acid.sharing`: whatever anyone carries is the party's, and so is the store while it is at the camp.

use fracas_engine::carry::set_count;
use fracas_engine::spelling::slug;

use super::Journey;
use crate::acid_age::{Item, Sheet, Sort};
use crate::travel::Id;

/// Which items will do.
#[derive(Clone, Copy)]
pub(super) enum Wanted<'a> {
    Food,
    Like(&'a Item),
}

impl Wanted<'_> {
    fn admits(self, item: &Item) -> bool {
        match self {
            Self::Food => item.sort == Some(Sort::Food) || slug(&item.label.name) == "food",
            Self::Like(wanted) => slug(&item.label.name) == slug(&wanted.label.name),
        }
    }

    pub(super) fn on(self, sheet: &Sheet) -> u32 {
        sheet.items.iter().filter(|it| self.admits(it)).map(|it| u32::from(it.quantity)).sum()
    }

    /// Gives how many are still owed.
    fn take_from(self, sheet: &mut Sheet, mut owed: u32) -> u32 {
        sheet.items.retain_mut(|item| {
            let taken = if self.admits(item) { owed.min(item.quantity.into()) } else { 0 };
            (item.quantity, owed) = (item.quantity - taken as u16, owed - taken);
            taken == 0 || item.quantity > 0
        });
        owed
    }
}

pub(super) fn gain(sheet: &mut Sheet, item: &Item, quantity: u32) {
    let had = Wanted::Like(item).on(sheet);
    // A fight counts no further.
    set_count(&mut sheet.items, item, had.saturating_add(quantity).min(u16::MAX.into()));
}

impl Journey<'_> {
    pub(super) fn at_hand(&self, wanted: Wanted) -> u32 {
        let store = self.is_at_camp().then_some(&self.store);
        self.members().map(|it| &it.sheet).chain(store).map(|it| wanted.on(&it.sheet)).sum()
    }

    /// From the store first, so that packs stay packed. Then their own, and then from whoever has most.
    pub(super) fn use_up(&mut self, who: Id, wanted: Wanted, mut owed: u32) {
        if self.is_at_camp() {
            owed = wanted.take_from(&mut self.store.sheet, owed);
        }
        let mut givers = Vec::from_iter(self.party.iter_mut().filter(|it| !it.has_left));
        givers.sort_by_key(|it| (it.id != who, std::cmp::Reverse(wanted.on(&it.sheet.sheet))));
        for giver in givers {
            owed = wanted.take_from(&mut giver.sheet.sheet, owed);
        }
    }
}
