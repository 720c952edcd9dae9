//! How an encounter is set out at this table, which is no part of its own file.

use std::collections::BTreeMap;

use fracas_engine::Square;
use fracas_files::spec::{PlaceSpec, StagingSpec};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ids::{DocumentId, PlayerId};
use crate::names::same_name;

/// Who of the party sits an encounter out, where the rest start, and the picture under its map.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Staging {
    /// Those of the party who sit it out.
    pub absent: Vec<DocumentId>,
    /// Those who sit it out only while no player has them, so that nobody who picks a ready-made
    /// hero is left watching.
    pub reserves: Vec<DocumentId>,
    /// Where those of the party start who are not placed automatically.
    pub places: BTreeMap<DocumentId, Square>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<Placement>,
}

/// Where an uploaded picture lies, in squares. Its height follows from its shape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    pub key: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
}

/// A placed picture, as a map draws it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Picture {
    pub url: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
}

impl Staging {
    /// Whether this member of the party joins the fight.
    pub(crate) fn admits(&self, member: DocumentId, player: Option<PlayerId>) -> bool {
        !self.absent.contains(&member) && (player.is_some() || !self.reserves.contains(&member))
    }

    /// For a campaign's file, which has no pictures and only these members.
    pub(crate) fn to_spec<'a>(
        &self,
        members: impl Iterator<Item = (DocumentId, &'a str)>,
    ) -> StagingSpec {
        let mut spec = StagingSpec::default();
        for (id, name) in members {
            let name = || name.to_owned();
            spec.absent.extend(self.absent.contains(&id).then(name));
            spec.reserves.extend(self.reserves.contains(&id).then(name));
            spec.places.extend(self.places.get(&id).map(|&at| PlaceSpec { name: name(), at }));
        }
        spec
    }

    pub(crate) fn from_spec<'a>(
        spec: &StagingSpec,
        members: impl Iterator<Item = (DocumentId, &'a str)>,
    ) -> Self {
        let mut staging = Self::default();
        for (id, name) in members {
            let is_theirs = |other: &String| same_name(other, name);
            staging.absent.extend(spec.absent.iter().any(is_theirs).then_some(id));
            staging.reserves.extend(spec.reserves.iter().any(is_theirs).then_some(id));
            let place = spec.places.iter().find(|place| is_theirs(&place.name));
            staging.places.extend(place.map(|place| (id, place.at)));
        }
        staging
    }

    /// For a copy of the campaign, in which documents have other ids or are gone.
    pub(crate) fn renumbered(&self, new: impl Fn(DocumentId) -> Option<DocumentId>) -> Self {
        let all = |ids: &[DocumentId]| ids.iter().copied().filter_map(&new).collect();
        Self {
            absent: all(&self.absent),
            reserves: all(&self.reserves),
            places: self.places.iter().filter_map(|(&id, &at)| Some((new(id)?, at))).collect(),
            picture: self.picture.clone(),
        }
    }
}
