//! What a game's sheet tells a scenario: the gear that can change hands, and the keys that are its own.

use std::fmt::Debug;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Label;
use super::traits::Place;

/// The most of one item that anyone can have.
pub const MAX_QUANTITY: u16 = 9999;
/// The most entries in one list of a sheet.
pub const MAX_LISTED: usize = 16;

/// Some keys that a game adds to one of the engine's tables.
pub trait OwnKeys:
    Clone + Debug + PartialEq + Serialize + DeserializeOwned + JsonSchema + Send + Sync
{
}

impl<T> OwnKeys for T where
    T: Clone + Debug + PartialEq + Serialize + DeserializeOwned + JsonSchema + Send + Sync
{
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct NoKeys {}

pub trait HasScenario: Clone + Default + PartialEq + 'static {
    /// The keys of a sheet that a chest may have. Only its schema is used: a chest holds a sheet,
    /// which must write no other key that it has left as the default.
    type Loot: JsonSchema;
    /// The key of a challenge that says what it rolls.
    type Check: OwnKeys;
    /// The keys of a trap, beside its effects.
    type Hazard: OwnKeys;

    /// Which of its `STATS` finds what is hidden.
    const SEARCH_STAT: usize;

    /// The most entries in its list of items.
    const MAX_ITEMS: usize = MAX_LISTED;

    /// Which of its `STATS` a challenge rolls.
    fn stat_of(check: &Self::Check) -> usize;

    /// Its items and its weapons.
    fn pieces(&self) -> Vec<GearPiece<'_>> {
        Vec::new()
    }

    /// Makes it have so many of one of `source`'s pieces.
    fn set_quantity(&mut self, _source: &Self, _piece: &GearPiece, _quantity: u16) {}

    /// Whether its game's rules would have to keep count of one of `source`'s plain pieces, if it had any.
    fn has_use_for(&self, _source: &Self, _piece: &GearPiece) -> bool {
        false
    }

    /// Lists one of `source`'s pieces last, as an item with none left or a weapon that is not in hand.
    fn make_room(&mut self, _source: &Self, _piece: &GearPiece) {}
}

/// An item or a weapon on a sheet.
#[derive(Clone, Copy, Debug)]
pub struct GearPiece<'a> {
    pub label: &'a Label,
    /// The key of the list that it is in.
    pub list: &'static str,
    pub place: Place,
    pub quantity: u16,
    /// It changes hands freely, and its bearer drops it on dying.
    pub is_plain: bool,
    /// It is plain only where there is a scene to it. In a mere fight it stays with its bearer.
    pub is_supply: bool,
}

impl<'a> GearPiece<'a> {
    pub const fn item(label: &'a Label, nth: u8, quantity: u16, is_plain: bool) -> Self {
        Self { label, list: "items", place: Place::Item(nth), quantity, is_plain, is_supply: false }
    }

    pub const fn weapon(label: &'a Label, nth: u8) -> Self {
        let place = Place::Weapon { kind: 0, nth };
        Self { label, list: "weapons", place, quantity: 1, is_plain: false, is_supply: false }
    }
}
