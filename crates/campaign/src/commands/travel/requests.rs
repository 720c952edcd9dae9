//! What can be asked of a campaign's land and its store.

use fracas_games::travel::{Action, Hex, Key};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::aftermath::Aftermath;
use crate::commands::Thing;
use crate::ids::DocumentId;

#[derive(Clone, Debug)]
pub enum TravelCommand {
    /// Its dice come from `seed`. With a `version`, it is done only if the trek is still at that.
    Act {
        action: Action,
        seed: u64,
        version: Option<u32>,
    },
    Edit(LandEdit),
    /// What an `unfinished` fight has used cannot be stowed.
    Store {
        change: StoreChange,
        unfinished: Vec<Aftermath>,
    },
    /// Says which of its keeper's fights [`Campaign::start_meeting`](crate::Campaign::start_meeting)
    /// became. It is refused unless the trek is still at `version`.
    Fight {
        fight: i64,
        version: u32,
    },
    /// Takes back the last step, if that is still the one with this number.
    Undo {
        step: Option<u32>,
    },
}

/// The GM's changes to the land, and to what the rules have made of the trek.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum LandEdit {
    /// These three take the place of any land that there is, and put the party in its camp.
    Generate {
        seed: u64,
        columns: u8,
        rows: u8,
    },
    Blank {
        terrain: String,
        columns: u8,
        rows: u8,
    },
    /// The sample campaign's land, with any of its encounters that this one lacks.
    Sample,
    Remove,
    Rename {
        name: String,
    },
    /// New hexes, on the right and at the bottom, are of `terrain`.
    Resize {
        terrain: String,
        columns: u8,
        rows: u8,
    },
    Paint {
        terrain: String,
        hexes: Vec<Hex>,
    },
    MoveCamp {
        to: Hex,
    },
    /// A key with nothing in it is removed.
    Key {
        key: Key,
    },
    /// Whether a hex's encounter counts as won.
    Clear {
        at: Hex,
        cleared: bool,
    },
    Reveal {
        hexes: Vec<Hex>,
        known: bool,
    },
    Influence {
        hexes: Vec<Hex>,
        within: bool,
    },
    /// Puts the party somewhere, in no time.
    Place {
        at: Hex,
    },
    /// The party is then as tired as the time of day makes it.
    SetTime {
        day: u16,
        watches: u8,
    },
    /// Leaves a member at the camp, with their followers, or takes them along.
    Leave {
        who: DocumentId,
        stays: bool,
    },
    /// Writes in the journal.
    Note {
        text: String,
        #[serde(default)]
        secret: bool,
    },
    /// It cannot be undone.
    ClearJournal,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum StoreChange {
    /// From a sheet to the store.
    Stow { who: DocumentId, thing: Thing },
    /// From the store to a sheet.
    Fetch { who: DocumentId, thing: Thing },
    /// The GM adds something from the library.
    Stock { thing: Thing },
    /// The GM throws something out.
    Discard { thing: Thing },
}
