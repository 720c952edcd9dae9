//! Everything that can be asked of a fight. These are stored and sent as JSON.

use fracas_grid::{FighterId, Square};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::scenario::TrapState;
use crate::setup::DoorState;
use crate::state::Ending;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "RulesCommand")]
#[serde(tag = "do", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Command {
    /// Takes an offer. Without a square, it takes the offer's first.
    Choose {
        offer: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        square: Option<Square>,
    },
    /// Takes one of any hero's offers, while the party is exploring.
    Explore {
        fighter: FighterId,
        offer: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        square: Option<Square>,
    },
    /// Leaves the prompt to the fighter's tactics, or its roll to the generator.
    Auto,
    /// The faces of dice rolled by hand.
    Faces { faces: Vec<u32> },
    /// Only the count of successes of dice rolled by hand.
    Successes { successes: u32 },
    /// Skips the turn. In the middle of an action it is the same as `Auto`.
    Skip,
    /// The GM's change. One made in the middle of an action calls that action off.
    Gm(Change),
}

/// What the GM can change in a fight, by the rule `gm`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "GmChange")]
#[serde(tag = "change", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Change {
    /// Sets keys of a fighter. A null clears the key.
    Edit {
        fighter: FighterId,
        /// Keys of its entry, as in an encounter file, with gear spelled out.
        #[serde(default, skip_serializing_if = "Map::is_empty")]
        sheet: Map<String, Value>,
        /// Keys of its state, as `Fight::state_of` gives them.
        #[serde(default, skip_serializing_if = "Map::is_empty")]
        state: Map<String, Value>,
    },
    /// Gives a fighter a condition at a severity, or with 0, ends it.
    Condition {
        fighter: FighterId,
        /// The name of one that the fight knows, or a condition spelled out as in a pack. Any other
        /// name makes a label, which lasts for the fight.
        condition: Value,
        #[serde(default = "crate::setup::one")]
        severity: u8,
    },
    /// Puts a fighter on a square or the nearest free one; with `from`, only the figure there.
    Place {
        fighter: FighterId,
        square: Square,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        from: Option<Square>,
    },
    /// Brings in reinforcements, each an entry of a setup. They act last in the round.
    Add {
        fighters: Vec<Value>,
    },
    Remove {
        fighter: FighterId,
    },
    Hide {
        fighter: FighterId,
    },
    Reveal {
        fighter: FighterId,
    },
    /// Puts these first in the order, and the rest after them as they were.
    Reorder {
        order: Vec<FighterId>,
    },
    GiveTurn {
        fighter: FighterId,
    },
    /// Sets top-level keys of the encounter: `rules`, `map`, `tactics`, `challenges`.
    Terms {
        keys: Map<String, Value>,
    },
    /// Sets the successes so far of one of the view's tracks.
    Track {
        track: usize,
        now: u8,
    },
    /// Opens, shuts or locks one of the scene's doors, or makes it secret or found.
    Door {
        door: usize,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        state: Option<DoorState>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        secret: Option<bool>,
    },
    /// Hides, shows or disarms one of the scene's traps.
    Trap {
        trap: usize,
        state: TrapState,
    },
    /// Uncovers squares for the players, or covers them again. What the party sees now stays uncovered.
    Fog {
        squares: Vec<Square>,
        known: bool,
    },
    End {
        ending: Ending,
    },
    /// Goes on with a fight that has ended, until the GM ends it.
    GoOn,
}

/// Why a command was not applied. The fight is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refused(pub(super) String);
