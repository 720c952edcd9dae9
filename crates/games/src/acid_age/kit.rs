//! The things that a fighter has with it, as they stand in a fight: what is left, and how worn.

use fracas_engine::effects::Moment;
use fracas_engine::spelling::slug;
use fracas_engine::{FighterId, MAX_QUANTITY, Status};

use super::encounter::{KindStats, Profile};
use super::sheet::{Item, Sheet, Weapon};
use super::state::Stock;
use super::things::{Bonus, Task, Thing, ThingSwitches};
use super::{AcidAge, State};

/// In place of a weapon in hand, once that has been dropped.
pub(super) const BARE_HANDS: u8 = u8::MAX;

/// A weapon or an item, by its place in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Weapon(u8),
    Item(u8),
}

/// Only a fighter with a thing that can change or be used in the fight has one.
#[derive(Debug)]
pub(super) struct Kit {
    /// Where its part of `SharedState::stock` starts.
    start: usize,
    /// Its kind's weapons, if it is a single creature: for each, what its shots spend.
    weapons: Vec<Option<Ammunition>>,
    /// With a place for those that it may find.
    pub(super) items: Vec<Item>,
    /// A bit for each item that bears on a fight, or has the name of one that does. A scenario counts the rest.
    counted: u64,
    /// How many of each its own sheet lists.
    pub(super) own_weapons: usize,
    pub(super) own_items: usize,
    /// Those that apply to it.
    switches: ThingSwitches,
}

/// A bit for each of the items that will do, as a name can be listed twice.
#[derive(Clone, Copy, Debug)]
struct Ammunition(u64);

impl Weapon {
    pub(super) fn shoots(&self, item: &Item) -> bool {
        self.ammunition.as_ref().is_some_and(|name| slug(name) == slug(&item.label.name))
    }
}

impl Item {
    /// `acid.handling`
    pub(super) fn is_consumable(&self) -> bool {
        self.usage.effects.iter().any(|it| it.when == Some(Moment::Lands))
    }

    pub(super) fn grapples(&self) -> bool {
        self.thing.suits.contains(&Task::Grappling)
    }

    /// Whether it does anything in a fight, but for being shot.
    pub(super) fn is_for_fights(&self) -> bool {
        self.is_consumable()
            || self.grapples()
            || self.usage.has_standing_effects()
            || (self.dice > 0 && self.thing.suits_a_fight())
    }
}

impl Thing {
    fn suits_a_fight(&self) -> bool {
        use Task::{Dark, Fierce, Grappling, Presence, Primal};
        self.suits.iter().any(|it| [Fierce, Dark, Primal, Presence, Grappling].contains(it))
    }
}

impl Kit {
    /// From a sheet with its room for loot and without. It adds its part to `stock`.
    pub(super) fn new(
        [sheet, own]: [&Sheet; 2],
        (kind, is_hero): (&KindStats, bool),
        stock: &mut Vec<Stock>,
    ) -> Option<Self> {
        let is_single = sheet.mob.is_none() && sheet.room.is_none();
        let switches = ThingSwitches {
            wear: sheet.switches.wear && is_single,
            ammunition: sheet.switches.ammunition && is_hero,
            ..sheet.switches
        };
        let (weapons, items) = (if is_single { &kind.weapons[..] } else { &[] }, &sheet.items);
        let ammunition = |weapon: &Weapon| {
            let shot = items.iter().enumerate().filter(|it| weapon.shoots(it.1));
            let is_counted = switches.ammunition && weapon.ammunition.is_some();
            is_counted.then(|| Ammunition(shot.map(|it| 1 << it.0).sum()))
        };
        let matters = |it: &Weapon| {
            it.bonus(switches).wears || ammunition(it).is_some() || it.thing.suits_a_fight()
        };
        if !weapons.iter().any(matters) && !items.iter().any(Item::is_for_fights) {
            return None;
        }
        let start = stock.len();
        let of = |bonus: Bonus, quantity| Stock { quantity, shot: 0, worn: bonus.after(0).worn };
        stock.extend(weapons.iter().map(|it| of(it.bonus(switches), 0)));
        stock.extend(items.iter().map(|it| of(it.bonus(switches), it.quantity)));
        let is_used = |it: &Item| {
            it.is_for_fights() || weapons.iter().any(|by| switches.ammunition && by.shoots(it))
        };
        let is_counted =
            |item: &Item| items.iter().any(|it| it.label.name == item.label.name && is_used(it));
        Some(Self {
            start,
            counted: items
                .iter()
                .enumerate()
                .filter(|it| is_counted(it.1))
                .map(|it| 1 << it.0)
                .sum(),
            weapons: weapons.iter().map(ammunition).collect(),
            items: items.clone(),
            own_weapons: own.block.weapons.as_ref().map_or(0, Vec::len).min(weapons.len()),
            own_items: own.items.len(),
            switches,
        })
    }

