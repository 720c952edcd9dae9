//! The keys of a campaign that only a game with travel has.

use fracas_games::GameId;
use fracas_games::travel::{JournalLine, Land, MAX_JOURNAL_LINES, Trek};
use schemars::{JsonSchema, schema_for};
use serde::{Deserialize, Serialize};

use super::{Field, Reader, Shape};
use crate::limits::MAX_ENTRIES;

pub(crate) const STORE: &str = "store";

/// The party and the encounters are given by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TravelKeys {
    /// The map of hexes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub land: Option<Land<String>>,
    /// Where the party is, what it knows and what it is in the middle of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trek: Option<Trek<String>>,
    /// What has happened, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = MAX_JOURNAL_LINES))]
    pub journal: Vec<JournalLine>,
}

/// The store holds what a pile can, of the `terms` of an encounter.
pub(super) fn fields(game: GameId, terms: &[Field], lists: &[Field]) -> Vec<Field> {
    if !game.has_travel() {
        return Vec::new();
    }
    let root = &schema_for!(TravelKeys).to_value();
    let mut fields = Reader { game, root, names: None }.fields(root);
    let pile = Field::exactly(terms, "piles").map_or(&[][..], |piles| piles.shape.fields());
    let held = pile.iter().filter(|it| Field::exactly(lists, &it.key).is_some()).cloned();
    let held = held.map(|mut list| {
        if let Shape::List { max, .. } = &mut list.shape {
            *max = MAX_ENTRIES;
        }
        list
    });
    let store = Shape::table(held.collect(), None);
    fields.insert(2, Field::new(STORE, "What the camp's store holds.", store));
    fields
}
