//! The land and the trek, as the GM or a player may see them.

use std::collections::BTreeMap;

use fracas_games::characters::Carried;
use fracas_games::travel::{Hex, Id, JournalLine, TerrainView, TrekView, Workshop};
use schemars::JsonSchema;
use serde::Serialize;

use super::{document_id, id};
use crate::actor::Actor;
use crate::campaign::Campaign;
use crate::error::Result;
use crate::ids::DocumentId;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct TravelView {
    /// It rises whenever the party moves, time passes or a step is undone.
    pub version: u32,
    pub land: Option<LandView>,
    /// For the GM every one in the library, and for a player those of the hexes that they know.
    pub terrains: Vec<TerrainView>,
    pub trek: TrekView,
    /// Those of the party whom the viewer may act and roll for.
    pub yours: Vec<DocumentId>,
    /// Those who are left at the camp.
    pub staying: Vec<Stayer>,
    /// For the GM: what the party has run into.
    pub meeting: Option<MeetingView>,
    /// The fight that came of that, until it is finished.
    pub fight: Option<i64>,
    pub store: StoreView,
    /// For the GM: the step that `undo` would take back.
    pub undo: Option<UndoView>,
    /// For the GM: those switches of a new campaign that this one has off.
    pub switches_off: Vec<&'static str>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct LandView {
    pub name: String,
    /// For the GM: its columns and rows.
    pub size: Option<[u8; 2]>,
    pub camp: Hex,
    pub party: Hex,
    /// For a player, only those that are known.
    pub hexes: Vec<HexView>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct HexView {
    pub at: Hex,
    /// Both count from 0. Hexes have flat tops, and odd columns lie half a hex lower.
    pub column: u8,
    pub row: u8,
    /// The name of one of `terrains`, unless that has been deleted.
    pub terrain: String,
    pub known: bool,
    pub influence: bool,
    /// What the place is called.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// For the GM.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<KeyView>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct KeyView {
    pub note: String,
    pub encounter: Option<KeyedEncounter>,
    pub cleared: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct KeyedEncounter {
    pub id: DocumentId,
    pub name: String,
    /// It is in the bin, and is not met while it is.
    pub deleted: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Stayer {
    pub id: DocumentId,
    pub name: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct MeetingView {
    pub name: String,
    /// For one that is keyed to the hex.
    pub encounter: Option<DocumentId>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct StoreView {
    /// The party is at the camp. The GM can reach it from anywhere.
    pub is_at_hand: bool,
    /// What is in it, by list.
    pub gear: BTreeMap<&'static str, Vec<Carried>>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct UndoView {
    pub step: u32,
    /// What it did.
    pub text: String,
}

impl Campaign {
    pub fn travel_view(&self, actor: Actor) -> Result<TravelView> {
        let (rules, is_gm) = (self.travel_rules()?, actor == Actor::Gm);
        let land = self.live_land();
        let journey = self.journey(land.as_ref())?;
        let yours = self.documents.party().filter(|it| actor.rolls_for(&self.documents, it));
        let yours: Vec<_> = yours.map(|it| it.id).collect();
        let (mut trek, mut terrains) = (rules.view(&journey), rules.terrains());
        let land = self.land_view(is_gm);
        if !is_gm {
            (trek.offers, trek.spreading, trek.keyed, trek.quiet) = Default::default();
            let others = trek.party.iter_mut().filter(|it| !yours.contains(&document_id(it.id)));
            others.for_each(|it| it.work.clear());
            let known = || land.iter().flat_map(|land| &land.hexes);
            terrains.retain(|terrain| known().any(|hex| hex.terrain == terrain.name));
            terrains.iter_mut().for_each(|it| (it.frequency, it.encounters) = (0, Vec::new()));
        }
        let staying = self.documents.party().filter(|it| self.stays(it));
        let meeting = journey.trek.meeting.as_ref().filter(|_| is_gm).map(|it| MeetingView {
            name: self.meeting_name(it),
            encounter: it.encounter.map(document_id),
        });
        let gear = journey.store.sheet().gear.into_iter().filter(|(_, list)| !list.is_empty());
        let undo = self.travel.steps.last().filter(|_| is_gm);
        let is_off = |key: &&str| is_gm && self.rules.get(key) != Some(true.into());
        Ok(TravelView {
            switches_off: self.game.table_switches().iter().copied().filter(is_off).collect(),
            version: self.travel.version,
            land,
            terrains,
            trek,
            yours,
            staying: staying.map(|it| Stayer { id: it.id, name: it.name().to_owned() }).collect(),
            fight: self.travel.fight.filter(|_| journey.trek.meeting.is_some()),
            meeting,
            store: StoreView { is_at_hand: journey.is_at_camp(), gear: gear.collect() },
            undo: undo.map(|step| UndoView { step: step.number, text: step.text.clone() }),
        })
    }

    fn land_view(&self, is_gm: bool) -> Option<LandView> {
        let (land, trek) = (self.travel.land.as_ref()?, &self.travel.trek);
        let encounter = |id: Id| {
            let found = self.documents.get(document_id(id)).ok()?;
            let name = found.name().to_owned();
            Some(KeyedEncounter { id: found.id, name, deleted: found.deleted })
        };
        let hexes = land.hexes().filter_map(|at| {
            let (known, key) = (at == land.camp || trek.known.contains(&at), land.key(at));
            (known || is_gm).then(|| HexView {
                at,
                column: at.column,
                row: at.row,
                terrain: land.terrain(at).unwrap_or_default().to_owned(),
                known,
                influence: at == land.camp || trek.influence.contains(&at),
                name: key.map(|key| key.name.clone()).filter(|name| !name.is_empty()),
                key: key.filter(|_| is_gm).map(|key| KeyView {
                    note: key.note.clone(),
                    encounter: key.encounter.and_then(encounter),
                    cleared: trek.cleared.contains(&at),
                }),
            })
        });
        Some(LandView {
            name: land.name.clone(),
            size: is_gm.then(|| land.size()),
            camp: land.camp,
            party: trek.here(land),
            hexes: hexes.collect(),
        })
    }

    /// The lines that the actor may read, oldest first.
    pub fn journal(&self, actor: Actor) -> impl DoubleEndedIterator<Item = &JournalLine> {
        self.travel.journal.iter().filter(move |line| !line.secret || actor == Actor::Gm)
    }

    /// What one of the party can make.
    pub fn workshop(&self, actor: Actor, member: DocumentId) -> Result<Workshop> {
        self.require_travelling(actor.find(&self.documents, member)?)?;
        let land = self.live_land();
        Ok(self.travel_rules()?.workshop(&self.journey(land.as_ref())?, id(member))?)
    }
}