    pub(super) fn weapons(&self) -> impl Iterator<Item = Piece> + Clone + use<> {
        (0..self.weapons.len() as u8).map(Piece::Weapon)
    }

    pub(super) fn items(&self) -> impl Iterator<Item = Piece> + Clone + use<> {
        (0..self.items.len() as u8).map(Piece::Item)
    }

    /// Its index in `SharedState::stock`.
    pub(super) fn slot(&self, piece: Piece) -> usize {
        self.start
            + match piece {
                Piece::Weapon(nth) => usize::from(nth),
                Piece::Item(nth) => self.weapons.len() + usize::from(nth),
            }
    }

    /// `acid.ammunition`: the items that a weapon's shots spend, if they are counted.
    pub(super) fn ammunition(&self, weapon: u8) -> Option<impl Iterator<Item = u8> + use<>> {
        let Ammunition(items) = (*self.weapons.get(usize::from(weapon))?)?;
        Some(fracas_grid::bits(0, items).map(|nth| nth as u8))
    }

    pub(super) const fn counts(&self, item: u8) -> bool {
        self.counted >> item & 1 == 1
    }

    pub(super) fn is_ammunition(&self, item: u8) -> bool {
        self.weapons.iter().flatten().any(|it| it.0 >> item & 1 == 1)
    }

    pub(super) const fn wears(&self) -> bool {
        self.switches.wear
    }
}

impl Stock {
    /// `acid.ammunition`: after a win.
    pub(super) fn recovered(self) -> Self {
        Self {
            quantity: self.quantity.saturating_add(self.shot / 2).min(MAX_QUANTITY),
            shot: 0,
            ..self
        }
    }
}

impl AcidAge {
    #[inline]
    pub(super) fn kit(&self, id: FighterId) -> Option<&Kit> {
        self.profile(id).kit.as_deref()
    }

    pub(super) fn stock(&self, state: &State, id: FighterId, piece: Piece) -> Stock {
        self.kit(id).map_or_else(Stock::default, |kit| state.shared.stock[kit.slot(piece)])
    }

    pub(super) fn change_stock(
        &self,
        state: &mut State,
        id: FighterId,
        piece: Piece,
        change: impl FnOnce(&mut Stock),
    ) {
        if let Some(kit) = self.kit(id) {
            change(&mut state.shared.stock[kit.slot(piece)]);
        }
    }

    /// One of a kit's.
    pub(super) fn item(&self, id: FighterId, nth: u8) -> &Item {
        &self.kit(id).map_or(&[][..], |kit| &kit.items)[usize::from(nth)]
    }

