//! A campaign's land, its trek, its journal and its store.

use serde_json::Value;

use super::fighter::FighterSpec;
use super::fragment::Fragment;
use super::other_keys::{checked, value};
use crate::vocabulary::{Field, STORE, TravelKeys, items, vocabulary};
use crate::{Draft, FileKind, Library, Problems, Table};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TravelSpec {
    pub keys: TravelKeys,
    /// As a sheet that only carries things.
    pub store: Option<FighterSpec>,
}

impl FighterSpec {
    pub fn empty_store() -> Self {
        checked(Table::from_iter([("name".to_owned(), "The store".into())]))
    }
}

impl TravelSpec {
    /// Of a campaign's draft that has been checked against this library.
    pub fn from_draft(draft: &Draft, library: &Library) -> Result<Self, Problems> {
        let file = draft.to_json();
        let mut store = None;
        for (list, pieces) in file[STORE].as_object().into_iter().flatten() {
            let pieces = items(pieces).iter().map(|piece| library.gear(list, piece));
            let sheet = &mut store.get_or_insert_with(FighterSpec::empty_store).sheet;
            sheet.0.insert(list.clone(), pieces.collect::<Result<Value, _>>()?);
        }
        let mut keys: TravelKeys = checked(file);
        let rows = keys.land.iter_mut().flat_map(|land| &mut land.rows);
        rows.for_each(|row| row.retain(|letter| !letter.is_whitespace()));
        Ok(Self { keys, store })
    }

    /// With the library's gear given by name, and room between a row's letters.
    pub(super) fn to_keys(&self, library: &Library) -> Table {
        let mut keys = self.keys.clone();
        for row in keys.land.iter_mut().flat_map(|land| &mut land.rows) {
            *row = Vec::from_iter(row.chars().map(String::from)).join(" ");
        }
        let fields = Field::exactly(vocabulary(library.game()).file(FileKind::Campaign), STORE);
        let lists = fields.map_or(&[][..], |store| store.shape.fields());
        let mut store = Fragment::of(&library.shorten(&value(&self.store))).0;
        store.retain(|list, held| Field::exactly(lists, list).is_some() && !items(held).is_empty());
        let mut keys = Fragment::of(&keys).0;
        keys.extend((!store.is_empty()).then(|| (STORE.to_owned(), store.into())));
        keys
    }
}
