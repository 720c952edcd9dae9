//! The tale of a trek.

use fracas_engine::is_default;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// As many as a campaign's file has room for.
pub const MAX_JOURNAL_LINES: usize = 15_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct JournalLine {
    /// The day on which it happened.
    #[schemars(range(min = 1, max = 9999))]
    pub day: u16,
    /// What happened.
    pub text: String,
    /// The id of the rule at work. The GM's own doings have none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub rule: String,
    /// Each handful of dice, in words. A thing's dice are a handful of their own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 2))]
    pub dice: Vec<String>,
    /// Only the GM reads it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
}

impl JournalLine {
    pub fn new(day: u16, rule: &str, text: String) -> Self {
        Self { day, text, rule: rule.to_owned(), dice: Vec::new(), secret: false }
    }
}
