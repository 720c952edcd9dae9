//! How the GM edits a key of a fighter's state, where its value alone does not say.

use schemars::JsonSchema;
use serde::Serialize;

/// What a key of a fighter's state holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Control {
    OneOf {
        choices: &'static [&'static str],
    },
    SomeOf {
        choices: &'static [&'static str],
    },
    /// A place in this list of its sheet.
    Entry {
        list: &'static str,
    },
    /// A number for each entry in this list of its sheet.
    Counts {
        list: &'static str,
    },
    /// A fighter's id, or if it is optional, null.
    Fighter {
        optional: bool,
    },
    /// The rules' own bookkeeping, which no form shows.
    Internal,
}

/// For the keys that a fighter has in any game.
pub(crate) const COMMON: &[(&str, Control)] = &[
    ("status", Control::OneOf { choices: &["standing", "down", "dead", "fled"] }),
    ("side", Control::OneOf { choices: &["heroes", "foes"] }),
];

/// In place of the first of those, in a scenario.
pub(crate) const STATUS_IN_A_SCENARIO: Control =
    Control::OneOf { choices: &["standing", "unaware", "down", "dead", "fled"] };
