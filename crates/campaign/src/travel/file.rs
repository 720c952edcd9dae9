//! The land's ties to the campaign's documents, which a file gives by name.

use std::sync::Arc;

use fracas_files::Library;
use fracas_files::spec::{GearSpec, TravelKeys, TravelSpec};
use fracas_games::travel::{Id, Trek};

use super::{document_id, id};
use crate::campaign::Campaign;
use crate::documents::{Document, Kind};
use crate::ids::DocumentId;
use crate::names::same_name;
use crate::trek::Travel;

const TERRAINS: &str = "terrains";
const RECIPES: &str = "recipes";

impl Travel {
    /// For a copy of the campaign, in which documents have other ids or are gone. It has no fights,
    /// and nothing to undo.
    pub(crate) fn renumbered(&self, new: impl Fn(DocumentId) -> Option<DocumentId>) -> Self {
        let new = |&old: &Id| new(document_id(old)).map(id);
        Self {
            land: self.land.as_ref().map(|land| land.map_references(new)),
            trek: self.trek.map_references(new, new),
            store: self.store.clone(),
            journal: self.journal.clone(),
            ..Self::default()
        }
    }
}

impl Campaign {
    pub(crate) fn travel_spec(&self) -> TravelSpec {
        let Travel { land, trek, store, journal, .. } = &*self.travel;
        let name = |&id: &Id| {
            Some(self.documents.get(document_id(self.live(id)?)).ok()?.name().to_owned())
        };
        let keys = TravelKeys {
            land: land.as_ref().map(|land| land.map_references(name)),
            trek: Some(trek.map_references(name, name)).filter(|trek| *trek != Trek::default()),
            journal: journal.clone(),
        };
        TravelSpec { keys, store: store.clone() }
    }

    /// A name that none of the documents has is left out.
    pub(crate) fn take_travel(
        &mut self,
        library: &Library,
        TravelSpec { keys, store }: TravelSpec,
    ) {
        let TravelKeys { land, trek, journal } = keys;
        let member = |name: &String| named(self.documents.party(), name);
        let encounter = |name: &String| self.encounter_named(name);
        let mut land = land.map(|land| land.map_references(encounter));
        let mut trek = trek.map(|trek| trek.map_references(member, encounter)).unwrap_or_default();
        let ids = trek.checks.iter().map(|it| it.id).chain(trek.carcasses.iter().map(|it| it.id));
        trek.last_id = ids.fold(trek.last_id, u32::max);
        trek.known.extend(trek.at.filter(|at| !trek.known.contains(at)));
        for entry in land.iter_mut().flat_map(|land| &mut land.legend) {
            let known = GearSpec::named(library, TERRAINS, &entry.terrain);
            known.into_iter().for_each(|terrain| entry.terrain = terrain.name);
        }
        self.travel = Arc::new(Travel { land, trek, store, journal, ..Travel::default() });
    }

    pub(crate) fn encounter_named(&self, name: &str) -> Option<Id> {
        named(self.documents.of_kind(Kind::Encounter), name)
    }

    /// Gives the land the new names of the campaign's own terrains, and the trek those of its recipes.
    pub(crate) fn follow_travel_gear(&mut self, earlier: &Self) {
        for then in earlier.documents.of_kind(Kind::Gear) {
            let now = self.documents.get(then.id).map_or(then.name(), Document::name).to_owned();
            let list = then.body.list().filter(|list| [TERRAINS, RECIPES].contains(list));
            let Some(list) = list.filter(|_| now != then.name()) else { continue };
            let names = match list {
                TERRAINS => self.travel_mut().terrain_names(),
                _ => self.travel_mut().recipe_names(),
            };
            let names = names.into_iter().filter(|name| same_name(name, then.name()));
            names.for_each(|name| name.clone_from(&now));
        }
    }

    /// What the land would lose with a document, in a sentence.
    pub fn use_on_land(&self, document: &Document) -> Option<String> {
        let (land, name) = (self.travel.land.as_ref()?, document.name());
        if let Some(key) = land.keys.iter().find(|key| key.encounter == Some(id(document.id))) {
            return Some(format!("{name} will no longer be met at {}.", land.place(key.at)));
        }
        let is_painted = document.body.list() == Some(TERRAINS)
            && !self.documents.shadows_built_in(document)
            && land.legend.iter().any(|entry| same_name(&entry.terrain, name));
        is_painted
            .then(|| format!("The land's hexes of {name} will have no materials or encounters."))
    }
}

fn named<'a>(mut documents: impl Iterator<Item = &'a Document>, name: &str) -> Option<Id> {
    documents.find(|it| same_name(it.name(), name)).map(|it| id(it.id))
}
