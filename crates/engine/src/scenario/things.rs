//! `things`: all that can change hands in one encounter.
//!
//! A game's rules know only the gear on a sheet. So each hero's sheet is lent a place for whatever
//! usable gear there is to find, and the game is built from that.

use std::borrow::Cow;
use std::collections::BTreeMap;

use fracas_grid::{FighterId, bits};
use serde::{Deserialize, Serialize};

use crate::setup::{
    GearPiece, HasEffects, MAX_LISTED, MAX_QUANTITY, Place, Role, ScenarioSetup, Setup, Side,
};
use crate::spelling::slug;

pub(super) const MAX_THINGS: usize = 250;

/// They are numbered in the order of their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ThingId(u8);

#[derive(Debug)]
pub(crate) struct Thing {
    pub(crate) name: String,
    /// What offers and saves know it by.
    pub(crate) key: String,
    pub(crate) is_weapon: bool,
}

/// How one fighter's sheet lists one thing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Listing {
    pub(crate) place: Option<Place>,
    /// The sheet has it already, and with this quantity in all.
    pub(crate) own: Option<u16>,
    /// What the sheet has by that name is a plain thing, whatever others mean by it.
    pub(crate) is_plain: bool,
    /// A bit for each of the sheet's items that is it, as a name can be listed twice.
    items: u64,
}

impl Listing {
    /// Its places among the sheet's items.
    pub(crate) fn items(self) -> impl Iterator<Item = u8> {
        bits(0, self.items).map(|nth| nth as u8)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Things {
    all: Vec<Thing>,
    /// For each fighter, one for each thing.
    listings: Vec<Listing>,
    /// For each fighter, how many more items and weapons its sheet has room for.
    room: Vec<[usize; 2]>,
}

impl GearPiece<'_> {
    const fn is_loose(&self, has_scenario: bool) -> bool {
        self.is_plain && (has_scenario || !self.is_supply)
    }
}

impl<Terms: Clone, S: HasEffects> Setup<Terms, S> {
    /// Whether it has a scenario, whatever anyone carries.
    pub(super) fn has_scenario(&self) -> bool {
        let mut listed = self.fighters.iter().filter(|it| !it.is_reserved());
        // An empty pile only keeps a name known, and may be left by someone hidden.
        let mut written = Cow::Borrowed(&self.scenario);
        if !written.piles.is_empty() {
            written.to_mut().piles.retain(|it| it.holds.pieces().iter().any(|it| it.quantity > 0));
        }
        *written != ScenarioSetup::default()
            || listed.clone().all(|it| it.side == Side::Heroes)
            || listed.any(|it| it.role != Role::default())
    }

    /// By key, each thing with the sheet that spells it out: all loot, and what fighters carry that is
    /// plain or that a lock or a challenge takes.
    pub(crate) fn things(&self) -> BTreeMap<String, (&S, GearPiece<'_>)> {
        let (wanted, mut things) = (Vec::from_iter(self.wanted().map(slug)), BTreeMap::new());
        let loot = self.scenario.loot().map(|sheet| (sheet, true));
        let has_scenario = self.has_scenario();
        for (sheet, is_loot) in loot.chain(self.fighters.iter().map(|it| (&it.sheet, false))) {
            for piece in sheet.pieces() {
                let key = slug(&piece.label.name);
                if is_loot || piece.is_loose(has_scenario) || wanted.contains(&key) {
                    things.entry(key).or_insert((sheet, piece));
                }
            }
        }
        things
    }

    /// The names of what locks and challenges take.
    fn wanted(&self) -> impl Iterator<Item = &str> {
        let scenario = &self.scenario;
        let locks = scenario.doors.iter().map(|it| &it.lock);
        let keys = locks.chain(scenario.chests.iter().map(|it| &it.lock)).map(|it| &it.key);
        let costs = scenario.challenges.iter().flat_map(|it| &it.takes).map(|it| &it.item);
        keys.chain(costs).filter_map(Option::as_deref)
    }

    /// With a place on each hero's sheet for the usable gear that it may find.
    pub fn with_room_for_loot(&self) -> Cow<'_, Self> {
        let mut setup = Cow::Borrowed(self);
        // The use for a plain thing may be a weapon that is yet to be found.
        let mut things = Vec::from_iter(self.things());
        things.sort_by_key(|it| it.1.1.is_plain);
        for (key, (source, piece)) in &things {
            let most = if piece.list == "items" { S::MAX_ITEMS } else { MAX_LISTED };
            let is_hero = |&nth: &usize| {
                self.fighters[nth].side == Side::Heroes && !self.fighters[nth].is_reserved()
            };
            for nth in (0..self.fighters.len()).filter(is_hero) {
                if piece.is_plain && !setup.fighters[nth].sheet.has_use_for(source, piece) {
                    continue;
                }
                let pieces = setup.fighters[nth].sheet.pieces();
                let mut listed = pieces.iter().filter(|it| it.list == piece.list);
                if listed.clone().count() < most && !listed.any(|it| slug(&it.label.name) == *key) {
                    setup.to_mut().fighters[nth].sheet.make_room(source, piece);
                }
            }
        }
        setup
    }
}