    /// The items of its kit that it has any of.
    pub(super) fn carried<'a>(
        &'a self,
        state: &'a State,
        id: FighterId,
    ) -> impl Iterator<Item = (u8, &'a Item)> + Clone {
        let items = (0..).zip(self.kit(id).into_iter().flat_map(|kit| &kit.items));
        items.filter(move |it| self.stock(state, id, Piece::Item(it.0)).quantity > 0)
    }

    /// One of a kit's things: its name, its keys, and its dice when it is new.
    pub(super) fn piece(&self, id: FighterId, piece: Piece) -> (&str, &Thing, u8) {
        match piece {
            Piece::Weapon(nth) => {
                let weapon = self.kinds[self.profile(id).troops.start].weapon(nth);
                (&weapon.label.name, &weapon.thing, weapon.dice)
            }
            Piece::Item(nth) => {
                let item = self.item(id, nth);
                (&item.label.name, &item.thing, item.dice)
            }
        }
    }

    /// The bonus of one of a kit's things, if it were so `worn`.
    pub(super) fn bonus_at(&self, id: FighterId, piece: Piece, worn: u8) -> Bonus {
        let (_, thing, dice) = self.piece(id, piece);
        let switches = self.kit(id).map(|kit| kit.switches).unwrap_or_default();
        Bonus { worn: 0, ..thing.bonus(dice, switches) }.after(worn.into())
    }

    pub(super) fn bonus(&self, state: &State, id: FighterId, piece: Piece) -> Bonus {
        self.bonus_at(id, piece, self.stock(state, id, piece).worn)
    }

    /// Which of its kit's weapons a fighter would have in hand, if it drew this one.
    pub(super) fn weapon_piece(&self, id: FighterId, nth: u8) -> Option<Piece> {
        let last = self.kit(id)?.weapons.len().checked_sub(1).filter(|_| nth != BARE_HANDS)?;
        Some(Piece::Weapon(nth.min(last as u8)))
    }

    /// What one of a fighter's kinds fights with when this weapon is drawn, and the dice that it adds.
    #[inline(always)]
    pub(super) fn weapon<'a>(
        &'a self,
        state: &State,
        id: FighterId,
        kind: &'a KindStats,
        nth: u8,
    ) -> (&'a Weapon, u8) {
        let weapon = kind.weapon(nth);
        if self.handles_things {
            self.as_it_stands(state, id, weapon, nth)
        } else {
            (weapon, weapon.dice)
        }
    }

    /// `acid.wear`: with a broken weapon, it fights with bare hands.
    #[inline(never)]
    fn as_it_stands<'a>(
        &'a self,
        state: &State,
        id: FighterId,
        weapon: &'a Weapon,
        nth: u8,
    ) -> (&'a Weapon, u8) {
        let bonus = self.weapon_piece(id, nth).map(|piece| self.bonus(state, id, piece));
        match nth == BARE_HANDS || bonus.is_some_and(Bonus::is_broken) {
            true => (&self.bare_hands, 0),
            false => (weapon, bonus.map_or(weapon.dice, Bonus::dice)),
        }
    }

    /// What its first figure fights with.
    #[inline(always)]
    pub(super) fn wielded(&self, state: &State, id: FighterId) -> &Weapon {
        self.weapon(state, id, self.first(state, id), state[id].in_hand).0
    }

    /// Whether its weapon is in its hand, and whole.
    #[inline]
    pub(super) fn is_armed(&self, state: &State, id: FighterId) -> bool {
        let in_hand = state[id].in_hand;
        !self.handles_things || (in_hand != BARE_HANDS && !self.is_broken(state, id, in_hand))
    }

    pub(super) fn is_broken(&self, state: &State, id: FighterId, nth: u8) -> bool {
        self.weapon_piece(id, nth).is_some_and(|it| self.bonus(state, id, it).is_broken())
    }

    /// `acid.ammunition`: if a weapon's shots are counted, the item that the next would spend, if any is left.
    pub(super) fn next_shot(&self, state: &State, id: FighterId, weapon: u8) -> Option<Option<u8>> {
        let Piece::Weapon(nth) = self.weapon_piece(id, weapon)? else { return None };
        let mut items =
            self.kit(id)?.ammunition(nth).filter(|_| !self.is_broken(state, id, nth))?;
        Some(items.find(|&it| self.stock(state, id, Piece::Item(it)).quantity > 0))
    }

    #[inline(always)]
    pub(super) fn is_out_of_shots(&self, state: &State, id: FighterId, weapon: u8) -> bool {
        self.handles_things && self.next_shot(state, id, weapon) == Some(None)
    }

    /// Whether a weapon is neither broken nor out of shots.
    #[inline(always)]
    pub(super) fn is_usable(&self, state: &State, id: FighterId, weapon: u8) -> bool {
        !self.handles_things
            || !(self.is_broken(state, id, weapon) || self.is_out_of_shots(state, id, weapon))
    }

    /// Clears what only a sheet will want to know: the stock of the dead, and shots with no fight after them.
    #[inline(never)]
    pub(super) fn forget_things(&self, state: &mut State) {
        if state.has_scenario() {
            return;
        }
        for id in state.ids() {
            let is_dead = state[id].status == Status::Dead;
            for piece in self.kit(id).into_iter().flat_map(|kit| kit.weapons().chain(kit.items())) {
                self.change_stock(state, id, piece, |it| {
                    *it = if is_dead { Stock::default() } else { Stock { shot: 0, ..*it } }
                });
            }
        }
    }

    /// `acid.ammunition`: it gathers what can be found again.
    pub(super) fn recover_shots(&self, state: &mut State, id: FighterId) {
        for piece in self.kit(id).into_iter().flat_map(Kit::items) {
            self.change_stock(state, id, piece, |it| *it = it.recovered());
        }
    }
}

impl Profile {
    /// Whether any weapon or item of its can grapple.
    pub(super) fn grapples(&self, kinds: &[KindStats]) -> bool {
        kinds[self.troops.clone()].iter().flat_map(|it| &it.weapons).any(|it| it.grapples)
            || self.kit.iter().flat_map(|it| &it.items).any(Item::grapples)
    }
}
