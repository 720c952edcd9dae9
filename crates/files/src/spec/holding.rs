//! Gear that changes hands between sheets. A piece goes just as it is written.

use fracas_engine::spelling::slug;
use fracas_games::GameId;
use serde_json::Value;

use super::fighter::FighterSpec;
use super::gear::GearSpec;
use crate::vocabulary::{Field, Shape, items, vocabulary};
use crate::{Library, Problems};

const QUANTITY: &str = "quantity";

impl GearSpec {
    /// Whether the gear in a list can change hands, which is so if a pile can have it.
    pub fn is_portable(game: GameId, list: &str) -> bool {
        let piles = Field::exactly(vocabulary(game).encounter(), "piles");
        let field = piles.and_then(|piles| Field::exactly(piles.shape.fields(), list));
        field.is_some() && !vocabulary(game).gear(list).is_empty()
    }

    /// A library's piece of this name.
    pub fn named(library: &Library, list: &str, name: &str) -> Result<Self, Problems> {
        Ok(Self::in_list(list, library.gear(list, &name.into())?))
    }

    /// The most that one entry of a list can stand for, if its entries are counted.
    pub fn most_in_one(game: GameId, list: &str) -> Option<u64> {
        let field = Field::exactly(vocabulary(game).gear(list), QUANTITY)?;
        if let Shape::Number { max, .. } = field.shape { max.try_into().ok() } else { None }
    }
}

impl FighterSpec {
    /// The name and the quantity of each entry in one of its lists.
    pub fn holdings(&self, list: &str) -> Vec<(&str, u64)> {
        let pieces = self.sheet.0.get(list).map_or(&[][..], items).iter();
        pieces.map(|it| (it["name"].as_str().unwrap_or_default(), quantity_of(it))).collect()
    }

    /// How many it has of a name, in all the entries of a list.
    pub fn holds(&self, list: &str, name: &str) -> u64 {
        let namesakes = self.holdings(list).into_iter().filter(|it| slug(it.0) == slug(name));
        namesakes.map(|it| it.1).sum()
    }

    /// Parts with some of an entry, unless it has too few. An entry that is emptied goes.
    pub fn take(&mut self, list: &str, index: usize, quantity: u64) -> Option<GearSpec> {
        let pieces = self.sheet.0.get_mut(list)?.as_array_mut()?;
        let piece = pieces.get(index)?.clone();
        match quantity_of(&piece).checked_sub(quantity)? {
            0 => drop(pieces.remove(index)),
            left => pieces[index][QUANTITY] = left.into(),
        }
        Some(GearSpec::in_list(list, piece))
    }

    /// Gains so many of a piece, which join any that are just like them. It is left unchecked.
    pub fn receive(&mut self, game: GameId, piece: &GearSpec, quantity: u64) {
        let (list, mut entry) = (piece.list(), Value::from(piece.entry().0));
        let held = self.sheet.0.entry(list).or_insert(Value::Array(Vec::new()));
        let Some(held) = held.as_array_mut() else { return };
        let Some(most) = GearSpec::most_in_one(game, list) else { return held.push(entry) };
        let is_alike = |other: &Value| {
            let mut fields = vocabulary(game).gear(list).iter().filter(|it| it.key != QUANTITY);
            fields.all(|Field { key, default, .. }| {
                other.get(key).or(default.as_ref()) == entry.get(key).or(default.as_ref())
            })
        };
        match held.iter_mut().find(|it| is_alike(it) && quantity_of(it) + quantity <= most) {
            Some(alike) => alike[QUANTITY] = (quantity_of(alike) + quantity).into(),
            None => {
                if quantity != quantity_of(&entry) {
                    entry[QUANTITY] = quantity.into();
                }
                held.push(entry);
            }
        }
    }
}

fn quantity_of(piece: &Value) -> u64 {
    piece[QUANTITY].as_u64().unwrap_or(1)
}
