//! A campaign's file.

use fracas_engine::Square;
use serde::{Deserialize, Serialize};

use super::encounter::EncounterSpec;
use super::fragment::Fragment;
use super::house_rules::HouseRules;
use super::listing::Listing;
use super::other_keys::checked;
use super::pack::PackSpec;
use super::travel::TravelSpec;
use crate::source::is_unprintable;
use crate::{Draft, FileKind, Library, Problems};

/// What a campaign's file has besides the lists of a pack, and its travel.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CampaignSpec {
    pub name: String,
    #[serde(skip_serializing_if = "HouseRules::is_empty")]
    pub rules: HouseRules,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub party: Vec<Listing>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub followers: Vec<Listing>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub encounters: Vec<CampaignEncounter>,
}

/// One of a campaign's `[[encounters]]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CampaignEncounter {
    #[serde(flatten)]
    pub encounter: EncounterSpec,
    /// Without it, those of the party who join are among the encounter's `heroes`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub staging: Option<StagingSpec>,
}

/// How the party joins an encounter, with its members by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StagingSpec {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub absent: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reserves: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<PlaceSpec>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlaceSpec {
    pub name: String,
    pub at: Square,
}

impl CampaignSpec {
    /// Of a campaign's draft.
    pub fn from_draft(draft: &Draft) -> Self {
        checked(draft.to_json())
    }

    /// As a file with this pack in it, whose creatures carry the library's gear by name.
    pub fn to_draft(
        &self,
        pack: &PackSpec,
        travel: &TravelSpec,
        library: &Library,
    ) -> Result<Draft, Problems> {
        let mut file = Fragment::of(self);
        // The table allows a few invisible characters in this name that a file does not.
        file.set_name(self.name.replace(is_unprintable, ""));
        file.0.extend(pack.lists(Some(library)));
        file.0.extend(travel.to_keys(library));
        file.into_draft(library.game(), FileKind::Campaign)
    }
}
