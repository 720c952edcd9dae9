//! What the party, or one of it, can do.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Id;
use super::hex::Hex;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
#[schemars(rename = "TravelAction")]
pub enum Action {
    /// The party crosses into a neighbouring hex.
    Travel {
        to: Hex,
        /// The die for a wandering encounter, if the GM has rolled a real one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        die: Option<u32>,
    },
    /// The watch goes by where the party is.
    Wait,
    /// The party begins one more watch than the day has.
    PressOn,
    /// The day ends, with food and rest.
    Camp,
    /// A day is spent on spreading the tribe's influence.
    Spread {
        who: Id,
        to: Hex,
    },
    /// For food, unless a material is named.
    Forage {
        who: Id,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        material: Option<String>,
    },
    Butcher {
        who: Id,
        carcass: u32,
    },
    Craft {
        who: Id,
        recipe: String,
        /// With a roll, which may make a fine one or spoil the materials.
        #[serde(default)]
        fine: bool,
    },
    Mend {
        who: Id,
    },
    /// Rolls a check, unless its faces are given. A thing's dice have theirs apart.
    Roll {
        check: u32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        faces: Option<Vec<u32>>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        item_faces: Vec<u32>,
    },
    /// Rolls every check that is waiting.
    RollAll,
    /// The GM says how many successes a check has.
    Overrule {
        check: u32,
        successes: u32,
    },
    /// The GM brings on one of the terrain's wandering encounters, by its title.
    Meet {
        wandering: String,
    },
    /// The GM brings on the encounter that is keyed to the party's hex.
    MeetKeyed,
    /// The GM lets the party pass whatever it has met.
    Avoid,
}

impl Action {
    /// The member whose player may do it. All but these and a roll are the GM's.
    pub const fn worker(&self) -> Option<Id> {
        match *self {
            Self::Forage { who, .. }
            | Self::Butcher { who, .. }
            | Self::Craft { who, .. }
            | Self::Mend { who } => Some(who),
            Self::Travel { .. }
            | Self::Wait
            | Self::PressOn
            | Self::Camp
            | Self::Spread { .. }
            | Self::Roll { .. }
            | Self::RollAll
            | Self::Overrule { .. }
            | Self::Meet { .. }
            | Self::MeetKeyed
            | Self::Avoid => None,
        }
    }
}
