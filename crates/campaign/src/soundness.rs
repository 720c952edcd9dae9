//! Whether a stored campaign that came from elsewhere is one that commands could have made.

use fracas_files::Library;
use fracas_files::spec::{Fragment, GearSpec, PackSpec};
use fracas_games::GameId;
use fracas_games::travel::{Land, MAX_HEXES_A_SIDE, MAX_JOURNAL_LINES, MAX_KEYS, Trek};
use serde::de::{Error as _, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::actor::Actor;
use crate::campaign::Campaign;
use crate::documents::{Body, Document, Kind, Reference};
use crate::error::{Error, Result};
use crate::names::checked_name;
use crate::trek::Travel;

/// Far more than play reaches, and far from overflowing.
const MAX_COUNT: u32 = 2_000_000_000;

/// Whatever stands where a reference should.
#[derive(Clone, Deserialize)]
#[serde(untagged)]
enum MaybeReference {
    Is(Reference),
    IsNot(IgnoredAny),
}

impl Serialize for MaybeReference {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Is(reference) => reference.serialize(to),
            Self::IsNot(_) => to.serialize_str(""),
        }
    }
}

impl Body<Reference> {
    /// All else takes it for granted that a stored body has references where the vocabulary says,
    /// so this comes first.
    pub fn check_stored<'de, D: Deserializer<'de>>(
        game: GameId,
        kind: Kind,
        from: D,
    ) -> Result<(), D::Error> {
        let body = Body::<MaybeReference>::deserialize(kind, from)?;
        if let Body::Gear(gear) = &body
            && !GearSpec::lists(&Library::built_in(game)).any(|list| list == gear.list())
        {
            return Err(D::Error::custom("its `list` is not one of this game's"));
        }
        let references = body.references(game);
        match references.iter().all(|(_, it)| matches!(it, MaybeReference::Is(_))) {
            true => Ok(()),
            false => Err(D::Error::custom("something that it refers to is neither name nor id")),
        }
    }
}

impl Campaign {
    /// Its bodies must have passed [`Body::check_stored`].
    pub fn require_sound(&self) -> Result<()> {
        let at = |place: String| move |why| Error::bad(format!("{place}: {why}"));
        let rules = self.rules.patched(self.game, Fragment::default());
        rules.map_err(Error::from).map_err(at("the house rules".to_owned()))?;
        for document in self.documents.all() {
            let place = format!("{} {}", document.kind().key(), document.id.0);
            self.require_sound_document(document).map_err(at(place))?;
        }
        self.library().map_err(at("the bestiary".to_owned()))?;
        self.require_sound_travel().map_err(at("the land".to_owned()))
    }

    fn require_sound_document(&self, document: &Document) -> Result<()> {
        checked_name(document.name())?;
        let references = document.body.references(self.game);
        let mut referred = references.iter().filter_map(|(_, to)| to.document());
        if let Some(id) = referred.find(|&id| self.documents.get(id).is_err()) {
            return Err(Error::bad(format!("it refers to document {}, which is not there", id.0)));
        }
        // A draft checks the keys and looks up no name, which in the bin may be of something gone.
        let draft = |pack: PackSpec| pack.to_draft(&Library::built_in(self.game));
        match self.documents.body(document) {
            Body::Character(mut it) | Body::Follower(mut it) | Body::Creature(mut it) => {
                self.character(&it)?.sheet();
                it.commander = None;
                draft(PackSpec { creatures: vec![it], gear: Vec::new() })?;
            }
            Body::Gear(it) => _ = draft(PackSpec { creatures: Vec::new(), gear: vec![it] })?,
            Body::Encounter(encounter) => _ = encounter.to_draft(self.game)?,
        }
        Ok(())
    }

    fn require_sound_travel(&self) -> Result<()> {
        let Travel { version, land, trek, store, journal, steps, last_step, .. } = &*self.travel;
        if *self.travel == Travel::default() {
            return Ok(());
        }
        require(journal.len() <= MAX_JOURNAL_LINES, "its journal is too long")?;
        require(*version.max(last_step) <= MAX_COUNT, "it has taken too many steps")?;
        let lands = steps.iter().filter_map(|step| step.land.as_ref()?.was.as_ref());
        lands.chain(land).try_for_each(require_sound_land)?;
        steps.iter().map(|step| &step.trek).chain([trek]).try_for_each(require_sound_trek)?;
        let stores = steps.iter().filter_map(|step| step.store.as_ref()?.was.as_ref());
        stores.chain(store).try_for_each(|store| self.character(store).map(drop))?;
        self.travel_view(Actor::Gm).map(drop)
    }
}

fn require(holds: bool, otherwise: &str) -> Result<()> {
    holds.then_some(()).ok_or_else(|| Error::bad(otherwise))
}

fn require_sound_land(land: &Land) -> Result<()> {
    let (sides, width) = (1..=usize::from(MAX_HEXES_A_SIDE), usize::from(land.size()[0]));
    let is_even = land.rows.iter().all(|row| row.is_ascii() && row.len() == width);
    let fits = sides.contains(&width) && sides.contains(&land.rows.len());
    require(is_even && fits, "its rows are uneven, or too few or too many")?;
    let is_lettered = land.legend.iter().all(|it| it.letter.is_ascii());
    let is_explained = land.legend.len() <= 128 && land.hexes().all(|hex| land.contains(hex));
    require(is_lettered && is_explained, "its legend does not fit its rows")?;
    require(land.contains(land.camp), "its camp is off the map")?;
    require(land.keys.len() <= MAX_KEYS, "it has too many keys")
}

fn require_sound_trek(trek: &Trek) -> Result<()> {
    require(trek.day > 0 && trek.last_id <= MAX_COUNT, "its day or its last id is out of range")
}