impl Things {
    /// There are none if there would be too many.
    pub(super) fn new<Terms: Clone, S: HasEffects>(setup: &Setup<Terms, S>) -> Option<Self> {
        let thing = |piece: &GearPiece| Thing {
            name: piece.label.name.clone(),
            key: slug(&piece.label.name),
            is_weapon: matches!(piece.place, Place::Weapon { .. }),
        };
        let mut all: Vec<_> = setup.things().values().map(|it| thing(&it.1)).collect();
        // A key that nobody has still has a name, and the GM may yet give it.
        let lacking =
            |name: &str| Thing { name: name.to_owned(), key: slug(name), is_weapon: false };
        all.extend(setup.wanted().map(lacking));
        all.sort_by(|a, b| a.key.cmp(&b.key));
        all.dedup_by(|a, b| a.key == b.key);
        (all.len() <= MAX_THINGS).then_some(())?;

        let (mut things, has_scenario) = (Self { all, ..Self::default() }, setup.has_scenario());
        for (entry, lent) in setup.fighters.iter().zip(&setup.with_room_for_loot().fighters) {
            let (own, first) = (entry.sheet.pieces(), things.listings.len());
            things.listings.resize(first + things.all.len(), Listing::default());
            let listed = lent.sheet.pieces();
            for piece in listed.iter().rev() {
                // A mob carries a weapon as a plain thing. Otherwise weapons and items only share a name.
                let is_weapon = matches!(piece.place, Place::Weapon { .. });
                let is_alike = |&id: &_| {
                    if things.get(id).is_weapon { is_weapon || piece.is_plain } else { !is_weapon }
                };
                if let Some(ThingId(nth)) = things.named(&piece.label.name).filter(is_alike) {
                    let is_it = |it: &&GearPiece| {
                        it.label.name == piece.label.name && it.list == piece.list
                    };
                    let bit =
                        |it: &GearPiece| if let Place::Item(nth) = it.place { 1 << nth } else { 0 };
                    things.listings[first + usize::from(nth)] = Listing {
                        place: Some(piece.place),
                        is_plain: piece.is_loose(has_scenario),
                        own: own
                            .iter()
                            .filter(is_it)
                            .map(|it| it.quantity)
                            .reduce(u16::saturating_add),
                        items: listed.iter().filter(is_it).map(bit).sum(),
                    };
                }
            }
            let weapons = own.iter().filter(|it| matches!(it.place, Place::Weapon { .. })).count();
            let items = S::MAX_ITEMS.saturating_sub(own.len() - weapons);
            things.room.push([items, MAX_LISTED.saturating_sub(weapons)]);
        }
        Some(things)
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = ThingId> + Clone + use<> {
        (0..self.all.len() as u8).map(ThingId)
    }

    pub(crate) fn get(&self, id: ThingId) -> &Thing {
        &self.all[usize::from(id.0)]
    }

    pub(crate) fn named(&self, name: &str) -> Option<ThingId> {
        let key = slug(name);
        self.all.binary_search_by(|it| it.key.cmp(&key)).ok().map(|nth| ThingId(nth as u8))
    }

    /// Those that a sheet has any of.
    pub(crate) fn on<S: HasEffects>(&self, sheet: &S) -> Vec<(ThingId, u16)> {
        let pieces = sheet.pieces().into_iter().filter(|it| it.quantity > 0);
        pieces.filter_map(|it| Some((self.named(&it.label.name)?, it.quantity))).collect()
    }

    pub(crate) fn listing(&self, who: FighterId, id: ThingId) -> Listing {
        self.listings[who.index() * self.all.len() + usize::from(id.0)]
    }

    /// How many more of a thing a fighter's sheet could take, given how many it `has` of each.
    pub(crate) fn room_for(
        &self,
        who: FighterId,
        id: ThingId,
        has: impl Fn(ThingId) -> u16,
    ) -> u16 {
        let is_weapon = self.get(id).is_weapon;
        let is_new =
            |it| self.get(it).is_weapon == is_weapon && self.listing(who, it).own.is_none();
        let others = self.ids().filter(|&it| it != id && is_new(it) && has(it) > 0);
        if is_new(id) && others.count() >= self.room[who.index()][usize::from(is_weapon)] {
            return 0;
        }
        (if is_weapon { 1 } else { MAX_QUANTITY }).saturating_sub(has(id))
    }

    /// "Small key", or "30 × Coins".
    pub(crate) fn words(&self, id: ThingId, quantity: u16) -> String {
        let name = &self.get(id).name;
        if quantity == 1 { name.clone() } else { format!("{quantity} × {name}") }
    }
}
